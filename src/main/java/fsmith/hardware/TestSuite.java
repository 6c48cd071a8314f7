package fsmith.hardware;

import fsmith.check.TransitionTour;
import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Machine;
import fsmith.model.Step;
import fsmith.model.Trace;
import java.util.List;
import java.util.Optional;

/**
 * The runs that a testbench plays, each from reset.
 *
 * @param inputs whose symbols fill the free inputs
 * @param replays those of the examples
 * @param machine what the module does, if that is finite
 */
record TestSuite(
    Bus inputs,
    int examples,
    List<Run> replays,
    List<Run> tests,
    Coverage coverage,
    int transitions,
    Optional<Machine> machine) {
  /** What the tests reach. */
  enum Coverage {
    /** Every transition, and where it leads. */
    NEXT_STATES,
    TRANSITIONS,
    SOME_TRANSITIONS,
    /** Words of an expression, and near misses. */
    WORDS,
    /** Matches of a detector's patterns in each lane, and near misses. */
    PATTERNS,
    RANDOM
  }

  /** Some steps, with each free input at its lowest value or at its highest. */
  record Run(String title, List<Step> steps, boolean highest) {
    static Run of(Trace example, List<Step> steps) {
      return new Run(example.where(0).inFileAlone(), steps, false);
    }

    Run withFreeInputsHigh() {
      return new Run(title + ", with its free inputs high", steps, true);
    }
  }

  /** The value that is played for an input. */
  Cube played(Cube input, boolean highest) {
    List<Cube> legal = inputs.legal(input);
    return highest ? legal.getLast().filled('1') : legal.getFirst().filled('0');
  }

  /** What the user should know of its gaps. */
  List<String> remarks() {
    return switch (coverage) {
      case SOME_TRANSITIONS ->
          List.of(
              "testbench: it stops after about "
                  + TransitionTour.MOST_CYCLES
                  + " cycles, before it has taken every transition");
      case TRANSITIONS ->
          List.of(
              "testbench: the machine is too large to check where each of its transitions leads");
      default -> List.of();
    };
  }
}
