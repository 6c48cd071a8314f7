package fsmith;

import fsmith.model.Ambiguity;
import fsmith.model.Bus;
import fsmith.model.Circuit;
import fsmith.model.Confidence;
import fsmith.model.Counting;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Mismatch;
import fsmith.model.Objective;
import fsmith.model.Port;
import fsmith.model.State;
import fsmith.model.Transition;
import fsmith.model.Unbiased;
import fsmith.model.Unseen;
import fsmith.semantics.Semantics;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What the user is told of an inference, as lines or as JSON. */
public final class Summary {
  private static final int PORTS_SHOWN = 8;

  private final Inference inference;
  private final Machine machine;
  private final Provenance provenance;
  private final Optional<Semantics.Unbounded> unbounded;
  private final List<String> ignored;
  private final List<String> constant;
  private final int transitions;
  private int guessed;
  private int filled;
  private boolean allHeld = true;

  public Summary(Inference inference) {
    this.inference = inference;
    this.machine = inference.machine();
    this.provenance = inference.provenance();
    this.unbounded = Semantics.of(inference.model()).unbounded();
    this.ignored = inference.ignoredInputs();
    this.constant = inference.constantInputs();
    this.transitions = machine.transitions().size();
    for (State state : machine.states()) {
      filled += state.output().isFilled() ? 1 : 0;
      for (Transition transition : state.transitions()) {
        guessed += transition.guessed() ? 1 : 0;
        allHeld &=
            !transition.guessed()
                || transition.next() == Transition.OPEN
                || machine.state(transition.next()).name().equals(state.name());
        boolean unseen = transition.guessed() && transition.output().given().isFree();
        filled += machine.kind() == Kind.MEALY && transition.output().isFilled() && !unseen ? 1 : 0;
      }
    }
  }

  /** A count with its noun, as in {@code 1 state} or {@code 2 states}. */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  public static String size(Examples examples) {
    return examples.kind() == Kind.ACCEPTOR
        ? count(examples.traces().size(), "word")
        : count(examples.traces().size(), "trace") + " (" + count(examples.steps(), "step") + ")";
  }

