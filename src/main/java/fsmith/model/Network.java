package fsmith.model;

import java.util.List;

/**
 * A single-layer recurrent network with one-hot inputs and a layer of sigmoid outputs.
 *
 * @param kind that of the machine whose outputs it gives
 * @param predicts whether it gives the chance of each symbol and of the end instead
 * @param symbols the input values, each with an input unit
 * @param hidden a row for each feature of {@link Order#features}, with a weight for each hidden
 *     unit
 * @param readout a row of biases and one for each hidden unit, with a weight for each output
 */
public record Network(
    Ports ports,
    Kind kind,
    boolean predicts,
    Order order,
    Activation activation,
    List<Cube> symbols,
    List<List<Double>> hidden,
    List<List<Double>> readout)
    implements Model {
  /** What a hidden unit weighs beside its bias. */
  public enum Order {
    /** Each input, and each hidden unit. */
    FIRST,
    /** Each product of an input and a hidden unit. */
    SECOND;

    /** How many weights a hidden unit has. */
    public int features(int symbols, int units) {
      return 1 + (this == FIRST ? symbols + units : symbols * units);
    }
  }

  public int units() {
    return readout.size() - 1;
  }
}
