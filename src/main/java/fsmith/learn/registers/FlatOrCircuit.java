package fsmith.learn.registers;

import fsmith.check.RegisterSigns;
import fsmith.check.Replay;
import fsmith.learn.Budget;
import fsmith.learn.Capability;
import fsmith.learn.CircuitEvidence;
import fsmith.learn.DescriptionLength;
import fsmith.learn.Learner;
import fsmith.learn.Outcome;
import fsmith.learn.Problem;
import fsmith.learn.portfolio.PortfolioLearner;
import fsmith.learn.portfolio.Subsample;
import fsmith.learn.sketch.SketchLearner;
import fsmith.model.Circuit;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.UnavailableException;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The default learner: it gives a circuit where that is clearly shorter than a flat machine. A
 * quick merge and the first steps of the search for a circuit show which of the two deserves the
 * time.
 */
public final class FlatOrCircuit implements Learner {
  /** With fewer steps the flat learner is quick and comes first, and with very few it is alone. */
  private static final int MANY_STEPS = 3_000;

  private static final int FEWEST_STEPS = 200;

  /** So long a recording is taken for one of long timers, as looking for signs would be slow. */
  private static final int HUGE = 30_000_000;

  /** No circuit with a register is much shorter than this, and so none is sought against less. */
  private static final double SHORTEST = 60;

  /**
   * A flat machine is kept if it has at most twice the bits and so many more, as it can be proven
   * minimal.
   */
  private static final double MARGIN = 100;

  /** A circuit that tells no more states apart is shortened only after the flat learner has run. */
  private static final int FEW_STATES = 10;

  /** The flat learner's share of the time once a circuit is known. */
  private static final double FLAT_SHARE = 0.7;

  /** The steps on which a flat machine is tried first. */
  private static final int PROBED = 6_000;

  /** It is tested on so many times as many. */
  private static final int FURTHER = 10;

  /**
   * Outputs that change in such a share of the steps show in a part what they show in the whole.
   */
  private static final double BUSY = 0.2;

  /** The steps of the search that show whether registers help. */
  private static final int OPENING = 2;

  /** At each effort, the search goes on if it leaves at most this share of the first residual. */
  private static final double[] PROMISING = {0.75, 0.4, 0.15, 0.05};

  private final Learner flat;

  public FlatOrCircuit(Learner flat) {
    this.flat = flat;
  }

  @Override
  public String name() {
    return flat.name();
  }

  @Override
  public Set<Capability> capabilities() {
    return flat.capabilities();
  }

  @Override
  public Outcome learn(Problem problem, Budget budget) {
    Examples examples = problem.examples();
    if (!problem.noise() && TrainingSplit.isSketch(examples) && SketchSigns.areIn(examples)) {
      return sketched(problem, budget);
    } else if (examples.steps() < FEWEST_STEPS
        || CircuitTrial.obstacle(examples).isPresent()
        || (problem.noise()
            && (examples.steps() < MANY_STEPS
                || !RegisterSigns.of(Noise.smoothed(examples)).isPresent()))) {
      return flat.learn(problem, budget);
    }
    RegisterSigns shown = examples.steps() > HUGE ? null : RegisterSigns.of(examples);
    boolean few = examples.steps() < MANY_STEPS;
    boolean signs =
        shown == null || problem.noise() || (few ? shown.bus().isPresent() : shown.isPresent());
    boolean flatFirst = !signs && (few || isFlat(examples, budget));
    if (flatFirst || (!signs && showsNoRegisters(problem, budget))) {
      Outcome outcome = flat.learn(problem, few ? budget.part(FLAT_SHARE) : budget);
      double bits = DescriptionLength.bits(outcome.machine());
      boolean convincing = DescriptionLength.isConvincing(bits, DescriptionLength.bits(examples));
      if (!isClearlyShorter(SHORTEST, bits)
          || (convincing && (!flatFirst || showsNoRegisters(problem, budget)))) {
        return outcome;
      }
      CircuitTrial trial = new CircuitTrial(problem, budget);
      trial.searchWhile(() ->
          isPromising(trial.search(), false)
              && isClearlyShorter(trial.search().description(), bits));
      return shorter(outcome, trial, trial.outcome());
    }
    CircuitTrial trial = new CircuitTrial(problem, budget);
    trial.searchWhile(() -> isPromising(trial.search(), signs));
    if (signs && trial.wasCutOff() && !budget.affordsMemorising(examples.steps())) {
      throw trial.refusal();
    }
    long states = trial.draft().map(circuit -> flatStates(circuit, examples)).orElse(0L);
    Optional<Outcome> circuit = states > FEW_STATES ? trial.outcome() : Optional.empty();
    // Each state is taken to have a transition for each of a few input bits, and one more.
    int guards = Math.min(Byte.SIZE, examples.ports().inputs().width());
    double flatBits =
        (guards + 1.0) * states * DescriptionLength.log2(2.0 * states * Math.max(1, guards));
    return circuit
        .filter(found -> isConvincing(found) && isClearlyShorter(length(found), flatBits))
        .orElseGet(() ->
            afterCircuit(problem, trial, circuit, states > 0 ? budget.part(FLAT_SHARE) : budget));
  }

