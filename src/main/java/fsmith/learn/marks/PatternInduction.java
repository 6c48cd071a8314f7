package fsmith.learn.marks;

import fsmith.check.HoldOut;
import fsmith.check.PatternMatcher;
import fsmith.format.pattern.RowWriter;
import fsmith.learn.Budget;
import fsmith.learn.CircuitEvidence;
import fsmith.learn.DescriptionLength;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Expression;
import fsmith.model.Kind;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.Search;
import fsmith.model.Step;
import fsmith.model.Trace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Explains each output of some streams as the ends of a few words or short patterns. It learns from
 * the first marks, tests on the others, and then learns from all.
 */
public final class PatternInduction {
  /** Patterns that fit all marks, with what speaks for them. */
  public record Found(
      List<Search.Alternative> patterns, CircuitEvidence evidence, List<String> remarks) {}

  /** With fewer steps, the flat learners are quick and can prove their result. */
  private static final int FEWEST_STEPS = 1_000;

  private static final int MOST_STEPS = 20_000_000;
  private static final int WIDEST = 64;

  /** At most one in so many steps is marked, and one in so many marks is held out. */
  private static final int SPARSE = 8;

  private static final int HELD_OUT = 5;

  /** Shorter rows are comparisons, which the learner of circuits writes better. */
  private static final int SHORTEST = 3;

  /** An input that keeps its value longer on average is a level to be timed, and no stream. */
  private static final int LONGEST_HELD = 4;

  private static final int PRINTED = 50;

  private final Examples examples;
  private final Port symbol;
  private final ContextSearch search;

  /** The cycles by which the marks are late. */
  private final int late;

  private final List<Search.Alternative> patterns = new ArrayList<>();
  private final List<Search.Alternative> forerunners = new ArrayList<>();
  private final List<ContextSearch.Row> rows = new ArrayList<>();
  private final List<String> remarks = new ArrayList<>();
  private final int[] cuts;
  private double exampleBits;
  private double forerunnerBits;
  private long heldOutMarks;

  private PatternInduction(Examples examples, Budget budget) {
    this.examples = examples;
    symbol = examples.ports().inputs().ports().getFirst();
    search = new ContextSearch(new Text(examples), budget);
    late = examples.kind() == Kind.MOORE ? 1 : 0;
    cuts = new int[examples.ports().outputs().width()];
  }

  public static Optional<Found> of(Examples examples, Budget budget) {
    return isMarkedStream(examples)
        ? new PatternInduction(examples, budget.part(0.5)).found()
        : Optional.empty();
  }

  private static boolean isMarkedStream(Examples examples) {
    Ports ports = examples.ports();
    if (examples.kind() == Kind.ACCEPTOR
        || ports.inputs().ports().size() != 1
        || ports.inputs().width() > WIDEST
        || !ports.outputs().ports().stream()
            .allMatch(port -> port.width() == 1 && port.symbols().isEmpty())
        || examples.steps() < FEWEST_STEPS
        || examples.steps() > MOST_STEPS
        || !examples.isFromReset()) {
      return false;
    }
    long steps = examples.steps();
    long marks = 0;
    long changes = 0;
    for (Trace trace : examples.traces()) {
      Cube last = ports.inputs().free();
      for (Step step : trace.steps()) {
        changes += step.input().equals(last) ? 0 : 1;
        last = step.input();
        marks += step.output().filled('0').value().signum();
        if (!step.input().isConcrete() || marks * SPARSE > steps) {
          return false;
        }
      }
    }
    return marks > 0 && changes * LONGEST_HELD >= steps;
  }