  /** What the command line prints. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    lines.add(
        unbounded
            .map(own -> own.noun() + ": " + own.text().replaceAll("\\s+", " "))
            .orElse(machine.kind() + ": " + count(machine.size(), "state") + bounds()));
    if (machine.kind() == Kind.ACCEPTOR) {
      lines.add("  its output is the verdict on all symbols since reset, one cycle after the last");
    }
    lines.add("  inputs: " + ports(machine.ports().inputs().ports()));
    lines.add("  outputs: " + ports(machine.ports().outputs().ports()));
    if (!inference.examples().traces().isEmpty()) {
      lines.add("  replayed: " + size(inference.examples()));
    }
    if (!ignored.isEmpty()) {
      lines.add("  makes no difference: " + String.join(", ", ignored));
    }
    if (!constant.isEmpty()) {
      lines.add(
          "  never varied in the examples: "
              + String.join(", ", constant)
              + "; what other values do is a guess");
    }
    if (provenance.objective() == Objective.DESCRIPTION) {
      lines.add(
          "  minimised: states and guards together; --learner exact looks for the fewest states");
    }
    if (!provenance.overruled().isEmpty()) {
      lines.add(
          "  overruled: "
              + count(provenance.overruled().size(), "observation")
              + ", for the shortest description found of machine and exceptions");
      provenance
          .overruled()
          .forEach(
              each -> lines.add("    " + each.where() + ": " + each.describe(machine.ports())));
    }
    if (guessed > 0) {
      lines.add(
          "  guessed: "
              + guessed
              + " of "
              + count(transitions, "transition")
              + "; where no example shows the way, "
              + rule());
    }
    if (filled > 0) {
      lines.add("  guessed: 0 for the bits that no example fixes in " + count(filled, "output"));
    }
    Semantics.of(inference.model()).parts().forEach(part -> lines.add("  " + part));
    inference.remarks().forEach(remark -> lines.add("  " + remark));
    lines.addAll(doubts());
    return lines;
  }

  private String rule() {
    if (inference.model() instanceof Unbiased
        && provenance.unseen().orElse(Unseen.PREDICT) == Unseen.PREDICT) {
      return "it is uncertain, which is 0 in hardware; --flag-known tells the two apart";
    }
    String held = "the state is held, and unseen outputs are 0";
    return provenance
        .unseen()
        .map(rule ->
            switch (rule) {
              case PREDICT -> "it acts as on the most similar states and inputs";
              case HOLD -> (allHeld ? "" : "and the model allows it, ") + held;
              case RESET -> "it goes to the reset state, and unseen outputs are 0";
              case FREE -> "the choice is left to synthesis";
            })
        .orElse("it acts as the stored model says");
  }

  private List<String> doubts() {
    List<String> lines = new ArrayList<>();
    inference.confidence().ifPresent(confidence -> lines.add("  " + confidence));
    inference.ambiguities().forEach(ambiguity -> lines.add("  ambiguous: " + describe(ambiguity)));
    if (inference.unique()) {
      lines.add("  unique: no other machine of this size fits");
    } else if (!inference.ambiguities().isEmpty()) {
      lines.add("  add a few short traces from reset, or let 'fsmith refine' ask for them");
    } else if (inference.claims().uniqueness() == Claims.Uniqueness.NOT_SETTLED) {
      lines.add("  not settled: whether another machine of this size fits too");
    }
    if (inference.lowerBound() > 0
        && inference.lowerBound() < machine.size()
        && (inference.outOfTime() || provenance.objective() == Objective.STATES)) {
      lines.add(
          inference.outOfTime()
              ? "  stopped at the time limit; a longer --time-limit may narrow the bounds"
              : "  stopped early; --learner exact searches until the bounds meet or the time is"
                  + " up");
    } else if (inference.outOfTime() && !inference.isProvenMinimal()) {
      lines.add("  stopped at the time limit; a longer --time-limit may give a better result");
    }
    return lines;
  }

  public static String cause(Ambiguity.Cause cause) {
    return switch (cause) {
      case OTHER_MACHINE -> "another machine of this size fits too";
      case RESET_STATE -> "a different reset state fits too";
      case UNEXERCISED_ENTRY -> "an entry that no example exercised could be filled otherwise";
      case LARGER_MACHINE -> "a machine with one state more fits too";
    };
  }

  private String describe(Ambiguity ambiguity) {
    Question question = new Question(1, machine, ambiguity);
    boolean reset = ambiguity.cause() == Ambiguity.Cause.RESET_STATE;
    return cause(ambiguity.cause())
        + (reset ? " (one that rests under an all-zero input is preferred)" : "")
        + "; the two differ "
        + (machine.ports().inputs().width() == 0
            ? "in cycle " + ambiguity.witness().size()
            : "on input '" + String.join(" ", question.inputs()) + "'")
        + ", where this one ends with "
        + String.join(" and the other with ", question.candidates());
  }

  private String bounds() {
    if (inference.isProvenMinimal()) {
      return ", proven minimal";
    }
    int needed = inference.lowerBound();
    String kept = provenance.overruled().isEmpty() ? "" : " for the observations that were kept";
    return needed == 0
        ? ""
        : "; at least " + needed + (needed == 1 ? " is" : " are") + " needed" + kept;
  }

  private static String ports(List<Port> ports) {
    List<String> shown = ports.stream().limit(PORTS_SHOWN).map(Port::toString).toList();
    String more =
        ports.size() > PORTS_SHOWN ? " and " + (ports.size() - PORTS_SHOWN) + " more" : "";
    return ports.isEmpty() ? "none" : String.join(", ", shown) + more;
  }

  /** What {@code --json} prints. */
  public Map<String, Object> json() {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("kind", machine.kind().name().toLowerCase(Locale.ROOT));
    unbounded.ifPresent(own -> json.put("kind", own.kind()));
    if (inference.model() instanceof Counting counting) {
      json.put("expression", counting.text());
    }
    if (inference.model() instanceof Circuit circuit) {
      json.put(
          "registers",
          circuit.registers().stream()
              .map(each ->
                  new TreeMap<>(
                      Map.of(
                          "name",
                          each.signal().name(),
                          "width",
                          each.signal().width(),
                          "job",
                          each.remark())))
              .toList());
      json.put("guesses", circuit.doubts().guesses());
    }
    json.put("states", machine.size());
    json.put("lower_bound", Math.max(1, inference.lowerBound()));
    json.put("proven_minimal", inference.isProvenMinimal());
    json.put("out_of_time", inference.outOfTime());
    json.put("traces", inference.examples().traces().size());
    json.put("steps", inference.examples().steps());
    json.put("transitions", transitions);
    json.put("guessed_transitions", guessed);
    json.put("filled_outputs", filled);
    json.put("unique", inference.unique());
    List<Object> ambiguities = new ArrayList<>();
    for (Ambiguity ambiguity : inference.ambiguities()) {
      Map<String, Object> fields = new LinkedHashMap<>();
      fields.put("cause", ambiguity.cause().name().toLowerCase(Locale.ROOT));
      fields.put("input", String.join(" ", new Question(1, machine, ambiguity).inputs()));
      ambiguities.add(fields);
    }
    json.put("ambiguities", ambiguities);
    json.put("minimised", provenance.objective().name().toLowerCase(Locale.ROOT));
    json.put("ignored_inputs", ignored);
    json.put("constant_inputs", constant);
    inference
        .confidence()
        .ifPresent(confidence -> {
          json.put("confidence", confidence.level().name().toLowerCase(Locale.ROOT));
          json.put("confidence_reason", confidence.reason());
          json.put("confidence_cause", confidence.cause().name().toLowerCase(Locale.ROOT));
        });
    json.put(
        "doubt",
        inference
            .confidence()
            .filter(Confidence::isLow)
            .map(low -> low.cause() == Confidence.Cause.NOISE ? "noise" : "memorised")
            .orElse("none"));
    json.put("overruled", provenance.overruled().stream().map(this::json).toList());
    json.put("remarks", inference.remarks());
    return json;
  }

  private Map<String, Object> json(Mismatch overruled) {
    Bus outputs = machine.ports().outputs();
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("where", overruled.where().toString());
    json.put("step", overruled.cycle() + 1);
    json.put("observed", outputs.format(overruled.expected()));
    json.put("instead", outputs.format(overruled.actual().orElse(outputs.free())));
    return json;
  }
}