  /** Whoever writes a long wait or flowing data means a register, however few the examples are. */
  private Outcome sketched(Problem problem, Budget budget) {
    Optional<Circuit> timed =
        SketchSigns.hasData(problem.examples())
            ? Optional.empty()
            : SketchLearner.timed(problem.examples(), budget.part(0.5));
    if (timed.isPresent()) {
      return timed.get().parameters().isEmpty() && problem.examples().steps() < MANY_STEPS
          ? flat.learn(problem, budget)
          : Outcome.of(timed.get()).withEvidence(CircuitEvidence.NONE);
    } else if (problem.examples().kind() != Kind.MEALY && problem.examples().steps() < MANY_STEPS) {
      return flat.learn(problem, budget);
    }
    CircuitTrial trial = new CircuitTrial(problem, budget);
    trial.searchWhile(() -> problem.examples().kind() == Kind.MEALY);
    return trial
        .outcome()
        .filter(_ -> problem.examples().kind() == Kind.MEALY)
        .orElseGet(() -> {
          if (problem.examples().steps() >= MANY_STEPS) {
            throw trial.refusal();
          }
          return flat.learn(problem, budget);
        });
  }

  /** About the fewest states of a flat machine that does the same, as far as that can matter. */
  private static long flatStates(Circuit circuit, Examples examples) {
    long states = DistinctStates.of(circuit, examples);
    return examples.steps() <= HUGE && RegisterSigns.of(examples).bus().isPresent()
        ? Integer.MAX_VALUE
        : states;
  }

  private Outcome afterCircuit(
      Problem problem, CircuitTrial trial, Optional<Outcome> finished, Budget budget) {
    Outcome outcome;
    try {
      outcome = flat.learn(problem, budget);
    } catch (UnavailableException none) {
      return finished
          .or(trial::outcome)
          .orElseThrow(() -> trial.shortfall().map(none::helped).orElse(none));
    }
    double bits = DescriptionLength.bits(outcome.machine());
    if (!isClearlyShorter(SHORTEST, bits)) {
      return outcome;
    } else if (!DescriptionLength.isAmple(outcome.machine(), problem.examples())
        && !budget.hasEnded()) {
      trial.searchWhile(() ->
          trial.search().effort() < 2
              && trial.search().description() < bits
              && trial.search().share() <= PROMISING[0]);
    }
    return shorter(outcome, trial, finished.or(trial::outcome));
  }

  /** Whether merging alone finds a machine in a part of some examples that nearly predicts more. */
  private static boolean isFlat(Examples examples, Budget budget) {
    Examples opening = new Subsample(examples, PROBED).examples();
    Machine machine = PortfolioLearner.draft(opening, false, budget.part(0.2));
    if (!DescriptionLength.isConvincing(
        DescriptionLength.bits(machine), DescriptionLength.bits(opening))) {
      return false;
    }
    Examples more = new Subsample(examples, FURTHER * PROBED).examples();
    return FURTHER * Replay.mismatches(machine, more).size()
        < DescriptionLength.bits(more) / FURTHER;
  }

  /** Whether registers explain little of a part of some examples in which the outputs are busy. */
  private static boolean showsNoRegisters(Problem problem, Budget budget) {
    Examples part = new Subsample(problem.examples(), PROBED).examples();
    if (changes(part) < BUSY * part.steps()) {
      return false;
    }
    CircuitTrial trial = new CircuitTrial(problem.on(part, false), budget);
    trial.searchWhile(() -> trial.search().steps() == 0);
    return !trial.wasCutOff()
        && !trial.search().isSolved()
        && trial.search().share() > PROMISING[0];
  }

  private static long changes(Examples examples) {
    return examples.traces().stream()
        .mapToLong(trace ->
            IntStream.range(1, trace.length())
                .filter(cycle -> !trace.step(cycle).output().equals(trace.step(cycle - 1).output()))
                .count())
        .sum();
  }

  private static boolean isPromising(CircuitSearch search, boolean signs) {

    return search.steps() < OPENING
        || search.share() <= PROMISING[Math.max(0, search.effort() - (signs ? 2 : 0))]
        || (signs && search.effort() < 2);
  }

  private static boolean isClearlyShorter(double circuitBits, double flatBits) {
    return DescriptionLength.isConvincing(circuitBits, flatBits - MARGIN);
  }

  private static boolean isConvincing(Outcome circuit) {
    return DescriptionLength.isConvincing(
        length(circuit), circuit.evidence().orElseThrow().exampleBits());
  }

  private static double length(Outcome circuit) {
    return circuit.evidence().orElseThrow().bits();
  }

  private static Outcome shorter(Outcome flat, CircuitTrial trial, Optional<Outcome> circuit) {
    return circuit
        .filter(found ->
            isConvincing(found)
                && isClearlyShorter(length(found), DescriptionLength.bits(flat.machine())))
        .orElseGet(() -> trial.shortfall().map(flat::withShortfall).orElse(flat));
  }
}
