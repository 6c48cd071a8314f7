package fsmith;

import fsmith.learn.Bounds;
import fsmith.learn.Round;
import fsmith.learn.Strategy;
import java.util.ArrayList;
import java.util.List;

/** Some strategies that share their bounds, and work side by side in rounds of a fixed quota. */
final class Rounds {
  /** A round is a few milliseconds: long beside a hand-over between threads, short for users. */
  static final long QUOTA = 100_000;

  private final Bounds bounds;
  private final List<Strategy> strategies = new ArrayList<>();

  Rounds(Bounds bounds) {
    this.bounds = bounds;
  }

  void add(Strategy strategy) {
    strategies.add(strategy);
  }

  /** Retires all strategies but one. */
  void keepOnly(Strategy strategy) {
    strategies.retainAll(List.of(strategy));
  }

  boolean isPromising() {
    return strategies.stream().anyMatch(Strategy::isPromising);
  }

  /** Runs one round, and returns how many tasks it had. */
  int run() {
    List<Runnable> tasks = new ArrayList<>();
    strategies.forEach(strategy -> tasks.addAll(strategy.plan(bounds, QUOTA)));
    try {
      Round.run(tasks);
    } finally {
      strategies.forEach(strategy -> strategy.report(bounds));
    }
    return tasks.size();
  }
}
