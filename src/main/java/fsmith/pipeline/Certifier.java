package fsmith.pipeline;

import fsmith.Claims;
import fsmith.Inference;
import fsmith.Provenance;
import fsmith.check.ConstantInputs;
import fsmith.check.Guesses;
import fsmith.check.OutlierMask;
import fsmith.check.ProductSearch;
import fsmith.check.Replay;
import fsmith.learn.Budget;
import fsmith.learn.CircuitEvidence;
import fsmith.learn.Completion;
import fsmith.learn.Outcome;
import fsmith.learn.Problem;
import fsmith.learn.Rivals;
import fsmith.learn.StateNames;
import fsmith.learn.WordSample;
import fsmith.model.Ambiguity;
import fsmith.model.Caveats;
import fsmith.model.Circuit;
import fsmith.model.Confidence;
import fsmith.model.Counting;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Mismatch;
import fsmith.model.Model;
import fsmith.model.Objective;
import fsmith.model.Search;
import fsmith.model.Specification;
import fsmith.model.Transition;
import fsmith.model.Unseen;
import fsmith.semantics.Semantics;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Turns an outcome into an inference. It alone completes a learned machine, replays a result
 * against its examples, and states what is proven of it. The replay shares no code with any search.
 */
public final class Certifier {
  private final Unseen rule;
  private final Budget budget;

  public Certifier(Unseen rule, Budget budget) {
    this.rule = rule;
    this.budget = budget;
  }

  /** Certifies what a learner found. */
  public Inference learned(Outcome outcome, Problem problem) {
    if (outcome.model().orElse(null) instanceof Circuit circuit) {
      return learned(circuit, outcome, problem);
    }
    Machine partial = outcome.machine();
    boolean sized = outcome.lowerBound().isPresent();
    List<String> remarks = new ArrayList<>(outcome.remarks());
    Optional<Machine> widened = Completion.widened(partial, rule);
    widened.ifPresent(wider ->
        remarks.add(
            "guessed: each guard is widened to inputs that no example has, as those are too"
                + " many to list"));
    Machine machine =
        completed(widened.orElse(partial), sized || rule != Unseen.PREDICT ? rule : Unseen.HOLD);
    if (problem.prior().isPresent() && sized) {
      machine = StateNames.keeping(partial, machine);
      remarks.add(0, PriorLoader.requireKept(machine, problem.prior().get()));
    }
    OutlierMask kept =
        problem.noise()
            ? OutlierMask.by(machine, problem.examples())
            : new OutlierMask(problem.examples(), List.of());
    Outcome complete = outcome.withMachine(machine);
    replay(complete, kept.examples());
    remarks.addAll(0, triviality(complete, kept.examples()));

    // What the examples leave open shows only in a machine that fills it somehow.
    Machine filled = rule == Unseen.FREE ? Completion.of(partial, Unseen.PREDICT) : machine;
    List<Ambiguity> ambiguities = sized ? ambiguities(filled, outcome.rivals()) : List.of();
    boolean unique =
        outcome.rivals().exhaustive()
            && ambiguities.isEmpty()
            && widened.isEmpty()
            && kept.overruled().isEmpty()
            && (machine.size() == 1
                || (outcome.rivals().resets().isEmpty() && !Guesses.any(machine)));
    Confidence confidence =
        new ConfidenceCheck(outcome.withMachine(filled), kept, budget).verdict();
    Claims claims =
        new Claims(
            // A search that saw every machine of this size or less has also proven the size.
            unique
                ? new Claims.Minimality.Proven(machine.size())
                : minimality(complete, kept.overruled().isEmpty()),
            !sized
                ? Claims.Uniqueness.NOT_APPLICABLE
                : unique
                    ? Claims.Uniqueness.UNIQUE
                    : ambiguities.isEmpty()
                        ? Claims.Uniqueness.NOT_SETTLED
                        : Claims.Uniqueness.AMBIGUOUS,
            budget.wasCutOff(),
            ambiguities,
            Optional.of(confidence));
    Provenance provenance =
        new Provenance(
            outcome.objective(),
            Optional.of(rule).filter(own -> sized || own != Unseen.PREDICT),
            kept.overruled(),
            List.of());
    return inference(
        machine,
        outcome.model(),
        kept.examples(),
        ConstantInputs.of(kept.examples()),
        claims,
        provenance,
        remarks);
  }