  private Optional<Found> found() {
    for (int output = 0; output < cuts.length; output++) {
      if (!learn(output)) {
        return Optional.empty();
      }
    }
    double bits = ContextSearch.bits(rows);
    // A row for a single mark is more likely a glitch than a word.
    if (rows.stream().anyMatch(row -> row.marks() == 1)
        || rows.stream().allMatch(row -> row.reversed().size() < SHORTEST)
        || score(patterns, new int[cuts.length]).wrong() > 0) {
      return Optional.empty();
    }
    if (remarks.size() > PRINTED) {
      remarks.subList(PRINTED, remarks.size()).clear();
      remarks.add("and " + (patterns.size() - PRINTED) + " more patterns");
    }
    return Optional.of(
        new Found(
            patterns,
            new CircuitEvidence(
                score(forerunners, cuts), bits, exampleBits, bits - forerunnerBits, 0),
            remarks));
  }

  /** Whether rows are found for an output that are much shorter than its marks. */
  private boolean learn(int output) {
    int[] marked = places(output, '1');
    int[] unmarked = places(output, '0');
    double own = DescriptionLength.exceptions(marked.length, marked.length + unmarked.length, 2);
    Optional<List<ContextSearch.Row>> all =
        search.rows(marked, unmarked, own / 2).filter(some -> !some.isEmpty());
    if (all.isEmpty()) {
      return false;
    }
    int trained = marked.length - marked.length / HELD_OUT;
    cuts[output] = marked[trained - 1] + 1;
    heldOutMarks += marked.length - trained;
    List<ContextSearch.Row> first =
        search
            .rows(
                Arrays.copyOf(marked, trained),
                Arrays.stream(unmarked).filter(place -> place < cuts[output]).toArray(),
                own)
            .orElse(List.of());
    first.forEach(row -> forerunners.add(pattern(row, output)));
    forerunnerBits += ContextSearch.bits(first);
    exampleBits += own;
    for (ContextSearch.Row row : all.get()) {
      rows.add(row);
      patterns.add(pattern(row, output));
      remarks.add(
          "pattern: %s=%s, for %s of the marks%s"
              .formatted(
                  examples.ports().outputs().ports().get(output).name(),
                  patterns.getLast().text(),
                  row.marks(),
                  row.spare() == 0
                      ? ""
                      : "; guessed: its first " + row.spare() + ", which no near miss tests"));
    }
    return true;
  }

  /** The places in the text at which a match ends, or none does. */
  private int[] places(int output, char bit) {
    IntStream.Builder places = IntStream.builder();
    int start = 1;
    for (Trace trace : examples.traces()) {
      for (int cycle = late; cycle < trace.length(); cycle++) {
        if (trace.step(cycle).output().at(output) == bit) {
          places.add(start + cycle - late);
        }
      }
      start += trace.length() + 1;
    }
    return places.build().toArray();
  }

  private Search.Alternative pattern(ContextSearch.Row row, int output) {
    List<Expression> parts = new ArrayList<>();
    for (ContextSearch.Part part : row.reversed().reversed()) {
      Expression once = new Expression.Symbol(part.symbols().values());
      parts.add(
          part.repeated()
              ? new Expression.Repeat(once, 1, Expression.ENDLESS, Expression.UNCOUNTED)
              : once);
    }
    return new Search.Alternative(
        new Expression.Sequence(parts), output, new RowWriter(symbol).write(parts));
  }

  /** How some patterns do on each output from some place on. */
  private HoldOut.Score score(List<Search.Alternative> some, int[] from) {
    PatternMatcher matcher =
        new PatternMatcher(new Search(examples.ports(), some, Search.Options.PLAIN));
    int tested = 0;
    int wrong = 0;
    int place = 0;
    for (Trace trace : examples.traces()) {
      matcher.reset();
      BitSet last = new BitSet();
      place++;
      for (Step step : trace.steps()) {
        BitSet now = matcher.step(step.input());
        boolean counts = false;
        boolean differs = false;
        for (int output = 0; output < from.length; output++) {
          boolean own = place - late >= from[output] && step.output().at(output) != Cube.FREE;
          counts |= own;
          differs |=
              own && (late == 0 ? now : last).get(output) != (step.output().at(output) == '1');
        }
        tested += counts ? 1 : 0;
        wrong += differs ? 1 : 0;
        last = now;
        place++;
      }
    }
    return new HoldOut.Score(tested, wrong, wrong, heldOutMarks, true);
  }
}
