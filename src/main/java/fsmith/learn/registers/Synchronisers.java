package fsmith.learn.registers;

import fsmith.learn.Budget;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Recording;
import fsmith.learn.registers.signal.Tap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A view of the examples in which some input bits come a few cycles late, as they do behind a
 * synchroniser. All events of those inputs are then in step with the outputs.
 *
 * @param delays the stage that stands for each such input
 */
record Synchronisers(Hypothesis start, Map<Pin, Tap> delays) {
  private static final int USUAL = 2;
  private static final int DEEPEST = 3;
  private static final int MOST_INPUTS = 8;
  private static final int OPENING = 10;

  /** Trees whose lengths differ by less than this factor are taken as equally good. */
  private static final double SAME = 1.03;

  /** Another depth than the usual one must be better by this factor. */
  private static final double CLEARLY = 1.25;

  /**
   * Delays each input whose delay leaves the trees without registers no longer, if there is one.
   */
  static Optional<Synchronisers> of(Hypothesis empty, Budget budget) {
    List<Pin> bits =
        empty.recording().inputs().stream()
            .filter(pin ->
                pin.width == 1
                    && empty.recording().bits(pin).steady(0) < empty.recording().length())
            .toList();
    if (bits.size() > MOST_INPUTS) {
      return Optional.empty();
    }
    double plain = new Synchronisers(empty, Map.of()).bits(budget);
    List<Pin> late =
        bits.stream()
            .filter(bit -> at(empty, List.of(bit), 1).bits(budget) < SAME * plain)
            .toList();
    Synchronisers best = null;
    double least = SAME * SAME * plain;
    for (int depth : late.isEmpty() ? new int[0] : new int[] {USUAL, 1, DEEPEST}) {
      Synchronisers view = at(empty, late, depth);
      double length = view.bits(budget);
      if ((best == null ? SAME : CLEARLY) * length < least) {
        best = view;
        least = length;
      }
    }
    return Optional.ofNullable(best);
  }

  /** A line that is mostly high is taken to be high after reset. */
  private static Synchronisers at(Hypothesis empty, List<Pin> inputs, int depth) {
    Recording recording = empty.recording();
    Map<Pin, Tap> delays = new HashMap<>();
    for (Pin input : inputs) {
      boolean high = recording.bits(input).count() > recording.length() / 2;
      delays.put(input, new Tap(input, Constant.TRUE, depth, high ? 1 : 0));
    }
    return new Synchronisers(empty, delays);
  }

  /** It leaves out the opening of each trace, as the stages' values after reset are a guess. */
  Hypothesis view() {
    Recording recording = start.recording();
    Bits.Builder openings = new Bits.Builder(recording.length());
    recording
        .starts()
        .forEach(first -> openings.add(first, first + (recording.end(first) - first) / OPENING));
    return start.over(recording.with(delays)).on(start.training().andNot(openings.build()));
  }

  private double bits(Budget budget) {
    Hypothesis view = view();
    return view.outputs().stream()
        .map(output -> new Fitter(output, view, Set.of(), _ -> false, 0, budget))
        .mapToDouble(fitter -> fitter.fits(List.of(List.of())).getFirst().bits())
        .sum();
  }

  /** A hypothesis on the view, for the examples as they are. */
  Hypothesis undone(Hypothesis found) {
    Hypothesis whole = found.over(start.recording()).replace(delays);
    Map<Expr, Expr> joined = new HashMap<>();
    for (Expr node : whole.nodes()) {
      if (node instanceof Tap outer
          && outer.event().equals(Constant.TRUE)
          && outer.source() instanceof Tap inner
          && delays.containsValue(inner)) {
        joined.put(outer, inner.stage(inner.depth + outer.depth));
      }
    }
    Hypothesis one =
        Optional.of(whole.replace(joined)).filter(other -> other.errors().isEmpty()).orElse(whole);
    return Home.fromStart(one).map(started -> started.on(start.training())).orElse(one);
  }
}
