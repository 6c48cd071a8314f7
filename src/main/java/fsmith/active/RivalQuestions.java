package fsmith.active;

import fsmith.Inference;
import fsmith.check.Guesses;
import fsmith.check.ProductSearch;
import fsmith.check.Replay;
import fsmith.learn.Budget;
import fsmith.learn.Completion;
import fsmith.learn.PrefixTree;
import fsmith.learn.exact.RivalSearch;
import fsmith.model.Ambiguity;
import fsmith.model.Cube;
import fsmith.model.Machine;
import fsmith.model.Transition;
import fsmith.model.Unseen;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Distinguishing inputs: runs on which a machine differs from others that fit its examples, of the
 * same size or with one state more, as the smallest is often not the true one.
 */
final class RivalQuestions {
  /** So many rivals are collected for a long question. */
  private static final int RIVALS = 400;

  /** So many extensions are tried for each. */
  private static final int TRIES = 3_000;

  private final Machine machine;
  private final List<Machine> rivals = new ArrayList<>();
  private final List<Ambiguity> doubts = new ArrayList<>();
  private final boolean settled;

  /** Looks for one rival, or for many. */
  RivalQuestions(Inference inference, boolean many, Unseen unseen, Budget budget) {
    machine = inference.machine();
    doubts.addAll(inference.ambiguities());
    PrefixTree tree = PrefixTree.of(inference.examples());
    int wanted = many ? RIVALS : 1;
    boolean exhaustive =
        doubts.size() < wanted
            && RivalSearch.run(
                tree,
                tree.unshared(),
                machine.size() + 1,
                RivalSearch.WORK,
                budget,
                partial -> add(Completion.of(partial, unseen)) >= wanted);
    settled = exhaustive && doubts.isEmpty() && inference.unique();
  }

  private int add(Machine complete) {
    Machine rival = complete.size() > machine.size() ? complete : Guesses.withSpareState(complete);
    ProductSearch.difference(machine, rival, Ambiguity.Cause.LARGER_MACHINE)
        .or(() -> Guesses.difference(machine, rival, Ambiguity.Cause.LARGER_MACHINE))
        .ifPresent(doubt -> {
          doubts.add(doubt);
          rivals.add(rival);
        });
    return doubts.size();
  }

  /** Whether it is proven that there is no rival. */
  boolean isSettled() {
    return settled;
  }

  /** A shortest input on which the first rival differs. */
  Optional<Ambiguity> shortest() {
    return doubts.stream().findFirst();
  }

  /**
   * An input of about some length that exposes as many rivals as hill climbing can make it. Its
   * last output decides against one of them, so that an answer with only that output helps too.
   */
  Optional<Ambiguity> widest(int length, SplittableRandom random) {
    List<Cube> letters =
        machine.transitions().stream().map(each -> each.guard().filled('0')).distinct().toList();
    if (rivals.isEmpty()) {
      return shortest();
    }
    List<Cube> best = List.of();
    int most = -1;
    for (int count = 0; count < TRIES; count++) {
      List<Cube> word =
          new ArrayList<>(
              count < TRIES / 10 ? doubts.get(random.nextInt(doubts.size())).witness() : best);
      if (count >= TRIES / 10) {
        word.remove(random.nextInt(word.size()));
      }
      while (word.size() < length) {
        word.add(
            count < TRIES / 10 ? word.size() : random.nextInt(word.size() + 1),
            letters.get(random.nextInt(letters.size())));
      }
      List<Cube> ours = Replay.outputs(machine, word);
      int exposed = (int) rivals.stream().filter(rival -> differs(rival, word, ours)).count();
      if (exposed >= most) {
        best = word;
        most = exposed;
      }
    }
    return lastDifference(best).or(this::shortest);
  }

  private static boolean differs(Machine rival, List<Cube> word, List<Cube> ours) {
    int state = Machine.RESET;
    for (int cycle = 0; cycle < word.size() && state != Transition.OPEN; cycle++) {
      Optional<Transition> taken = rival.step(state, word.get(cycle));
      if (taken.isEmpty()
          || taken.get().guessed()
          || !taken.get().output().value().overlaps(ours.get(cycle))) {
        return true;
      }
      state = taken.get().next();
    }
    return false;
  }

  /** The longest start of a word in whose last cycle some rival differs. */
  private Optional<Ambiguity> lastDifference(List<Cube> word) {
    List<Cube> ours = Replay.outputs(machine, word);
    List<List<Cube>> theirs = rivals.stream().map(rival -> Replay.outputs(rival, word)).toList();
    for (int cycle = word.size() - 1; cycle >= 0; cycle--) {
      for (List<Cube> outputs : theirs) {
        if (!outputs.get(cycle).overlaps(ours.get(cycle))) {
          return Optional.of(
              new Ambiguity(
                  Ambiguity.Cause.LARGER_MACHINE,
                  word.subList(0, cycle + 1),
                  ours.get(cycle),
                  outputs.get(cycle)));
        }
      }
    }
    return Optional.empty();
  }
}
