package fsmith;

import java.nio.file.Path;

/**
 * How a round of questions ended.
 *
 * @param counterexamples how many further examples the teacher's conformance test gave
 * @param answers the file that the answers were appended to
 */
public record Refinement(
    Inference inference, Ending ending, int questions, int counterexamples, Path answers) {
  /** Why no more was asked. */
  public enum Ending {
    /** It is proven that no other machine of this size, or with one state more, fits. */
    SETTLED,
    /** No other such machine was found, but the search for one was cut short. */
    NO_RIVAL_FOUND,
    /** The teacher stopped, left the decisive output free, or was asked as often as allowed. */
    STOPPED
  }
}
