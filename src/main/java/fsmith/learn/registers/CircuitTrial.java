package fsmith.learn.registers;

import fsmith.learn.Budget;
import fsmith.learn.CircuitEvidence;
import fsmith.learn.Outcome;
import fsmith.learn.Problem;
import fsmith.learn.registers.lower.CircuitBuilder;
import fsmith.learn.registers.signal.Bits;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Pin;
import fsmith.model.Circuit;
import fsmith.model.Diagnostic;
import fsmith.model.Examples;
import fsmith.model.UnavailableException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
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

  private static final int NOISY_PARTS = 3;

  private final Examples examples;
  private final boolean noise;
  private final Budget searching;
  private final TrainingSplit split;
  private @Nullable CircuitSearch search;
  private boolean delaysTried;
  private @Nullable Synchronisers synchronisers;
  private @Nullable CircuitSearch rival;

  CircuitTrial(Problem problem, Budget budget) {
    examples = problem.examples();
    noise = problem.noise();
    split = TrainingSplit.of(noise ? Noise.smoothed(examples) : examples);
    searching = budget.part(SHARE, LEAST_PER_STEP.multipliedBy(examples.writtenSteps()));
  }

  /** Why no circuit can be learned from some examples, as a clause. */
  static Optional<String> obstacle(Examples examples) {
    return switch (examples.kind()) {
      case MOORE -> Optional.of("gives no Moore machine");
      case ACCEPTOR -> Optional.of("takes traces, and these are labelled words");
      case MEALY -> Optional.of("needs some steps").filter(_ -> examples.steps() == 0);
    };
  }

  private CircuitSearch searchFrom(Hypothesis start, List<Expr> seeds) {
    CircuitSearch fresh = new CircuitSearch(start, seeds, _ -> false, searching);
    return noise ? fresh.overruling() : fresh;
  }

  /** Searches until all outputs are explained, given up or out of time, or a condition fails. */
  void searchWhile(BooleanSupplier worthwhile) {
    try {
      if (search == null) {
        search = searchFrom(split.empty(), List.of());
      }
      while (search.isOpen() && worthwhile.getAsBoolean()) {
        step(search);
      }
    } catch (Budget.Spent spent) {
      // What is explained so far is kept, and the budget remembers that it was cut off.
    }
  }

  /** Once the plain search struggles, a search behind synchronisers takes turns with it. */
  private void step(CircuitSearch plain) {
    if (plain.struggles() && !delaysTried && !noise && !TrainingSplit.isSketch(examples)) {
      delaysTried = true;
      synchronisers = Synchronisers.of(split.empty(), searching).orElse(null);
      rival = synchronisers == null ? null : searchFrom(synchronisers.view(), List.of());
    }
    if (synchronisers == null || rival == null || !rival.isOpen() || hasTurn(plain, rival)) {
      plain.step();
    } else {
      rival.step();
    }
    if (synchronisers != null && rival != null && rival.isSolved()) {
      search =
          searchFrom(
              synchronisers.undone(finished(rival.hypothesis(), searching.part(SHORTENING))),
              List.of());
    }
  }

  /** The one that leaves less open takes more of the steps. */
  private static boolean hasTurn(CircuitSearch plain, CircuitSearch rival) {
    return plain.residual() <= rival.residual()
        ? plain.steps() < 3 * rival.steps()
        : 2 * plain.steps() < rival.steps();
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
            + shortfall()
                .orElse(
                    search != null && search.isSolved()
                        ? "the best one fails when it runs on its own outputs"
                        : "registers explain no output"),
        wasCutOff()
            ? "raise --time-limit, or leave some outputs out"
            : "add a missing input, record more, or leave the other outputs out");
  }

  /** Says which outputs are not explained, if some are. */
  Optional<String> shortfall() {
    List<Pin> open =
        search == null ? split.recording().outputs() : search.hypothesis().unexplained();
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
    Hypothesis found =
        rival != null && rival.isSolved()
            ? search.hypothesis()
            : finished(search.hypothesis(), searching.part(SHORTENING));
    if (noise) {
      return denoised(found)
          .or(() ->
              IntStream.range(0, NOISY_PARTS)
                  .mapToObj(this::denoisedPart)
                  .flatMap(Optional::stream)
                  .findFirst());
    }
    Hypothesis first = found.on(split.recording().all().andNot(split.openings()));
    Bits errors = first.errors();
    return (errors.isEmpty() ? Optional.of(first) : mended(first))
        .flatMap(last ->
            new ClosedLoop(examples, split)
                .outcome(
                    last,
                    new CircuitEvidence(
                        split.score(errors),
                        last.bits(),
                        split.listed(),
                        last.bits() - first.bits(),
                        Support.singletons(last))));
  }

  /** Noise next to an edge misleads the search, and a part of the examples may have none. */
  private Optional<Outcome> denoisedPart(int part) {
    int length = split.recording().length() / NOISY_PARTS;
    Bits cycles =
        new Bits.Builder(split.recording().length())
            .add(part * length, (part + 1) * length)
            .build();
    return solved(split.empty().on(split.training().and(cycles)), List.of())
        .flatMap(this::denoised);
  }

  /** The circuit's own outputs replace the noisy ones, and it is shortened again on those. */
  private Optional<Outcome> denoised(Hypothesis found) {
    return Noise.corrected(examples, CircuitBuilder.of(found, examples.ports()))
        .map(TrainingSplit::of)
        .flatMap(clean -> {
          Hypothesis exact =
              found.over(clean.recording()).on(clean.recording().all().andNot(clean.openings()));
          Hypothesis last = exact.errors().isEmpty() ? finished(exact, searching) : found;
          Circuit circuit = CircuitBuilder.withGuesses(last, examples.ports());
          CircuitEvidence evidence =
              new CircuitEvidence(
                  clean.score(last.errors()),
                  last.bits(),
                  clean.listed(),
                  0,
                  Support.singletons(last));
          return Noise.corrected(examples, circuit)
              .map(_ -> Outcome.of(circuit).withEvidence(evidence));
        });
  }

  private static Hypothesis finished(Hypothesis exact, Budget budget) {
    return Copies.aligned(Corners.settled(Slack.tightened(Simplifier.simplified(exact, budget))));
  }

  private Optional<Hypothesis> mended(Hypothesis first) {
    List<Pin> wrong =
        first.lists().keySet().stream()
            .filter(form -> !first.target(form).errors(first.list(form)).isEmpty())
            .toList();
    List<Expr> seeds = Hypothesis.inventions(wrong.stream().map(first::list).toList());
    return solved(first.without(wrong), seeds);
  }

  private Optional<Hypothesis> solved(Hypothesis start, List<Expr> seeds) {
    rival = null;
    try {
      search = searchFrom(start, seeds);
    } catch (Budget.Spent spent) {
      return Optional.empty();
    }
    delaysTried = true;
    searchWhile(() -> true);
    return Optional.of(search)
        .filter(CircuitSearch::isSolved)
        .map(done -> finished(done.hypothesis(), searching));
  }
}
