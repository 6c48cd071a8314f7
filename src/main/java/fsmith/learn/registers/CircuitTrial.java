package fsmith.learn.registers;

import fsmith.check.HoldOut;
import fsmith.learn.Budget;
import fsmith.learn.CircuitEvidence;
import fsmith.learn.DescriptionLength;
import fsmith.learn.Outcome;
import fsmith.learn.registers.lower.CircuitBuilder;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Recording;
import fsmith.model.Circuit;
import fsmith.model.Diagnostic;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.UnavailableException;
import fsmith.rtl.Evaluator;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One attempt at a circuit for some examples, which can be paused while another learner works. */
final class CircuitTrial {
  /**
   * The share of the time that is left for the search, before the result is checked and written.
   */
  private static final double SHARE = 0.9;

  /** The search has this long for each step even if reading has used up the time. */
  private static final Duration LEAST_PER_STEP = Duration.ofNanos(100);

  /** The share of that for shortening. The rest is for mending what fails on held-out cycles. */
  private static final double SHORTENING = 0.7;

  /**
   * With more steps than this, the replay is left to the certifier unless some outputs are unknown.
   */
  private static final int REPLAYED = 2_000_000;

  private final Examples examples;
  private final Budget searching;
  private final Recording recording;
  private final Bits training;
  private final Bits tested;
  private @Nullable CircuitSearch search;

  CircuitTrial(Examples examples, Budget budget) {
    this.examples = examples;
    List<HoldOut.Part> parts = HoldOut.parts(examples);
    recording = new Recording(examples.ports(), parts.stream().map(HoldOut.Part::trace).toList());
    Bits.Builder trained = new Bits.Builder(recording.length());
    Bits.Builder held = new Bits.Builder(recording.length());
    int start = 0;
    for (HoldOut.Part part : parts) {
      trained.add(start, start + part.trained());
      held.add(start + part.testedFrom(), start + part.trace().length());
      start += part.trace().length();
    }
    training = trained.build();
    tested = held.build();
    searching = budget.part(SHARE, LEAST_PER_STEP.multipliedBy(examples.steps()));
  }

  /** Why no circuit can be learned from some examples, as a clause. */
  static Optional<String> obstacle(Examples examples) {
    if (examples.kind() != Kind.MEALY) {
      return Optional.of(
          examples.kind() == Kind.MOORE
              ? "gives no Moore machine"
              : "takes traces, and these are labelled words");
    } else if (!examples.isFromReset()) {
      return Optional.of("needs traces from reset");
    }
    return Optional.of("needs a value for each input in each cycle")
        .filter(_ -> examples.steps() == 0 || hasFreeInput(examples));
  }

  /** A quick look at the openings. {@link #fits} sees the rest. */
  private static boolean hasFreeInput(Examples examples) {
    return examples.traces().stream()
        .flatMap(trace -> trace.opening(REPLAYED).steps().stream())
        .anyMatch(step -> !step.input().isConcrete());
  }

  /** Searches until all outputs are explained, given up or out of time, or a condition fails. */
  void searchWhile(BooleanSupplier worthwhile) {
    try {
      if (search == null) {
        search =
            new CircuitSearch(
                Hypothesis.empty(recording, training), List.of(), _ -> false, searching);
      }
      while (search.isOpen() && worthwhile.getAsBoolean()) {
        search.step();
      }
    } catch (Budget.Spent spent) {
      // What is explained so far is kept, and the budget remembers that it was cut off.
    }
  }

  /** The search, once it has begun. */
  CircuitSearch search() {
    return Objects.requireNonNull(search);
  }

  /** Whether the time ran out with some output still open. */
  boolean wasCutOff() {
    return searching.hasEnded() && (search == null || !search.isSolved());
  }

  UnavailableException refusal() {
    return new UnavailableException(
        "no circuit was found"
            + (wasCutOff() ? " within the time limit" : "")
            + ", so confidence: low; "
            + shortfall().orElse("registers explain no output"),
        wasCutOff()
            ? "raise --time-limit, or leave some outputs out"
            : "add a missing input, record more, or leave the other outputs out");
  }

