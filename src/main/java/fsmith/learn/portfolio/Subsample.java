package fsmith.learn.portfolio;

import fsmith.check.Replay;
import fsmith.learn.Completion;
import fsmith.model.Examples;
import fsmith.model.Machine;
import fsmith.model.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * A part of some examples that grows by counterexamples: the openings of some traces, and windows
 * from further on. Whatever fits the examples fits the part, so a lower bound for the part holds
 * for them all. The part does not depend on the order of the traces.
 */
public final class Subsample {
  /** The steps on each side of a counterexample that come with it, to show the states around it. */
  private static final int CONTEXT = 100;

  private final Examples all;
  private final long total;
  private final List<Trace> traces;
  // For each trace, the length of its opening.
  private final int[] taken;
  private final List<Trace> windows = new ArrayList<>();
  private long steps;

  public Subsample(Examples all, long first) {
    this.all = all;
    this.total = all.steps();
    this.traces = new ArrayList<>(all.traces());
    this.taken = new int[traces.size()];
    if (first < total) {
      traces.sort(Trace.BY_CONTENT);
      Collections.shuffle(traces, new Random(0));
    }
    growTo(first);
  }

  boolean isWhole() {
    return steps >= total;
  }

  long steps() {
    return steps;
  }

  public Examples examples() {
    if (isWhole()) {
      return all;
    }
    List<Trace> part = new ArrayList<>(windows);
    for (int place = 0; place < taken.length; place++) {
      if (taken[place] > 0) {
        part.add(traces.get(place).opening(taken[place]));
      }
    }
    return all.with(part);
  }

  /** Takes further steps, up to so many in all. Past half of the examples, it takes them all. */
  void growTo(long wanted) {
    if (2 * wanted > total) {
      steps = total;
      return;
    }
    for (int place = 0; place < taken.length && steps < wanted; place++) {
      extend(place, taken[place] + wanted - steps);
    }
  }

  private void extend(int place, long length) {
    int longer = (int) Math.min(length, traces.get(place).length());
    steps += longer - taken[place];
    taken[place] = longer;
  }

  /**
   * Adds the first step of each trace that a machine gets wrong or only guesses, up to the part's
   * own size.
   *
   * @return whether there was any
   */
  boolean addCounterexamples(Machine machine) {
    Machine shown = Completion.withoutGuesses(machine);
    long most = 2 * steps;
    boolean found = false;
    for (int place = 0; place < taken.length && steps < most && !isWhole(); place++) {
      Trace trace = traces.get(place);
      int cycle = Replay.firstMismatch(shown, trace);
      if (cycle >= 0 && cycle - taken[place] < 10 * CONTEXT) {
        extend(place, Math.max(taken[place], cycle + CONTEXT));
      } else if (cycle >= 0) {
        windows.add(trace.window(cycle - CONTEXT, cycle + CONTEXT));
        steps += 2 * CONTEXT;
      }
      found |= cycle >= 0;
    }
    return found;
  }
}
