package fsmith;

import fsmith.model.Lesson;
import fsmith.model.Library;
import fsmith.model.Model;
import java.util.List;

/**
 * A library or an unbiased automaton as it was stored after learning.
 *
 * @param lessons what each sequence did to a library; for an automaton, one that counts its words,
 *     with one undecided if the time ran out
 */
public record Study(Model model, List<Lesson> lessons) {
  public Study {
    lessons = List.copyOf(lessons);
  }

  /** The model, unless it is an automaton. */
  public Library library() {
    if (model instanceof Library library) {
      return library;
    }
    throw new IllegalStateException("the model is an unbiased automaton");
  }
}
