package fsmith.cli;

import fsmith.Method;
import fsmith.model.BadInputException;
import fsmith.model.Contents;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** A command with its arguments, whose options must meet each {@link Precondition}. */
final class Invocation {
  /** Stands for files that are yet to be read, and so may hold anything. */
  private static final Contents UNREAD = new Contents(true, true, true, true);

  private final ParseResult parsed;
  private boolean examplesRead;

  Invocation(ParseResult parsed) {
    this.parsed = parsed;
  }

  CommandSpec spec() {
    return parsed.commandSpec();
  }

  /** Keeps the options that a command can never use out of its help and its completion. */
  static void hideUnusable(CommandSpec command) {
    for (Precondition precondition : Precondition.values()) {
      if (!precondition.isPossible(command.name())) {
        precondition.options().forEach(option -> hide(command, option));
      }
    }
    if (List.of("check", "learn").contains(command.name())) {
      // It is still accepted, as scripts pass it to every run.
      hide(command, "--seed");
    }
  }

  private static void hide(CommandSpec command, String name) {
    OptionSpec option = command.findOption(name);
    command.remove(option).addOption(option.toBuilder().hidden(true).build());
  }

  /** Refuses what the command line alone shows to have no effect. */
  void checkArguments() {
    for (OptionSpec option : parsed.commandSpec().options()) {
      // The parser refuses a repeated option, unless that option takes its own parameter.
      if (option.parameterConsumer() != null && occurrences(option.longestName()) > 1) {
        throw new BadInputException(option.longestName() + " is given twice", "give it once");
      }
    }
    boolean readsNoExamples =
        has("--pattern") || checksModule() || (is("predict") && !has("--next"));
    boolean onlyAsks = is("refine") && parsed.matchedPositionals().isEmpty();
    check(
        onlyAsks
            ? new Contents(false, false, false, !has("--oracle"))
            : readsNoExamples ? Contents.NONE : UNREAD);
  }

  private long occurrences(String option) {
    return parsed.originalArgs().stream()
        .filter(word -> word.equals(option) || word.startsWith(option + "="))
        .count();
  }

  /** Refuses what has no effect on the files that were just read. */
  void checkContents(Contents read) {
    // A model to check or to ask is read before the examples, and stored answers after them.
    boolean modelFirst = !read.examples() && (is("check") || is("predict"));
    if (!modelFirst && !examplesRead) {
      examplesRead = true;
      check(read);
    }
  }

  private void check(Contents read) {
    for (Precondition precondition : Precondition.values()) {
      for (String option : precondition.options()) {
        if (has(option) && !precondition.holds(this, read)) {
          throw precondition.refusal(option);
        }
      }
    }
  }

  boolean is(String command) {
    return spec().name().equals(command);
  }

  boolean has(String option) {
    return parsed.hasMatchedOption(option);
  }

  Method learner() {
    return parsed.matchedOptionValue("--learner", Method.AUTO);
  }

  boolean checksModule() {
    return is("check")
        && parsed.matchedPositionals().stream()
            .flatMap(files -> files.stringValues().stream())
            .anyMatch(file -> file.matches("(?is).*\\.s?v"));
  }
}
