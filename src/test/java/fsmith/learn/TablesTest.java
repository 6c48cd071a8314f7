package fsmith.learn;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Fsmith;
import fsmith.Inference;
import fsmith.Settings;
import fsmith.model.State;
import fsmith.support.Rounds;
import fsmith.support.Run;
import fsmith.support.Source;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TablesTest {
  @TempDir Path folder;

  private Path file(String name, String text) {
    return Run.file(folder, name, text.replace('~', '\n'));
  }

  private String predict(Path model, String inputs) {
    return Run.fsmith("predict", model, "--input", inputs).out().strip();
  }

  /** Whether some complete machine of a size does all that a table on one input bit specifies. */
  private static boolean someMachineFits(int[][] next, int[][] output, int states) {
    for (int code = 0; code < Math.pow(states, 2 * states); code++) {
      int[] driven = new int[2 * states];
      Arrays.fill(driven, -1);
      List<List<Integer>> pairs = new ArrayList<>(List.of(List.of(0, 0)));
      boolean fits = true;
      for (int place = 0; place < 2 * pairs.size() && fits; place++) {
        int entry = 2 * pairs.get(place / 2).getFirst() + place % 2;
        int wanted = output[pairs.get(place / 2).get(1)][place % 2];
        fits = wanted < 0 || driven[entry] != 1 - wanted;
        driven[entry] = Math.max(driven[entry], wanted);
        List<Integer> pair =
            List.of(
                code / (int) Math.pow(states, entry) % states,
                next[pairs.get(place / 2).get(1)][place % 2]);
        if (pair.get(1) >= 0 && !pairs.contains(pair)) {
          pairs.add(pair);
        }
      }
      if (fits) {
        return true;
      }
    }
    return false;
  }

  @Test
  void theSizeIsThatOfBruteForce() {
    Random random = new Random(1);
    for (int round = 0; round < Rounds.of(80); round++) {
      int[][] next = new int[6][2];
      int[][] output = new int[6][2];
      StringBuilder table = new StringBuilder(".i 3\n.o 1\n");
      for (int entry = 0; entry < 12; entry++) {
        int to =
            next[entry / 2][entry % 2] =
                round % 4 == 0 ? (entry < 5 ? entry + 1 : -1) : random.nextInt(7) - 1;
        int value = output[entry / 2][entry % 2] = Math.max(-1, random.nextInt(4) - 2);
        String guard = (round % 2 == 0 ? "0%d0" : "-%d-").formatted(entry % 2);
        table.append(
            "%s s%d %s %s\n"
                .formatted(guard, entry / 2, to < 0 ? "*" : "s" + to, value < 0 ? "-" : value));
      }
      Inference inference = new Fsmith().infer(List.of(file("a.kiss2", table.toString())));
      int states = inference.machine().size();
      assertThat(inference.isProvenMinimal()).isTrue();
      if (states > 1 && states < 6) {
        assertThat(someMachineFits(next, output, states - 1)).as("%s", table).isFalse();
      }
      if (states < 4) {
        assertThat(someMachineFits(next, output, states)).as("%s", table).isTrue();
      }
    }
  }

  @Test
  void aTableWithNothingOpenIsMinimisedWithoutASearchAndKeepsItsNames() {
    String rows = "0-0 %1$s idle %2$s~0-1 %1$s idle %2$s~1-- %1$s %3$s %2$s~";
    String text =
        rows.formatted("idle", 0, "busy")
            + rows.formatted("busy", 1, "again")
            + rows.formatted("again", 1, "busy");
    Inference inference =
        new Fsmith(Settings.DEFAULT.withTimeLimit(Duration.ZERO))
            .infer(List.of(file("a.kiss2", text)));
    assertThat(inference.isProvenMinimal()).isTrue();
    assertThat(inference.machine().states())
        .extracting(State::name)
        .containsExactly("idle", "busy");
    assertThat(inference.machine().state(1).guards()).hasToString("[0--, 1--]");
  }

  @Test
  void aStateMayHaveToBeSplit() {
    // a and c differ. b can join a only if it joins c too, so no merge is possible at all.
    Path table = file("a.kiss2", "0 a c 0~1 a b 0~0 b b -~1 b b 0~0 c a 1~1 c b 0~");
    assertThat(Run.fsmith("infer", table).out()).contains("2 states, proven minimal");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ".i 1~.o 1~.p 4~.s 2~.r a~0 a a 0~1 a b 0~0 b a 0~1 b b 1~.e",
        "\ufeffMy table\r~\r~.I 1\r~.O 1\r~.p 9\r~1\ta\tb\t0\r~0,*,a,0\r~1 b b 1 # last",
        ".model m~.inputs x~.outputs y~.start_kiss~.i 1~.o 1~- a * 0~0 * a 0~1 a b -~1 b b"
            + " 1~.end_kiss~.names x y~1 1~.end"
      })
  void spellingsOfOneTableReadAlike(String text) {
    assertThat(predict(file("a.kiss2", text), "1 1 1 0 1 0 0")).isEqualTo("0 1 1 0 0 0 0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '&',
      quoteCharacter = '`',
      value = {
        "a.kiss2 & .i 2~.o 1~1- a a 0~-1 a b 0 & :4:1: error: the table is non-deterministic: state"
            + " 'a' has two next states on input 11",
        "a.kiss2 & .i 2~.o 1~1- a a 0~01 a & :4:1: error: this row has 2 fields instead of 4; the"
            + " file may be truncated",
        "a.kiss2 & .i 99999~.o 1~1 a a 0 & :1:1: error: .i is '99999'",
        "a.dot & digraph { __start0 -> a; a -> b [label=\"x/ & :1:40: error: expected a name, but"
            + " the file is truncated",
        "a.dot & digraph { a -> b [label=\"x/y\"] } & error: no state is marked as the start"
      })
  void badMachinesGetTheirOwnMessages(String name, String text, String message) {
    assertThat(Run.fsmith("infer", file(name, text)).err()).contains(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '&',
      quoteCharacter = '`',
      value = {
        "p [color=red] p -> q [label=\"a / x\"] q -> p [label=<a | b<br />y>] & x y x",
        "__start0 -> p; p [label=\"{ P | x }\"]; q [label=\"Q|y\"]; p -> q -> p [label=a] & x y x",
        "i [shape=point]; i -> p; node [shape=doublecircle]; p -> q [label=a] & 0 1 0 0"
      })
  void dotDialectsKeepTheirMeaningThroughMinimisation(String graph, String outputs) {
    Path model = folder.resolve("m.json");
    Run.fsmith("infer", file("a.dot", "digraph G {" + graph + "}"), "-o", model);
    assertThat(predict(model, "a a a")).isEqualTo(outputs);
  }

  @ParameterizedTest
  @ValueSource(strings = {"m.dot", "m.kiss2"})
  void writtenMachinesReadBack(String name) {
    Path examples = file("a.trace", Source.DETECTOR.walks(new Random(1), 100, 20));
    Run.fsmith("infer", examples, "-o", folder.resolve(name));
    assertThat(Run.fsmith("check", folder.resolve(name), examples).status()).isZero();
  }

  @Test
  void aWrittenTableKeepsItsPorts() {
    Path examples =
        file(
            "a.trace", ".inputs go mode{up,\"a b\",down}~.outputs n:number~1,up/5 0,down/2 1,up/3");
    Run.fsmith("infer", examples, "-o", folder.resolve("m.kiss2"));
    assertThat(new Fsmith().load(folder.resolve("m.kiss2")).ports())
        .isEqualTo(new Fsmith().infer(List.of(examples)).machine().ports());
  }

  @Test
  void aTableAndTracesAreOneSpecificationWhoseDontCaresStayOpen() {
    Path table = file("a.kiss2", ".i 2~.o 2~00 a a 0-~");
    Path small = folder.resolve("small.kiss2");
    assertThat(Run.fsmith("infer", table, file("a.trace", "11/00 00/1?"), "-o", small).out())
        .contains("2 states, proven minimal");
    assertThat(predict(small, "00 00 11 00 10")).isEqualTo("0- 0- 00 1- --");
    assertThat(Run.fsmith("infer", table, file("b.trace", "00/1?")).err())
        .contains("b.trace:1:1: error");
  }

  @Test
  void mooreKeepsTheOutputThatHoldsAfterReset() {
    Path model = folder.resolve("m.json");
    assertThat(Run.fsmith("infer", file("a.trace", "a/1 a/0 a/0"), "--moore", "-o", model).out())
        .contains("Moore machine: 2 states");
    assertThat(predict(model, "a")).isEqualTo("1");
    assertThat(Run.fsmith("infer", file("a.trace", "a/? b/? a/1")).out()).contains("1 state,");
    assertThat(Run.fsmith("infer", file("a.kiss2", "0 a a 0~1 a a 1"), "--moore").err())
        .contains("depends on the input");
  }

  @Test
  void staminaWordsGiveAnAcceptor() {
    Path model = folder.resolve("m.json");
    Run.fsmith("infer", file("words.txt", "+~- 1~+ 1 1~"), "-o", model);
    assertThat(predict(model, "1 1 1")).isEqualTo("1 0 1 0");
  }

  @Test
  void oneRareTraceAmongAHugeNumberCounts() {
    Path examples = file("a.trace", ("a/0 ".repeat(1000) + "~").repeat(1300) + "b/0 a/1 a/0~");
    assertThat(Run.fsmith("infer", examples, "--time-limit", 300).out())
        .contains("2 states, proven minimal");
  }
}
