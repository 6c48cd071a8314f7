package fsmith.model;

/**
 * What a machine drives.
 *
 * @param value the bits driven; a free one is a don't-care of the machine's author
 * @param given the bits that the source fixed; the rest of {@code value} was filled in
 */
public record Output(Cube value, Cube given) {
  public Output {
    if (!given.contains(value)) {
      throw new IllegalArgumentException("output " + value + " departs from " + given);
    }
  }

  /** An output that is exactly what its source gave. */
  public static Output of(Cube value) {
    return new Output(value, value);
  }

  /** Whether some bit was filled in. */
  public boolean isFilled() {
    return !value.equals(given);
  }
}
