package fsmith.learn.registers;

import fsmith.learn.portfolio.Subsample;
import fsmith.model.Circuit;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Step;
import fsmith.model.Trace;
import fsmith.rtl.Evaluator;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Estimates from below how many states a flat machine needs to do what a circuit does. States that
 * the examples reach are told apart by their outputs on some fixed inputs, as in the Myhill-Nerode
 * theorem. A count's states would need long inputs for that, so its largest limit stands for them.
 */
final class DistinctStates {
  /**
   * So many states are taken at even distances, and at new changes of the outputs, in so many
   * steps.
   */
  private static final int STATES = 150;

  private static final int STEPS = 30_000;

  /** Each is run on so many stretches of the examples' inputs, of this length. */
  private static final int SUFFIXES = 3;

  private static final int LENGTH = 32;

  private DistinctStates() {}

  static long of(Circuit circuit, Examples examples) {
    long limit =
        circuit.parameters().stream()
            .mapToLong(each -> each.value().value().longValue())
            .max()
            .orElse(0);
    if (limit >= STATES) {
      return limit;
    }
    List<Trace> traces =
        new Subsample(examples, STEPS)
            .examples().traces().stream().sorted(Trace.BY_CONTENT).toList();
    List<Cube> inputs =
        traces.stream().flatMap(trace -> trace.steps().stream()).map(Step::input).toList();
    Evaluator walker = new Evaluator(circuit);
    Evaluator prober = new Evaluator(circuit);
    Set<List<Cube>> behaviours = new HashSet<>();
    Set<List<Cube>> changes = new HashSet<>();
    Cube last = examples.ports().outputs().free();
    int step = 0;
    for (Trace trace : traces) {
      walker.reset();
      for (Step each : trace.steps()) {
        boolean novel = changes.size() < STATES && changes.add(List.of(last, each.output()));
        last = each.output();
        if (step++ % Math.ceilDiv(inputs.size(), STATES) == 0 || novel) {
          behaviours.add(behaviour(walker, prober, inputs));
        }
        walker.apply(each.input());
        walker.clock();
      }
    }
    return Math.max(limit, behaviours.size());
  }

  private static List<Cube> behaviour(Evaluator state, Evaluator prober, List<Cube> inputs) {
    List<Cube> outputs = new ArrayList<>();
    for (int suffix = 0; suffix < SUFFIXES; suffix++) {
      prober.copy(state);
      int from = inputs.size() * suffix / SUFFIXES;
      inputs
          .subList(from, Math.min(inputs.size(), from + LENGTH))
          .forEach(input -> outputs.add(prober.step(input)));
    }
    return outputs;
  }
}
