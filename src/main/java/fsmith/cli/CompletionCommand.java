package fsmith.cli;

import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code fsmith completion}. */
@Command(
    description = "Print a script with which bash and zsh complete commands and options.",
    footer = "%nExample: source <(fsmith completion)")
final class CompletionCommand implements Callable<Integer> {
  private final Console console;

  @Spec @Nullable CommandSpec command;

  CompletionCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    CommandLine fsmith = Objects.requireNonNull(command).root().commandLine();
    // The values of enums are offered as the manual spells them.
    Pattern values = Pattern.compile("(?m)(?<=_option_args=)\\S.*(?= # )");
    values
        .matcher(AutoComplete.bash("fsmith", fsmith))
        .replaceAll(
            found ->
                Matcher.quoteReplacement(found.group().toLowerCase(Locale.ROOT).replace('_', '-')))
        .lines()
        .forEach(console::result);
    return Main.DONE;
  }
}
