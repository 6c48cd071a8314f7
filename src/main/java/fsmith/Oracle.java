package fsmith;

import fsmith.model.Cube;
import fsmith.model.Ports;
import java.util.List;

/**
 * A black box that can be reset and driven, such as a C model or a chip behind an adapter. It must
 * give the same outputs whenever it gets the same inputs after a reset.
 */
public interface Oracle {
  /** Its inputs and outputs. The outputs may widen as new values appear. */
  Ports ports();

  /** Returns it to its first state. */
  void reset();

  /** Whether a reset takes as long as thousands of cycles. It is then asked few, long runs. */
  default boolean resetsSlowly() {
    return false;
  }

  /** Plays one cycle, and gives that cycle's output, with unknown bits free. */
  Cube step(Cube input);

  /** Plays several cycles. An oracle that is quicker at many overrides this. */
  default List<Cube> steps(List<Cube> inputs) {
    return inputs.stream().map(this::step).toList();
  }
}
