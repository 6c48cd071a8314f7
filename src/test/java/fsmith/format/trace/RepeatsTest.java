package fsmith.format.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fsmith.Fsmith;
import fsmith.model.BadInputException;
import fsmith.model.Trace;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RepeatsTest {
  private static Trace read(String text) {
    return new Fsmith().parse("a.trace", text).traces().getLast();
  }

  /** Some steps and groups with counts, and the same written out. */
  private static List<String> drawn(Random random, int depth) {
    StringBuilder brief = new StringBuilder();
    StringBuilder whole = new StringBuilder();
    for (int part = random.nextInt(3); part >= 0; part--) {
      String step = random.nextInt(2) + "/" + random.nextInt(2);
      List<String> inner =
          depth > 0 && random.nextBoolean() ? drawn(random, depth - 1) : List.of(step, step + " ");
      int count = 1 + random.nextInt(4);
      brief
          .append(inner.getFirst().equals(step) ? step : "(" + inner.getFirst() + ")")
          .append(count > 1 ? "{" + count + "} " : " ");
      whole.append(inner.getLast().repeat(count));
    }
    return List.of(brief.toString(), whole.toString());
  }

  @Test
  void repeatsMeanWhatTheyDoWrittenOut() {
    Random random = new Random(1);
    for (int round = 0; round < 300; round++) {
      List<String> texts = drawn(random, 3);
      Trace brief = read("0/0{2} 1/1\n" + texts.getFirst());

      assertThat(brief.steps()).as(texts.getFirst()).isEqualTo(read(texts.getLast()).steps());
      for (int cycle = 0; cycle < brief.length(); cycle++) {
        assertThat(brief.steps().subList(cycle, brief.sameUntil(cycle)))
            .containsOnly(brief.step(cycle));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1/0{1000}",
        "1/0 {1,000}",
        "(1/0) { 1_000 }",
        "1 / 0{1 000} # a wait",
        "(1/0{10}){100}"
      })
  void aCountIsReadAsItIsTyped(String text) {
    assertThat(read(text).length()).isEqualTo(1_000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1/0{0}                  | is no whole number from 1 up
          1/0{1.5}                | is no whole number from 1 up
          {3} 1/0                 | follows no step or group
          1/0{2}{3}               | follows no step or group
          1/0 0/0){3}             | follows no step or group
          (1/0{100000}){100000}   | more than 2000000000 cycles
          """)
  void aBadCountIsNamed(String text, String cause) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void aSymbolInQuotesKeepsItsBraces() {
    assertThat(read("a/\"b{3}\"").length()).isEqualTo(1);
  }
}
