package fsmith.cli;

import fsmith.Method;
import fsmith.model.BadInputException;
import fsmith.model.Contents;
import java.util.List;

/**
 * What an option needs in order to have an effect. One that is given without it is refused.
 *
 * <p>An option that is not listed here always applies, or is refused by the library, as a learner
 * is that does not suit the examples.
 */
enum Precondition {
  LEARNING(
      "--learner --prove --moore --noise --unseen --explain --statistics",
      "nothing is learned from a stored model",
      "give it to 'fsmith infer' when the model is made"),
  SINGLE_MACHINE(
      "--moore --noise --unseen",
      "a library keeps every observation in Mealy models, and guesses nothing",
      "learn with 'fsmith infer'"),
  FALLIBLE_EXAMPLES("--noise", "refining trusts every answer", "learn with 'fsmith infer'"),
  CHOI("--explain", "only Choi's method has stages to explain", "add --learner choi"),
  NETWORK(
      "--order --activation --units --epochs --restarts --cycles --save-network",
      "no network is trained",
      "add --learner neural"),
  OUTPUT_FILE("--force", "no file is written", "add -o"),
  SUMMARY("--json", "the question itself goes to standard output, as DIMACS", "add -o"),
  MODULE(
      "--clock-enable --registered --top --parameter --tie",
      "no module is checked",
      "give a .v or .sv file"),
  ORACLE(
      "--budget --answer-limit",
      "you are asked, and no oracle",
      "add --oracle or --oracle-command"),
  EXAMPLES(
      "--accept --reject --alphabet",
      "a module is proven against the model alone",
      "check the words in a run of their own"),
  UNDECLARED_INPUT(
      "--alphabet", "the files declare their own inputs", "give words or a pattern instead"),
  TRACES("--start", "no traces or waveforms are read", "give some"),
  WAVEFORM(
      "--inputs --outputs --sample-inputs --period --id --radix",
      "no waveform is read",
      "give one, such as VCD or CSV"),
  ENABLE("--enable", "there is no waveform or module whose signal it could name", "give one"),
  RESET_PORT(
      "--reset --reset-active", "the module has no reset port to describe", "leave out --no-reset"),
  SIGNALS(
      "--clock --clock-edge --reset --reset-active",
      "there is no waveform or module whose signal it could describe",
      "give one");

  private final String options;
  private final String cause;
  private final String remedy;

  Precondition(String options, String cause, String remedy) {
    this.options = options;
    this.cause = cause;
    this.remedy = remedy;
  }

  List<String> options() {
    return List.of(options.split(" "));
  }

  /** Whether some use of a command meets it. */
  boolean isPossible(String command) {
    return switch (this) {
      case LEARNING -> !command.equals("check");
      case SINGLE_MACHINE -> !command.equals("learn");
      case FALLIBLE_EXAMPLES -> !command.equals("refine");
      default -> true;
    };
  }

  boolean holds(Invocation run, Contents read) {
    return isPossible(run.spec().name())
        && switch (this) {
          case LEARNING -> !run.is("predict") || run.has("--next");
          case SINGLE_MACHINE, FALLIBLE_EXAMPLES -> true;
          case CHOI -> run.learner() == Method.CHOI;
          case NETWORK -> run.learner() == Method.NEURAL;
          case OUTPUT_FILE -> run.is("generate") || run.has("--output");
          case SUMMARY -> !run.is("sat") || run.has("--output") || run.has("--answer");
          case MODULE -> run.is("generate") || run.checksModule() || run.has("--oracle");
          case ORACLE -> run.has("--oracle") || run.has("--oracle-command");
          case EXAMPLES -> !run.checksModule();
          case UNDECLARED_INPUT ->
              run.has("--pattern") || run.has("--patterns") || read.undeclaredInput();
          case TRACES -> read.traces();
          case RESET_PORT -> read.waveform() || !run.has("--no-reset");
          case WAVEFORM -> read.waveform();
          case ENABLE -> read.waveform() || run.checksModule() || run.has("--oracle");
          // The other commands name the ports of their result with these.
          case SIGNALS ->
              read.waveform() || run.checksModule() || !(run.is("check") || run.is("predict"));
        };
  }

  BadInputException refusal(String option) {
    return new BadInputException(
        option + " does not apply: " + cause, "leave it out, or " + remedy);
  }
}
