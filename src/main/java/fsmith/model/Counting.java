package fsmith.model;

import java.util.List;

/**
 * An augmented regular expression, after Alquézar: one whose stars are counters, tied by linear
 * constraints. Like an acceptor, it judges all inputs since reset.
 *
 * @param text the written form, which is what is stored
 */
public record Counting(
    Ports ports, Expression expression, List<Constraint> constraints, String text)
    implements Model {
  public Counting {
    constraints = List.copyOf(constraints);
  }
}
