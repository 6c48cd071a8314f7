package fsmith.tools;

import fsmith.model.Cube;
import java.util.ArrayList;
import java.util.List;

/** A running simulation of a module in its harness, which is given cycles as they come. */
public final class LiveSimulation implements AutoCloseable {
  private final Dialogue simulator;

  LiveSimulation(Dialogue simulator) {
    this.simulator = simulator;
  }

  /** The outputs in each of some further cycles, with unknown bits free. */
  public List<Cube> play(List<UserModule.Cycle> cycles) {
    List<Cube> outputs = new ArrayList<>(cycles.size());
    String last = "";
    while (outputs.size() < cycles.size()) {
      List<String> lines = new ArrayList<>();
      for (int cycle = outputs.size(); cycle < cycles.size(); cycle++) {
        lines.add((cycle + 1 == cycles.size() ? "1" : "0") + cycles.get(cycle).bits());
      }
      for (String line : simulator.exchange(lines, each -> each.startsWith("="))) {
        outputs.add(line.equals(last) ? outputs.getLast() : Cube.parse(line.substring(1)));
        last = line;
      }
    }
    return outputs;
  }

  @Override
  public void close() {
    simulator.close();
  }
}
