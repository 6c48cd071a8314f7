package fsmith.learn.merge;

import fsmith.learn.Budget;
import fsmith.learn.Evidence;
import fsmith.learn.IntList;
import fsmith.learn.RedBlue;
import fsmith.model.Machine;
import fsmith.model.Transition;
import java.util.HashSet;
import java.util.Set;

/** Makes the merges of a machine that was learned without the prior, wherever the prior allows. */
public final class Following {
  private Following() {}

  /** What is left blue is for another strategy to finish. */
  public static RedBlue of(Evidence evidence, Machine guide, Budget budget) {
    RedBlue machine = new RedBlue(evidence, budget);
    int[] reds = new int[guide.size()];
    Set<Integer> visited = new HashSet<>();
    IntList pending = new IntList();
    IntList edges = new IntList();
    pending.add(evidence.root());
    pending.add(Machine.RESET);
    for (int head = 0; head < pending.size(); head += 2) {
      int state = pending.get(head + 1);
      Core.place(machine, pending.get(head), state, reds);
      machine.commit();
      int node = machine.find(pending.get(head));
      if (!machine.isRed(node) || !visited.add(node)) {
        continue;
      }
      reds[state] = reds[state] == 0 ? node : reds[state];
      machine.edges(node, edges);
      for (int edge = 0; edge < edges.size(); edge += 3) {
        int next =
            evidence.guards(edges.get(edge)).stream()
                .findFirst()
                .flatMap(guard -> guide.step(state, guard))
                .map(Transition::next)
                .orElse(Transition.OPEN);
        if (next != Transition.OPEN && edges.get(edge + 1) != 0) {
          pending.add(edges.get(edge + 1));
          pending.add(next);
        }
      }
    }
    return machine;
  }
}
