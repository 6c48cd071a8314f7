package fsmith.check;

import fsmith.model.Cube;
import fsmith.model.Machine;
import fsmith.model.Transition;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Checks that a machine does all that a partial one specifies, over the pairs that reset reaches.
 */
public final class Implementation {
  private Implementation() {}

  public static boolean holds(Machine machine, Machine table) {
    Deque<List<Integer>> pending = new ArrayDeque<>(List.of(List.of(Machine.RESET, Machine.RESET)));
    Set<List<Integer>> seen = new HashSet<>(pending);
    while (!pending.isEmpty()) {
      int ours = pending.element().get(0);
      int theirs = pending.remove().get(1);
      Cube own = machine.state(ours).output().value();
      if (!table.state(theirs).output().value().contains(own)) {
        return false;
      }
      for (Transition wanted : table.state(theirs).transitions()) {
        if (!machine.openInputs(ours, wanted.guard()).isEmpty()) {
          return false;
        }
        for (Transition taken : machine.transitions(ours, wanted.guard())) {
          boolean leads = wanted.next() != Transition.OPEN;
          if (!wanted.output().value().contains(taken.output().value())
              || (leads && taken.next() == Transition.OPEN)) {
            return false;
          }
          if (leads && seen.add(List.of(taken.next(), wanted.next()))) {
            pending.add(List.of(taken.next(), wanted.next()));
          }
        }
      }
    }
    return true;
  }
}
