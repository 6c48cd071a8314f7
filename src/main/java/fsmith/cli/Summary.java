package fsmith.cli;

import fsmith.Inference;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Port;
import fsmith.model.State;
import fsmith.model.Transition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What the user is told of an inference, as lines or as JSON. */
final class Summary {
  private static final int PORTS_SHOWN = 8;

  private final Inference inference;
  private final Machine machine;
  private final int transitions;
  private int guessed;
  private int filled;

  Summary(Inference inference) {
    this.inference = inference;
    this.machine = inference.machine();
    this.transitions = machine.transitions().size();
    for (State state : machine.states()) {
      filled += state.output().isFilled() ? 1 : 0;
      for (Transition transition : state.transitions()) {
        guessed += transition.guessed() ? 1 : 0;
        boolean unseen = transition.guessed() && transition.output().given().isFree();
        filled += machine.kind() == Kind.MEALY && transition.output().isFilled() && !unseen ? 1 : 0;
      }
    }
  }

  /** A count with its noun, as in {@code 1 state} or {@code 2 states}. */
  static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  static String size(Examples examples) {
    return examples.kind() == Kind.ACCEPTOR
        ? count(examples.traces().size(), "word")
        : count(examples.traces().size(), "trace") + " (" + count(examples.steps(), "step") + ")";
  }

  List<String> lines() {
    List<String> lines = new ArrayList<>();
    lines.add(machine.kind() + ": " + count(machine.size(), "state") + bounds());
    if (machine.kind() == Kind.ACCEPTOR) {
      lines.add("  its output is the verdict on all symbols since reset, one cycle after the last");
    }
    lines.add("  inputs: " + ports(machine.ports().inputs().ports()));
    lines.add("  outputs: " + ports(machine.ports().outputs().ports()));
    if (!inference.examples().traces().isEmpty()) {
      lines.add("  replayed: " + size(inference.examples()));
    }
    if (guessed > 0) {
      lines.add(
          "  guessed: "
              + guessed
              + " of "
              + count(transitions, "transition")
              + "; where no example shows the way, the state is held, and unseen outputs are 0");
    }
    if (filled > 0) {
      lines.add("  guessed: 0 for the bits that no example fixes in " + count(filled, "output"));
    }
    if (inference.otherResets() > 0) {
      lines.add(
          "  reset: "
              + count(inference.otherResets(), "other state")
              + " would fit as the reset state too (one that rests under an all-zero input is"
              + " preferred); add a few short traces from reset");
    }
    if (inference.lowerBound() > 0 && !inference.isProvenMinimal()) {
      lines.add(
          inference.outOfTime()
              ? "  stopped at the time limit; a longer --time-limit may narrow the bounds"
              : "  stopped early; --prove searches until the bounds meet or the time is up");
    }
    return lines;
  }

  private String bounds() {
    if (inference.isProvenMinimal()) {
      return ", proven minimal";
    }
    int needed = inference.lowerBound();
    return needed == 0 ? "" : "; at least " + needed + (needed == 1 ? " is" : " are") + " needed";
  }

  private static String ports(List<Port> ports) {
    List<String> shown = ports.stream().limit(PORTS_SHOWN).map(Port::toString).toList();
    String more =
        ports.size() > PORTS_SHOWN ? " and " + (ports.size() - PORTS_SHOWN) + " more" : "";
    return ports.isEmpty() ? "none" : String.join(", ", shown) + more;
  }

  Map<String, Object> json() {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("kind", machine.kind().name().toLowerCase(Locale.ROOT));
    json.put("states", machine.size());
    json.put("lower_bound", Math.max(1, inference.lowerBound()));
    json.put("proven_minimal", inference.isProvenMinimal());
    json.put("out_of_time", inference.outOfTime());
    json.put("traces", inference.examples().traces().size());
    json.put("steps", inference.examples().steps());
    json.put("transitions", transitions);
    json.put("guessed_transitions", guessed);
    json.put("filled_outputs", filled);
    json.put("other_reset_states", inference.otherResets());
    return json;
  }
}
