package fsmith.format.trace;

import fsmith.model.BadInputException;
import fsmith.model.Diagnostic;
import fsmith.model.Position;
import fsmith.model.RepeatedSteps;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Pattern;

/**
 * Reads the counts of one line of trace text, each of which follows a step or a group in brackets.
 */
final class Repeats {
  /** Anything in braces that starts with a digit and ends a step is meant as a count. */
  static final Pattern COUNT = Pattern.compile("\\{\\s*\\d[^{}/]*}(?!\\s*/)");

  private static final Pattern NUMBER = Pattern.compile("\\d{1,3}([_, ]\\d{3}){1,5}|\\d{1,18}");

  /** A place among the written steps, and the cycles before it. */
  private record Mark(int step, long cycle) {}

  private final ExampleDraft draft;
  private final TraceTokenizer words;
  private final Deque<Mark> open = new ArrayDeque<>();
  private boolean afterStep;

  Repeats(ExampleDraft draft, TraceTokenizer words) {
    this.draft = draft;
    this.words = words;
  }

  static BadInputException tooLong(Position where) {
    return new BadInputException(
        where,
        "the examples have more than " + RepeatedSteps.MOST_CYCLES + " cycles",
        "shorten the waits, and then raise the module's parameters");
  }

  /** Takes the tokenizer's word if it is a count, and tells whether it was. */
  boolean read(Position where) {
    Mark here = new Mark(draft.size(), draft.size() + draft.repeated);
    Mark group = afterStep ? new Mark(here.step - 1, here.cycle - 1) : null;
    for (char bracket : words.gap().toCharArray()) {
      if (bracket == '(') {
        open.push(here);
        group = null;
      } else if (bracket == ')') {
        group = open.poll();
      }
    }
    afterStep = !COUNT.matcher(words.word()).matches();
    if (afterStep) {
      return false;
    }
    String digits = words.word().substring(1, words.word().length() - 1).strip();
    long count =
        NUMBER.matcher(digits).matches() ? Long.parseLong(digits.replaceAll("\\D", "")) : 0;
    if (count == 0 || group == null || group.step == here.step) {
      throw new BadInputException(
          where,
          Diagnostic.quote(words.word())
              + (count == 0 ? " is no whole number from 1 up" : " follows no step or group"),
          "repeat as in 1/0{8} or (1/0 0/1){1_000}; put a symbol with braces in quotes");
    } else if (count > (RepeatedSteps.MOST_CYCLES - group.cycle) / (here.cycle - group.cycle)) {
      throw tooLong(where);
    }
    draft.repeated += (count - 1) * (here.cycle - group.cycle);
    draft.repeat(group.step, (int) count);
    return true;
  }
}
