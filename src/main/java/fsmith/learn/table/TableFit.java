package fsmith.learn.table;

import fsmith.learn.IntList;
import fsmith.model.Machine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A transition table with a sample run through it. Each entry gives the commonest output of its
 * steps, and the other steps are errors. After a change of targets, only the steps that it moves
 * are replayed, and the change can be undone.
 */
public final class TableFit {
  public static final int UNUSED = -1;

  public final int letters;
  final int rows;
  public final int[] next;

  /** For each entry, the commonest event of its steps. */
  public final int[] event;

  /** For each step, its entry. */
  public final int[] entryAt;

  public final int[] visits;

  /** For each row, how many of its entries have steps. */
  final int[] usedEntries;

  public final TablePrior prior;
  double bits;
  public int errors;

  private final int[] eventAt;
  private final int[] letterAt;
  private final boolean[] last;
  private final int[][] eventsOfLetter;
  private final int events;
  private final int[] counts;
  private final int[] wrong;
  private final int[] pricedTarget;

  // The steps of each entry, as doubly linked lists that are brought up to date by a commit.
  private final int[] head;
  private final int[] after;
  private final int[] before;

  private final IntList redirected = new IntList();
  private final IntList moved = new IntList();
  private final IntList touched = new IntList();
  private final boolean[] isTouched;
  private final int[] replayedIn;
  private int round;
  private boolean replayed;
  public long work;

  public TableFit(TableSample sample, int[] table, int spareRows) {
    letters = sample.letters;
    rows = table.length / letters + spareRows;
    next = Arrays.copyOf(table, rows * letters);
    prior = new TablePrior(sample, rows, table.length / letters + 1);
    events = sample.letterOf.size();
    eventAt = sample.events.toArray();
    int steps = eventAt.length;
    letterAt = Arrays.stream(eventAt).map(sample.letterOf::get).toArray();
    eventsOfLetter = new int[letters][];
    Arrays.setAll(
        eventsOfLetter,
        letter ->
            IntStream.range(0, events)
                .filter(each -> sample.letterOf.get(each) == letter)
                .toArray());
    event = new int[next.length];
    Arrays.fill(event, UNUSED);
    head = event.clone();
    visits = new int[next.length];
    wrong = new int[next.length];
    pricedTarget = new int[next.length];
    isTouched = new boolean[next.length];
    usedEntries = new int[rows];
    counts = new int[rows * events];
    entryAt = new int[steps];
    after = new int[steps];
    before = new int[steps];
    replayedIn = new int[steps];
    last = new boolean[steps];
    for (int step = 0; step < steps; step++) {
      last[step] = step + 1 == steps || sample.starts.get(step + 1);
      entryAt[step] =
          (isFirst(step) ? Machine.RESET : next[entryAt[step - 1]]) * letters + letterAt[step];
      count(step, 1);
      link(step);
    }
    reprice();
  }

  /** The rows that the sample reaches, breadth first. */
  public List<Integer> states() {
    List<Integer> states = new ArrayList<>(List.of(Machine.RESET));
    for (int state = 0; state < states.size(); state++) {
      for (int letter = 0; letter < letters; letter++) {
        int entry = states.get(state) * letters + letter;
        if (visits[entry] > 0 && usedEntries[next[entry]] > 0 && !states.contains(next[entry])) {
          states.add(next[entry]);
        }
      }
    }
    return states;
  }

  boolean isFirst(int step) {
    return step == 0 || last[step - 1];
  }

  boolean isWrong(int step) {
    return event[entryAt[step]] != eventAt[step];
  }

  /** One of the steps of a used entry, counted round. */
  int stepOf(int entry, int place) {
    int step = head[entry];
    for (int count = place % visits[entry]; count > 0; count--) {
      step = after[step];
    }
    return step;
  }

  /** One of the errors of an entry that has some, counted round. */
  int wrongStepOf(int entry, int place) {
    int step = head[entry];
    for (int count = place % wrong[entry]; !isWrong(step) || count-- > 0; ) {
      step = after[step];
    }
    return step;
  }

  boolean isChanged() {
    return !redirected.isEmpty();
  }

