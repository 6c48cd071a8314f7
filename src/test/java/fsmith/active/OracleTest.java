package fsmith.active;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Fsmith;
import fsmith.Inference;
import fsmith.Inquiry;
import fsmith.Oracle;
import fsmith.Refinement;
import fsmith.check.Replay;
import fsmith.model.Bus;
import fsmith.model.Circuit;
import fsmith.model.Confidence;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.support.Rounds;
import fsmith.support.Run;
import fsmith.support.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Black boxes in Java, whose truth is known. */
class OracleTest {
  private static final List<String> INPUTS = List.of("a", "b", "c");

  @TempDir Path folder;

  /** A table that counts what it is sent, and remembers each run. */
  private static final class Box implements Oracle {
    final Source source;
    final List<String> runs = new ArrayList<>();
    long lines;
    int state;

    Box(int states, int seed) {
      source = Source.random(new Random(seed), states, INPUTS, List.of("0", "1"));
    }

    @Override
    public Ports ports() {
      return new Ports(Bus.of(Port.symbols("in", INPUTS)), Bus.of(Port.bits("out", 1)));
    }

    @Override
    public void reset() {
      lines++;
      state = 0;
      runs.add("");
    }

    @Override
    public Cube step(Cube input) {
      int letter = input.value().intValue();
      Cube output = Cube.parse(source.output()[state][letter]);
      state = source.next()[state][letter];
      lines++;
      runs.set(runs.size() - 1, runs.getLast() + letter);
      return output;
    }

    boolean isExplainedBy(Refinement result) {
      Examples fresh = new Fsmith().parse("fresh", source.walks(new Random(0), 300, 60));
      return Replay.mismatches(result.inference().machine(), fresh).isEmpty();
    }
  }

  private Inquiry inquiry() {
    return Inquiry.of().withAnswers(folder.resolve("answers.trace"));
  }

  @ParameterizedTest
  @CsvSource({"3, 300", "8, 1500", "60, 30000"})
  void aRandomMachineIsLearnedWithinItsBudget(int states, int budget) {
    Box box = new Box(states, states);
    Refinement result = new Fsmith().refine(inquiry().withBudget(budget), box);
    assertThat(box.isExplainedBy(result)).isTrue();
    assertThat(result.lines()).isEqualTo(box.lines).isLessThanOrEqualTo(budget);
    assertThat(result.ending()).isEqualTo(Refinement.Ending.BUDGET_SPENT);
    assertThat(result.inference().confidence().orElseThrow().level())
        .isNotEqualTo(Confidence.Level.HIGH);
  }

  @Test
  void shortRunsResumeAndRepeatNoQuestion() {
    Box box = new Box(5, 1);
    Refinement result = new Fsmith().refine(inquiry().withBudget(30), box);
    assertThat(result.inference().confidence().orElseThrow().isLow()).isTrue();
    for (int count = 0; count < 8; count++) {
      result = new Fsmith().refine(inquiry().withBudget(60), box);
    }
    assertThat(box.isExplainedBy(result)).isTrue();
    assertThat(box.runs).doesNotHaveDuplicates();
    assertThat(result.inference().examples().steps()).isEqualTo(box.lines - box.runs.size());
  }

  @Test
  void aBusIsLearnedFromRandomRunsOnASmallBudget() {
    Oracle delay =
        new Oracle() {
          private Cube last = Cube.of(32, 0);

          @Override
          public Ports ports() {
            return new Ports(Bus.of(Port.bits("in", 32)), Bus.of(Port.bits("out", 32)));
          }

          @Override
          public void reset() {
            last = Cube.of(32, 0);
          }

          @Override
          public Cube step(Cube input) {
            Cube output = last;
            last = input;
            return output;
          }
        };
    Inference result = new Fsmith().refine(inquiry().withBudget(5_000), delay).inference();
    assertThat(((Circuit) result.model()).registers()).hasSize(1);
    assertThat(result.confidence().orElseThrow().reason()).contains("held-out");
  }

  @Test
  void aTimerBehindABusIsFoundAndOnlyTested() {
    Rounds.assumeMore();
    Oracle echo =
        new Oracle() {
          private long held;
          private int age;

          @Override
          public Ports ports() {
            return new Ports(
                Bus.of(Port.bits("load", 1), Port.bits("data", 16)),
                Bus.of(Port.bits("held", 16), Port.bits("stale", 1)));
          }

          @Override
          public void reset() {
            held = 0;
            age = 0;
          }

          @Override
          public Cube step(Cube input) {
            Cube output = Cube.of(17, 2 * held + (age == 700 ? 1 : 0));
            boolean load = input.at(0) == '1';
            held = load ? input.ones(1, 16) : held;
            age = load ? 0 : Math.min(700, age + 1);
            return output;
          }
        };
    Refinement result = new Fsmith().refine(inquiry(), echo);
    assertThat(result.proof()).isEmpty();
    assertThat(result.tested()).isGreaterThan(500_000);
    Path fresh =
        Run.file(
            folder,
            "fresh.trace",
            ".inputs load data[16]\n"
                + ".outputs held[16] stale\n"
                + "10000000000000101/00000000000000000 00000000000000000/00000000000001010{700}"
                + " 00000000000000000/00000000000001011{9}");
    assertThat(new Fsmith().check(result.inference().model(), List.of(fresh)).mismatches())
        .isEmpty();
  }
}
