package fsmith.cli;

import fsmith.Fsmith;
import fsmith.Settings;
import fsmith.Verdict;
import fsmith.model.Mismatch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code fsmith check}. */
@Command(
    description = "Replay examples against a model, and show each mismatch.",
    sortOptions = false,
    footer = "%nExample: fsmith check parity.json examples/parity.trace")
final class CheckCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(index = "0", paramLabel = "MODEL", description = "A stored model.")
  Path model = Path.of("");

  @Parameters(index = "1..*", arity = "1..*", paramLabel = "FILE", description = "Examples.")
  List<Path> files = new ArrayList<>();

  @Mixin Reporting reporting = new Reporting();

  CheckCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    Fsmith fsmith = new Fsmith(Settings.DEFAULT.withListener(console));
    Verdict verdict = fsmith.check(fsmith.load(model), files);
    List<String> mismatches = new ArrayList<>();
    for (Mismatch mismatch : verdict.mismatches()) {
      mismatches.add(mismatch.where() + ": " + mismatch.describe(verdict.examples().ports()));
    }
    String size = Summary.size(verdict.examples());
    List<String> lines = new ArrayList<>(mismatches);
    lines.add(
        verdict.isConsistent()
            ? "consistent: " + size
            : "inconsistent: " + Summary.count(mismatches.size(), "wrong output") + " in " + size);
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("verdict", verdict.isConsistent() ? "consistent" : "inconsistent");
    json.put("mismatches", mismatches);
    reporting.print(console, lines, json);
    return verdict.isConsistent() ? Main.DONE : Main.FAILED;
  }
}
