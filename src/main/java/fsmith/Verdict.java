package fsmith;

import fsmith.model.Examples;
import fsmith.model.Mismatch;
import java.util.List;

/** How a model fares on some examples. */
public record Verdict(Examples examples, List<Mismatch> mismatches) {
  public Verdict {
    mismatches = List.copyOf(mismatches);
  }

  public boolean isConsistent() {
    return mismatches.isEmpty();
  }
}
