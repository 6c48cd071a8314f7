package fsmith.model;

import java.util.List;

/**
 * A state and the ways out of it.
 *
 * @param output wholly free in a Mealy machine
 * @param transitions with disjoint guards; inputs that none matches are left open
 */
public record State(String name, Output output, List<Transition> transitions) {
  public State {
    transitions = List.copyOf(transitions);
  }

  public List<Cube> guards() {
    return transitions.stream().map(Transition::guard).toList();
  }
}
