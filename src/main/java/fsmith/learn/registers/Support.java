package fsmith.learn.registers;

import fsmith.learn.registers.fit.Target;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Choice;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Pin;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Counts the parts of a hypothesis that rest on a single occasion. By the Good-Turing estimate,
 * about as many occasions in a further recording of the same length are of a kind that it has not
 * seen.
 */
final class Support {
  private Support() {}

  static int singletons(Hypothesis hypothesis) {
    int singletons = 0;
    for (Pin form : hypothesis.lists().keySet()) {
      Target target = hypothesis.target(form);
      Expr list = hypothesis.list(form);
      Set<Integer> occasions = new HashSet<>();
      for (Expr test :
          Choice.cases(list).stream()
              .flatMap(each -> Logic.tests(each.guard()).stream())
              .distinct()
              .toList()) {
        for (Constant value : List.of(Constant.FALSE, Constant.TRUE)) {
          Bits errors = target.errors(list.replace(test, value));
          if (!errors.isEmpty()
              && isRare(errors, hypothesis.recording().length(), form.width > 1 ? 2 : 1)) {
            occasions.add(errors.select(0));
          }
        }
      }
      singletons += occasions.size();
    }
    return singletons;
  }

  /**
   * Whether some cycles lie in so few runs. A word that is wrong once tends to stay so, and gets
   * two.
   */
  private static boolean isRare(Bits cycles, int length, int runs) {
    int at = cycles.next(0, length);
    for (int run = 0; run < runs && at < length; run++) {
      at = cycles.next(cycles.steady(at), length);
    }
    return at == length;
  }
}
