package fsmith;

import fsmith.hardware.Hdl;
import fsmith.model.Language;
import fsmith.model.Machine;
import fsmith.model.Simulation;
import fsmith.model.Simulator;
import fsmith.model.State;
import fsmith.model.Synthesis;
import fsmith.picture.HtmlReport;
import fsmith.pipeline.Origin;
import fsmith.pipeline.OutputFiles;
import fsmith.tools.Ghdl;
import fsmith.tools.Ice40;
import fsmith.tools.Simulators;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A module and its self-checking testbench. */
public final class Design {
  private final Hdl hdl;

  private final Inference inference;
  private final boolean core;

  Design(Hdl hdl, Inference inference, boolean core) {
    this.inference = inference;
    this.hdl = hdl;
    this.core = core;
  }

  /** This design, which then also writes a FuseSoC core {@code NAME.core}. */
  public Design withCore() {
    return new Design(hdl, inference, true);
  }

  /** What the user should know of how it was made. */
  public List<String> remarks() {
    return hdl.remarks();
  }

  /** Starts loading the template engine on another thread, so that it is ready after learning. */
  public static void prepare() {
    Thread loader = new Thread(Hdl::prepare, "fsmith-templates");
    loader.setDaemon(true);
    loader.start();
  }

  public String module() {
    return hdl.module();
  }

  /** The module that watches this one's ports, if it was asked for. */
  public Optional<String> monitor() {
    return hdl.monitor();
  }

  public Language language() {
    return hdl.language();
  }

  public String testbench() {
    return hdl.testbench();
  }

  /** Each of the user's names that the language does not allow, with the one that stands for it. */
  public Map<String, String> renamed() {
    return hdl.renamed();
  }

  /**
   * Writes {@code verilog-out/NAME.v} and {@code testbenches/NAME_tb.v} under a folder, with the
   * endings of its language, and any monitor beside the module.
   *
   * @param force whether to replace files that fsmith did not generate, or that were edited since,
   *     and to write a module that {@link Inference#requireConfidence} refuses
   * @return the files
   */
  public List<Path> write(Path folder, boolean force) {
    if (!force) {
      inference.requireConfidence();
    }
    Map<Path, String> files = new LinkedHashMap<>();
    Path modules = folder.resolve("verilog-out");
    String ending = hdl.language().ending();
    files.put(modules.resolve(fileName() + ending), module());
    files.put(
        folder
            .resolve("testbenches")
            .resolve(fileName() + "_tb" + hdl.language().family().ending()),
        testbench());
    monitor().ifPresent(text -> files.put(modules.resolve(fileName() + "_monitor" + ending), text));
    if (core) {
      files.put(folder.resolve(hdl.fileName() + ".core"), hdl.core());
    }
    OutputFiles.generated(files, force);
    return List.copyOf(files.keySet());
  }

  /** The name of its files, without their endings. */
  public String fileName() {
    return hdl.fileName();
  }

  /**
   * Writes one self-contained HTML page: the summary, the diagram, the examples as waveforms, and
   * buttons that step the machine.
   *
   * @param results lines to show on simulation and synthesis
   * @param force as for {@link #write}
   */
  public void report(Path file, List<String> results, boolean force) {
    List<String> findings = new Summary(inference).lines();
    findings.addAll(remarks());
    Machine machine = inference.machine();
    List<State> states =
        machine.states().stream()
            .map(old -> old.named(hdl.stateNames().getOrDefault(old.name(), old.name())))
            .toList();
    String page =
        new HtmlReport(
                hdl.top(),
                new Machine(machine.kind(), machine.ports(), states),
                inference.model(),
                inference.examples(),
                hdl.registered())
            .page(Origin.source(inference).orElse(""), findings, results);
    OutputFiles.generated(Map.of(file, page), force);
  }

  /**
   * Runs the testbench.
   *
   * @throws fsmith.model.UnavailableException if the simulator is missing or takes too long
   */
  public Simulation simulate(Simulator simulator) {
    simulator.require(language());
    return Simulators.run(simulator, module(), testbench());
  }

  /**
   * Synthesises and routes the module for an iCE40.
   *
   * @param notes is told why, if the frequency could not be measured
   * @throws fsmith.model.UnavailableException if Yosys is missing or takes too long
   */
  public Synthesis synthesise(Consumer<String> notes) {
    return Ice40.route(
        language() == Language.VHDL ? Ghdl.synthesised(module(), hdl.top()) : module(), notes);
  }
}
