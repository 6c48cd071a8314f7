package fsmith.automatalib;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Fsmith;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.automatalib.alphabet.impl.Alphabets;
import net.automatalib.automaton.transducer.impl.CompactMealy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MealiesTest {
  @ParameterizedTest
  @ValueSource(strings = {"0 1", "00 01 10 11", "0 1 2 3", "syn * - ACK(1,0)"})
  void aMachineComesBackWithTheSameBehaviour(String values) {
    Random random = new Random(6);
    List<String> symbols = List.of(values.split(" "));
    CompactMealy<String, String> mealy = new CompactMealy<>(Alphabets.fromList(symbols));
    IntStream.range(0, 12).forEach(state -> mealy.addState());
    mealy.setInitialState(5);
    for (int entry = 0; entry < 12 * symbols.size(); entry++) {
      mealy.setTransition(
          entry % 12, entry / 12, random.nextInt(12), symbols.get(random.nextInt(symbols.size())));
    }
    CompactMealy<String, String> back =
        Mealies.to(new Fsmith().infer(Mealies.from(mealy, symbols)).machine());
    List<String> word = random.ints(2_000, 0, symbols.size()).mapToObj(symbols::get).toList();
    assertThat(back.computeOutput(word).asList()).isEqualTo(mealy.computeOutput(word).asList());
  }

  @Test
  void aMissingTransitionStaysOpen() {
    CompactMealy<Integer, Boolean> mealy = new CompactMealy<>(Alphabets.integers(0, 1));
    mealy.addInitialState();
    mealy.addTransition(mealy.getInitialState(), 1, mealy.getInitialState(), true);
    CompactMealy<String, String> back = Mealies.to(Mealies.from(mealy, mealy.getInputAlphabet()));
    assertThat(back.getTransition(Integer.valueOf(0), "0")).isNull();
    assertThat(back.computeOutput(List.of("1")).asList()).containsExactly("true");
  }
}
