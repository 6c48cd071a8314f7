package fsmith.learn.portfolio;

import fsmith.check.Replay;
import fsmith.learn.Bounds;
import fsmith.learn.Budget;
import fsmith.learn.Completion;
import fsmith.learn.DescriptionLength;
import fsmith.learn.Quotient;
import fsmith.learn.Runs;
import fsmith.learn.mdl.MdlSearch;
import fsmith.learn.merge.SeededMerging;
import fsmith.model.Machine;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The MDL search among the merging strategies. Between rounds, what it finds becomes a hint for
 * merging, and their best quotient a start for it. For wide inputs its own machine may be the
 * result, as the fewest states are then close to a lookup table.
 */
final class MdlExchange {
  /** So much longer a description is accepted for fewer states. */
  private static final double SLACK = 1.15;

  /** Guards are taken only if they save so many bits, and leave at most this share. */
  private static final double MARGIN = 30;

  private static final double SHARE = 0.8;

  /** An overrun by so much is better than a table of all the examples. */
  private static final Duration MENDING = Duration.ofSeconds(2);

  private final Search search;
  private final Runs runs;
  private final MdlSearch mdl;

  private @Nullable Machine hinted;
  private @Nullable Quotient improved;

  MdlExchange(Search search) {
    this.search = search;
    this.runs = search.runs();
    this.mdl = new MdlSearch(runs, false, search.budget, this::bits);
    search.add(Technique.MDL, mdl);
    search.afterEachRound(this::exchange);
  }

  /**
   * Starts two local searches: for wide inputs from any hint, and otherwise from the outputs. A
   * hint that predicts every example needs only one descent.
   */
  void start() {
    Optional<Machine> hint = search.hint.filter(machine -> search.isWide());
    boolean right =
        hint.filter(
                each -> Replay.mismatches(Completion.predicted(each), runs.examples()).isEmpty())
            .isPresent();
    int kicks = right ? 0 : search.isDraft() ? 1 : MdlSearch.THOROUGH;
    for (int lane = 0; lane < (right ? 1 : 2); lane++) {
      hint.map(search::states)
          .ifPresentOrElse(
              states -> mdl.startFrom(states, kicks), () -> mdl.startFromOutputs(kicks));
    }
    exchange();
  }

  /** Takes a machine as a candidate, if it fits the examples. */
  void offer(Machine machine) {
    mdl.offer(machine);
  }

  /** If time ran out before any machine fitted, mends a hint where it is wrong. */
  void fallBackOn(Machine hint) {
    if (mdl.best().isEmpty()) {
      try {
        mdl.consider(search.states(hint), new Budget(MENDING));
      } catch (Budget.Spent spent) {
        // Merging gives a machine, if a large one.
      }
    }
  }

  private double bits(Machine machine) {
    Machine shown = Completion.withoutGuesses(machine);
    boolean holds = runs.examples().traces().stream().allMatch(trace -> Replay.holds(shown, trace));
    return holds ? DescriptionLength.bits(machine) : Double.POSITIVE_INFINITY;
  }

  private double bits(Quotient quotient) {
    return DescriptionLength.bits(quotient.states(), quotient.entries(), runs.outputs() - 1);
  }

  private void exchange() {
    Bounds bounds = search.bounds;
    MdlSearch.Found found = mdl.best().orElse(null);
    if (found != null
        && !found.machine().equals(hinted)
        && found.machine().size() < 2L * bounds.upper()) {
      hinted = found.machine();
      search.add(
          Technique.SEEDED_MERGING,
          SeededMerging.of(search.tree, runs, search.states(found.machine()), search.budget));
    }

    Quotient best = bounds.best().orElse(null);
    if (best == null || best == improved) {
      return;
    }
    improved = best;

    // With half the states and no compression, it memorises wide inputs, and is slow to refit.
    boolean fewer =
        found != null
            && best.states() < found.machine().size()
            && (2 * best.states() > found.machine().size() || bounds.isConvincing());
    if (fewer) {
      mdl.consider(runs.states(best));
    }
    if (fewer || (bounds.isConvincing() && (found == null || bits(best) < found.bits()))) {
      mdl.continueFrom(runs.states(best));
    }
    if (bounds.isConvincing()) {
      mdl.expect(bits(best), 2);
    }
  }

  Optional<Machine> shortest() {
    return mdl.best().map(MdlSearch.Found::machine);
  }

  boolean isConvincing() {
    return mdl.best()
        .filter(found -> DescriptionLength.isConvincing(found.bits(), search.tree.bits()))
        .isPresent();
  }

  /** The machine with guards, if it is clearly shorter than a quotient. */
  Optional<Machine> shorterThan(Quotient quotient) {
    double limit = Math.min(SHARE * bits(quotient), bits(quotient) - MARGIN);
    return mdl.best()
        .filter(found -> found.bits() < limit)
        .flatMap(found -> mdl.fewestStates(Math.min(limit, SLACK * found.bits())));
  }
}
