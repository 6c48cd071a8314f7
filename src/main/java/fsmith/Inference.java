package fsmith;

import fsmith.format.MachineFormat;
import fsmith.format.WholeFiles;
import fsmith.hardware.Verilog;
import fsmith.model.Examples;
import fsmith.model.Machine;
import java.nio.file.Path;
import java.util.Map;

/**
 * A machine that has been replayed against its examples, and what is known of its size.
 *
 * @param examples without traces if the machine was read from a file on its own
 * @param lowerBound no machine with fewer states fits the examples; 0 if nothing was learned
 * @param otherResets how many other states would fit as the reset state too
 * @param outOfTime whether the time limit ended the search
 */
public record Inference(
    Machine machine, Examples examples, int lowerBound, int otherResets, boolean outOfTime) {
  public boolean isProvenMinimal() {
    return lowerBound == machine.size();
  }

  /** Writes the machine, whole or not at all, in the format that the file's ending names. */
  public void save(Path file) {
    WholeFiles.write(Map.of(file, MachineFormat.of(file).write(machine)));
  }

  /** The machine as a Verilog module of that name, with its testbench. */
  public Design design(String name) {
    return new Design(Verilog.of(machine, examples, name));
  }
}
