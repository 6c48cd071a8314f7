package fsmith.learn.portfolio;

import fsmith.learn.Budget;
import fsmith.learn.PrefixTree;
import fsmith.learn.RedBlue;
import fsmith.learn.Strategy;
import fsmith.learn.exact.BranchAndBound;
import fsmith.learn.hmm.HmmMerging;
import fsmith.learn.hmm.StepwiseEm;
import fsmith.learn.homing.HomingMerging;
import fsmith.learn.mdl.MdlSearch;
import fsmith.learn.merge.BeamSearch;
import fsmith.learn.merge.Edsm;
import fsmith.learn.merge.GuidedMerging;
import fsmith.learn.merge.NeighbourhoodSearch;
import fsmith.learn.table.GrowingAnnealing;
import fsmith.model.Kind;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;

/** The strategies that a schedule can name, and how each is set up for a search. */
enum Technique {
  /** Makes the merges of the search's hint, and finishes by EDSM. */
  GUIDED_MERGING,
  EDSM,
  FIRST_FIT,
  CLIQUE,
  BRANCH_AND_BOUND,
  BEAM,
  NEIGHBOURHOOD,
  HOMING,
  HMM,
  TABLE_ANNEALING,
  MDL,
  /** Started by {@link MdlExchange}, from what the MDL search finds. */
  SEEDED_MERGING,
  /** These three are started by {@link NoisySearch}. */
  NOISY_EDSM,
  HMM_STARTS,
  TABLE_DESCENT,
  /** The starts of a {@link NoisySearch}, and its MDL search. */
  NOISY_MDL;

  /**
   * Techniques to leave out, as in {@code -Dfsmith.without=beam,hmm}, to measure what they gain.
   */
  private static final List<String> WITHOUT =
      List.of(System.getProperty("fsmith.without", "").split(","));

  /** Adds its strategies to a search that it suits. */
  void start(Search search) {
    PrefixTree tree = search.tree;
    Budget budget = search.budget;
    switch (this) {
      case GUIDED_MERGING ->
          search
              .hint
              .filter(hint -> !search.isSparse())
              .map(hint -> GuidedMerging.starts(tree, hint, budget))
              .orElse(List.of())
              .forEach(start -> search.add(this, new Edsm(start)));
      case EDSM -> search.add(this, new Edsm(new RedBlue(tree, budget)));
      case FIRST_FIT -> search.add(this, search.fallback());
      case CLIQUE -> search.add(this, search.clique());
      case BRANCH_AND_BOUND ->
          search.add(
              this, new BranchAndBound(tree, search.unshared(), search.clique().nodes(), budget));
      case BEAM -> inLanes(search, lane -> new BeamSearch(tree, lane, budget));
      case NEIGHBOURHOOD -> inLanes(search, lane -> new NeighbourhoodSearch(tree, lane, budget));
      case HOMING -> {
        if (HomingMerging.suits(tree)) {
          search.add(this, new HomingMerging(tree, search.runs(), budget));
        }
      }
      case HMM -> {
        if (tree.kind() != Kind.ACCEPTOR && StepwiseEm.suits(search.runs())) {
          inLanes(search, lane -> new HmmMerging(tree, search.runs(), lane + 1, budget));
        }
      }
      case TABLE_ANNEALING -> {
        if (GrowingAnnealing.suits(search.runs())) {
          inLanes(search, lane -> new GrowingAnnealing(tree, search.runs(), lane, budget));
        }
      }
      case MDL -> {
        if (isEnabled() && MdlSearch.suits(search.runs())) {
          search.exchange().start();
        }
      }
      default -> throw new IllegalStateException(this + " is started by another technique");
    }
  }

  /** Adds two of a strategy that takes input values one by one, unless those are too many. */
  private void inLanes(Search search, IntFunction<Strategy> lane) {
    if (!search.isSparse()) {
      search.add(this, lane.apply(0));
      search.add(this, lane.apply(1));
    }
  }

  boolean isEnabled() {
    return !WITHOUT.contains(toString());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
