package fsmith.learn.mdl;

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
 * Iterated local search for the shortest {@link GuardTreeModel}. A pass tries to merge each state
 * away, to draw the states anew, to redirect each edge and to split each doubtful leaf, and keeps
 * what shortens the model. When a pass gains nothing, the trees are made exact, so that no error is
 * left. Then a few random splits perturb the best model, and the search starts again.
 *
 * <p>It finds a local minimum. Each change that is tried takes time linear in the runs.
 */
final class LocalSearch {
  /**
   * How many times the entropy of the leaves counts. A higher rigour adds states, and a lower one
   * keeps errors. It doubles with each restart, in a cycle of so many values.
   */
  private static final double FIRST_RIGOUR = 4;

  private static final int RIGOURS = 3;
  private static final double LAST_RIGOUR = FIRST_RIGOUR * (1 << (RIGOURS - 1));

  /** With so few errors, a model is worth mending before the descent ends. */
  static final int MENDABLE = 200;

  /** The bits that mending one error takes, and those that a restart must save to be progress. */
  private static final double PER_ERROR = 87;

  private static final double PROGRESS = 14.4;

  /**
   * How many candidates for a change are fitted in full, and how often states are drawn in a pass.
   */
  private static final int TRIES = 3;

  private static final int DRAWS = 4;

  /** Differences of fewer bits than this are too small to act on. */
  private static final double SLIGHT = 1.44;

  /**
   * A merge is tried if its estimate costs at most twice the tree that it saves, and these bits.
   */
  private static final double MERGE_SLACK = 43;

  private final SplittableRandom random;
  private final int kicks;
  private final Deque<Runnable> agenda = new ArrayDeque<>();

  // Changes that failed, known by the trees that they involved.
  private final Set<List<Object>> failed = new HashSet<>();
  private GuardTreeModel model;
  private GuardTreeModel best;
  private double rigour;
  private double priceBeforePass = Double.POSITIVE_INFINITY;
  private int stalls;
  private int phases;
  private long work;

