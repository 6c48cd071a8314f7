package fsmith.learn.sketch;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Fsmith;
import fsmith.Inference;
import fsmith.Method;
import fsmith.Settings;
import fsmith.Summary;
import fsmith.model.Cube;
import fsmith.model.Machine;
import fsmith.model.Transition;
import fsmith.support.Rounds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Handshake controllers from three drawn runs each, judged against their references on all inputs.
 */
class SketchLearnerTest {
  /**
   * The inputs; the outputs; and each state as name=outputs: condition>state, with the first
   * winning.
   */
  private static final List<String> CONTROLLERS =
      List.of(
          "start gnt ack; req rd done; I=000:start>R; R=100:gnt>D; D=110:ack>F; F=001:>I",
          "req ready; busy ack; I=00:req>W; W=10:ready>A; A=01:!req>I",
          "go ack; req done; I=00:go>R; R=10:ack>L; L=00:!ack>F; F=01:>I",
          "a b; ga gb; I=00:a>A,b>B; A=10:!a>I; B=01:!b>I",
          "start we ack; rd wr done; I=000:start&we>W,start>R; R=100:ack>F; W=010:ack>F; F=001:>I",
          "send pready; psel penable; I=00:send>S; S=10:>A; A=11:pready>I",
          "go ack err; cyc ok fail; I=000:go>C; C=100:err>E,ack>K; K=010:>I; E=001:>I",
          "go awready wready bvalid; awvalid wvalid bready; I=000:go>A; A=100:awready>W;"
              + " W=010:wready>B; B=001:bvalid>I",
          "go arready rvalid; arvalid rready; I=00:go>A; A=10:arready>R; R=01:rvalid>I",
          "irq ack eoi; int serving; I=00:irq>P; P=10:ack>S; S=01:eoi>I",
          "dreq hlda last; hold dack; I=00:dreq>H; H=10:hlda>T; T=11:last>L; L=00:!hlda>I",
          "start abort done; run error; I=00:start>R; R=10:abort>E,done>I; E=01:>I",
          "miss dirty mem; wb fill stall; I=000:miss&dirty>W,miss>F; W=101:mem>F; F=011:mem>I",
          "on good off; en up; I=00:on>E; E=10:good>U; U=11:off>I",
          "valid taken; ready full; E=10:valid>F; F=01:taken>E",
          "conv eoc read; soc busy avail; I=000:conv>S; S=110:>W; W=010:eoc>A; A=001:read>I",
          "arm trig stop; armed rec; I=00:arm>A; A=10:trig>R; R=01:stop>I",
          "tx cts empty; rts send; I=00:tx>R; R=10:cts>S; S=11:empty>I",
          "go gnt retry ok; req act; I=00:go>R; R=10:gnt>A; A=01:retry>R,ok>I",
          "sleep idle wake; drain gate; R=00:sleep>D; D=10:idle>G; G=01:wake>W; W=00:>R");

  private record Move(List<String> literals, String target) {}

  private record Controller(
      List<String> inputs,
      String outputs,
      Map<String, String> shown,
      Map<String, List<Move>> moves) {
    static Controller of(String text) {
      String[] parts = text.split("; ");
      Controller own =
          new Controller(
              List.of(parts[0].split(" ")), parts[1], new LinkedHashMap<>(), new HashMap<>());
      for (String state : Arrays.copyOfRange(parts, 2, parts.length)) {
        String[] fields = state.split("[=:]");
        own.shown.put(fields[0], fields[1]);
        own.moves.put(
            fields[0],
            Stream.of(fields[2].split(","))
                .map(move ->
                    new Move(
                        Stream.of(move.split(">")[0].split("&"))
                            .filter(each -> !each.isEmpty())
                            .toList(),
                        move.split(">")[1]))
                .toList());
      }
      return own;
    }

    String first() {
      return shown.keySet().iterator().next();
    }

    String next(String state, Set<String> high) {
      return moves.get(state).stream()
          .filter(move ->
              move.literals.stream()
                  .allMatch(each -> high.contains(each.replace("!", "")) != each.startsWith("!")))
          .map(Move::target)
          .findFirst()
          .orElse(state);
    }

    String bits(Set<String> high) {
      return inputs.stream()
          .map(input -> high.contains(input) ? "1" : "0")
          .collect(Collectors.joining());
    }
  }

