package fsmith.learn.describe;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Local search for the cheapest theory. A pass tries to merge each state away, to draw the states
 * anew, to reroute each edge and to split each doubtful leaf, and keeps whatever lowers the price.
 * When a pass gains nothing, doubt is made dearer, so that states are added and errors are not
 * tolerated. After that, splits are forced for a while.
 */
final class Descent {
  private static final double FIRST_RIGOUR = 4;
  private static final int RIGOURS = 3;
  private static final double LAST_RIGOUR = FIRST_RIGOUR * (1 << (RIGOURS - 1));
  private static final int KICKS = 6;

  /** With so few errors, a theory is worth mending before the descent ends. */
  static final int MENDABLE = 200;

  private static final double PER_ERROR = 60;
  private static final double PROGRESS = 10;
  private static final int TRIES = 3;
  private static final int DRAWS = 4;

  private final SplittableRandom random;
  private final int kicks;
  private final Deque<Runnable> agenda = new ArrayDeque<>();

  // Changes that failed, known by the trees that they involved.
  private final Set<List<Object>> failed = new HashSet<>();
  private Theory theory;
  private Theory best;
  private double rigour;
  private double priceBeforePass = Double.POSITIVE_INFINITY;
  private int stalls;
  private int phases;
  private long work;

  Descent(Theory start, boolean thorough, long seed) {
    this.kicks = thorough ? KICKS : 0;
    this.random = new SplittableRandom(seed);
    this.theory = start;
    this.best = start;
    this.rigour = start.code.noisy ? 1 : FIRST_RIGOUR;
    this.work = start.work;
  }

  /** Tries one change, and returns false once there is nothing left to try. */
  boolean step() {
    if (agenda.isEmpty() && !plan()) {
      return false;
    }
    agenda.remove().run();
    return true;
  }

  private boolean plan() {
    if (theory.price(rigour) > priceBeforePass - 1 && !changePhase()) {
      return false;
    }
    priceBeforePass = theory.price(rigour);
    Theory now = theory;
    List<Integer> states =
        IntStream.range(0, now.size())
            .boxed()
            .sorted(Comparator.comparingInt(state -> now.steps(state).length))
            .toList();
    states.forEach(state -> agenda.add(() -> merge(state)));
    agenda.add(this::resample);
    states.forEach(state -> agenda.add(() -> reroute(state)));
    if (!now.exact) {
      states.forEach(state -> agenda.add(() -> split(state)));
    }
    return true;
  }

  /**
   * Goes from exploring to polishing, or from there to exploring anew, unless it is time to stop.
   */
  private boolean changePhase() {
    failed.clear();
    if (!theory.exact && !theory.code.noisy && theory.errors() <= MENDABLE) {
      theory = theory.refitted(true);
      rigour = LAST_RIGOUR;
      return true;
    }
    boolean better = merit(theory) < merit(best) - PROGRESS;
    best = merit(theory) < merit(best) ? theory : best;
    stalls = better ? 0 : stalls + 1;
    theory = best.refitted(false);
    if (theory.errors() == 0 || stalls > kicks) {
      return false;
    }
    rigour = theory.code.noisy ? 1 : FIRST_RIGOUR * (1 << (++phases % RIGOURS));
    if (stalls > 0) {
      kick();
    }
    return true;
  }

  /** The price with that of mending each error that is left. */
  static double merit(Theory theory) {
    return theory.price(1) + (theory.code.noisy ? 0 : PER_ERROR * theory.errors());
  }

  private boolean keeps(Theory changed) {
    work += changed.work;
    boolean cheaper = changed.price(rigour) < theory.price(rigour) - 1e-6;
    theory = cheaper ? changed : theory;
    return cheaper;
  }

  private boolean isNew(int kind, int state, int other) {
    Tree tree = theory.tree(state);
    Tree second = theory.tree(other);
    return tree != null && second != null && failed.add(List.of(kind, tree, second));
  }

  private void merge(int state) {
    int[] arrivals = theory.steps(state);
    Tree tree = theory.tree(state);
    if (tree == null) {
      return;
    }
    Rerouting rerouting = new Rerouting(theory);
    List<Rerouting.Target> targets = rerouting.targets(arrivals);
    for (Rerouting.Target target : targets.subList(0, Math.min(TRIES, targets.size()))) {
      if (target.extra() < 2 * tree.price + 30
          && isNew(-1, state, target.state())
          && keeps(rerouting.merged(state, target.state()))) {
        break;
      }
    }
    work += rerouting.work();
  }