  /** Says which outputs are not explained, if some are. */
  Optional<String> shortfall() {
    List<Pin> open = search == null ? recording.outputs() : search.hypothesis().unexplained();
    Map<Boolean, List<String>> names =
        IntStream.range(0, examples.ports().outputs().ports().size())
            .boxed()
            .collect(
                Collectors.partitioningBy(
                    port -> open.stream().anyMatch(pin -> pin.port == port),
                    Collectors.mapping(
                        port ->
                            Diagnostic.quote(examples.ports().outputs().ports().get(port).name()),
                        Collectors.toList())));
    List<String> explained = names.getOrDefault(false, List.of());
    return explained.isEmpty() || open.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "a circuit with registers explains "
                + String.join(", ", explained)
                + ", but not "
                + String.join(", ", names.getOrDefault(true, List.of())));
  }

  /** The first circuit that fits the cycles learned from, before it is shortened. */
  Optional<Circuit> draft() {
    return Optional.ofNullable(search)
        .filter(CircuitSearch::isSolved)
        .map(done -> CircuitBuilder.of(done.hypothesis(), examples.ports()));
  }

  /** The circuit with its score, if all outputs are explained. */
  Optional<Outcome> outcome() {
    if (search == null || !search.isSolved()) {
      return Optional.empty();
    }
    Hypothesis first =
        finished(search.hypothesis(), searching.part(SHORTENING)).on(recording.all());
    Bits errors = first.errors();
    return (errors.isEmpty() ? Optional.of(first) : mended(first))
        .flatMap(last -> {
          Circuit circuit = CircuitBuilder.withGuesses(last, examples.ports());
          CircuitEvidence evidence =
              new CircuitEvidence(
                  score(errors),
                  last.bits(),
                  listed(),
                  last.bits() - first.bits(),
                  Support.singletons(last));
          return fits(circuit)
              ? Optional.of(Outcome.of(circuit).withEvidence(evidence))
              : Optional.empty();
        });
  }

  private static Hypothesis finished(Hypothesis exact, Budget budget) {
    return Corners.settled(Slack.tightened(Simplifier.simplified(exact, budget)));
  }

  private Optional<Hypothesis> mended(Hypothesis first) {
    List<Pin> wrong =
        first.lists().keySet().stream()
            .filter(form -> !first.target(form).errors(first.list(form)).isEmpty())
            .toList();
    List<Expr> seeds = Hypothesis.inventions(wrong.stream().map(first::list).toList());
    try {
      search = new CircuitSearch(first.without(wrong), seeds, _ -> false, searching);
    } catch (Budget.Spent spent) {
      return Optional.empty();
    }
    searchWhile(() -> true);
    return Optional.of(search)
        .filter(CircuitSearch::isSolved)
        .map(done -> finished(done.hypothesis(), searching));
  }

  /** The bits that list when each output changes, and to what. */
  private double listed() {
    double bits = 0;
    for (Pin output : recording.outputs()) {
      int changes = recording.bits(changes(output)).count();
      bits +=
          DescriptionLength.entropy(new int[] {changes, recording.length() - changes})
              + changes * (output.width - 1.0);
    }
    return bits;
  }

  private static Expr changes(Pin output) {
    return Logic.not(Logic.apply(Op.EQUAL, output, output.next()));
  }

  /** A held-out cycle is telling if an output changes in it. */
  private HoldOut.Score score(Bits errors) {
    Bits changes =
        recording.bits(Logic.or(recording.outputs().stream().map(CircuitTrial::changes).toList()));
    int failures =
        (int)
            recording
                .starts()
                .filter(start -> errors.rank(recording.end(start)) > errors.rank(start))
                .count();
    return new HoldOut.Score(
        tested.count(), errors.count(), failures, changes.and(tested).count(), true);
  }

  /** A list that reads an output which the examples leave unknown may fail in the closed loop. */
  private boolean fits(Circuit circuit) {
    Predicate<Pin> known = pin -> recording.known(pin).count() == recording.length();
    if (!recording.inputs().stream().allMatch(known)) {
      return false;
    }
    return (recording.outputs().stream().allMatch(known) && examples.steps() > REPLAYED)
        || examples.traces().parallelStream()
            .allMatch(trace -> new Evaluator(circuit).mismatches(trace, 0).isEmpty());
  }
}
