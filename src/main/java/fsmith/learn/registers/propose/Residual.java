package fsmith.learn.registers.propose;

import fsmith.learn.Budget;
import fsmith.learn.ParallelTasks;
import fsmith.learn.registers.fit.Cost;
import fsmith.learn.registers.fit.Leaf;
import fsmith.learn.registers.fit.Sample;
import fsmith.learn.registers.fit.SplitSearch;
import fsmith.learn.registers.fit.Target;
import fsmith.learn.registers.fit.Tree;
import fsmith.learn.registers.fit.Vocabulary;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Probe;
import fsmith.learn.registers.signal.Recording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a tree leaves open: samples of its costliest impure leaves. A candidate signal is scored by
 * what its best test, or its use as a term, saves in each. Many candidates are first screened on a
 * coarse sample.
 */
public final class Residual {
  private static final int MOST_LEAVES = 5;

  /** The rows of each stratum in a coarse sample. */
  private static final int COARSE = 16;

  /** So many candidates pass from the coarse samples to the fine ones. */
  private static final int FINALISTS = 40;

  /**
   * A register that takes more events to reach the rows of a coarse or a fine sample is dropped.
   */
  private static final long MOVES = 6_000;

  private static final long FINE_MOVES = 50_000;

  /** A new word is compared with at most so many others. */
  private static final int MOST_PARTNERS = 4;

  public final Tree tree;
  public final Target target;
  public final Recording recording;
  public final Vocabulary vocabulary;
  public final Events events;
  public final Budget budget;

  /** From 0 up. Each level asks for a few times the work of the one before. */
  public final int effort;

  final List<Sample> coarse = new ArrayList<>();
  final List<Sample> fine = new ArrayList<>();
  private final List<Expr> partners;

  /**
   * {@code finer} has sets of cycles, such as those that a forerunner gets wrong, to sample too.
   */
  public Residual(
      Tree tree,
      Vocabulary vocabulary,
      Events events,
      List<Bits> finer,
      int effort,
      Budget budget) {
    this.tree = tree;
    this.target = tree.target();
    this.recording = target.recording();
    this.vocabulary = vocabulary;
    this.events = events;
    this.effort = effort;
    this.budget = budget;
    List<Leaf> impure = tree.impure();
    double covered = 0;
    for (Leaf leaf : impure.subList(0, Math.min(MOST_LEAVES + effort, impure.size()))) {
      fine.add(new Sample(target, leaf, Long.SIZE, finer));
      if (coarse.size() < 2 + effort && covered < 0.9 * tree.residual()) {
        coarse.add(new Sample(target, leaf, COARSE << Math.min(2, effort / 2), finer));
      }
      covered += leaf.bits;
    }
    partners =
        vocabulary.words().reversed().stream()
            .filter(word -> vocabulary.price(word) <= Cost.REFERENCE)
            .limit(MOST_PARTNERS)
            .toList();
  }

  /** Whether some values of the target are given by no term. */
  boolean lacksTerms() {
    return lacksTerms(tree);
  }

  static boolean lacksTerms(Tree tree) {
    return tree.leaves().stream().anyMatch(leaf -> !leaf.unexplained.isEmpty());
  }

  /**
   * Sets of cycles in each of which one term may be missing: all that are open, and each leaf's.
   */
  List<Bits> domains() {
    List<Bits> domains = new ArrayList<>(tree.impure().stream().map(Leaf::exceptions).toList());
    Bits all = domains.stream().reduce(Bits::or).orElseThrow();
    domains
        .subList(domains.size() == 1 ? 0 : Math.min(domains.size(), 2 + effort), domains.size())
        .clear();
    domains.addFirst(all);
    return domains;
  }

  /** The ports that carry words. */
  List<Expr> sources() {
    return Stream.concat(recording.inputs().stream(), recording.outputs().stream())
        .filter(pin -> pin.width > 1)
        .map(Expr.class::cast)
        .toList();
  }

  /** The best few of some single signals. */
  List<Proposal> best(Collection<? extends Expr> candidates, int most) {
    return bestOf(candidates.stream().map(List::<Expr>of).toList(), most);
  }

  /** The best few of some groups of signals. Of those with equal gains, one is kept. */
  List<Proposal> bestOf(List<List<Expr>> candidates, int most) {
    List<List<Expr>> finalists = candidates;
    if (candidates.size() > 2 * FINALISTS) {
      finalists =
          ranked(candidates, coarse).stream()
              .limit(FINALISTS * (effort + 1L))
              .map(Proposal::signals)
              .toList();
    }
    List<Proposal> best = new ArrayList<>();
    for (Proposal proposal : ranked(finalists, fine)) {
      if (best.size() < most && (best.isEmpty() || proposal.gain() < best.getLast().gain())) {
        best.add(proposal);
      }
    }
    return best;
  }

  private List<Proposal> ranked(List<List<Expr>> candidates, List<Sample> samples) {
    return ParallelTasks.map(candidates, budget, signals -> scored(signals, samples)).stream()
        .filter(proposal -> proposal.gain() > -Cost.UNBUILDABLE / 2)
        .sorted(Proposal.BEST_FIRST)
        .toList();
  }

  Proposal scored(List<Expr> signals) {
    return scored(signals, fine);
  }

  private Proposal scored(List<Expr> signals, List<Sample> samples) {
    double gain = 0;
    for (Sample sample : samples) {
      Probe probe =
          sample.probe((samples.equals(fine) ? FINE_MOVES : MOVES) << Math.min(2, effort));
      double most = 0;
      for (Expr signal : signals) {
        most = Math.max(most, gain(signal, sample, sample.values(signal, probe)));
      }
      if (probe.isExhausted()) {
        return new Proposal(signals, Double.NEGATIVE_INFINITY);
      }
      gain += Math.max(0, most - (samples.equals(fine) ? sample.chance() : 0));
    }
    return new Proposal(
        signals,
        gain > 0 ? gain - Cost.beyond(signals, vocabulary.paid()) : Double.NEGATIVE_INFINITY);
  }

  private double gain(Expr signal, Sample sample, long[] values) {
    double gain = 0;
    if (target.width() > 1) {
      gain = sample.partGain(values, signal.width);
      gain = signal.width > 1 ? Math.max(gain, sample.termGain(values)) : gain;
    }
    if (!sample.leaf.terms.isEmpty()) {
      SplitSearch search = new SplitSearch(sample);
      search.tryAlone(signal, values, 0);
      for (Expr partner : signal.width > 1 ? partners : List.<Expr>of()) {
        search.tryPair(signal, values, partner, 0);
      }
      gain = Math.max(gain, search.gain());
    }
    return gain;
  }

  /** How many events lie between a sampled cycle and the last restart before it, on average. */
  double eventsSince(Expr restart, Expr event) {
    Bits restarts = recording.bits(restart);
    Bits counted = recording.bits(event);
    return Arrays.stream(coarse.getFirst().cycles())
        .map(at ->
            counted.rank(at) - counted.rank(Math.max(recording.start(at), restarts.previous(at))))
        .average()
        .orElse(0);
  }
}
