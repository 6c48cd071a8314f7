package fsmith;

import fsmith.model.BadInputException;
import fsmith.model.Diagnostic;
import java.util.List;
import java.util.Optional;

/**
 * Someone who knows what the circuit does, and answers few questions. A program is an {@link
 * Oracle}.
 */
public interface Teacher {
  /**
   * The outputs on a question's inputs, as trace text writes them, or nothing to stop. Fewer
   * outputs than inputs are the last ones.
   */
  Optional<List<String>> answer(Question question);

  /** Hears why its last answer was not taken. It is asked again, unless this throws. */
  default void rejected(Diagnostic why) {
    throw new BadInputException(why);
  }
}