  private Inference learned(Circuit circuit, Outcome outcome, Problem problem) {
    CircuitEvidence evidence = outcome.evidence().orElseThrow();
    Examples all = evidence.replayed().orElse(problem.examples());
    Semantics semantics = Semantics.of(circuit);
    OutlierMask kept =
        problem.noise()
            ? OutlierMask.by(
                trace -> semantics.check(all.with(List.of(trace)), budget).mismatches(), all)
            : new OutlierMask(all, List.of());
    Confidence confidence =
        CircuitConfidence.of(evidence, all.steps(), !kept.overruled().isEmpty());
    Caveats caveats = new Caveats(Optional.of(confidence), Optional.of(ConstantInputs.of(all)));
    return derived(
        outcome.withModel(doubted(circuit, Optional.of(confidence))),
        kept.examples(),
        caveats,
        Claims.Uniqueness.NOT_APPLICABLE,
        new Provenance(Objective.STATES, Optional.empty(), kept.overruled(), List.of()));
  }

  /** Certifies a machine that was compiled or stored, and so is taken as it is. */
  Inference given(Outcome outcome, Examples examples, Caveats caveats, Optional<Unseen> unseen) {
    return derived(
        outcome,
        examples,
        caveats,
        Claims.Uniqueness.NOT_APPLICABLE,
        new Provenance(Objective.STATES, unseen, List.of(), List.of()));
  }

  /** Certifies a circuit that was compiled for a search. */
  Inference compiled(Outcome outcome, Search search, Examples examples, Caveats caveats) {

    Provenance provenance =
        new Provenance(
            Objective.STATES,
            Optional.empty(),
            List.of(),
            List.of(),
            List.of(),
            Optional.of(search));
    return derived(outcome, examples, caveats, Claims.Uniqueness.NOT_APPLICABLE, provenance);
  }

  /** Certifies a stored model that has the examples which it was learned from. */
  Inference relearned(Outcome outcome, Examples examples, Optional<Unseen> unseen) {
    Confidence confidence =
        new ConfidenceCheck(outcome, new OutlierMask(examples, List.of()), budget).verdict();
    return given(outcome, examples, new Caveats(Optional.of(confidence), Optional.empty()), unseen);
  }

  /**
   * Certifies the minimum of a table.
   *
   * @param open whether traces beside the table added to it, so that other machines may fit too
   */
  Inference minimised(
      Outcome outcome, Machine table, Examples examples, Caveats caveats, boolean open) {
    Machine machine = outcome.machine();
    if (!ProductSearch.satisfies(machine, table)) {
      throw new IllegalStateException("the minimised machine departs from its table");
    }
    Machine whole = table.reachable();
    boolean equivalent = whole.size() > machine.size() && ProductSearch.satisfies(whole, machine);
    boolean filling = rule != Unseen.PREDICT;
    return derived(
        filling
            ? outcome.withMachine(StateNames.keeping(machine, completed(machine, rule)))
            : outcome,
        examples,
        caveats,
        open ? Claims.Uniqueness.NOT_SETTLED : Claims.Uniqueness.NOT_APPLICABLE,
        new Provenance(
            Objective.STATES,
            Optional.of(rule).filter(own -> filling),
            List.of(),
            equivalent && !filling ? List.of(whole) : List.of()));
  }

  /** Certifies the detector of an acceptor, with every doubt of that acceptor. */
  Inference streamed(Outcome detector, Inference acceptor) {
    Machine machine = detector.machine();
    Claims claims = acceptor.claims();
    List<String> remarks = new ArrayList<>(detector.remarks());
    boolean exact = claims.confidence().isEmpty() || acceptor.unique();
    if (!exact) {
      remarks.add(
          "this is the smallest detector for that acceptor; the words allow other acceptors"
              + (acceptor.ambiguities().isEmpty() ? ", as far as is known" : ""));
    }
    return inference(
        machine,
        detector.model(),
        new Examples(machine.kind(), machine.ports(), List.of()),
        machine.ports().inputs().free(),
        new Claims(
            exact ? minimality(detector, true) : new Claims.Minimality.NotApplicable(),
            exact ? Claims.Uniqueness.NOT_APPLICABLE : Claims.Uniqueness.NOT_SETTLED,
            claims.outOfTime(),
            List.of(),
            claims.confidence()),
        new Provenance(
            Objective.STATES, Optional.empty(), acceptor.provenance().overruled(), List.of()),
        remarks);
  }

  /**
   * The inference after questions, with the confidence that those give.
   *
   * @param tested whether a test has varied all inputs
   */
  public static Inference questioned(
      Inference last, Optional<Confidence> confidence, boolean tested) {
    Claims old = last.claims();
    Cube free = last.machine().ports().inputs().free();
    return inference(
        last.machine(),
        Optional.of(last.model())
            .filter(Circuit.class::isInstance)
            .map(model -> doubted((Circuit) model, confidence)),
        last.examples(),
        last.machine().caveats().constantInputs().filter(_ -> !tested).orElse(free),
        new Claims(
            old.minimality(), old.uniqueness(), old.outOfTime(), old.ambiguities(), confidence),
        last.provenance(),
        last.remarks());
  }

