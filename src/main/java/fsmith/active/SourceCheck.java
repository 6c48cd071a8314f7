package fsmith.active;

import fsmith.Inference;
import fsmith.format.Sources;
import fsmith.format.trace.TraceText;
import fsmith.learn.Budget;
import fsmith.model.Circuit;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Hardware;
import fsmith.model.Model;
import fsmith.model.Proof;
import fsmith.model.Sampling;
import fsmith.model.Step;
import fsmith.model.UnavailableException;
import fsmith.model.VerilogModule;
import fsmith.proof.Prover;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Proves conjectures against the oracle's source, if it has one, and asks their counterexamples.
 */
final class SourceCheck {
  /** What a counterexample means if the oracle does not confirm it. */
  static final String OUTSIDE =
      "the module does something else if its inputs are not 0 during reset, or its registers power"
          + " up otherwise; 'fsmith check' shows the run";

  private final Optional<VerilogModule> source;
  private final Budget time;
  private Optional<Proof> proof = Optional.empty();
  private Optional<String> obstacle = Optional.empty();
  private boolean refuted;

  SourceCheck(Optional<VerilogModule> source, Budget time) {
    this.source = source;
    this.time = time;
  }

  boolean exists() {
    return source.isPresent();
  }

  /** That of the latest conjecture. */
  Optional<Proof> proof() {
    return proof;
  }

  /** Whether it has a counterexample, confirmed or not. */
  boolean isRefuted() {
    return refuted;
  }

  /** Why it has none, though it passed. */
  Optional<String> obstacle() {
    return obstacle;
  }

  /** Whether no counterexample is found in some time that the oracle confirms. */
  boolean passes(Inference conjecture, Tester tester, Duration most) {
    if (source.isEmpty()) {
      return true;
    }
    Duration limit = Collections.min(List.of(most, time.left().dividedBy(2)));
    Instant deadline = Instant.now().plus(limit);
    refuted = false;
    Proof verdict;
    try {
      verdict =
          conjecture.model() instanceof Circuit circuit
              ? Prover.prove(circuit, source.get(), Hardware.DEFAULT, limit)
              : Prover.prove(conjecture.machine(), source.get(), Hardware.DEFAULT, limit);
    } catch (UnavailableException neither) {
      String late =
          "not proven: no verdict came within "
              + limit.toSeconds()
              + " s; 'fsmith check' tries for longer";
      obstacle = Optional.of(Instant.now().isBefore(deadline) ? neither.inOneLine() : late);
      return true;
    }
    proof = Optional.of(verdict).filter(Proof::isProven);
    refuted = !verdict.isProven();
    obstacle = Optional.of("not proven: " + OUTSIDE).filter(_ -> refuted);
    return verdict
        .counterexample()
        .map(failure -> tester.passes(inputs(failure, conjecture.model())))
        .orElse(true);
  }

  private static List<Cube> inputs(Proof.Counterexample failure, Model model) {
    String text = TraceText.declare(model.ports()) + failure.trace();
    Examples run =
        Sources.parse("counterexample.trace", text, Sampling.BY_NAMES, _ -> {}).examples(model);
    return run.traces().getFirst().steps().stream().map(Step::input).toList();
  }
}
