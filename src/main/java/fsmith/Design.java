package fsmith;

import fsmith.format.WholeFiles;
import fsmith.hardware.Stamp;
import fsmith.hardware.Verilog;
import fsmith.model.BadInputException;
import fsmith.model.Position;
import fsmith.model.Simulation;
import fsmith.model.Simulator;
import fsmith.model.Synthesis;
import fsmith.tools.Ice40;
import fsmith.tools.Simulators;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A Verilog module and its self-checking testbench. */
public final class Design {
  private final Verilog verilog;

  private final boolean core;

  Design(Verilog verilog, boolean core) {
    this.verilog = verilog;
    this.core = core;
  }

  /** This design, which then also writes a FuseSoC core {@code NAME.core}. */
  public Design withCore() {
    return new Design(verilog, true);
  }

  /** What the user should know of how it was made. */
  public List<String> remarks() {
    return verilog.remarks();
  }

  /** Starts loading the template engine on another thread, so that it is ready after learning. */
  public static void prepare() {
    Thread loader = new Thread(Verilog::prepare, "fsmith-templates");
    loader.setDaemon(true);
    loader.start();
  }

  public String module() {
    return verilog.module();
  }

  public String testbench() {
    return verilog.testbench();
  }

  /** Each of the user's names that Verilog does not allow, with the one that stands for it. */
  public Map<String, String> renamed() {
    return verilog.renamed();
  }

  /**
   * Writes {@code verilog-out/NAME.v} and {@code testbenches/NAME_tb.v} under a folder.
   *
   * @param force whether to replace files that fsmith did not generate, or that were edited since
   * @return the files
   */
  public List<Path> write(Path folder, boolean force) {
    Map<Path, String> files = new LinkedHashMap<>();
    files.put(
        folder.resolve("verilog-out").resolve(verilog.fileName() + verilog.ending()), module());
    files.put(folder.resolve("testbenches").resolve(verilog.fileName() + "_tb.v"), testbench());
    if (core) {
      files.put(folder.resolve(verilog.fileName() + ".core"), verilog.core());
    }
    for (Path file : files.keySet()) {
      if (!force && !WholeFiles.existing(file).map(Stamp::isIntact).orElse(true)) {
        throw new BadInputException(
            Position.of(file),
            "fsmith did not generate this file, or it has been edited since",
            "choose another --name or --out, or add --force to replace it");
      }
    }
    WholeFiles.write(files);
    return List.copyOf(files.keySet());
  }

  /**
   * Runs the testbench.
   *
   * @throws fsmith.model.UnavailableException if the simulator is missing or takes too long
   */
  public Simulation simulate(Simulator simulator) {
    return Simulators.run(simulator, module(), testbench());
  }

  /**
   * Synthesises and routes the module for an iCE40.
   *
   * @param notes is told why, if the frequency could not be measured
   * @throws fsmith.model.UnavailableException if Yosys is missing or takes too long
   */
  public Synthesis synthesise(Consumer<String> notes) {
    return Ice40.route(module(), notes);
  }
}
