package fsmith.model;

import java.util.Locale;

/** How states are given their codes. */
public enum Encoding {
  /** Whichever of the others an estimate of the logic favours. */
  AUTO,
  BINARY,
  GRAY,
  ONE_HOT,
  /** Codes found by annealing, for the least estimated logic. */
  SEARCHED;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
