package fsmith.proof;

import fsmith.model.Cube;
import fsmith.model.Ports;
import fsmith.model.Step;
import java.util.List;
import java.util.SplittableRandom;

/** A model as a proof needs it: as gates, as a player of inputs, and with runs that test it. */
sealed interface Reference permits MachineReference, CircuitReference {
  /** For each output bit, the signals that demand it to be high and to be low. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Demands(int[] high, int[] low) {}

  /** Runs the model from reset. */
  interface Player {
    /** What the model demands of the outputs on an input. With {@code clocked} it then moves on. */
    Cube step(Cube input, boolean clocked);
  }

  Ports ports();

  /** Whether it leaves some outputs or transitions open. */
  boolean isPartial();

  /** Builds it as gates. It is in reset, and demands nothing, until {@code started} is high. */
  Demands build(Aig graph, int[] inputs, int started, int enable);

  Player player();

  /** Runs from reset in groups, each of which has its own share of the simulation. */
  List<List<List<Step>>> tests(SplittableRandom random);
}
