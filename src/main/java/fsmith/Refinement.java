package fsmith;

import fsmith.model.Proof;
import java.nio.file.Path;
import java.util.Optional;

/**
 * How a round of questions ended.
 *
 * @param counterexamples how many further runs came from tests that failed
 * @param answers the file that the answers were added to
 * @param lines how many resets and cycles the oracle got
 * @param tested how many cycles of random tests the result has passed
 * @param proof that a module does all that the result does, if that was proven
 */
public record Refinement(
    Inference inference,
    Ending ending,
    int questions,
    int counterexamples,
    Path answers,
    long lines,
    long tested,
    Optional<Proof> proof) {
  /** Why no more was asked. */
  public enum Ending {
    /** It is proven that no other machine of this size, or with one state more, fits. */
    SETTLED,
    /** No other model was found, but there is no proof that none fits. */
    NO_RIVAL_FOUND,
    /** The teacher stopped, left the decisive output free, or was asked as often as allowed. */
    STOPPED,
    /** The oracle has had all the lines that it may get. */
    BUDGET_SPENT,
    /** The time limit came first. */
    OUT_OF_TIME
  }
}
