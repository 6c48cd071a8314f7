package fsmith;

import fsmith.model.Diagnostic;
import fsmith.model.StrategyStatistics;
import java.util.List;
import java.util.function.Supplier;

/** Hears what fsmith has to say while it works. The library itself never prints. */
public interface Listener {
  /** Ignores everything. */
  Listener SILENT = new Listener() {};

  /** Something in the input is allowed, but may be a slip. */
  default void warn(Diagnostic warning) {}

  /** Something that the user should know of how a waveform was sampled. */
  default void note(String remark) {}

  /** A stage of {@link Method#CHOI} is done; the lines explain it. */
  default void explain(Supplier<List<String>> lines) {}

  /** What each strategy of the default learner did, once learning is done. */
  default void statistics(List<StrategyStatistics> strategies) {}

  /** The bounds on the number of states so far. Called often, from the calling thread. */
  default void progress(int best, int needed) {}

  /** How many lines an oracle has had, and the states of the conjecture so far. Called often. */
  default void asked(long lines, int states) {}
}
