package fsmith.learn.registers.propose;

import fsmith.learn.registers.fit.Tree;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Choice;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Recording;
import fsmith.learn.registers.signal.Register;
import fsmith.learn.registers.signal.Tap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The conditions under which a new register may load or count, the likeliest first. Of conditions
 * that hold in the same cycles, the first is kept.
 */
public final class Events {
  /** Of two events, one restarts or loads a register and the other steps it. */
  record Pair(Expr first, Expr second) {}

  /** The most events at the lowest effort, and the limit on the product of a pair's two ranks. */
  private static final int MOST = 90;

  private static final int PAIR_RANKS = 250;

  /** A count has at most so many turns of its prescaler between two thresholds. */
  private static final int MOST_TURNS = 70;

  /** Single tests and their complements, from which guards are edited. */
  final List<Expr> literals = new ArrayList<>();

  final List<Expr> all = new ArrayList<>();

  /** The expressions that the outputs have so far. */
  final List<Expr> nodes;

  private final List<Pin> ahead;

  private final Recording recording;
  private final Set<Long> seen = new HashSet<>();
  private final Predicate<Expr> allowed;
  private final int effort;

  /**
   * For a tree, beside the decision lists of other outputs.
   *
   * @param ahead the next values of the outputs that are registers
   * @param allowed whether a guard may have a condition
   */
  public Events(
      Tree tree, List<Expr> others, List<Pin> ahead, Predicate<Expr> allowed, int effort) {
    this.recording = tree.target().recording();
    this.allowed = allowed;
    this.ahead = ahead;
    this.effort = effort;
    this.nodes =
        Expr.nodes(Stream.concat(tree.used().stream(), others.stream()).toList(), _ -> true);
    List<Expr> ports = new ArrayList<>();
    for (Pin pin :
        Stream.concat(recording.inputs().stream(), recording.outputs().stream()).toList()) {
      if (pin.width == 1) {
        ports.add(pin);
      }
    }
    ports.forEach(this::addLiterals);
    tree.impure().stream().limit(3).forEach(leaf -> add(Logic.and(leaf.path)));
    List<Expr> changes = new ArrayList<>();
    for (Pin next : ahead) {
      changes.add(Logic.not(Logic.apply(Op.EQUAL, next, next.now())));
      add(next.width == 1 ? next : changes.removeLast());
    }
    changes.forEach(this::add);
    add(Logic.or(changes));
    addStructure(tree);
    addWordTests();
    ticks().forEach(this::add);
    if (effort > 0 || !recording.isHeavy()) {
      addCompounds(ports);
    }
  }

  private void addCompounds(List<Expr> ports) {
    for (Pin next : ahead.stream().filter(pin -> pin.width == 1).toList()) {
      addLiterals(next);
      addEdges(next.now(), next);
      recording.inputs().stream()
          .filter(input -> input.width == 1)
          .forEach(input -> add(Logic.apply(Op.EQUAL, input, next)));
    }
    for (int second = 0; second < ports.size(); second++) {
      Expr port = ports.get(second);
      addEdges(Tap.previous(port), port);
      for (Expr first : ports.subList(0, second)) {
        addCombinations(first, port);
      }
    }
  }

  /** The tests and guards that the outputs have so far. */
  private void addStructure(Tree tree) {
    tree.tests().forEach(this::addLiterals);
    for (Expr node : nodes) {
      if (node instanceof Register register) {
        register.rules.stream()
            .filter(_ -> register.rules.size() < 6)
            .forEach(rule -> add(rule.guard().bind(register)));
      } else if (node instanceof Tap tap) {
        add(tap.event());
      }
      Expr untaken = Constant.TRUE;
      for (Choice.Case each : Choice.cases(node)) {
        add(Logic.and(untaken, each.guard()));
        Logic.tests(each.guard()).forEach(this::addLiterals);
        untaken = Logic.and(untaken, Logic.not(each.guard()));
      }
    }
  }

  private void addWordTests() {
    for (Pin word :
        Stream.concat(recording.inputs().stream(), recording.outputs().stream()).toList()) {
      for (int value = 0;
          word.width > 1 && word.width <= 2 + effort / 2 && value < 1 << word.width;
          value++) {
        addLiterals(Logic.equal(word, value));
      }
      if (word.width > 2 && (word.output || effort > 0)) {
        addLiterals(Logic.equal(word, 0));
      }
    }
  }

