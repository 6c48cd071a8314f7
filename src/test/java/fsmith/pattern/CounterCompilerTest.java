package fsmith.pattern;

import fsmith.check.Replay;
import fsmith.format.pattern.PatternText;
import fsmith.model.BadInputException;
import fsmith.model.CounterMachine;
import fsmith.model.Counting;
import fsmith.model.Cube;
import fsmith.model.Port;
import fsmith.model.Position;
import fsmith.model.UnavailableException;
import fsmith.support.Rounds;
import fsmith.support.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CounterCompilerTest {
  private static final List<String> EXPONENTS =
      List.of("", "", "^n", "^n", "^m", "^2n", "^(n+m)", "^(n+1)", "^(n/2)", "*", "?", "+");
  private static final List<String> CLAUSES =
      List.of(
          "",
          " where n >= 1",
          " where n, m >= 1",
          " where m > n",
          " where n <= 2",
          " where m = 2n");

  private static String expression(Random random, int depth) {
    StringBuilder text = new StringBuilder();
    for (int item = 1 + random.nextInt(3); item > 0; item--) {
      int kind = depth == 0 ? 0 : random.nextInt(7);
      text.append(
          kind < 5
              ? Words.random(random, "aabbcc.", 1)
              : "("
                  + expression(random, depth - 1)
                  + (kind == 5 ? "" : "|" + expression(random, 0))
                  + ")");
      text.append(EXPONENTS.get(random.nextInt(EXPONENTS.size()))).append(' ');
    }
    return text.toString();
  }

  private static boolean pass(
      CounterMachine machine, List<CounterMachine.Test> tests, long[] counts) {
    return tests.stream()
        .allMatch(test ->
            machine.counters().get(test.counter()).allows(counts[test.counter()] + test.offset()));
  }

  private static boolean accepts(CounterMachine machine, List<Cube> word) {
    long[] counts = new long[machine.counters().size()];
    int verdict = machine.firstVerdict();
    for (Cube output : Replay.outputs(machine.control(), word)) {
      CounterMachine.Action action = machine.actions().get(output.value().intValue());
      if (output.value().signum() == 0 || !pass(machine, action.required(), counts)) {
        return false;
      }
      Arrays.setAll(
          counts,
          place ->
              (action.updates().get(place).clear() ? 0 : counts[place])
                  + action.updates().get(place).step());
      verdict = action.verdict();
    }
    return verdict != CounterMachine.REJECT
        && pass(machine, machine.verdicts().get(verdict), counts);
  }

  @Test
  void countersAgreeWithTheParserOnEveryShortWord() {
    Random random = new Random(12);
    int compared = 0;
    while (compared < Rounds.of(25)) {
      String text =
          expression(random, 2)
              + expression(random, 0)
              + CLAUSES.get(random.nextInt(CLAUSES.size()));
      Counting model;
      CounterMachine machine;
      try {
        model =
            PatternText.counting(
                text, Optional.of(Port.symbols("in", List.of("a", "b", "c"))), Position.of("text"));
        machine = CounterCompiler.compile(model);
      } catch (BadInputException | UnavailableException refused) {
        continue;
      }
      compared += model.constraints().isEmpty() ? 0 : 1;
      Recogniser recogniser = new Recogniser(model);
      for (String word : Words.upTo("abc", 6)) {
        List<Cube> symbols = Words.symbols(model.ports(), word);
        if (accepts(machine, symbols) != recogniser.parse(symbols).isPresent()) {
          throw new AssertionError(text + " on " + word);
        }
      }
    }
  }
}