  /**
   * One transaction, in which rival inputs may come together. An input stays high while a state
   * waits for its fall, and else for a cycle or more.
   */
  private static String drawn(Controller own, Random random, Set<Object> seen) {
    StringBuilder text = new StringBuilder();
    Set<String> high = new HashSet<>();
    String state = own.first();
    do {
      List<Move> moves = own.moves.get(state);
      Move move = moves.get(random.nextInt(moves.size()));
      int wait = move.literals.isEmpty() ? 0 : random.nextInt(3);
      for (int cycle = 0; cycle <= wait; cycle++) {
        Set<String> read =
            moves.stream().flatMap(each -> each.literals.stream()).collect(Collectors.toSet());
        high.removeIf(input ->
            read.contains(input)
                || (own.moves.values().toString().indexOf("!" + input) < 0
                    && random.nextInt(3) > 0));
        for (String literal : cycle == wait ? move.literals : List.<String>of()) {
          high.remove(literal.replace("!", ""));
          high.addAll(literal.startsWith("!") ? List.of() : List.of(literal));
        }
        if (cycle == wait && move.equals(moves.getFirst()) && random.nextBoolean()) {
          high.addAll(moves.size() > 1 ? moves.getLast().literals : List.of());
        }
        seen.add(List.of(state, moves.stream().allMatch(each -> high.containsAll(each.literals))));
        text.append(own.bits(high)).append('/').append(own.shown.get(state)).append(' ');
        String next = own.next(state, high);
        seen.add(List.of(state, next));
        seen.add(
            List.of(
                state,
                next,
                moves.size() > 1
                    ? (int) high.stream().filter(read::contains).count()
                    : move.literals.size()));
        state = next;
      }
    } while (!state.equals(own.first()));
    return text + (own.bits(Set.of()) + "/" + own.shown.get(state) + " ").repeat(2) + "\n";
  }

  private static String threeRuns(Controller own, Random random) {
    Set<Object> all = new HashSet<>();
    own.moves.forEach((state, moves) ->
        moves.forEach(move -> {
          all.add(List.of(state, move.target));
          all.add(List.of(state, moves.size() > 1 ? true : move.target));
          all.add(List.of(state, move.target, move.literals.size()));
          all.add(List.of(state, move.literals.isEmpty() ? move.target : state));
        }));
    while (true) {
      Set<Object> seen = new HashSet<>();
      String runs = drawn(own, random, seen) + drawn(own, random, seen) + drawn(own, random, seen);
      if (seen.containsAll(all)) {
        return ".inputs "
            + String.join(" ", own.inputs)
            + "\n.outputs "
            + own.outputs
            + "\n"
            + runs;
      }
    }
  }

  /** Walks all pairs of states on all inputs. */
  private static boolean isEqual(
      Controller own, Machine machine, String state, int other, Set<Object> seen) {
    return !seen.add(List.of(state, other))
        || IntStream.range(0, 1 << own.inputs.size())
            .allMatch(value -> {
              Set<String> high =
                  own.inputs.stream()
                      .filter(input -> ((value >> own.inputs.indexOf(input)) & 1) != 0)
                      .collect(Collectors.toSet());
              Transition step = machine.transitions(other, Cube.parse(own.bits(high))).getFirst();
              return step.output().value().toString().equals(own.shown.get(state))
                  && isEqual(own, machine, own.next(state, high), step.next(), seen);
            });
  }

  private static Inference inferred(String text, Settings settings) {
    Fsmith fsmith = new Fsmith(settings);
    return fsmith.infer(fsmith.parse("drawn.trace", text));
  }

  static IntStream seeds() {
    return IntStream.rangeClosed(1, Math.min(3, Rounds.of(1)));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void mostControllersComeOutAsTheyWereMeant(int seed) {
    Random random = new Random(seed);
    List<String> wrong = new ArrayList<>();
    for (String text : CONTROLLERS) {
      Controller own = Controller.of(text);
      Machine machine = inferred(threeRuns(own, random), Settings.DEFAULT).machine();
      if (!isEqual(own, machine, own.first(), Machine.RESET, new HashSet<>())) {
        wrong.add(text + " " + machine.size());
      }
    }

    assertThat(wrong).hasSizeLessThanOrEqualTo(4);
  }

  @Test
  void theSummarySaysWhereFewerStatesWouldFit() {
    String runs =
        """
        .inputs start gnt ack
        .outputs req rd done
        000/000 100/000 000/100 010/100 010/110 011/110 000/001 000/000
        100/000 010/100 011/110 000/001 000/000
        """;
    Inference fewest = inferred(runs, Settings.DEFAULT.withMethod(Method.EXACT));

    assertThat(fewest.isProvenMinimal()).isTrue();
    assertThat(new Summary(inferred(runs, Settings.DEFAULT)).lines())
        .anyMatch(
            line -> line.contains("a machine of " + fewest.machine().size() + " states fits too"));
  }

  @Test
  void anOutputThatFollowsAnInputAtOnceStaysSo() {
    String runs =
        """
        .inputs start ready
        .outputs busy take
        00/00 10/00 00/10 00/10 00/10 01/11 00/00
        10/00 01/11 00/00 00/00 10/00 00/10 01/11 00/00
        00/00 01/00 00/00 10/00 00/10 00/10 00/10 00/10 00/10 01/11 00/00
        """;

    assertThat(inferred(runs, Settings.DEFAULT).machine().size()).isEqualTo(2);
  }
}
