package fsmith.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fsmith.Fsmith;
import fsmith.format.json.ModelJson;
import fsmith.format.trace.Declarations;
import fsmith.format.trace.TraceText;
import fsmith.format.trace.TraceTokenizer;
import fsmith.model.BadInputException;
import fsmith.model.Bus;
import fsmith.model.Caveats;
import fsmith.model.Confidence;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Model;
import fsmith.model.Output;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.Sampling;
import fsmith.model.State;
import fsmith.model.Step;
import fsmith.model.Transition;
import fsmith.support.Rounds;
import fsmith.support.Run;
import fsmith.support.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever is written reads back the same, or is refused. */
class RoundTripTest {
  private static final List<String> AWKWARD =
      List.of(
          "R/W",
          "/",
          "a,b",
          ",",
          "1,",
          "say \"hi\"",
          "\"",
          "it's",
          " ",
          " pad ",
          "a b",
          "\\",
          "\\n",
          "\\N",
          "*",
          "-",
          "x",
          "0",
          "1",
          "01",
          "007",
          "0,1",
          "0/1 1/0",
          "ANY",
          "else",
          "node",
          "digraph",
          ".e",
          ".inputs",
          "#",
          "a|b",
          "{c}",
          "}",
          "(",
          ")(",
          "f(1,2)",
          "f(a/b)",
          "[0]",
          "a[3]",
          "!go",
          "z=1",
          "a && b",
          "a 1=b",
          "&amp;",
          "<b>",
          "a;b",
          "a-z",
          "2'b01",
          "none",
          "__start0",
          "---",
          "é",
          "状態",
          "ε",
          "😀",
          "no\u00a0break",
          "a\u2028b",
          "*/",
          "//",
          "s0");
  private static final String TWO_LINES = "two\nlines";

  private final Random random = new Random(15);
  @TempDir Path folder;

  private List<String> names(int count) {
    List<String> names = new ArrayList<>(AWKWARD);
    Collections.shuffle(names, random);
    return names.subList(0, count);
  }

  private Bus bus(int ports) {
    List<Port> all = new ArrayList<>();
    for (String name : names(ports)) {
      all.add(
          switch (random.nextInt(4)) {
            case 0 -> Port.bits(name, 1 + random.nextInt(2));
            case 1 -> Port.number(name, 1 + random.nextInt(3));
            default -> Port.symbols(name, names(1 + random.nextInt(4)));
          });
    }
    return new Bus(all);
  }

  private Cube value(Bus bus) {
    List<Cube> parts = new ArrayList<>();
    for (Port port : bus.ports()) {
      boolean symbols = port.type() == Port.Type.SYMBOLS;
      Cube part =
          Cube.of(
              port.width(), random.nextInt(symbols ? port.symbols().size() : 1 << port.width()));
      if (random.nextInt(4) == 0) {
        part = symbols ? Cube.free(port.width()) : part.with(random.nextInt(port.width()), '-');
      }
      parts.add(part);
    }
    return Cube.join(parts);
  }

  private Machine machine() {
    Kind kind = Kind.values()[random.nextInt(3)];
    Bus outputs = kind == Kind.ACCEPTOR ? Bus.of(Port.bits("out", 1)) : bus(1 + random.nextInt(2));
    Ports ports =
        new Ports(bus(random.nextInt(3)), outputs)
            .withClock(names(1).getFirst(), random.nextBoolean())
            .withReset(names(1).getFirst(), random.nextBoolean())
            .withPowerUp(random.nextBoolean())
            .withPulses(random.nextBoolean());
    List<String> names = names(1 + random.nextInt(4));
    List<State> states = new ArrayList<>();
    for (String name : names) {
      Output own = Output.of(kind == Kind.MEALY ? outputs.free() : value(outputs));
      List<Transition> transitions = new ArrayList<>();
      for (int tries = random.nextInt(6); tries > 0; tries--) {
        Cube guard = value(ports.inputs());
        int next = random.nextInt(names.size() + 1) - 1;
        if (transitions.stream().noneMatch(other -> other.guard().overlaps(guard))) {
          Output output = kind == Kind.MEALY ? Output.of(value(outputs)) : own;
          transitions.add(new Transition(guard, next, output, next >= 0 && random.nextBoolean()));
        }
      }
      states.add(new State(name, own, transitions));
    }
    Confidence low =
        new Confidence(Confidence.Level.LOW, Confidence.Cause.TIMER, names(1).getFirst(), 5_000);
    return new Machine(kind, ports, states)
        .with(
            new Caveats(
                Optional.of(low).filter(_ -> random.nextBoolean()),
                Optional.of(value(ports.inputs())).filter(bits -> !bits.isFree())));
  }

