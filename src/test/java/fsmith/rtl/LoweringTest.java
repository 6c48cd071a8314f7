package fsmith.rtl;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.model.Bus;
import fsmith.model.Circuit;
import fsmith.model.Circuit.Control;
import fsmith.model.Cube;
import fsmith.model.Encoding;
import fsmith.model.Machine;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.Transition;
import fsmith.rtl.logic.Codes;
import fsmith.rtl.logic.DontCares;
import fsmith.support.Rounds;
import fsmith.support.Tables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The circuits of random machines, against the machines themselves on every state and input. */
class LoweringTest {
  @Test
  void everyStyleDoesAllThatItsMachineDefines() {
    Random random = new Random(1);
    for (int round = 0; round < Rounds.of(70); round++) {
      Machine machine = Tables.random(random, round % 2 == 0);
      Encoding encoding = List.of(Encoding.BINARY, Encoding.GRAY, Encoding.ONE_HOT).get(round % 3);
      Codes codes = Codes.of(encoding, machine.size());
      Circuit cases = CaseLowering.of(machine, codes, new Scope(machine.ports()), true);

      assertThat(DesignRules.violation(cases)).isEmpty();
      assertObeys(cases, machine);
      assertObeys(EquationLowering.of(machine, codes, new Scope(machine.ports())), machine);
    }
  }

  @Test
  void assigningDontCaresKeepsAllThatATableDefines() {
    Random random = new Random(2);
    int changed = 0;
    for (int round = 0; round < Rounds.of(70); round++) {
      Machine machine =
          Tables.random(
              random, true, new Ports(Bus.of(Port.bits("in", 3)), Bus.of(Port.bits("out", 4))));
      Codes codes = Codes.of(Encoding.GRAY, machine.size());
      Machine assigned = DontCares.assigned(machine, codes);
      changed += assigned.equals(machine) ? 0 : 1;

      assertObeys(CaseLowering.of(assigned, codes, new Scope(machine.ports()), true), machine);
    }
    assertThat(changed).isGreaterThan(10);
  }

  private static void assertObeys(Circuit circuit, Machine machine) {
    int width = machine.ports().inputs().width();
    Circuit probed = showingNextState(circuit);
    for (int state = 0; state < machine.size(); state++) {
      Evaluator evaluator = new Evaluator(startingIn(state, probed));
      for (int value = 0; value < 1 << width; value++) {
        Cube input = Cube.of(width, value);
        evaluator.reset();
        Cube actual = evaluator.step(input);
        Transition taken = machine.step(state, input).orElse(null);
        Cube next =
            taken == null
                ? Cube.free(circuit.control().next().width())
                : Cube.of(
                    circuit.control().next().width(),
                    circuit.control().states().get(taken.next()).code().value().value());
        Cube expected =
            Cube.join(
                List.of(
                    (taken == null ? machine.state(state).output() : taken.output()).value(),
                    next));
        if (!expected.contains(actual)) {
          throw new AssertionError(
              "state %d on %s gives %s: %s".formatted(state, input, actual, machine));
        }
      }
    }
  }

  private static Circuit showingNextState(Circuit circuit) {
    List<Port> outputs = new ArrayList<>(circuit.ports().outputs().ports());
    outputs.add(Port.bits(circuit.control().next().name(), circuit.control().next().width()));
    return circuit.plus(circuit.ports().withOutputs(new Bus(outputs)), List.of(), List.of());
  }

  private static Circuit startingIn(int state, Circuit circuit) {
    Control old = circuit.control();
    List<Circuit.ControlState> states = new ArrayList<>(old.states());
    Collections.swap(states, 0, state);
    return circuit.with(new Control(old.current(), old.next(), old.defaults(), states));
  }
}
