package fsmith.active.flat;

import fsmith.active.oracle.AnswerTree;
import fsmith.active.oracle.Answers;
import fsmith.learn.table.TableAnnealing;
import fsmith.learn.table.TableFit;
import fsmith.learn.table.TableSample;
import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Machine;
import fsmith.model.Ports;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Learns a flat machine by asking, with no border between learning and testing. It keeps the
 * shortest table for all answers, walks where that is most likely to be wrong, and conjectures anew
 * after a surprise, from wherever the oracle then is. Once that search grows slow or fails, a
 * {@link DiscriminationTree} makes the conjectures.
 */
public final class Explorer {
  /** The most input bits whose values are tried one by one, if they are no symbols. */
  private static final int MOST_INPUT_BITS = 5;

  private static final int MOST_LETTERS = 500;

  /** The most entries of a conjecture. Its faults take memory by the square. */
  private static final int MOST_ENTRIES = 5_000;

  /** The bounds on a run's steps. Longer runs save resets, and blur what caused a surprise. */
  private static final int SHORTEST = 8;

  private static final int LONGEST = 45;

  /** The steps over which the rate of wrong predictions is averaged. */
  private static final int MEMORY = 200;

  /** A longer search follows when the answers have grown by so many steps, and by this share. */
  private static final int ANNEALING_GAP = 7;

  private static final double ANNEALING_GROWTH = 0.07;

  /** Annealing is given up beyond so many states, or so much work. */
  private static final int ANNEALED_STATES = 32;

  private static final long ANNEALING_WORK = 1_500_000_000;

  /** About the lines that a discrimination tree needs for each entry. */
  private static final int SIFTING_LINES = 40;

  private final Answers answers;
  private final List<Cube> inputs;
  private final SplittableRandom random;
  private final Faults.Walk walk = new Faults.Walk();
  private @Nullable DiscriminationTree tree;
  private Conjecture conjecture;
  private Faults faults;
  private boolean refuted = true;
  private long steps;
  private long lastSurprise;
  private long nextAnnealing;
  private long work;
  private int failures;
  private double errorRate;

  public Explorer(Answers answers, long seed) {
    this.answers = answers;
    this.inputs = answers.ports().inputs().values(MOST_LETTERS);
    this.random = new SplittableRandom(seed);
    TableSample none = new TableSample(inputs);
    conjecture = new Conjecture(new TableFit(none, new int[inputs.size()], 0), none);
    faults = new Faults(conjecture, 0);
  }

  /** Whether the inputs have few enough values to try each. */
  public static boolean suits(Bus inputs) {
    return inputs.plainWidth() <= MOST_INPUT_BITS && !inputs.values(MOST_LETTERS).isEmpty();
  }

  /**
   * Asks until the conjecture has long been right, or returns false once it is too large or an
   * output is unknown.
   */
  public boolean explore(int mostStates) {
    int most = Math.min(mostStates, MOST_ENTRIES / inputs.size());
    refuted = true;
    lastSurprise = steps;
    while (refuted || streak() < patience()) {
      if ((refuted || steps >= nextAnnealing) && !conjectureAnew(most)) {
        return false;
      }
      boolean mustReset =
          answers.run().size()
              >= Math.min(LONGEST, SHORTEST + 1 / errorRate) + conjecture.states / 2.0;
      for (int letter :
          new Planner(conjecture, faults, inputs, answers, random).plan(walk, mustReset)) {
        if (!take(letter)) {
          break;
        }
      }
      if (!answers.run().isEmpty() && !answers.run().getLast().output().isConcrete()) {
        return false;
      }
    }
    return true;
  }

  /** Enough steps to take each pair of entries in a row several times. */
  private long patience() {
    return Math.max(Math.max(200, lastSurprise), 8L * conjecture.entries() * inputs.size());
  }

  /** Takes one step, and returns whether it went as conjectured. */
  private boolean take(int letter) {
    steps++;
    if (letter == Conjecture.RESET) {
      answers.restart();
      walk.reset();
      return true;
    }
    int entry = walk.state * inputs.size() + letter;
    Ports ports = answers.ports();
    answers.play(List.of(inputs.get(letter)));
    faults.step(walk, letter, answers.node() == AnswerTree.UNKNOWN);
    faults.commit();
    boolean predicted =
        ports.equals(answers.ports())
            && conjecture.predicts(entry, answers.run().getLast().output());
    boolean wrong = !predicted && conjecture.label[entry] != Conjecture.UNSEEN;
    errorRate += ((wrong ? 1 : 0) - errorRate) / MEMORY;
    refuted |= !predicted;
    lastSurprise = predicted ? lastSurprise : steps;
    return predicted;
  }

  /** The conjecture, with open entries where the answers show nothing. */
  public Machine machine() {
    return conjecture.machine(answers.ports(), inputs);
  }

  /** The same after a last search on all answers, which asks nothing. */
  public Machine best() {
    TableSample sample = sample();
    TableFit fit = new TableFit(sample, conjecture.next, TableAnnealing.SPARE_ROWS);
    TableAnnealing annealing = new TableAnnealing(fit, random);
    for (int count = 0; count < 3 && (tree == null || fit.errors > 0); count++) {
      annealing.anneal();
    }
    conjecture = new Conjecture(fit, sample);
    return machine();
  }

  public int states() {
    return conjecture.states;
  }

  /** How many steps have gone as conjectured since the last that did not. */
  public long streak() {
    return steps - lastSurprise;
  }

  private boolean conjectureAnew(int most) {
    boolean stuck = failures > 2 || conjecture.states > ANNEALED_STATES || work > ANNEALING_WORK;
    if (tree == null
        && stuck
        && (failures > 8 || answers.left() > (long) SIFTING_LINES * conjecture.entries())) {
      tree = new DiscriminationTree(answers, inputs);
    }
    Optional<int[]> table = tree == null ? Optional.of(conjecture.next) : tree.table(most);
    if (table.isEmpty()) {
      return false;
    }
    TableSample sample = sample();
    TableFit fit = new TableFit(sample, table.get(), TableAnnealing.SPARE_ROWS);
    if (tree == null) {
      anneal(fit);
    } else {
      nextAnnealing = Long.MAX_VALUE;
    }
    refuted = fit.errors > 0;
    failures = refuted ? failures + 1 : 0;
    conjecture = new Conjecture(fit, sample);
    faults = new Faults(conjecture, fit.entryAt.length);
    answers.tree().runs().forEach(run -> replay(sample, run));
    replay(sample, answers.tree().beside(answers.run()));
    return conjecture.states <= most;
  }

  /** Each surprise gets a quick repair. A longer search follows as the answers grow by a share. */
  private void anneal(TableFit fit) {
    TableAnnealing annealing = new TableAnnealing(fit, random);
    annealing.repair();
    if (fit.errors > 0 || steps >= nextAnnealing) {
      annealing.anneal();
      nextAnnealing =
          steps
              + (long) Math.max(ANNEALING_GAP, Math.max(streak() / 2.0, steps * ANNEALING_GROWTH));
    }
    work += fit.work + 200L * fit.entryAt.length;
  }

  private TableSample sample() {
    TableSample sample = new TableSample(inputs);
    answers.tree().runs().forEach(run -> sample.add(run.steps()));
    sample.add(answers.run());
    return sample;
  }

  private void replay(TableSample sample, AnswerTree.Run run) {
    walk.reset();
    for (int cycle = 0; cycle < run.steps().size(); cycle++) {
      faults.step(walk, sample.letter(run.steps().get(cycle).input()), cycle >= run.firstNew());
    }
    faults.commit();
  }
}