  private static Model read(String name, String text) {
    return Sources.parse(name, text, Sampling.BY_NAMES, warning -> {}).models().getFirst();
  }

  @ParameterizedTest
  @EnumSource
  void machinesReadBack(MachineFormat format) {
    StringBuilder all = new StringBuilder();
    for (int round = 0; round < Rounds.of(120); round++) {
      Machine machine = machine();
      String text;
      try {
        text = format.write(machine, machine);
      } catch (BadInputException refused) {
        // These two are for people to read, and refuse names that would be taken for notation.
        assertThat(format).isIn(MachineFormat.MMD, MachineFormat.MD);
        continue;
      }
      all.append(text);
      String name = round % 2 == 0 ? "m." + format.name().toLowerCase(Locale.ROOT) : "m";
      Machine back;
      try {
        back = (Machine) read(name, text);
      } catch (BadInputException refused) {
        throw new AssertionError(text, refused);
      }
      assertThat(List.of(back.kind(), back.ports(), back.caveats(), back.size()))
          .as(text)
          .isEqualTo(List.of(machine.kind(), machine.ports(), machine.caveats(), machine.size()));
      assertThat(behaviour(back)).as(text).isEqualTo(behaviour(machine));
      if (format == MachineFormat.JSON) {
        assertThat(back).isEqualTo(machine);
      } else if (format == MachineFormat.DOT) {
        assertThat(back.states().stream().map(State::name).sorted().toList())
            .as(text)
            .isEqualTo(machine.states().stream().map(State::name).sorted().toList());
      }
    }
    if (format == MachineFormat.DOT) {
      Run.file(folder, "all.dot", all.toString());
      assertThat(Run.program(folder, "nop", "-p", "all.dot")).isEqualTo(new Run(0, "", ""));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"MMD", "MD"})
  void machinesWithPlainNamesAreNeverRefused(MachineFormat format) {
    for (int round = 0; round < Rounds.of(40); round++) {
      Machine machine = Tables.random(random, round % 2 == 0);
      String text = format.write(machine, machine);

      assertThat(behaviour((Machine) read("README.md", "# Title\n\nSome prose.\n\n" + text)))
          .as(text)
          .isEqualTo(behaviour(machine));
    }
  }

  /** What each reachable state does on each single input, with states numbered as they are met. */
  private static List<String> behaviour(Machine machine) {
    Bus inputs = machine.ports().inputs();
    List<Cube> values =
        IntStream.range(0, 1 << inputs.width())
            .mapToObj(code -> Cube.of(inputs.width(), code))
            .filter(value -> inputs.legal(inputs.free()).stream().anyMatch(value::overlaps))
            .toList();
    List<Integer> order = new ArrayList<>(List.of(Machine.RESET));
    List<String> lines = new ArrayList<>();
    for (int place = 0; place < order.size(); place++) {
      Cube own = machine.state(order.get(place)).output().value();
      for (Cube value : values) {
        Transition step =
            machine
                .step(order.get(place), value)
                .orElse(Transition.of(value, Transition.OPEN, own));
        if (step.next() != Transition.OPEN && !order.contains(step.next())) {
          order.add(step.next());
        }
        lines.add(
            List.of(place, own, value, order.indexOf(step.next()), step.output(), step.guessed())
                .toString());
      }
    }
    return lines;
  }

  @Test
  void traceTextReadsBack() {
    for (int round = 0; round < Rounds.of(120); round++) {
      Ports ports = new Ports(bus(random.nextInt(3)), bus(1 + random.nextInt(2)));
      StringBuilder text = new StringBuilder(declared(ports));
      List<Step> steps = new ArrayList<>();
      while (steps.size() < 4) {
        Step step = new Step(value(ports.inputs()), value(ports.outputs()));
        steps.add(step);
        if (ports.inputs().width() > 0) {
          text.append(TraceText.write(ports.inputs(), step.input())).append('/');
        }
        text.append(TraceText.write(ports.outputs(), step.output())).append(' ');
      }
      Examples back = new Fsmith().parse("a.trace", text.toString());
      assertThat(back.ports()).as("%s", text).isEqualTo(ports);
      assertThat(back.traces().getFirst().steps()).as("%s", text).isEqualTo(steps);
    }
  }