  /** The cycles in which a prescaler would be where its count is at a threshold, or would wrap. */
  private List<Expr> ticks() {
    List<Expr> ticks = new ArrayList<>();
    for (Expr remainder : prescalers()) {
      long modulus = ((Constant) remainder.parts.getLast()).value;
      long[] limits = thresholds(remainder.parts.getFirst());
      for (long limit : nodes.contains(remainder) ? new long[] {-1, 0} : limits) {
        ticks.add(Logic.equal(remainder, Math.floorMod(limit, modulus)));
      }
    }
    return ticks;
  }

  /**
   * For each count, its remainder if it has one, and otherwise those by the divisors of the
   * distances between its thresholds.
   */
  List<Expr> prescalers() {
    Set<Expr> all = new LinkedHashSet<>();
    for (Register count : counts().stream().filter(Register::isPlainCount).toList()) {
      List<Expr> own =
          nodes.stream()
              .filter(node -> Logic.is(Op.REMAINDER, node) && node.parts.getFirst().equals(count))
              .toList();
      all.addAll(own);
      for (int divisor = 2; divisor <= 3 && !own.isEmpty(); divisor++) {
        long modulus = ((Constant) own.getFirst().parts.getLast()).value;
        if (modulus % divisor == 0 && modulus > divisor) {
          all.add(Logic.remainder(count, modulus / divisor));
        }
      }
      long[] limits = own.isEmpty() ? thresholds(count) : new long[0];
      for (int turns = 2; turns <= MOST_TURNS && limits.length > 0; turns++) {
        long top = limits[limits.length - 1];
        for (long low :
            LongStream.concat(LongStream.of(-1), Arrays.stream(limits).limit(3)).toArray()) {
          if ((top - low) % turns == 0 && (top - low) / turns > 1 && (turns >= 6 || effort > 0)) {
            all.add(Logic.remainder(count, (top - low) / turns));
          }
        }
      }
    }
    return List.copyOf(all);
  }

  List<Register> counts() {
    return nodes.stream()
        .filter(node -> node instanceof Register register && register.isCount())
        .map(Register.class::cast)
        .toList();
  }

  /** The constants with which a word is compared, ascending. */
  long[] thresholds(Expr word) {
    return LongStream.concat(
            nodes.stream().flatMapToLong(node -> Logic.threshold(node, word).stream()),
            word instanceof Register own ? Arrays.stream(own.ownThresholds()) : LongStream.empty())
        .filter(limit -> limit != 0)
        .distinct()
        .sorted()
        .toArray();
  }

  private void addEdges(Expr before, Expr after) {
    add(Logic.and(after, Logic.not(before)));
    add(Logic.and(before, Logic.not(after)));
    add(Logic.apply(Op.XOR, before, after));
  }

  private void addCombinations(Expr one, Expr other) {
    for (Expr first : List.of(one, Logic.not(one))) {
      add(Logic.and(first, other));
      add(Logic.and(first, Logic.not(other)));
    }
    add(Logic.or(one, other));
    add(Logic.apply(Op.EQUAL, one, other));
  }

  private void addLiterals(Expr test) {
    for (Expr literal : List.of(test, Logic.not(test))) {
      if (!literals.contains(literal) && literals.size() < MOST / 2 && allowed.test(literal)) {
        literals.add(literal);
      }
      add(literal);
    }
  }

  private void add(Expr event) {
    if (all.size() < MOST << Math.min(effort, 3) && !event.readsSelf && allowed.test(event)) {
      Bits cycles = recording.bits(event);
      long signature = cycles.count();
      for (int part = 0; part < 8; part++) {
        signature = 1_000_003 * signature + cycles.select(cycles.count() * (long) part / 8);
      }
      if (!cycles.isEmpty() && cycles.count() < recording.length() && seen.add(signature)) {
        all.add(event);
      }
    }
  }

  /** The likeliest events, after the one that always holds. */
  public List<Expr> orAlways(int most) {
    return Stream.concat(Stream.of(Constant.TRUE), all.stream().limit(most)).toList();
  }

  /**
   * The likeliest pairs: those in which the product of the two ranks is small. The first may be
   * never, and the second always.
   */
  List<Pair> pairs() {
    List<Pair> pairs = new ArrayList<>();
    for (int first = 0; first <= all.size(); first++) {
      for (int second = 0; second <= all.size(); second++) {
        if ((first != second || first == 0) && first * second <= PAIR_RANKS << (2 * effort)) {
          pairs.add(
              new Pair(
                  first == 0 ? Constant.FALSE : all.get(first - 1),
                  second == 0 ? Constant.TRUE : all.get(second - 1)));
        }
      }
    }
    return pairs;
  }
}
