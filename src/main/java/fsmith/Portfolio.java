package fsmith;

import fsmith.learn.Bounds;
import fsmith.learn.Budget;
import fsmith.learn.Completion;
import fsmith.learn.Evidence;
import fsmith.learn.Explanation;
import fsmith.learn.Folding;
import fsmith.learn.Outcome;
import fsmith.learn.Period;
import fsmith.learn.Rivals;
import fsmith.learn.Runs;
import fsmith.learn.Strategy;
import fsmith.learn.describe.Descriptions;
import fsmith.learn.exact.BranchAndBound;
import fsmith.learn.exact.Clique;
import fsmith.learn.exact.RivalSearch;
import fsmith.learn.merge.EvidenceDriven;
import fsmith.learn.merge.FirstFit;
import fsmith.learn.soft.SoftFit;
import fsmith.learn.soft.SoftMerging;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Objective;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs strategies side by side until their bounds meet, more search is unlikely to pay, or the time
 * is up. Effort is counted in work and not in seconds, so only the last can vary between runs.
 */
final class Portfolio {
  /** The rounds that settle small examples, before anything else is set up. */
  private static final int FIRST_ROUNDS = 3;

  /** In runs of this mean length, few positions share a past. */
  private static final int LONG_RUN = 200;

  /** The work for which merging runs alone, and that for each step of a long run. */
  private static final long HEAD_START = 30_000_000;

  private static final long HEAD_START_PER_STEP = 1_500;

  /** With so few runs the root says little, and exact search does better to grow from a clique. */
  private static final int FEW_RUNS = 3;

  /** Work without a smaller machine after which a convincing one, or a doubtful one, is kept. */
  private static final long PATIENCE_IF_CONVINCING = 12_000_000;

  private static final long PATIENCE_IF_DOUBTFUL = 400_000_000;

  /** The work spent on whether another machine of a proven size fits too. */
  static final long RIVAL_WORK = 10_000_000;

  /** What checking and writing a result take, for each step and each transition. */
  private static final long NANOS_PER_STEP = 200;

  private static final long NANOS_PER_TRANSITION = 5_000;

  /** The first transitions take three times as long, as the code is not yet compiled. */
  private static final long COLD_TRANSITIONS = 30_000;

  private final Settings settings;
  private final Examples examples;
  private final Budget budget;
  private final Evidence evidence;
  private final Bounds bounds;
  private final Rounds rounds;
  private final FirstFit fallback;
  private final boolean wide;
  private final long steps;
  private @Nullable Runs runs;
  private @Nullable Describing describing;
  private boolean softened;

  private Portfolio(Settings settings, Examples examples, Budget budget) {
    this.settings = settings;
    this.examples = examples;
    this.budget = budget;
    this.evidence = Evidence.of(examples);
    this.bounds = new Bounds(evidence);
    this.rounds = new Rounds(bounds);
    this.fallback = new FirstFit(evidence);
    this.wide = settings.method() != Method.MERGE && Describing.isWide(examples);
    this.steps = examples.steps();
  }

  /** Learns from examples, given any machines that are already known to fit them. */
  static Outcome learn(Settings settings, Examples examples, List<Machine> known, Budget budget) {
    Portfolio portfolio = new Portfolio(settings, examples, budget);
    try {
      portfolio.search(known);
      return portfolio.outcome(false);
    } catch (Budget.Spent spent) {
      return portfolio.outcome(true);
    }
  }

  private void search(List<Machine> known) {
    Period.fold(evidence, budget).ifPresent(bounds::settle);
    if (bounds.areMet()) {
      return;
    }
    known.forEach(machine -> describing().descriptions().offer(machine));
    Evidence tree = evidence.tree();
    Clique clique = new Clique(tree, budget);
    Strategy merging = new EvidenceDriven(evidence, budget);
    List.of(merging, fallback, clique).forEach(rounds::add);
    boolean exactWaits = settings.method() != Method.MERGE;
    long fruitless = 0;
    for (int round = 0; ; round++) {
      reserve();
      boolean stalled = bounds.areMet() || !rounds.isPromising();
      boolean late =
          rounds.age()
              >= HEAD_START + (softened && hasLongRuns() ? HEAD_START_PER_STEP * steps : 0);
      if (settings.method() != Method.MERGE && (round >= FIRST_ROUNDS || stalled)) {
        reinforce(stalled || late);
      }
      if (describing != null) {
        describing.exchange(bounds);
        if (wide && describing.isConvincing() && bounds.best().isPresent()) {
          rounds.remove(merging);
        }
      }
      if (bounds.areMet() && !keepOnlyDescriptions()) {
        return;
      }
      if (exactWaits
          && !bounds.areMet()
          && ((late && !wide) || !rounds.isPromising() || (isPersistent() && stalled))) {
        List<Integer> seeds = examples.traces().size() <= FEW_RUNS ? clique.nodes() : List.of();
        rounds.add(new BranchAndBound(evidence, tree, seeds, budget));
        exactWaits = false;
        fruitless = 0;
      }
      if (!rounds.isPromising() && !isPersistent() && fruitless >= patience()) {
        return;
      }
      if (round > 0) {
        // One round always runs, and settles small examples whatever the limit.
        budget.check();
      }
      int before = bounds.upper();
      long work = rounds.run();
      if (work == 0) {
        return;
      }
      fruitless = bounds.upper() < before ? 0 : fruitless + work;
      settings.listener().progress(Math.min(bounds.upper(), evidence.rows()), bounds.lower());
    }
  }

