package fsmith.cli;

import fsmith.Fsmith;
import fsmith.Summary;
import fsmith.Verdict;
import fsmith.model.BadInputException;
import fsmith.model.Fit;
import fsmith.model.Hardware;
import fsmith.model.Library;
import fsmith.model.Mismatch;
import fsmith.model.Model;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code fsmith check}. */
@Command(
    description = "Replay examples against a model, or prove a Verilog module against it.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = "%nExample: fsmith check parity.json examples/parity.trace")
final class CheckCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(index = "0", paramLabel = "MODEL", description = "A stored model.")
  Path model = Path.of("");

  @Parameters(
      index = "1..*",
      paramLabel = "FILE",
      description = "Examples, or one Verilog module to prove.")
  List<Path> files = new ArrayList<>();

  @Mixin WordOptions words = new WordOptions();
  @Mixin LearningOptions learning = new LearningOptions();
  @Mixin TimingOptions timing = new TimingOptions();
  @Mixin Reporting reporting = new Reporting();

  CheckCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    Fsmith fsmith = learning.fsmith(console);
    Model stored = fsmith.load(model);
    if (files.stream().anyMatch(file -> file.toString().matches("(?is).*\\.s?v"))) {
      return prove(fsmith, stored);
    }
    Verdict verdict = fsmith.check(stored, words.with(files, List.of()));
    List<String> mismatches = new ArrayList<>();
    for (Mismatch mismatch : verdict.mismatches()) {
      mismatches.add(mismatch.where() + ": " + mismatch.describe(verdict.examples().ports()));
    }
    List<String> lines = new ArrayList<>(mismatches);
    for (int place = 0; stored instanceof Library && place < verdict.fits().size(); place++) {
      lines.add("model " + (place + 1) + ": " + verdict.fits().get(place));
    }
    String wrong =
        mismatches.isEmpty() ? "" : Summary.count(mismatches.size(), "wrong output") + " in ";
    lines.add(verdict.fit() + ": " + wrong + Summary.size(verdict.examples()));
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("verdict", verdict.fit().name().toLowerCase(Locale.ROOT));
    json.put("mismatches", mismatches);
    reporting.print(console, lines, json);
    return verdict.fit() == Fit.CONSISTENT ? Main.DONE : Main.FAILED;
  }

  private int prove(Fsmith fsmith, Model stored) {
    if (files.size() > 1) {
      throw new BadInputException(
          "a module is proven on its own", "give one Verilog file, with all that it needs");
    }
    Optional<String> failing =
        fsmith.disprove(stored, files.get(0), timing.applied(Hardware.DEFAULT));
    List<String> lines =
        failing
            .map(
                trace ->
                    List.of(
                        "# The module departs from the model in the last step of this shortest"
                            + " run.",
                        trace))
            .orElse(List.of("proven: " + files.get(0) + " implements " + model + " from reset"));
    reporting.print(
        console,
        lines,
        Map.of("verdict", failing.isEmpty() ? "proven" : "refuted", "trace", failing.orElse("")));
    return failing.isEmpty() ? Main.DONE : Main.FAILED;
  }
}
