package fsmith.check;

import fsmith.model.Cube;
import fsmith.model.Machine;
import fsmith.model.Step;
import fsmith.model.Transition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Runs from reset that take every reachable transition. The walk takes a new transition where it
 * has one, else goes to the nearest state that has, and resets when none is in reach.
 */
public final class TransitionTour {
  /** A long chain that falls back from every state has a tour of quadratic length. */
  public static final int MOST_CYCLES = 2_000_000;

  private final Machine machine;
  private long cycles;
  private final int[] taken;
  private final List<List<Step>> runs = new ArrayList<>();

  // For the breadth-first searches: when a state was last found, from which state, and how.
  private final int[] foundIn;
  private final int[] cameFrom;
  private final Transition[] cameBy;
  private final int[] queue;
  private int searches;

  private TransitionTour(Machine machine) {
    this.machine = machine;
    this.taken = new int[machine.size()];
    this.foundIn = new int[machine.size()];
    this.cameFrom = new int[machine.size()];
    this.cameBy = new Transition[machine.size()];
    this.queue = new int[machine.size()];
  }

  /** The runs, with concrete inputs and the outputs that the machine gives. */
  public List<List<Step>> runs() {
    return runs;
  }

  /** Whether the runs take every transition, and were not cut short at the limit. */
  public boolean isWhole() {
    return cycles < MOST_CYCLES;
  }

  public static TransitionTour of(Machine machine) {
    TransitionTour tour = new TransitionTour(machine);
    for (List<Step> run = tour.run(); !run.isEmpty(); run = tour.run()) {
      tour.runs.add(run);
    }
    return tour;
  }

  private List<Step> run() {
    List<Step> run = new ArrayList<>();
    int state = Machine.RESET;
    while (state != Transition.OPEN && isWhole()) {
      int goal = nearestUnfinished(state);
      if (goal == Transition.OPEN) {
        showState(state, run);
        break;
      }
      int length = run.size();
      for (int on = goal; on != state; on = cameFrom[on]) {
        run.add(step(cameBy[on]));
      }
      Collections.reverse(run.subList(length, run.size()));
      Transition fresh = machine.state(goal).transitions().get(taken[goal]++);
      run.add(step(fresh));
      cycles += run.size() - length;
      state = fresh.next();
    }
    return run;
  }

  /** Adds a cycle to a run, so that something is seen of where its last transition led. */
  private void showState(int state, List<Step> run) {
    List<Transition> transitions = machine.state(state).transitions();
    if (!run.isEmpty() && !transitions.isEmpty()) {
      run.add(step(transitions.get(0)));
    }
  }

  private static Step step(Transition transition) {
    Cube input = transition.guard().filled('0');
    return new Step(input, transition.output().value());
  }

  private int nearestUnfinished(int start) {
    int size = 0;
    queue[size++] = start;
    foundIn[start] = ++searches;
    for (int head = 0; head < size; head++) {
      int state = queue[head];
      List<Transition> transitions = machine.state(state).transitions();
      if (taken[state] < transitions.size()) {
        return state;
      }
      for (Transition transition : transitions) {
        int next = transition.next();
        if (next != Transition.OPEN && foundIn[next] != searches) {
          foundIn[next] = searches;
          cameFrom[next] = state;
          cameBy[next] = transition;
          queue[size++] = next;
        }
      }
    }
    return Transition.OPEN;
  }
}