  /** Adds the costlier strategies, at once where merging is known to fail, and else once it has. */
  private void reinforce(boolean merged) {
    boolean open = !bounds.areMet() && examples.kind() != Kind.ACCEPTOR;

    if (!softened && open && (merged ? !bounds.isConvincing() : hasLongRuns() && !wide)) {
      softened = true;
      if (SoftFit.suits(runs()) && !Describing.isSparse(runs())) {
        rounds.add(new SoftMerging(evidence, runs(), 1, budget));
        rounds.add(new SoftMerging(evidence, runs(), 2, budget));
      }
    }

    if (describing == null
        && (wide || (open && merged && !(hasLongRuns() && bounds.isConvincing())))
        && Descriptions.suits(runs())) {
      Descriptions descriptions = describing().descriptions();
      for (int lane = 2; lane > 0; lane--) {
        descriptions.startFromOutputs();
      }
    }
  }

  private boolean keepOnlyDescriptions() {
    if (describing != null && wide) {
      rounds.keepOnly(describing.descriptions());
    }
    return describing != null && wide && rounds.isPromising();
  }

  private Describing describing() {
    if (describing == null) {
      describing = new Describing(evidence, runs(), rounds, budget);
    }
    return describing;
  }

  private Runs runs() {
    runs = runs == null ? evidence.runs() : runs;
    return runs;
  }

  private boolean hasLongRuns() {
    return steps >= (long) LONG_RUN * examples.traces().size();
  }

  private boolean isPersistent() {
    return settings.prove() || settings.method() == Method.EXACT;
  }

  private long patience() {
    boolean convincing = bounds.isConvincing() || (describing != null && describing.isConvincing());
    return convincing ? PATIENCE_IF_CONVINCING : PATIENCE_IF_DOUBTFUL;
  }

  /** Keeps the time that checking and writing the best machine will take. */
  private void reserve() {
    int width = examples.ports().inputs().width();
    long states = Math.min(bounds.upper(), evidence.rows());
    long entries = bounds.best().map(Folding::entries).orElse(evidence.rows());
    long transitions = width <= Completion.SPELLED_OUT ? states << width : entries * width / 2;
    if (describing != null && !isPersistent() && describing.descriptions().best().isPresent()) {
      transitions = describing.descriptions().best().get().machine().transitions().size();
    }
    transitions += 2 * Math.min(transitions, COLD_TRANSITIONS);
    budget.reserve(Duration.ofNanos(NANOS_PER_STEP * steps + NANOS_PER_TRANSITION * transitions));
  }

  private Outcome outcome(boolean outOfTime) {
    Folding best = bounds.best().orElseGet(fallback::finish);
    boolean hurried = outOfTime || (describing != null && describing.descriptions().wasHurried());
    Optional<Machine> described =
        Optional.ofNullable(describing)
            .flatMap(search -> search.shorterThan(best))
            .filter(machine -> machine.size() <= best.states() || (wide && !isPersistent()))
            .filter(machine -> machine.size() < best.states() || wide);
    List<Machine> resets =
        Resets.fitting(
            described.orElseGet(() -> new Explanation(evidence, best).machine()), examples);
    List<Machine> others = new ArrayList<>();
    boolean exhaustive =
        !hurried
            && described.isEmpty()
            && examples.isFromReset()
            && RivalSearch.run(
                evidence,
                best.states(),
                bounds.areMet() ? RIVAL_WORK : RIVAL_WORK / 10,
                budget,
                rival -> resets.stream().noneMatch(rival::hasSameTransitions) && others.add(rival));
    Rivals rivals = new Rivals(resets.subList(1, resets.size()), others, exhaustive);
    Objective objective = described.isPresent() && wide ? Objective.DESCRIPTION : Objective.STATES;
    return new Outcome(resets.get(0), bounds.lower(), hurried, rivals, objective);
  }
}
