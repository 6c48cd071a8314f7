package fsmith.model;

import java.util.Optional;

/**
 * A cycle in which a machine does not do what an example says.
 *
 * @param cycle counted from 0, the first after reset
 * @param actual what the machine drives, or nothing where it leaves that open
 */
public record Mismatch(
    Position where, int cycle, Cube input, Cube expected, Optional<Cube> actual) {
  public String describe(Ports ports) {
    return "step "
        + (cycle + 1)
        + (input.isFree() ? "" : ", input " + ports.inputs().format(input))
        + ": expected "
        + ports.outputs().format(expected)
        + ", but the model "
        + actual.map(value -> "gives " + ports.outputs().format(value)).orElse("leaves it open");
  }
}