  boolean hasErrors(int entry) {
    return wrong[entry] > 0;
  }

  /** Sets a target, which takes effect with {@link #replay}. */
  void redirect(int entry, int target) {
    redirected.add(entry);
    redirected.add(next[entry]);
    next[entry] = target;
  }

  /** Whether the new targets would give about so many more steps a wrong output. Moves no step. */
  boolean spoils(int tolerated) {
    round++;
    int added = 0;
    for (int place = 0; place < redirected.size(); place += 2) {
      for (int from = head[redirected.get(place)]; from >= 0; from = after[from]) {
        int entry = entryAt[from];
        for (int step = from + 1; !last[step - 1] && replayedIn[step] != round; step++) {
          entry = next[entry] * letters + letterAt[step];
          work++;
          if (entry == entryAt[step]) {
            break;
          }
          replayedIn[step] = round;
          added +=
              (event[entry] != UNUSED && event[entry] != eventAt[step] ? 1 : 0)
                  - (isWrong(step) ? 1 : 0);
          if (added > tolerated) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Moves the steps that the new targets concern. */
  void replay() {
    round++;
    replayed = true;
    for (int place = 0; place < redirected.size(); place += 2) {
      int entry = redirected.get(place);
      touch(entry);
      for (int from = head[entry]; from >= 0; from = after[from]) {
        for (int step = from + 1; !last[step - 1]; step++) {
          int following = next[entryAt[step - 1]] * letters + letterAt[step];
          work += 3;
          if (following == entryAt[step]) {
            break;
          }
          if (replayedIn[step] != round) {
            replayedIn[step] = round;
            moved.add(step);
            moved.add(entryAt[step]);
          }
          move(step, following);
        }
      }
    }
    reprice();
  }

  private void move(int step, int entry) {
    count(step, -1);
    entryAt[step] = entry;
    count(step, 1);
  }

  private void count(int step, int change) {
    int entry = entryAt[step];
    counts[entry / letters * events + eventAt[step]] += change;
    visits[entry] += change;
    touch(entry);
  }

  private void touch(int entry) {
    if (!isTouched[entry]) {
      isTouched[entry] = true;
      touched.add(entry);
    }
  }

  private void reprice() {
    work += 12L * touched.size();
    while (!touched.isEmpty()) {
      int entry = touched.pop();
      isTouched[entry] = false;
      int state = entry / letters;
      int commonest = UNUSED;
      int most = 0;
      for (int each : eventsOfLetter[entry % letters]) {
        if (counts[state * events + each] > most) {
          most = counts[state * events + each];
          commonest = each;
        }
      }
      errors += visits[entry] - most - wrong[entry];
      wrong[entry] = visits[entry] - most;
      if (commonest != event[entry] || next[entry] != pricedTarget[entry]) {
        price(entry, -1);
        event[entry] = commonest;
        pricedTarget[entry] = next[entry];
        price(entry, 1);
      }
    }
  }

  private void price(int entry, int change) {
    if (event[entry] != UNUSED) {
      int state = entry / letters;
      bits += prior.count(state, event[entry], pricedTarget[entry], change);
      usedEntries[state] += change;
    }
  }

  /** Takes back all since the last commit. */
  void undo() {
    while (!redirected.isEmpty()) {
      int target = redirected.pop();
      int entry = redirected.pop();
      next[entry] = target;
      if (replayed) {
        touch(entry);
      }
    }
    while (!moved.isEmpty()) {
      int entry = moved.pop();
      move(moved.pop(), entry);
    }
    replayed = false;
    reprice();
  }

  void commit() {
    redirected.truncate(0);
    replayed = false;
    while (!moved.isEmpty()) {
      int entry = moved.pop();
      int step = moved.pop();
      if (before[step] < 0) {
        head[entry] = after[step];
      } else {
        after[before[step]] = after[step];
      }
      if (after[step] >= 0) {
        before[after[step]] = before[step];
      }
      link(step);
    }
  }

  private void link(int step) {
    int entry = entryAt[step];
    before[step] = -1;
    after[step] = head[entry];
    if (head[entry] >= 0) {
      before[head[entry]] = step;
    }
    head[entry] = step;
  }
}