  private static Circuit doubted(Circuit circuit, Optional<Confidence> confidence) {
    return circuit.with(
        new Circuit.Doubts(confidence.filter(Confidence::isLow), circuit.doubts().guesses()));
  }

  /** An inference that knows its source, with the remarks from reading that before its own. */
  static Inference sourced(Inference old, Specification source, List<String> first) {
    Provenance was = old.provenance();
    return new Inference(
        old.machine(),
        old.model(),
        old.examples(),
        old.claims(),
        new Provenance(
            was.objective(),
            was.unseen(),
            was.overruled(),
            was.equivalents(),
            Origin.sources(source),
            was.search()),
        Stream.concat(first.stream(), old.remarks().stream()).toList());
  }

  private Inference derived(
      Outcome outcome,
      Examples examples,
      Caveats caveats,
      Claims.Uniqueness uniqueness,
      Provenance provenance) {
    replay(outcome, examples);
    Machine machine = outcome.machine();
    return inference(
        machine,
        outcome.model(),
        examples,
        caveats.constantInputs().orElse(machine.ports().inputs().free()),
        new Claims(
            minimality(outcome, true), uniqueness, budget.wasCutOff(), List.of(), caveats.doubt()),
        provenance,
        outcome.remarks());
  }

  /** The machine carries its caveats, so that they are saved with it. */
  private static Inference inference(
      Machine plain,
      Optional<Model> model,
      Examples examples,
      Cube constant,
      Claims claims,
      Provenance provenance,
      List<String> remarks) {
    Machine machine =
        plain.with(
            new Caveats(
                claims.confidence().filter(Confidence::isLow),
                Optional.of(constant).filter(cube -> !cube.isFree())));
    return new Inference(
        machine, model.orElse(machine), examples, claims, provenance, List.copyOf(remarks));
  }

  /** Any rule but the default also replaces the guesses that the machine has. */
  static Machine completed(Machine partial, Unseen rule) {
    return Completion.of(
        rule == Unseen.PREDICT ? partial : Completion.withoutGuesses(partial), rule);
  }

  private void replay(Outcome outcome, Examples examples) {
    Semantics semantics = Semantics.of(outcome.model().orElse(outcome.machine()));
    List<Mismatch> wrong =
        semantics.unbounded().isPresent()
            ? semantics.check(examples, Budget.endless()).mismatches()
            : Replay.mismatches(outcome.machine(), examples);
    if (!wrong.isEmpty() || outcome.lowerBound().orElse(0) > outcome.machine().size()) {
      throw new IllegalStateException(
          "the result fails its own check: " + wrong.stream().limit(1).toList());
    }
  }

  private static Claims.Minimality minimality(Outcome outcome, boolean allKept) {
    int needed = outcome.lowerBound().orElse(0);
    if (needed == 0) {
      return new Claims.Minimality.NotApplicable();
    }
    return needed == outcome.machine().size() && allKept
        ? new Claims.Minimality.Proven(needed)
        : new Claims.Minimality.Bounded(needed);
  }

  private List<Ambiguity> ambiguities(Machine machine, Rivals rivals) {
    return Stream.of(
            first(machine, rivals.others(), Ambiguity.Cause.OTHER_MACHINE),
            first(machine, rivals.resets(), Ambiguity.Cause.RESET_STATE),
            Guesses.difference(machine, machine, Ambiguity.Cause.UNEXERCISED_ENTRY))
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<Ambiguity> first(Machine machine, List<Machine> rivals, Ambiguity.Cause cause) {
    Unseen filling = rule == Unseen.FREE ? Unseen.PREDICT : rule;
    return rivals.stream()
        .flatMap(rival ->
            ProductSearch.difference(
                machine,
                Completion.of(Completion.widened(rival, filling).orElse(rival), filling),
                cause)
                .stream())
        .findFirst();
  }

  /** Says so if an acceptor learned from words of one label gives all words that label. */
  private static List<String> triviality(Outcome outcome, Examples examples) {
    Machine machine = outcome.machine();
    if (machine.kind() != Kind.ACCEPTOR
        || outcome
            .model()
            .filter(model -> model.equals(Semantics.of(model).saved(machine)))
            .filter(model -> !(model instanceof Counting own && own.constraints().isEmpty()))
            .isPresent()) {
      return List.of();
    }
    long accepting =
        machine.transitions().stream()
            .filter(each -> each.next() == Transition.OPEN || machine.state(each.next()).accepts())
            .count();
    boolean empty = machine.state(Machine.RESET).accepts();
    if (WordSample.isPositive(examples) && accepting == machine.transitions().size()) {
      return List.of(
          "no word is rejected, and it accepts everything"
              + (empty ? "" : " but the empty word")
              + "; give words to --reject, or a wider --window");
    }
    return accepting == 0 && !empty
        ? List.of("no word is accepted, and it rejects everything")
        : List.of();
  }
}
