package fsmith.model;

/**
 * How networks are made and trained.
 *
 * @param units the most hidden ones, beside those of an inserted machine
 * @param epochs the most passes over the examples; with 0, extraction meets an untrained network
 * @param restarts the most networks to try
 * @param cycles with more than one, the examples come in so many blocks, and what the next block
 *     confirms is inserted into the next network
 */
public record Training(
    Network.Order order,
    Activation activation,
    int units,
    int epochs,
    int restarts,
    int cycles,
    long seed) {
  public static final int MOST_UNITS = 256;
  public static final Training DEFAULT =
      new Training(Network.Order.SECOND, Activation.LOG, 12, 500, 100, 1, 0);

  public Training {
    if (units < 1 || units > MOST_UNITS || epochs < 0 || restarts < 1 || cycles < 1) {
      throw new BadInputException(
          "a network cannot be trained like that",
          "give 1 to "
              + MOST_UNITS
              + " units, 0 or more epochs, and 1 or more restarts and cycles");
    }
  }
}
