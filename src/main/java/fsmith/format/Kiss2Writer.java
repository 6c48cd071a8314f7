package fsmith.format;

import fsmith.model.Machine;
import fsmith.model.Ports;
import fsmith.model.State;
import fsmith.model.Transition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes a KISS2 table. */
final class Kiss2Writer {
  private static final Pattern UNSAFE = Pattern.compile("[^A-Za-z0-9_]");

  private Kiss2Writer() {}

  static String write(Machine machine) {
    Ports ports = machine.ports();
    List<String> names = names(machine);
    StringBuilder table = new StringBuilder();
    table.append(Kiss2Ports.comments("input", ports.inputs()));
    table.append(Kiss2Ports.comments("output", ports.outputs()));
    table.append(".i ").append(ports.inputs().width());
    table.append("\n.o ").append(ports.outputs().width());
    table.append("\n.p ").append(machine.transitions().size());
    table.append("\n.s ").append(machine.size());
    table.append("\n.r ").append(names.get(Machine.RESET)).append('\n');
    for (int state = 0; state < machine.size(); state++) {
      for (Transition transition : machine.state(state).transitions()) {
        table.append(transition.guard()).append(' ').append(names.get(state)).append(' ');
        table.append(transition.next() == Transition.OPEN ? "*" : names.get(transition.next()));
        table.append(' ').append(transition.output().value()).append('\n');
      }
    }
    return table.append(".e\n").toString();
  }

  /** Distinct names that are one word each. */
  private static List<String> names(Machine machine) {
    List<String> names = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (State state : machine.states()) {
      String name = UNSAFE.matcher(state.name()).replaceAll("_");
      while (!taken.add(name)) {
        name += "_" + names.size();
      }
      names.add(name);
    }
    return names;
  }
}
