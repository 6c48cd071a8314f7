package fsmith.check;

import fsmith.model.Machine;
import fsmith.model.Port;
import fsmith.model.Transition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Finds the input bits that make no difference to a complete machine. */
public final class Relevance {
  private Relevance() {}

  /** Names such as {@code valid} or {@code data[7:1]}. Symbols count only as a whole. */
  public static List<String> ignoredInputs(Machine machine) {
    List<String> ignored = new ArrayList<>();
    int first = 0;
    for (Port port : machine.ports().inputs().ports()) {
      BitSet idle = new BitSet();
      for (int bit = 0; bit < port.width(); bit++) {
        idle.set(bit, !matters(machine, first + port.width() - 1 - bit));
      }
      if (idle.cardinality() == port.width()) {
        ignored.add(port.name());
      } else if (port.type() != Port.Type.SYMBOLS) {
        for (int high = idle.length() - 1; high >= 0; ) {
          int low = idle.previousClearBit(high) + 1;
          ignored.add(port.name() + "[" + high + (low < high ? ":" + low : "") + "]");
          high = idle.previousSetBit(low - 1);
        }
      }
      first += port.width();
    }
    return ignored;
  }

  private static boolean matters(Machine machine, int position) {
    for (int state = 0; state < machine.size(); state++) {
      for (Transition low : machine.state(state).transitions()) {
        if (low.guard().at(position) == '0') {
          List<Transition> others = machine.transitions(state, low.guard().with(position, '1'));
          if (others.isEmpty()
              || others.stream()
                  .anyMatch(
                      high ->
                          high.next() != low.next()
                              || !high.output().value().equals(low.output().value()))) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
