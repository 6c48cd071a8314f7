package fsmith.proof;

import static fsmith.proof.Aig.not;

import fsmith.model.Connections;
import fsmith.model.Cube;
import fsmith.tools.Abc;
import fsmith.tools.Netlist;
import fsmith.tools.UserModule.Cycle;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A miter (Brand, 1993): a module beside a model, with a signal that rises when the two differ. The
 * first cycle is the reset. As the module's registers have any values then, it stands for a later
 * reset too.
 *
 * <p>The model's gates share nothing with how modules are generated, and the module can neither
 * drive nor constrain it.
 */
final class Miter {
  private final Aig graph = new Aig();
  private final int inputBits;
  private final boolean hasDatapath;
  private final boolean hasEnable;
  private final List<String> latches;
  private final int[] mustBeHigh;
  private final int[] mustBeLow;
  private final int counts;
  private final int wrong;
  private final int wrongIfInverted;

  Miter(Reference model, Netlist netlist, Connections connections, boolean registered) {
    inputBits = model.ports().inputs().width();
    hasDatapath = model instanceof CircuitReference;
    hasEnable = !connections.enable().isEmpty();
    int[] stimulus = new int[2 + inputBits];
    Arrays.setAll(stimulus, place -> place == 0 ? Aig.FALSE : graph.input());
    int started = graph.delayed(Aig.TRUE);
    stimulus[0] = not(started);
    stimulus[1] = hasEnable ? stimulus[1] : Aig.TRUE;

    int outputBits = model.ports().outputs().width();
    SynchronousLogic module = new SynchronousLogic(graph, netlist, connections, stimulus, started);
    int[] response = module.response(outputBits);
    latches = module.latches();

    Reference.Demands demands =
        model.build(graph, Arrays.copyOfRange(stimulus, 2, stimulus.length), started, stimulus[1]);
    mustBeHigh = demands.high();
    mustBeLow = demands.low();
    if (registered) {
      Arrays.setAll(mustBeHigh, bit -> graph.delayed(mustBeHigh[bit]));
      Arrays.setAll(mustBeLow, bit -> graph.delayed(mustBeLow[bit]));
    }
    counts = registered && hasEnable ? graph.delayed(stimulus[1]) : stimulus[1];
    wrong = departs(response);
    wrongIfInverted = departs(Arrays.stream(response).map(Aig::not).toArray());
  }

  /** In a cycle that does not count, a bit may also be low, or stay high. */
  private int departs(int[] response) {
    int any = Aig.FALSE;
    for (int bit = 0; bit < response.length; bit++) {
      int stays = hasEnable ? graph.and(not(counts), graph.delayed(response[bit])) : Aig.FALSE;
      int tooHigh = graph.and(mustBeLow[bit], not(stays));
      any = graph.or(any, graph.mux(response[bit], tooHigh, graph.and(mustBeHigh[bit], counts)));
    }
    return any;
  }

  List<String> latches() {
    return latches;
  }

  /** The positive control: whether some run fails once the module's outputs are inverted. */
  boolean failsIfInverted(List<Cycle> cycles) {
    // The miter has its reset in the first cycle alone, so each run is played by itself.
    List<List<String>> runs = new ArrayList<>();
    for (Cycle cycle : cycles) {
      if (cycle.reset()) {
        runs.add(new ArrayList<>());
      }
      runs.getLast().add(cycle.bits().substring(1));
    }
    return runs.stream().anyMatch(run -> graph.rises(wrongIfInverted, run));
  }

  /** The stimuli of a shortest failing run, from its cycle of reset on, if there is one. */
  Optional<List<Cycle>> counterexample(Instant deadline) {
    return Abc.counterexample(graph.aiger(wrong), hasDatapath, deadline).map(this::stimuli);
  }

  private List<Cycle> stimuli(List<String> cycles) {
    List<Cycle> stimuli = new ArrayList<>();
    for (String cycle : cycles) {
      boolean enable = !hasEnable || cycle.charAt(0) == '1';
      stimuli.add(
          new Cycle(stimuli.isEmpty(), enable, Cube.parse(cycle.substring(1, 1 + inputBits))));
    }
    return stimuli;
  }
}
