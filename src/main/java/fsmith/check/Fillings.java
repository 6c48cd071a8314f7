package fsmith.check;

import fsmith.model.Cube;
import fsmith.model.Step;
import fsmith.model.Trace;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Concrete traces for one that has free inputs, as a circuit runs on values alone. They test that
 * those inputs make no difference, and do not prove it.
 */
public final class Fillings {
  private Fillings() {}

  /**
   * The trace itself if it needs none, and else one with random bits and one with their
   * complements.
   */
  public static List<Trace> of(Trace trace) {
    if (trace.written().stream().allMatch(step -> step.input().isConcrete())) {
      return List.of(trace);
    }
    return Stream.of("01", "10").map(digits -> filled(trace, digits)).toList();
  }

  private static Trace filled(Trace trace, String digits) {
    SplittableRandom random = new SplittableRandom(trace.length());
    return trace.mapped(step -> {
      if (step.input().isConcrete()) {
        return step;
      }
      char[] bits = step.input().toString().toCharArray();
      for (int place = 0; place < bits.length; place++) {
        bits[place] = bits[place] == Cube.FREE ? digits.charAt(random.nextInt(2)) : bits[place];
      }
      return new Step(Cube.parse(new String(bits)), step.output());
    });
  }
}
