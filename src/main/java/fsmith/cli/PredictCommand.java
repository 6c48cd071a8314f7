package fsmith.cli;

import fsmith.Fsmith;
import fsmith.Prediction;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code fsmith predict}. */
@Command(
    description = {
      "Print a model's outputs on some inputs from reset.",
      "An acceptor prints one more, which is its verdict on all the inputs."
    },
    sortOptions = false,
    footer = "%nExample: fsmith predict parity.json --input '1 0 1'")
final class PredictCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(paramLabel = "MODEL", description = "A stored model.")
  Path model = Path.of("");

  @Option(
      names = "--input",
      required = true,
      paramLabel = "VALUES",
      description = "One input for each cycle, separated by spaces.")
  String input = "";

  @Mixin Reporting reporting = new Reporting();

  PredictCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    Fsmith fsmith = new Fsmith();
    Prediction prediction = fsmith.predict(fsmith.load(model), input);
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("outputs", prediction.outputs());
    json.put("guessed", prediction.guessed());
    reporting.print(console, List.of(String.join(" ", prediction.outputs())), json);
    if (prediction.guessed()) {
      console.note("this rests on a guess, as no example went this way");
    }
    return Main.DONE;
  }
}
