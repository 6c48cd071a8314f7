package fsmith.cli;

import fsmith.Fsmith;
import fsmith.Inquiry;
import fsmith.Refinement;
import fsmith.Settings;
import fsmith.model.BadInputException;
import fsmith.model.Specification;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code fsmith refine}. */
@Command(
    description = {
      "Learn by asking: you, a Verilog module or a program.",
      "Each answer is saved, and a later run resumes from them."
    },
    footer = "%nExample: fsmith refine --oracle detector.v -o detector.json")
final class RefineCommand implements Subcommand {
  @Parameters(paramLabel = "FILE", description = "Examples to start from.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--oracle",
      paramLabel = "FILE.v",
      description = "Ask this module, in a simulator. Repeat it for each file.")
  List<Path> sources = new ArrayList<>();

  @Option(
      names = "--oracle-command",
      paramLabel = "CMD",
      description = "Ask this program: it answers 'reset' with 'ok', and an input with an output.")
  @Nullable String command;

  @Option(
      names = "--alphabet",
      paramLabel = "INPUT",
      description = "The program's input, as in a,b,c or 'data[8]'.")
  @Nullable String alphabet;

  @Option(
      names = "--budget",
      paramLabel = "N",
      description = "Send at most so many resets and cycles.")
  long budget = Inquiry.of().budget();

  @Option(names = "--max-questions", paramLabel = "N", description = "Stop after so many runs.")
  int mostQuestions = Inquiry.of().mostQuestions();

  @Option(
      names = "--answers",
      paramLabel = "FILE",
      description = "Save them here (default: the first FILE, or beside OUT).")
  @Nullable Path answers;

  @Option(
      names = "--answer-limit",
      paramLabel = "SECONDS",
      description = "How long an oracle may take for one answer (default: 30).")
  double answerSeconds = (double) Inquiry.of().answerLimit().toSeconds();

  @Mixin ModuleOptions verilog = new ModuleOptions();
  @Mixin OutputOptions output = new OutputOptions();
  @Mixin LearningOptions learning = new LearningOptions();

  @Override
  public int run(Invocation run, Console console) throws IOException {
    // "--oracle a.v b.v" leaves all but the first among the files.
    List<Path> more =
        files.stream()
            .filter(file -> !sources.isEmpty() && file.toString().matches("(?is).*\\.s?vh?"))
            .toList();
    files.removeAll(more);
    sources.addAll(more);
    check();
    Settings settings = learning.settings(run, console).withFlat(output.isFlat());
    Inquiry inquiry =
        inquiry(run.has("--time-limit") ? settings.timeLimit() : Inquiry.of().timeLimit());
    Fsmith fsmith = new Fsmith(settings);
    Refinement refinement;
    if (command != null) {
      refinement = fsmith.refine(inquiry, command);
    } else if (sources.isEmpty()) {
      refinement = fsmith.refine(inquiry, new TerminalTeacher(console));
    } else {
      refinement = fsmith.refine(inquiry, verilog.module(sources, settings.sampling()));
    }
    output.save(refinement.inference(), console);
    String oracle =
        command != null
            ? "the command"
            : sources.stream().map(Path::toString).collect(Collectors.joining(", "));
    new RefinementReport(refinement, oracle).print(console);
    output.report(console);
    return !oracle.isEmpty() && refinement.ending() == Refinement.Ending.STOPPED
        ? Main.FAILED
        : Main.DONE;
  }

  private void check() throws IOException {
    if (mostQuestions < 1 || budget < 2) {
      throw new BadInputException(
          "no question is allowed",
          mostQuestions < 1 ? "give --max-questions 1 or more" : "give --budget 2 or more");
    } else if (!(answerSeconds > 0)) {
      throw new BadInputException(
          "no time is allowed for an answer", "give a positive --answer-limit");
    } else if (command != null && !sources.isEmpty()) {
      throw new BadInputException("there are two oracles", "give --oracle or --oracle-command");
    } else if (command == null
        && sources.isEmpty()
        && files.stream().anyMatch(file -> file.toString().matches("-|/dev/stdin"))) {
      throw new BadInputException(
          "standard input is needed for the answers",
          "put the examples in a file, or add --oracle");
    }
    output.check(Stream.concat(files.stream(), sources.stream()).toList());
    if (answers != null) {
      OutputOptions.protect(answers, sources);
      if (output.output != null && OutputOptions.isSame(output.output, answers)) {
        throw new BadInputException("-o and --answers name one file", "give each its own");
      }
    }
  }

  private Inquiry inquiry(Duration limit) {
    Optional<Path> beside =
        Optional.ofNullable(output.output).filter(_ -> files.isEmpty()).map(Inquiry::answersBeside);
    return new Inquiry(
        new Specification(files, List.of(), List.of(), List.of(), Optional.ofNullable(alphabet)),
        Optional.ofNullable(answers).or(() -> beside),
        budget,
        mostQuestions,
        limit,
        Duration.ofMillis((long) (1000 * answerSeconds)),
        learning.seed);
  }
}
