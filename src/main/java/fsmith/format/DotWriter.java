package fsmith.format;

import fsmith.model.Diagnostic;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Ports;
import fsmith.model.State;
import fsmith.model.Transition;

/** Writes DOT as LearnLib and AALpy read it. Guessed transitions are dashed. */
final class DotWriter {
  private DotWriter() {}

  static String write(Machine machine) {
    Ports ports = machine.ports();
    boolean acceptor = machine.kind() == Kind.ACCEPTOR;
    StringBuilder dot = new StringBuilder("digraph fsm {\n");
    for (int number = 0; number < machine.size(); number++) {
      State state = machine.state(number);
      boolean accepts = acceptor && state.accepts();
      dot.append("  s").append(number).append(" [label=").append(quoted(state.name()));
      dot.append(accepts ? ", shape=doublecircle" : ", shape=circle");
      dot.append(acceptor && state.output().isFilled() ? ", style=dashed];\n" : "];\n");
    }
    for (int number = 0; number < machine.size(); number++) {
      for (Transition transition : machine.state(number).transitions()) {
        String label = ports.inputs().format(transition.guard());
        if (!acceptor) {
          label += "/" + ports.outputs().format(transition.output().value());
        }
        // An edge needs an end, so one that may lead anywhere stays put, as it does in Verilog.
        boolean open = transition.next() == Transition.OPEN;
        dot.append("  s").append(number).append(" -> s").append(open ? number : transition.next());
        dot.append(" [label=").append(quoted(label));
        dot.append(open || transition.guessed() ? ", style=dashed];\n" : "];\n");
      }
    }
    return dot.append("  __start0 [label=\"\", shape=none];\n  __start0 -> s0;\n}\n").toString();
  }

  /** Graphviz reads backslash escapes and HTML entities in a quoted text. */
  private static String quoted(String text) {
    String plain = Diagnostic.printable(text).replace("\\", "\\\\").replace("\"", "\\\"");
    return '"' + (plain.contains(";") ? plain.replace("&", "&amp;") : plain) + '"';
  }
}
