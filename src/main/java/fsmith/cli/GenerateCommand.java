package fsmith.cli;

import static fsmith.Summary.count;
import static fsmith.model.Diagnostic.quote;

import fsmith.Design;
import fsmith.Fsmith;
import fsmith.Inference;
import fsmith.Settings;
import fsmith.model.Hardware;
import fsmith.model.Simulation;
import fsmith.model.Simulator;
import fsmith.model.Synthesis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Stack;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** {@code fsmith generate}. */
@Command(
    description =
        "Write a Verilog or VHDL module and its testbench, from examples, a pattern or a machine.",
    footer = "%nExample: fsmith generate examples/parity.trace --name parity --simulate icarus")
final class GenerateCommand implements Subcommand {

  private static final String UNFINISHED = "tools: not run to the end, so this module is unchecked";

  @Mixin SourceOptions source = new SourceOptions();

  @Option(names = "--name", required = true, paramLabel = "N", description = "The module's name.")
  String name = "";

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Write DIR/verilog-out/N.v and DIR/testbenches/N_tb.v (default: .).")
  Path folder = Path.of("");

  @Option(
      names = "--simulate",
      split = ",",
      paramLabel = "SIMULATOR",
      description = "Run the testbench in icarus, verilator or both; for VHDL, in ghdl.")
  List<Simulator> simulators = new ArrayList<>();

  @Option(
      names = "--synthesize",
      description = "Report LUTs, flip-flops and frequency for an iCE40.")
  boolean synthesize;

  @Option(
      names = "--report",
      arity = "0..1",
      paramLabel = "PAGE.html",
      parameterConsumer = PageName.class,
      description = "Also write a page with the diagram and waveforms (default: DIR/N.html).")
  @Nullable String report;

  /** Takes the next argument only if it names a page, as it may be a file of examples instead. */
  static final class PageName implements IParameterConsumer {
    @Override
    public void consumeParameters(Stack<String> arguments, ArgSpec option, CommandSpec command) {
      boolean named = !arguments.isEmpty() && arguments.peek().matches("(?is).*\\.html?");
      option.setValue(named ? arguments.pop() : "");
    }
  }

  @Option(names = "--fusesoc", description = "Also write DIR/N.core.")
  boolean core;

  @Option(
      names = "--force",
      description =
          "Replace files that were written or edited by hand, and write a module of low"
              + " confidence.")
  boolean force;

  @Mixin HardwareOptions hardware = new HardwareOptions();
  @Mixin LearningOptions learning = new LearningOptions();

  @Override
  public int run(Invocation run, Console console) throws IOException {
    Design.prepare();
    Hardware options = hardware.hardware();
    simulators.forEach(simulator -> simulator.require(options.language()));
    if (report != null && !report.isEmpty()) {
      Fsmith.requireWritable(Path.of(report));
    }
    boolean flagged =
        options.has(Hardware.Feature.FLAG_UNSEEN) || options.has(Hardware.Feature.FLAG_KNOWN);
    Settings settings = learning.settings(run, console).withFlat(flagged).withHardware(options);
    Inference inference = source.infer(settings, learning.seed, console);
    console.summary(inference);
    if (!force) {
      inference.requireConfidence();
    }
    Design design = inference.design(name, options);
    Optional<Path> page = Optional.ofNullable(report).map(named -> page(named, design));
    page.ifPresent(Fsmith::requireWritable);
    List<String> files = new ArrayList<>();
    (core ? design.withCore() : design)
        .write(folder, force)
        .forEach(file -> files.add(file.toString()));
    design
        .renamed()
        .forEach((old, used) ->
            console.note(
                quote(old) + " is " + quote(used) + " in " + options.language().family().title()));
    design.remarks().forEach(remark -> console.line("  " + remark));
    console.line("wrote " + String.join(" and ", files));
    console.field("files", files);
    if (!simulators.isEmpty() || synthesize) {
      // If a tool is missing or is interrupted, no older verdict may stand beside the new module.
      page.filter(Files::exists).ifPresent(old -> design.report(old, List.of(UNFINISHED), force));
    }
    List<String> results = new ArrayList<>();
    Consumer<String> print = console::line;
    Consumer<String> result = print.andThen(results::add);
    boolean passed = simulate(design, console, result);
    console.field("design_remarks", design.remarks());
    if (synthesize) {
      result.accept(synthesised(design, console));
    }
    if (page.isPresent()) {
      design.report(page.get(), results, force);
      files.add(page.get().toString());
      console.line("wrote " + page.get());
    }
    return passed ? Main.DONE : Main.FAILED;
  }

  private Path page(String named, Design design) {
    return named.isEmpty() ? folder.resolve(design.fileName() + ".html") : Path.of(named);
  }

  private boolean simulate(Design design, Console console, Consumer<String> results) {
    boolean passed = true;
    Map<String, Object> simulations = new LinkedHashMap<>();
    for (Simulator simulator : simulators.stream().distinct().toList()) {
      Simulation simulation = design.simulate(simulator);
      String tool = simulator.name().toLowerCase(Locale.ROOT);
      passed &= simulation.passed();
      simulations.put(tool, simulation.report());
      results.accept(tool + ": " + simulation.report());
    }
    console.field("simulations", simulations);
    return passed;
  }

  private static String synthesised(Design design, Console console) {
    Synthesis cells = design.synthesise(console::note);
    console.field("luts", cells.luts());
    console.field("flip_flops", cells.flipFlops());
    String line =
        "iCE40: " + count(cells.luts(), "LUT") + ", " + count(cells.flipFlops(), "flip-flop");
    if (cells.megahertz().isEmpty()) {
      return line;
    }
    int megahertz = (int) cells.megahertz().getAsDouble();
    console.field("megahertz", megahertz);
    return line + ", " + megahertz + " MHz";
  }
}
