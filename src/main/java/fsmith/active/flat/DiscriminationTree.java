package fsmith.active.flat;

import fsmith.active.oracle.AnswerTree;
import fsmith.active.oracle.Answers;
import fsmith.model.Cube;
import fsmith.model.Machine;
import fsmith.model.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The learner of Kearns and Vazirani, with the counterexample analysis of Rivest and Schapire. Each
 * state is a leaf, and each inner node a suffix on which its children differ. Every entry is sifted
 * down the tree by questions, so no state is ever redundant, and no search is needed. That takes
 * several times the lines of {@link TableAnnealing}.
 */
final class DiscriminationTree {
  private static final class Node {
    /** One of the states below it. */
    final int state;

    final List<Node> children = new ArrayList<>();
    List<Cube> suffix = List.of();

    Node(int state) {
      this.state = state;
    }
  }

  private final Answers answers;
  private final List<Cube> inputs;
  private final Node root = new Node(Machine.RESET);
  private final List<List<Cube>> access = new ArrayList<>();

  /** For each entry, how far it has been sifted. */
  private final List<Node> targets = new ArrayList<>();

  DiscriminationTree(Answers answers, List<Cube> inputs) {
    this.answers = answers;
    this.inputs = inputs;
    addState(List.of());
  }

  /** The targets of a table that fits all answers, unless that needs more than so many states. */
  Optional<int[]> table(int mostStates) {
    while (true) {
      for (int entry = 0; entry < targets.size() && access.size() <= mostStates; entry++) {
        sift(entry);
      }
      if (access.size() > mostStates) {
        return Optional.empty();
      }
      List<Cube> counterexample = shortestCounterexample();
      if (counterexample.isEmpty()) {
        return Optional.of(targets.stream().mapToInt(node -> node.state).toArray());
      }
      split(counterexample);
    }
  }

  private Node addState(List<Cube> word) {
    access.add(word);
    targets.addAll(Collections.nCopies(inputs.size(), root));
    return new Node(access.size() - 1);
  }

  private List<Cube> word(int entry) {
    return joined(access.get(entry / inputs.size()), List.of(inputs.get(entry % inputs.size())));
  }

  private void sift(int entry) {
    for (Node node = targets.get(entry); !node.children.isEmpty(); node = targets.get(entry)) {
      List<Cube> suffix = node.suffix;
      List<Cube> own = ask(word(entry), suffix);
      Optional<Node> alike =
          node.children.stream()
              .filter(child -> ask(access.get(child.state), suffix).equals(own))
              .findFirst();
      if (alike.isEmpty()) {
        node.children.add(addState(word(entry)));
      }
      targets.set(entry, alike.orElse(node.children.getLast()));
    }
  }

  /** The inputs of the shortest start of a run whose last output the table gets wrong. */
  private List<Cube> shortestCounterexample() {
    IntStream.range(0, targets.size()).forEach(entry -> ask(word(entry), List.of()));
    List<Cube> outputs =
        IntStream.range(0, targets.size())
            .mapToObj(
                entry -> last(entry / inputs.size(), List.of(inputs.get(entry % inputs.size()))))
            .toList();
    List<Step> shortest = List.of();
    for (AnswerTree.Run run : answers.tree().runs()) {
      int state = Machine.RESET;
      for (int cycle = 0;
          cycle < run.steps().size() && (shortest.isEmpty() || cycle + 1 < shortest.size());
          cycle++) {
        int entry = entry(state, run.steps().get(cycle).input());
        if (!outputs.get(entry).equals(run.steps().get(cycle).output())) {
          shortest = run.steps().subList(0, cycle + 1);
        }
        state = targets.get(entry).state;
      }
    }
    return shortest.stream().map(Step::input).toList();
  }

  private int entry(int state, Cube input) {
    return state * inputs.size() + Collections.binarySearch(inputs, input);
  }

  /** Finds by binary search an entry whose target differs from the truth on the rest of a word. */
  private void split(List<Cube> word) {
    int[] states = new int[word.size()];
    for (int cycle = 1; cycle < states.length; cycle++) {
      states[cycle] = targets.get(entry(states[cycle - 1], word.get(cycle - 1))).state;
    }
    int surprising = 0;
    int predicted = word.size() - 1;
    while (predicted - surprising > 1) {
      int middle = (surprising + predicted) / 2;
      if (last(states[middle], word.subList(middle, word.size()))
          .equals(last(Machine.RESET, word))) {
        surprising = middle;
      } else {
        predicted = middle;
      }
    }
    Node leaf = targets.get(entry(states[surprising], word.get(surprising)));
    leaf.suffix = word.subList(predicted, word.size());
    ask(access.get(leaf.state), leaf.suffix);
    leaf.children.add(new Node(leaf.state));
  }

  private Cube last(int state, List<Cube> suffix) {
    return ask(access.get(state), suffix).getLast();
  }

  /** The outputs on a suffix. */
  private List<Cube> ask(List<Cube> prefix, List<Cube> suffix) {
    answers.restart();
    answers.play(joined(prefix, suffix));
    List<Cube> outputs = answers.run().stream().skip(prefix.size()).map(Step::output).toList();
    answers.restart();
    return outputs;
  }

  private static List<Cube> joined(List<Cube> first, List<Cube> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
