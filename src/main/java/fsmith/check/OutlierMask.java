package fsmith.check;

import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Machine;
import fsmith.model.Mismatch;
import fsmith.model.Step;
import fsmith.model.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Examples without the observations that a machine departs from.
 *
 * @param examples with a free value for each port that was overruled
 */
public record OutlierMask(Examples examples, List<Mismatch> overruled) {
  public static OutlierMask by(Machine machine, Examples observed) {
    return by(trace -> Replay.mismatches(machine, trace), observed);
  }

  /** The same for any model, given how it replays a trace. */
  public static OutlierMask by(Function<Trace, List<Mismatch>> replay, Examples observed) {
    Bus outputs = observed.ports().outputs();
    List<Trace> traces = new ArrayList<>();
    List<Mismatch> overruled = new ArrayList<>();
    for (Trace trace : observed.traces()) {
      Map<Integer, Mismatch> own = new TreeMap<>();
      Trace kept = trace;
      // Under a free input, a replay shows one wrong value at a time.
      for (List<Mismatch> wrong = replay.apply(kept);
          !wrong.isEmpty();
          wrong = replay.apply(kept)) {
        List<Step> steps = new ArrayList<>(kept.steps());
        for (Mismatch mismatch : wrong) {
          own.putIfAbsent(mismatch.cycle(), mismatch);
          steps.set(
              mismatch.cycle(),
              new Step(steps.get(mismatch.cycle()).input(), masked(outputs, mismatch)));
        }
        kept = trace.with(steps);
      }
      traces.add(kept);
      overruled.addAll(own.values());
    }
    return new OutlierMask(observed.with(traces), overruled);
  }

  private static Cube masked(Bus outputs, Mismatch mismatch) {
    List<Cube> parts = outputs.split(mismatch.expected());
    List<Cube> actual = outputs.split(mismatch.actual().orElse(outputs.free()));
    for (int port = 0; port < parts.size(); port++) {
      if (!parts.get(port).contains(actual.get(port))) {
        parts.set(port, Cube.free(parts.get(port).width()));
      }
    }
    return Cube.join(parts);
  }
}
