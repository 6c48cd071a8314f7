package fsmith.pipeline;

import fsmith.Inference;
import fsmith.check.OutlierMask;
import fsmith.check.Replay;
import fsmith.format.Sources;
import fsmith.learn.Budget;
import fsmith.learn.Completion;
import fsmith.learn.Outcome;
import fsmith.learn.PrefixTree;
import fsmith.learn.cover.ClosedCoverMinimiser;
import fsmith.learn.cover.PartialMachines;
import fsmith.model.BadInputException;
import fsmith.model.Caveats;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Mismatch;
import fsmith.model.Model;
import fsmith.model.Trace;
import fsmith.model.Unseen;
import fsmith.semantics.Semantics;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * From stored models, and any examples beside them, to an inference. Tables and examples are one
 * specification, which is minimised. Any other model is a result, and stays as it is.
 */
record StoredModels(Inputs inputs, Certifier certifier, Budget budget) {
  /** Traces that add more states than this to a table are tested for having been memorised. */
  private static final int FEW_STATES = 8;

  Inference inference() {
    Sources sources = inputs.sources();
    Model read = sources.models().getFirst();
    Model first = Semantics.of(read).on(inputs.named(read.ports()));
    Semantics semantics = Semantics.of(first);
    Outcome stored = semantics.outcome();
    Examples examples =
        sources.hasExamples()
            ? sources.examples(stored.machine())
            : new Examples(stored.machine().kind(), first.ports(), semantics.examples());
    if (semantics.unbounded().isPresent() && sources.models().size() == 1) {
      if (!semantics.check(examples, budget).mismatches().isEmpty()
          || !examples.ports().equals(first.ports())) {
        throw new BadInputException(
            "the " + semantics.unbounded().get().noun() + " does not fit the examples beside it",
            "see where with 'fsmith check'");
      }
      return certifier.given(
          stored, examples, new Caveats(semantics.doubt(), Optional.empty()), Optional.empty());
    }
    Machine machine = semantics.finite().on(examples.ports());
    if (inputs.settings().moore() && machine.kind() == Kind.MEALY) {
      machine = PartialMachines.asMoore(machine);
    }
    examples = new Examples(machine.kind(), examples.ports(), examples.traces());
    Caveats caveats = read instanceof Machine own ? own.caveats() : Caveats.NONE;
    if (!machine.ports().inputs().equals(read.ports().inputs())) {
      caveats = new Caveats(caveats.doubt(), Optional.empty());
    }
    if (isTable(read)) {
      return minimised(machine, examples, caveats);
    }
    if (sources.models().size() > 1) {
      throw cannotJoin();
    }
    beyond(machine, examples, true);
    Unseen rule = inputs.settings().unseen();
    Outcome result =
        stored.withMachine(rule == Unseen.PREDICT ? machine : Certifier.completed(machine, rule));
    Optional<Unseen> unseen =
        Optional.of(rule)
            .filter(own -> own != Unseen.PREDICT)
            .or(() -> Optional.of(Unseen.HOLD).filter(own -> semantics.needsResets()));
    return semantics.examples().isEmpty() || sources.hasExamples()
        ? certifier.given(result, examples, caveats, unseen)
        : certifier.relearned(result, examples, unseen);
  }

  private Inference minimised(Machine given, Examples examples, Caveats stored) {
    List<Model> models = inputs.sources().models();
    Machine table = given;
    Caveats caveats = stored;
    for (Model other : models.subList(1, models.size())) {
      Machine more = isTable(other) ? (Machine) other : null;
      if (more == null
          || more.kind() != table.kind()
          || !more.ports().inputs().equals(table.ports().inputs())
          || !more.ports().outputs().equals(table.ports().outputs())) {
        throw cannotJoin();
      }
      table = PartialMachines.both(table, more.on(table.ports()));
      caveats = new Caveats(caveats.doubt().or(more.caveats()::doubt), caveats.constantInputs());
    }
    Examples beyond = examples.with(beyond(table, examples, false));
    boolean extended = !beyond.traces().isEmpty();
    Machine whole =
        extended ? PartialMachines.both(table, PrefixTree.of(beyond).unmerged()) : table;
    Outcome outcome = ClosedCoverMinimiser.minimise(whole, budget);
    if (extended && caveats.doubt().isEmpty()) {
      boolean grown = outcome.machine().size() > table.size() + FEW_STATES;
      Outcome filled = Outcome.of(Completion.predicted(outcome.machine()));
      Examples judged = grown ? beyond : beyond.with(List.of());
      ConfidenceCheck check =
          new ConfidenceCheck(filled, new OutlierMask(judged, List.of()), budget);
      caveats = new Caveats(Optional.of(check.verdict()), Optional.empty());
    }
    return certifier.minimised(
        outcome.withRemarks(remarks(given, outcome.machine())), whole, examples, caveats, extended);
  }

  private static BadInputException cannotJoin() {
    return new BadInputException(
        "only tables of one kind, on the same ports, can be taken together", "give one model");
  }

  /**
   * Whether a model is a specification to minimise. A machine with guesses is a finished result.
   */
  private static boolean isTable(Model model) {
    return model instanceof Machine machine
        && machine.transitions().stream()
            .noneMatch(each -> each.guessed() || each.output().isFilled())
        && machine.states().stream().noneMatch(state -> state.output().isFilled());
  }

  /** The traces that say more than the table does. None may contradict it, or add to a result. */
  private static List<Trace> beyond(Machine table, Examples examples, boolean result) {
    List<Trace> beyond = new ArrayList<>();
    for (Trace trace : examples.traces()) {
      List<Mismatch> mismatches = Replay.mismatches(table, trace);
      for (Mismatch mismatch : mismatches) {
        boolean clashes = !mismatch.actual().map(mismatch.expected()::overlaps).orElse(true);
        if (result || !trace.isFromReset() || clashes) {
          throw new BadInputException(
              mismatch.where(),
              mismatch.describe(examples.ports()),
              "correct one of the two, or leave the model out to learn from the examples alone");
        }
      }
      if (!mismatches.isEmpty()) {
        beyond.add(trace);
      }
    }
    return beyond;
  }

  private List<String> remarks(Machine given, Machine machine) {
    List<String> remarks = new ArrayList<>();
    int unreachable = given.size() - given.reachable().size();
    remarks.add(
        "table: "
            + given.size()
            + " states"
            + (unreachable > 0 ? ", of which reset cannot reach " + unreachable : ""));
    if (machine.isPartial() && inputs.settings().unseen() == Unseen.PREDICT) {
      remarks.add(
          "open: its don't-cares stay open; there a module does whatever takes the least logic");
    }
    return remarks;
  }
}