  /** It ends after so many restarts without progress. */
  LocalSearch(GuardTreeModel start, int kicks, long seed) {
    this.kicks = kicks;
    this.random = new SplittableRandom(seed);
    this.model = start;
    this.best = start;
    this.rigour = start.cost.noisy ? 1 : FIRST_RIGOUR;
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
    if (model.price(rigour) > priceBeforePass - SLIGHT && !changePhase()) {
      return false;
    }
    priceBeforePass = model.price(rigour);
    GuardTreeModel now = model;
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

  /** Makes the trees exact, or else restarts from the best model. Returns false at the end. */
  private boolean changePhase() {
    failed.clear();
    if (!model.exact && !model.cost.noisy && model.errors() <= MENDABLE) {
      model = model.refitted(true);
      rigour = LAST_RIGOUR;
      return true;
    }
    boolean better = merit(model) < merit(best) - PROGRESS;
    best = merit(model) < merit(best) ? model : best;
    stalls = better ? 0 : stalls + 1;
    model = best.refitted(false);
    if (model.errors() == 0 || stalls > kicks) {
      return false;
    }
    rigour = model.cost.noisy ? 1 : FIRST_RIGOUR * (1 << (++phases % RIGOURS));
    if (stalls > 0) {
      kick();
    }
    return true;
  }

  /** The price with that of mending each error that is left. */
  static double merit(GuardTreeModel model) {
    return model.price(1) + (model.cost.noisy ? 0 : PER_ERROR * model.errors());
  }

  private boolean keeps(GuardTreeModel changed) {
    work += changed.work;
    boolean cheaper = changed.price(rigour) < model.price(rigour) - 1e-6;
    model = cheaper ? changed : model;
    return cheaper;
  }

  private boolean isNew(int kind, int state, int other) {
    DecisionTree tree = model.tree(state);
    DecisionTree second = model.tree(other);
    return tree != null && second != null && failed.add(List.of(kind, tree, second));
  }

  private void merge(int state) {
    int[] arrivals = model.steps(state);
    DecisionTree tree = model.tree(state);
    if (tree == null) {
      return;
    }
    EdgeRedirection rerouting = new EdgeRedirection(model);
    List<EdgeRedirection.Target> targets = rerouting.targets(arrivals);
    for (EdgeRedirection.Target target : targets.subList(0, Math.min(TRIES, targets.size()))) {
      if (target.extra() < 2 * tree.price + MERGE_SLACK
          && isNew(-1, state, target.state())
          && keeps(rerouting.merged(state, target.state()))) {
        break;
      }
    }
    work += rerouting.work();
  }

  private void reroute(int state) {
    GuardTreeModel before = model;
    EdgeRedirection rerouting = new EdgeRedirection(model);
    for (int[] arrivals : rerouting.edges(state)) {
      List<EdgeRedirection.Target> targets = rerouting.targets(arrivals);
      int tried = 0;
      for (EdgeRedirection.Target target : targets) {
        boolean helps =
            target.extra() < -SLIGHT || (target.extra() < SLIGHT && leadsTo(state, target.state()));
        if (helps
            && tried++ < TRIES
            && model == before
            && isNew(Arrays.hashCode(arrivals), state, target.state())) {
          keeps(rerouting.rerouted(arrivals, target.state()));
        }
      }
      if (model != before) {
        agenda.addFirst(() -> reroute(state));
        break;
      }
    }
    work += rerouting.work();
  }

  private boolean leadsTo(int state, int target) {
    DecisionTree tree = model.tree(state);
    return tree != null
        && tree.leaves().stream().anyMatch(leaf -> PackedMove.next(leaf.moves[0]) == target);
  }

  private void resample() {
    GuardTreeModel drawn = model;
    for (int draw = 0; draw < DRAWS && (drawn.doubt() > 0 || drawn.cost.noisy); draw++) {
      drawn = drawn(drawn);
      keeps(drawn);
    }
    EdgeRedirection rerouting = new EdgeRedirection(drawn);
    keeps(rerouting.followed());
    work += rerouting.work();
  }

  private GuardTreeModel drawn(GuardTreeModel from) {
    BackwardSampling resampling = new BackwardSampling(from, random);
    GuardTreeModel drawn = resampling.draw();
    work += resampling.work();
    return drawn;
  }

  private List<Leaf> doubtful(int state) {
    DecisionTree tree = model.tree(state);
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
      LeafSamples samples = new LeafSamples(model, state, leaf);
      HistorySplit splitting = new HistorySplit(model, samples);
      List<HistorySplit.Event> events = splitting.events();
      work += splitting.work();
      GuardTreeModel before = model;
      for (HistorySplit.Event event : events.subList(0, Math.min(TRIES, events.size()))) {
        GuardTreeModel larger = splitting.remembering(event);
        int copy = splitting.copyIn(larger);
        keeps(larger);
        if (copy >= 0 && event.equals(events.getFirst())) {
          keeps(new EdgeRedirection(larger).simplified(copy));
        }
      }
      flagged(before, samples).ifPresent(this::keeps);
      if (model != before) {
        agenda.addFirst(() -> split(state));
        return;
      }
    }
  }

  private Optional<GuardTreeModel> flagged(GuardTreeModel from, LeafSamples samples) {
    FlagSplit flagging = new FlagSplit(from, samples);
    Optional<GuardTreeModel> flagged = flagging.flagged();
    work += flagging.work();
    return flagged;
  }

  /** Splits a few doubtful leaves at random, whatever the price. */
  private void kick() {
    for (int tries = 0, made = 0; tries < 20 * model.size() && made < TRIES; tries++) {
      int state = random.nextInt(model.size());
      List<Leaf> leaves = doubtful(state);
      if (!leaves.isEmpty()) {
        LeafSamples samples =
            new LeafSamples(model, state, leaves.get(random.nextInt(leaves.size())));
        HistorySplit splitting = new HistorySplit(model, samples);
        List<HistorySplit.Event> events = splitting.events();
        made++;
        if (random.nextInt(TRIES) == 0) {
          model = flagged(model, samples).orElse(model);
        } else if (!events.isEmpty()) {
          model =
              splitting.remembering(events.get(random.nextInt(Math.min(2 * TRIES, events.size()))));
        }
      }
    }
    for (int draw = 0; draw < DRAWS; draw++) {
      model = drawn(model);
    }
  }

  /** The best model at which a phase has ended. */
  GuardTreeModel settled() {
    return best;
  }

  GuardTreeModel best() {
    return merit(model) < merit(best) ? model : best;
  }

  long work() {
    return work;
  }
}
