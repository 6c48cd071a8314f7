package fsmith;

import fsmith.format.WholeFiles;
import fsmith.hardware.Stamp;
import fsmith.hardware.Verilog;
import fsmith.model.BadInputException;
import fsmith.model.Position;
import fsmith.model.Simulation;
import fsmith.model.Simulator;
import fsmith.tools.Simulators;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A Verilog module and its self-checking testbench. */
public final class Design {
  private final Verilog verilog;

  Design(Verilog verilog) {
    this.verilog = verilog;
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
   * @return the two files
   */
  public List<Path> write(Path folder, boolean force) {
    Map<Path, String> files = new LinkedHashMap<>();
    files.put(folder.resolve("verilog-out").resolve(verilog.fileName() + ".v"), module());
    files.put(folder.resolve("testbenches").resolve(verilog.fileName() + "_tb.v"), testbench());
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
}
