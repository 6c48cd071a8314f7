package fsmith.pipeline;

import fsmith.Inference;
import fsmith.Settings;
import fsmith.check.PatternRuns;
import fsmith.format.pattern.CaseFolding;
import fsmith.learn.Completion;
import fsmith.learn.Outcome;
import fsmith.model.BadInputException;
import fsmith.model.Caveats;
import fsmith.model.Circuit;
import fsmith.model.Confidence;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Hardware;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Ports;
import fsmith.model.Search;
import fsmith.model.Trace;
import fsmith.model.UnavailableException;
import fsmith.model.Unseen;
import fsmith.pattern.Detector;
import fsmith.pattern.StateExploration;
import fsmith.pattern.circuit.PatternCompiler;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Builds and certifies a detector, as its minimal machine or as a compiled circuit. */
record DetectorBuilder(Settings settings, Certifier certifier) {
  /** A machine of so few states is easier to read than a circuit, and hardly larger. */
  static final int READABLE_STATES = 24;

  /**
   * Patterns of more symbols, or with more states before minimising, are taken to have no such
   * machine.
   */
  private static final int READABLE_SOURCE = 1_000;

  /** Patterns of more symbols are taken to have no machine within the limits. */
  private static final int FLAT_SOURCE = 1_000_000;

  /**
   * A circuit is replayed on about so many symbols, unless its patterns have more than those below.
   */
  private static final int SAMPLED = 300;

  private static final int SAMPLED_SOURCE = 20_000;

  static Search.Options options(Settings settings) {
    return new Search.Options(
        settings.lanes(),
        settings.laneMask(),
        settings.errors(),
        settings.overlap(),
        settings.moore());
  }

  static boolean isPlain(Settings settings) {
    return !options(settings).needCircuit() && !settings.ignoreCase();
  }

  /** Refuses the settings that only a search for patterns can obey. */
  static void requirePlain(Settings settings) {
    if (!isPlain(settings)) {
      throw new BadInputException(
          "--lanes, --lane-mask, --errors and --ignore-case need patterns to search for, and there"
              + " are none",
          "give patterns without exponents, --accept with --stream, or a stream in which many"
              + " matches are marked");
    }
  }

  /** The minimal machine, if that is the better form of a detector. */
  Optional<Machine> flat(Search search, Function<Detector, Machine> build) {
    boolean readable =
        settings.hardware().filter(own -> !own.concernsStates()).isPresent() && !settings.flat();
    if (search.options().needCircuit()
        || (!settings.flat() && search.size() > (readable ? READABLE_SOURCE : FLAT_SOURCE))) {
      return Optional.empty();
    }
    try {
      return Optional.of(
              build.apply(detector(readable ? READABLE_SOURCE : StateExploration.MOST_STATES)))
          .filter(machine -> !readable || machine.size() <= READABLE_STATES);
    } catch (UnavailableException large) {
      if (settings.flat()) {
        throw large.helped(
            "ask for a circuit: write it as .json, with no --flag-unseen or --flag-known");
      }
      return Optional.empty();
    }
  }

  /** With no traces, it is replayed on some for which a matcher gives the outputs. */
  Inference compiled(Search search, List<Trace> traces, Caveats caveats, List<String> remarks) {
    boolean mayClear = settings.hardware().filter(Hardware::hasPlainReset).isPresent();
    Circuit circuit =
        PatternCompiler.compile(search, mayClear)
            .with(new Circuit.Doubts(caveats.doubt().filter(Confidence::isLow), List.of()));
    List<Trace> replayed = new ArrayList<>(traces);
    if (traces.isEmpty() && search.size() * search.options().lanes() <= SAMPLED_SOURCE) {
      new PatternRuns(search, SAMPLED)
          .runs()
          .forEach(steps -> replayed.add(Trace.of("sample", replayed.size() + 1, steps)));
    }
    Outcome outcome = Outcome.of(circuit).withRemarks(remarks).withRemarks(timing());
    return certifier.compiled(
        outcome, search, new Examples(Kind.MEALY, circuit.ports(), replayed), caveats);
  }

  /** The patterns as the settings have them matched. */
  Search searched(Ports ports, List<Search.Alternative> patterns) {
    UnaryOperator<List<Cube>> folding =
        settings.ignoreCase()
            ? CaseFolding.on(ports.inputs().ports().getFirst())
            : UnaryOperator.identity();
    return new Search(
        ports,
        patterns.stream()
            .map(old ->
                new Search.Alternative(
                    old.expression().withClasses(folding), old.output(), old.text()))
            .toList(),
        options(settings));
  }

  Detector detector(int mostStates) {
    return new Detector(settings.moore() ? Kind.MOORE : Kind.MEALY, settings.overlap(), mostStates);
  }

  Inference certified(Machine built, List<Trace> traces, Caveats caveats, List<String> remarks) {
    Examples examples = new Examples(built.kind(), built.ports(), traces);
    Outcome outcome = outcome(built, remarks);
    // For learned patterns, a smaller machine may fit the examples too.
    return certifier.given(
        caveats.doubt().isPresent()
            ? Outcome.of(outcome.machine()).withRemarks(outcome.remarks())
            : outcome,
        examples,
        caveats,
        Optional.empty());
  }

  /** A detector is minimised by partition, which proves its size. */
  Outcome outcome(Machine built, List<String> remarks) {
    return Outcome.bounded(Completion.of(built, Unseen.HOLD), built.size())
        .withRemarks(remarks)
        .withRemarks(timing());
  }

  private List<String> timing() {
    List<String> lines = new ArrayList<>();
    lines.add(
        "detector: an output is high in the cycle %s a match ends, and matches %s"
            .formatted(
                settings.moore() ? "after" : "in which",
                settings.overlap() ? "may overlap" : "do not overlap"));
    if (settings.lanes() > 1) {
      lines.add(
          "lanes: "
              + settings.lanes()
              + " symbols and verdicts in each cycle, the earliest in the lowest bits");
    }
    if (settings.errors() > 0) {
      lines.add("errors: up to " + settings.errors() + " of a match's symbols may be wrong");
    }
    return lines;
  }
}
