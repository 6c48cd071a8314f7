package fsmith.active.oracle;

import fsmith.Oracle;
import fsmith.hardware.Harness;
import fsmith.model.BadInputException;
import fsmith.model.Cube;
import fsmith.model.Hardware;
import fsmith.model.Ports;
import fsmith.model.UnavailableException;
import fsmith.tools.LiveSimulation;
import fsmith.tools.UserModule;
import fsmith.tools.UserModule.Cycle;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A Verilog module in one long-running simulator. That is Icarus, which starts at once and shows
 * unknown bits. Once it has taken longer than a build would, Verilator takes over, if it is there
 * and gives the same outputs on the latest cycles.
 */
public final class ModuleOracle implements Oracle, AutoCloseable {
  /** About what a build by Verilator takes. */
  private static final Duration BUILD = Duration.ofSeconds(5);

  private final UserModule circuit;
  private final Ports ports;
  private final Duration patience;
  private final List<Cycle> run = new ArrayList<>();
  private final List<Cube> responses = new ArrayList<>();
  private LiveSimulation simulation;
  private Duration spent = Duration.ZERO;
  private boolean built;
  private final boolean keepsState;

  /**
   * Starts a compiled module behind some ports. Any clock enable is held high.
   *
   * @param trial inputs with which its reset is tried
   */
  public ModuleOracle(UserModule circuit, Ports ports, Duration patience, List<Cube> trial) {
    this.circuit = circuit;
    this.ports = ports;
    this.patience = patience;
    Harness.attach(circuit, ports, Hardware.DEFAULT);
    simulation = circuit.inIcarus(patience);
    keepsState = !repeats(trial);
  }

  /** Whether a run after power-up has no unknown output, and is the same after a later reset. */
  private boolean repeats(List<Cube> trial) {
    List<Cycle> cycles = Stream.concat(Stream.of(resetCycle()), cycles(trial).stream()).toList();
    List<Cube> first = simulation.play(cycles).subList(1, cycles.size());
    return first.stream().allMatch(Cube::isConcrete)
        && simulation.play(cycles).subList(1, cycles.size()).equals(first);
  }

  private Cycle resetCycle() {
    return new Cycle(true, true, ports.inputs().free().filled('0'));
  }

  private static List<Cycle> cycles(List<Cube> inputs) {
    return inputs.stream().map(input -> new Cycle(false, true, input)).toList();
  }

  /** Whether its reset leaves some state, so that each run needs a simulation of its own. */
  @Override
  public boolean resetsSlowly() {
    return keepsState;
  }

  @Override
  public Ports ports() {
    return ports;
  }

  @Override
  public void reset() {
    if (keepsState) {
      simulation.close();
      simulation = circuit.inIcarus(patience);
    } else if (!built && spent.compareTo(BUILD) > 0) {
      built = true;
      circuit.inVerilator(patience).ifPresent(this::offer);
    }
    run.clear();
    responses.clear();
    play(List.of(resetCycle()));
  }

  private void offer(LiveSimulation other) {
    boolean same;
    try {
      same = other.play(run).subList(1, run.size()).equals(responses.subList(1, run.size()));
    } catch (UnavailableException failed) {
      same = false;
    }
    (same ? simulation : other).close();
    simulation = same ? other : simulation;
  }

  @Override
  public Cube step(Cube input) {
    return steps(List.of(input)).getFirst();
  }

  @Override
  public List<Cube> steps(List<Cube> inputs) {
    List<Cube> outputs = play(cycles(inputs));
    List<Cube> legal = ports.outputs().legal(ports.outputs().free());
    for (Cube value : outputs) {
      if (!(value.isConcrete() || keepsState) || legal.stream().noneMatch(value::overlaps)) {
        throw new BadInputException(
            circuit.source().where(),
            "the module outputs "
                + value.toString().replace(Cube.FREE, 'x')
                + ", which is no value of its ports",
            "check that its reset sets every register, and declare all output symbols");
      }
    }
    return outputs;
  }

  private List<Cube> play(List<Cycle> cycles) {
    long start = System.nanoTime();
    List<Cube> outputs = simulation.play(cycles);
    spent = spent.plusNanos(cycles.size() > 1 ? System.nanoTime() - start : 0);
    run.addAll(cycles);
    responses.addAll(outputs);
    return outputs;
  }

  @Override
  public void close() {
    simulation.close();
  }
}