  private static String declared(Ports ports) {
    return Declarations.write(".inputs", ports.inputs(), true)
        + "\n"
        + Declarations.write(".outputs", ports.outputs(), true)
        + "\n";
  }

  @Test
  void onlyJsonStoresASymbolOfTwoLines() {
    Ports ports = new Ports(Bus.of(), Bus.of(Port.symbols("out", List.of(TWO_LINES))));
    State state = new State(TWO_LINES, Output.of(Cube.of(1, 0)), List.of());
    Machine machine = new Machine(Kind.MOORE, ports, List.of(state));
    assertThat(read("m.json", MachineFormat.JSON.write(machine, machine))).isEqualTo(machine);
    String refusal = "only JSON can store the name 'two?lines'";
    assertThatThrownBy(() -> MachineFormat.DOT.write(machine, machine))
        .hasMessageContaining(refusal);
    assertThatThrownBy(() -> MachineFormat.KISS2.write(machine, machine))
        .hasMessageContaining(refusal);
    assertThatThrownBy(() -> TraceText.declare(ports)).hasMessageContaining(refusal);
  }

  @ParameterizedTest
  @ValueSource(strings = {"library", "unbiased", "counting", "network"})
  void learnedModelsReadBack(String kind) throws IOException {
    Map<Integer, Integer> statuses = new HashMap<>();
    for (int round = 0; round < (kind.equals("network") ? 3 : 20); round++) {
      List<String> symbols = names(2).stream().map(TraceTokenizer::quoted).toList();
      String text =
          kind.equals("library")
              ? ".inputs in{A,B}\n.outputs out{A,B}\nA/B B/A A/A"
              : "6 2\n1 2 A B\n1 4 A A B B\n1 6 A A A B B B\n0 1 A\n0 2 B A\n0 3 A B B";
      List<String> words = new ArrayList<>();
      for (String word : text.split("\\b")) {
        words.add(word.matches("[AB]") ? symbols.get(word.charAt(0) - 'A') : word);
      }
      Path examples = Run.file(folder, "examples", String.join("", words));
      Path file = folder.resolve(round + ".json");
      Run run =
          switch (kind) {
            case "library" -> Run.fsmith("learn", file, examples);
            case "unbiased" -> Run.fsmith("infer", examples, "--learner", "ufsa", "-o", file);
            case "counting" -> Run.fsmith("infer", examples, "--learner", "counting", "-o", file);
            default -> Run.fsmith("infer", examples, "--learner", "neural", "--save-network", file);
          };
      statuses.merge(run.status(), 1, Integer::sum);
      if (run.status() == 0) {
        String stored = Files.readString(file);
        assertThat(stored).contains("\"kind\": \"" + kind + "\"");
        assertThat(ModelJson.write(read("m.json", stored), false)).isEqualTo(stored);
        Run check = Run.fsmith("check", file, examples);
        assertThat(check.status()).as("%s%s%s", stored, check.out(), check.err()).isZero();
      } else {
        assertThat(run.status()).as("%s%s", symbols, run.err()).isEqualTo(2);
        assertThat(file).doesNotExist();
      }
    }
    assertThat(statuses.getOrDefault(0, 0)).isGreaterThan(statuses.getOrDefault(2, 0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "# input in[1]\n# output out[1]\n"})
  void anAcceptorInKiss2WithNoKindAgreesWithItsWords(String comments) {
    String table = ".i 1\n.o 1\n.r EVEN\n0 EVEN EVEN 1\n1 EVEN ODD 1\n0 ODD ODD 0\n1 ODD EVEN 0\n";
    Path model = Run.file(folder, "m.kiss2", comments + table);
    Path right = Run.file(folder, "a.abbadingo", "4 2\n1 0\n0 1 1\n1 1 0\n1 2 1 1\n");
    Path wrong = Run.file(folder, "b.abbadingo", "2 2\n0 1 0\n1 2 1 1\n");
    assertThat(Run.fsmith("check", model, right).status()).isZero();
    assertThat(Run.fsmith("check", model, wrong).status()).isOne();
  }

  @Test
  void aStateCalledAnyOpensAsItWasStored() {
    String table = ".i 1\n.o 1\n.s 2\n.r A\n- A ANY 0\n- ANY A 1\n";
    assertThat(((Machine) read("m.kiss2", table)).states())
        .extracting(State::name)
        .containsExactly("A", "ANY");
  }
}
