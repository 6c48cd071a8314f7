package fsmith.pipeline;

import static fsmith.model.Diagnostic.quote;

import fsmith.Listener;
import fsmith.check.ProductSearch;
import fsmith.format.Sources;
import fsmith.learn.PrefixTree;
import fsmith.learn.cover.PartialMachines;
import fsmith.model.BadInputException;
import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Diagnostic;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Output;
import fsmith.model.Ports;
import fsmith.model.Position;
import fsmith.model.State;
import fsmith.model.Step;
import fsmith.model.Trace;
import fsmith.model.Transition;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Loads a prior: a partial machine that the result must keep. It is converted to the examples'
 * ports and checked against them.
 */
final class PriorLoader {
  private final Position file;
  private final Examples examples;
  private final Machine known;

  PriorLoader(Path path, Examples examples, Listener listener) {
    this.file = Position.of(path);
    this.examples = examples;
    Machine drawn = Sources.prior(path, listener::warn);
    if ((drawn.kind() == Kind.ACCEPTOR) != (examples.kind() == Kind.ACCEPTOR)) {
      throw new BadInputException(
          file,
          "the prior is of the kind "
              + quote(drawn.kind().toString())
              + ", and the examples are not",
          "label its edges input/output for traces, and with a symbol alone for words");
    }
    boolean timed = examples.kind() == Kind.MOORE && drawn.kind() == Kind.MEALY;
    Machine sure = sure(drawn, timed ? Kind.MEALY : examples.kind());
    this.known = timed ? PartialMachines.asMoore(sure) : sure;
    requireAgreement();
  }

  /** The prior without any transitions or outputs that its file marks as guessed. */
  Machine machine() {
    return known;
  }

  private Machine sure(Machine drawn, Kind kind) {
    Bus inputs = drawn.ports().inputs();
    Bus outputs = drawn.ports().outputs();
    Ports ports = examples.ports();
    List<State> states = new ArrayList<>();
    for (State state : drawn.states()) {
      List<Transition> transitions = new ArrayList<>();
      for (Transition old : state.transitions()) {
        if (!old.guessed()) {
          transitions.add(
              Transition.of(
                  fitted(old.guard(), inputs, ports.inputs()),
                  old.next(),
                  fitted(old.output().given(), outputs, ports.outputs())));
        }
      }
      Cube own = kind == Kind.MEALY ? outputs.free() : state.output().given();
      states.add(
          new State(state.name(), Output.of(fitted(own, outputs, ports.outputs())), transitions));
    }
    return new Machine(kind, ports, states);
  }

  private Cube fitted(Cube value, Bus own, Bus theirs) {
    Optional<Cube> fitted =
        value.isFree() ? Optional.of(theirs.free()) : theirs.parse(own.format(value));
    if (fitted.isEmpty()) {
      throw new BadInputException(
          file,
          quote(own.format(value)) + " does not fit the examples' " + theirs.ports(),
          "correct it, or declare the value for the examples too");
    }
    return fitted.get();
  }

  /** Finds the first trace that the prior does not allow, by bisection. */
  private void requireAgreement() {
    List<Trace> traces = examples.traces();
    if (allows(traces)) {
      return;
    }
    int allowed = 0;
    for (int refused = traces.size(); refused - allowed > 1; ) {
      int middle = (allowed + refused) / 2;
      if (allows(traces.subList(0, middle))) {
        allowed = middle;
      } else {
        refused = middle;
      }
    }
    throw new BadInputException(contradiction(traces.get(allowed)).help("correct one of the two"));
  }

  private boolean allows(List<Trace> traces) {
    return PrefixTree.allows(known, examples.with(traces));
  }

  /** Follows a trace through the prior, to where it is contradicted or leaves. */
  private Diagnostic contradiction(Trace trace) {
    Ports ports = examples.ports();
    int state = Machine.RESET;
    int cycle = 0;
    for (; ; cycle++) {
      Step step = trace.step(cycle);
      Optional<Transition> taken = known.step(state, step.input());
      Cube output = taken.map(Transition::output).orElse(known.state(state).output()).value();
      if (!output.overlaps(step.output())) {
        String error =
            "the output in step %s is %s, which contradicts the prior"
                .formatted(cycle + 1, ports.outputs().format(step.output()));
        String gives =
            quote(known.state(state).name()) + " gives " + ports.outputs().format(output);
        String on =
            known.kind() == Kind.MEALY ? " on input " + ports.inputs().format(step.input()) : "";
        return Diagnostic.error(trace.where(cycle), error).note(file, "state " + gives + on);
      }
      if (taken.isEmpty() || taken.get().next() == Transition.OPEN || cycle + 1 == trace.length()) {
        break;
      }
      state = taken.get().next();
    }
    return Diagnostic.error(
            trace.where(cycle),
            "from here, this example contradicts an earlier one, given the prior")
        .note(file, "it leads both to state " + quote(known.state(state).name()));
  }

  /**
   * Checks that each known state that reset reaches, found by its name, does what is known, and
   * says so.
   */
  static String requireKept(Machine machine, Machine known) {
    List<String> names = machine.states().stream().map(State::name).toList();
    int kept = 0;
    for (int own = 0; own < known.size(); own++) {
      int state = names.indexOf(known.state(own).name());
      kept += state < 0 ? 0 : 1;
      if (state < 0
          ? own == Machine.RESET
          : !ProductSearch.satisfies(machine.from(state), known.from(own))) {
        throw new IllegalStateException("the learned machine departs from the prior");
      }
    }
    return "prior: "
        + known.size()
        + " states and "
        + known.transitions().size()
        + " transitions are kept"
        + (kept < known.size() ? ", but reset reaches only " + kept + " of those states" : "");
  }
}
