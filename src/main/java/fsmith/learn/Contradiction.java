package fsmith.learn;

import static fsmith.model.Diagnostic.quote;

import fsmith.model.BadInputException;
import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Diagnostic;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Port;
import fsmith.model.Trace;
import java.util.List;

/** The message for two examples that give different outputs after the same inputs. */
final class Contradiction {
  private Contradiction() {}

  static BadInputException between(Examples examples, Trace earlier, Trace later, int cycle) {
    Bus outputs = examples.ports().outputs();
    List<Cube> before = outputs.split(earlier.step(cycle).output());
    List<Cube> now = outputs.split(later.step(cycle).output());
    int place = 0;
    while (before.get(place).overlaps(now.get(place))) {
      place++;
    }
    Port port = outputs.ports().get(place);
    String cause =
        "output "
            + quote(port.name())
            + " is "
            + port.format(now.get(place))
            + ", but was "
            + port.format(before.get(place))
            + " after the same inputs";
    return new BadInputException(
        Diagnostic.error(later.where(cycle), cause)
            .note(earlier.where(cycle), "the earlier observation is here")
            .help(remedy(examples.kind())));
  }

  private static String remedy(Kind kind) {
    return switch (kind) {
      case MEALY ->
          "no deterministic machine does both; add any missing input, or write * where the output"
              + " does not matter; if some observations are wrong, add --noise";
      case MOORE ->
          "a Moore output cannot depend on the input of its own cycle; correct one of the two, or"
              + " leave out --moore";
      case ACCEPTOR ->
          "a word cannot be both accepted and rejected; correct one of the labels, or add --noise";
    };
  }
}
