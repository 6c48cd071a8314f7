package fsmith;

import fsmith.model.Lesson;
import fsmith.model.Library;
import java.util.List;

/** A library as it was stored after learning, and what each sequence did to it. */
public record Study(Library library, List<Lesson> lessons) {
  public Study {
    lessons = List.copyOf(lessons);
  }
}