  private void reroute(int state) {
    Theory before = theory;
    Rerouting rerouting = new Rerouting(theory);
    for (int[] arrivals : rerouting.edges(state)) {
      List<Rerouting.Target> targets = rerouting.targets(arrivals);
      int tried = 0;
      for (Rerouting.Target target : targets) {
        boolean helps =
            target.extra() < -1 || (target.extra() < 1 && leadsTo(state, target.state()));
        if (helps
            && tried++ < TRIES
            && theory == before
            && isNew(Arrays.hashCode(arrivals), state, target.state())) {
          keeps(rerouting.rerouted(arrivals, target.state()));
        }
      }
      if (theory != before) {
        agenda.addFirst(() -> reroute(state));
        break;
      }
    }
    work += rerouting.work();
  }

  private boolean leadsTo(int state, int target) {
    Tree tree = theory.tree(state);
    return tree != null
        && tree.leaves().stream().anyMatch(leaf -> Move.next(leaf.moves[0]) == target);
  }

  private void resample() {
    Theory drawn = theory;
    for (int draw = 0; draw < DRAWS && (drawn.doubt() > 0 || drawn.code.noisy); draw++) {
      drawn = drawn(drawn);
      keeps(drawn);
    }
    Rerouting rerouting = new Rerouting(drawn);
    keeps(rerouting.followed());
    work += rerouting.work();
  }

  private Theory drawn(Theory from) {
    Resampling resampling = new Resampling(from, random);
    Theory drawn = resampling.draw();
    work += resampling.work();
    return drawn;
  }

  private List<Leaf> doubtful(int state) {
    Tree tree = theory.tree(state);
    return tree == null
        ? List.of()
        : tree.leaves().stream()
            .filter(leaf -> leaf.errors() > 0)
            .sorted(Comparator.comparingInt(leaf -> -leaf.errors()))
            .limit(TRIES)
            .toList();
  }

  private void split(int state) {
    if (!isNew(-2, state, state)) {
      return;
    }
    for (Leaf leaf : doubtful(state)) {
      Samples samples = new Samples(theory, state, leaf);
      Splitting splitting = new Splitting(theory, samples);
      List<Splitting.Event> events = splitting.events();
      work += splitting.work();
      Theory before = theory;
      for (Splitting.Event event : events.subList(0, Math.min(TRIES, events.size()))) {
        Theory larger = splitting.remembering(event);
        int copy = splitting.copyIn(larger);
        keeps(larger);
        if (copy >= 0 && event.equals(events.get(0))) {
          keeps(new Rerouting(larger).simplified(copy));
        }
      }
      flagged(before, samples).ifPresent(this::keeps);
      if (theory != before) {
        agenda.addFirst(() -> split(state));
        return;
      }
    }
  }

  private Optional<Theory> flagged(Theory from, Samples samples) {
    Flagging flagging = new Flagging(from, samples);
    Optional<Theory> flagged = flagging.flagged();
    work += flagging.work();
    return flagged;
  }

  /** Splits a few doubtful leaves at random, whatever the price. */
  private void kick() {
    for (int tries = 0, made = 0; tries < 20 * theory.size() && made < TRIES; tries++) {
      int state = random.nextInt(theory.size());
      List<Leaf> leaves = doubtful(state);
      if (!leaves.isEmpty()) {
        Samples samples = new Samples(theory, state, leaves.get(random.nextInt(leaves.size())));
        Splitting splitting = new Splitting(theory, samples);
        List<Splitting.Event> events = splitting.events();
        made++;
        if (random.nextInt(TRIES) == 0) {
          theory = flagged(theory, samples).orElse(theory);
        } else if (!events.isEmpty()) {
          theory =
              splitting.remembering(events.get(random.nextInt(Math.min(2 * TRIES, events.size()))));
        }
      }
    }
    for (int draw = 0; draw < DRAWS; draw++) {
      theory = drawn(theory);
    }
  }

  /** The best theory at which a phase has ended. */
  Theory settled() {
    return best;
  }

  Theory best() {
    return merit(theory) < merit(best) ? theory : best;
  }

  long work() {
    return work;
  }
}
