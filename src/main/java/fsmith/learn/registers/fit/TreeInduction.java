package fsmith.learn.registers.fit;

import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Recording;
import fsmith.learn.registers.signal.Register;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.stream.Stream;

/**
 * Grows a decision tree top-down, always at its costliest leaf, and prunes it by description
 * length. Each test is chosen on a fresh sample of its node, but cycles are routed and counted
 * exactly, so a pure leaf holds in all the examples.
 */
public final class TreeInduction {
  /** Below so many bits a leaf is split on trial, as two tests may pay only together. */
  private static final double FEW_BITS = 70;

  /** A subtree must save this share of its leaf, or it would only scatter the cycles. */
  private static final double LEAST_SHARE = 0.03;

  /** More pairs of words than those of so many are not compared. */
  private static final int MOST_COMPARED = 14;

  private static final class Node {
    final Leaf leaf;
    final int number;
    Expr test = Constant.TRUE;
    List<Node> children = List.of();

    Node(Leaf leaf, int number) {
      this.leaf = leaf;
      this.number = number;
    }
  }

  private final Target target;
  private final Vocabulary vocabulary;
  private final Limits limits;
  private final double[] prices;
  private final SimpleTerms terms;
  private int nodes;

  private TreeInduction(Target target, Vocabulary vocabulary, Limits limits) {
    this.limits = limits;
    this.target = target;
    this.vocabulary = vocabulary;
    this.terms = new SimpleTerms(target, vocabulary);
    prices = new double[vocabulary.signals().size()];
    Arrays.setAll(prices, at -> vocabulary.price(vocabulary.signals().get(at)) - Cost.REFERENCE);
    // Each register is run once, and not once for each node.
    Expr.nodes(vocabulary.signals(), _ -> true).stream()
        .filter(Register.class::isInstance)
        .forEach(target.recording()::column);
  }

  /**
   * How far a tree may go.
   *
   * @param thresholds the most tests of one count on a path. More could list what a further
   *     register would explain
   * @param strictness how many bits of the tree a bit that it leaves open weighs
   */
  public record Limits(int tests, int thresholds, double strictness) {}

  public static Tree of(Target target, Vocabulary vocabulary, Limits limits) {
    TreeInduction induction = new TreeInduction(target, vocabulary, limits);
    Node root = induction.grown();
    induction.prune(root);
    Tree tree = new Tree(target, new ArrayList<>(), new ArrayList<>());
    collect(root, tree);
    return tree;
  }

  private Node grown() {
    Node root = node(List.of(), target.care());
    PriorityQueue<Node> open =
        new PriorityQueue<>(
            Comparator.comparingDouble((Node node) -> -node.leaf.bits)
                .thenComparingInt(node -> node.number));
    open.add(root);
    while (!open.isEmpty() && nodes <= 2 * limits.tests) {
      Node node = open.remove();
      if (!node.leaf.isPure()) {
        test(node.leaf).ifPresent(test -> split(node, test));
        open.addAll(node.children);
      }
    }
    return root;
  }

  private Node node(List<Expr> path, Bits cycles) {
    return new Node(terms.leaf(path, cycles), nodes++);
  }

  private void split(Node node, Expr test) {
    Bits holds = target.recording().bits(test);
    Bits passing = node.leaf.cycles.and(holds);
    if (!passing.isEmpty() && passing.count() < node.leaf.cycles.count()) {
      node.test = test;
      node.children =
          List.of(
              node(extended(node.leaf.path, test), passing),
              node(extended(node.leaf.path, Logic.not(test)), node.leaf.cycles.andNot(holds)));
    }
  }

  private static List<Expr> extended(List<Expr> path, Expr test) {
    return Stream.concat(path.stream(), Stream.of(test)).toList();
  }

  private Optional<Expr> test(Leaf leaf) {
    if (leaf.terms.isEmpty()) {
      return Optional.empty();
    }
    Sample sample = new Sample(target, leaf, Long.SIZE, List.of());
    SplitSearch search = new SplitSearch(sample);
    List<Expr> signals = vocabulary.signals();
    List<Integer> words = new ArrayList<>();
    for (int index = signals.size() - 1; index >= 0; index--) {
      Expr signal = signals.get(index);
      if (Logic.isCount(signal) ? thresholds(leaf, signal) < limits.thresholds : !isData(signal)) {
        search.tryAlone(signal, sample.keptValues(signal), prices[index]);
      }
      if (signals.get(index).width > 1) {
        words.add(index);
      }
    }
    words.sort(Comparator.comparingDouble(index -> prices[index]));
    for (int first = 0; first < Math.min(MOST_COMPARED, words.size()); first++) {
      Expr word = signals.get(words.get(first));
      for (int second : words.subList(0, first)) {
        double price = prices[words.get(first)] + prices[second];
        search.tryPair(word, sample.keptValues(word), signals.get(second), price);
      }
    }
    if (search.gain() <= 0 && leaf.bits >= FEW_BITS) {
      List<Expr> bits = vocabulary.bits().reversed();
      for (int first = 0; first < Math.min(MOST_COMPARED, bits.size()); first++) {
        for (Expr other : bits.subList(0, first)) {
          search.tryParity(bits.get(first), other, 0);
        }
      }
    }
    if (search.gain() > 0 || leaf.bits < FEW_BITS) {
      return Optional.of(search.test());
    }
    // A bit that toggles depends on its own value, which alone tells nothing.
    return Optional.<Expr>of(target.pin().now())
        .filter(own -> own.width == 1 && target.pin().ahead);
  }

  /** In a few examples, a test of a port's value would merely tell one example from another. */
  private boolean isData(Expr signal) {
    return target.recording().isSparse()
        && signal.width >= Recording.NARROWEST_DATA
        && !(signal instanceof Register);
  }

  private static long thresholds(Leaf leaf, Expr count) {
    return leaf.path.stream()
        .filter(test -> Logic.threshold(Logic.tests(test).getFirst(), count).isPresent())
        .count();
  }

  /** Returns the bits for the pruned subtree. */
  private double prune(Node node) {
    double asLeaf =
        limits.strictness * Tree.residual(node.leaf) + Cost.REFERENCE * node.leaf.terms.size();
    if (node.children.isEmpty()) {
      return asLeaf;
    }
    double asTree = Tree.NODE + vocabulary.price(node.test) + LEAST_SHARE * node.leaf.bits;
    for (Node child : node.children) {
      asTree += prune(child);
    }
    if (asTree >= asLeaf) {
      node.children = List.of();
    }
    return Math.min(asLeaf, asTree);
  }

  private static void collect(Node node, Tree tree) {
    if (node.children.isEmpty()) {
      tree.leaves().add(node.leaf);
    } else {
      tree.tests().add(node.test);
      node.children.forEach(child -> collect(child, tree));
    }
  }
}
