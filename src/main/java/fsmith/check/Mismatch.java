package fsmith.check;

import fsmith.model.Cube;
import fsmith.model.Position;
import java.util.Optional;

/**
 * A cycle in which a machine does not do what an example says.
 *
 * @param cycle counted from 0, the first after reset
 * @param actual what the machine drives, or nothing where it leaves the way to this cycle open
 */
public record Mismatch(Position where, int cycle, Cube input, Cube expected, Optional<Cube> actual) {}
