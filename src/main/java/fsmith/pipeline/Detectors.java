package fsmith.pipeline;
import fsmith.model.Hardware;
import fsmith.learn.Budget;
import fsmith.format.pattern.CaseFolding;
import fsmith.model.Circuit;
import fsmith.model.Confidence;
import fsmith.model.Cube;
import java.util.function.Function;
import fsmith.pattern.circuit.PatternCompiler;
import fsmith.learn.marks.PatternInduction;
import fsmith.check.PatternMatcher;
import fsmith.check.PatternRuns;
import fsmith.pattern.StateExploration;
import java.util.function.UnaryOperator;
import fsmith.model.UnavailableException;
import fsmith.model.Search;

import fsmith.Inference;
import fsmith.Settings;
import fsmith.check.Guesses;
import fsmith.check.Replay;
import fsmith.format.PatternSource;
import fsmith.format.pattern.PatternText;
import fsmith.learn.Completion;
import fsmith.learn.Outcome;
import fsmith.learn.PrefixTree;
import fsmith.model.BadInputException;
import fsmith.model.Bus;
import fsmith.model.Caveats;
import fsmith.model.Examples;
import fsmith.model.Expression;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Network;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.Position;
import fsmith.model.Specification;
import fsmith.model.Step;
import fsmith.model.Trace;
import fsmith.model.Unseen;
import fsmith.pattern.Detector;
import fsmith.semantics.Semantics;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Detectors: of patterns, of listed words, of the marks in a stream, and of all that an acceptor
 * accepts. Each is a minimal machine or a compiled circuit.
 */
record Detectors(Settings settings, Certifier certifier) {
  /** A machine of so few states is easier to read than a circuit, and hardly larger. */
  private static final int READABLE_STATES = 24;

  /** Patterns of more symbols, or with more states before minimising, are taken to have no such machine. */
  private static final int READABLE_SOURCE = 1_000;

  /** Patterns of more symbols are taken to have no machine within the limits. */
  private static final int FLAT_SOURCE = 1_000_000;

  /** A circuit is replayed on about so many symbols, unless its patterns have more than those below. */
  private static final int SAMPLED = 300;

  private static final int SAMPLED_SOURCE = 20_000;

  /** Streams of narrower symbols are left to the flat learners, unless the machine is large. */
  private static final int TEXT_BITS = 5;

  Inference of(Specification given) {
    if (given.paths().size() > given.patternFiles().size()) {
      throw new BadInputException(
          "there are both patterns and files",
          "give one or the other; 'fsmith check' compares them");
    }
    PatternText text = PatternSource.patterns(given, settings.ignoreCase());
    Ports ports = Inputs.named(settings.sampling(), text.ports());
    if (text.counting().isPresent()) {
      if (settings.stream() || !settings.overlap() || settings.moore()) {
        throw countersCannotSearch();
      }
      requirePlain(settings);
      Outcome outcome = Semantics.of(Semantics.of(text.counting().get()).on(ports)).outcome();
      return certifier.given(
          outcome, new Examples(Kind.ACCEPTOR, ports, List.of()), Caveats.NONE, Optional.empty());
    }
    List<String> remarks = new ArrayList<>(text.remarks());
    if (text.patterns().stream().anyMatch(each -> each.expression().matchesEmpty())) {
      remarks.add("a match of no symbols does not count");
    }
    if (given.alphabet().isEmpty()
        && ports.inputs().ports().getFirst().type() == Port.Type.SYMBOLS) {
      remarks.add("the input has only the pattern's symbols; --alphabet lists them all");
    }
    Search search = new Search(ports, text.patterns(), options(settings));
    return flat(search, detector -> detector.of(ports, search.expressions()))
        .map(machine -> certified(machine, List.of(), Caveats.NONE, remarks))
        .orElseGet(() -> compiled(search, List.of(), Caveats.NONE, remarks));
  }

  private static Search.Options options(Settings settings) {
    return new Search.Options(settings.lanes(), settings.laneMask(), settings.errors(), settings.overlap(), settings.moore());
  }

  private static boolean isPlain(Settings settings) {
    return !options(settings).needCircuit() && !settings.ignoreCase();
  }

  /** Refuses the settings that only a search for patterns can obey. */
  static void requirePlain(Settings settings) {
    if (!isPlain(settings)) {
      throw new BadInputException(
          "--lanes, --lane-mask, --errors and --ignore-case need patterns to search for, and there are none",
          "give patterns without exponents, --accept with --stream, or a stream in which many matches are marked");
    }
  }

  /** The minimal machine, if that is the better form of a detector. */
  private Optional<Machine> flat(Search search, Function<Detector, Machine> build) {
    boolean readable = settings.hardware().filter(own -> !own.concernsStates()).isPresent() && !settings.flat();
    if (search.options().needCircuit() || (!settings.flat() && search.size() > (readable ? READABLE_SOURCE : FLAT_SOURCE))) {
      return Optional.empty();
    }
    try {
      return Optional.of(build.apply(detector(readable ? READABLE_SOURCE : StateExploration.MOST_STATES)))
          .filter(machine -> !readable || machine.size() <= READABLE_STATES);
    } catch (UnavailableException large) {
      if (settings.flat()) {
        throw large.helped("ask for a circuit: write it as .json, with no --flag-unseen or --flag-known");
      }
      return Optional.empty();
    }
  }

  /** With no traces, it is replayed on some for which a matcher gives the outputs. */
  private Inference compiled(Search search, List<Trace> traces, Caveats caveats, List<String> remarks) {
    boolean mayClear = settings.hardware().filter(Hardware::hasPlainReset).isPresent();
    Circuit circuit = PatternCompiler.compile(search, mayClear).with(new Circuit.Doubts(caveats.doubt().filter(Confidence::isLow), List.of()));
    List<Trace> replayed = new ArrayList<>(traces);
    if (traces.isEmpty() && search.size() * search.options().lanes() <= SAMPLED_SOURCE) {
      new PatternRuns(search, SAMPLED).runs()
          .forEach(steps -> replayed.add(Trace.of("sample", replayed.size() + 1, steps)));
    }
    Outcome outcome = Outcome.of(circuit).withRemarks(remarks).withRemarks(timing());
    return certifier.compiled(outcome, search, new Examples(Kind.MEALY, circuit.ports(), replayed), caveats);
  }

  /** The patterns as the settings have them matched. */
  private Search searched(Ports ports, List<Search.Alternative> patterns) {
    UnaryOperator<List<Cube>> folding = settings.ignoreCase() ? CaseFolding.on(ports.inputs().ports().getFirst()) : UnaryOperator.identity();
    return new Search(
        ports,
        patterns.stream().map(old -> new Search.Alternative(old.expression().withClasses(folding), old.output(), old.text())).toList(),
        options(settings));
  }

  /** Detects the patterns behind the marks in some streams, if few and short ones explain them. */
  Optional<Inference> ofMarked(Examples examples, Budget budget) {
    return PatternInduction.of(examples, budget).flatMap(found -> ofMarked(found, examples));
  }

  private Optional<Inference> ofMarked(PatternInduction.Found found, Examples examples) {
    Search search = searched(examples.ports(), found.patterns());
    Optional<Machine> machine = flat(search, detector -> detector.of(examples.ports(), search.expressions()));
    if (isPlain(settings) && search.symbol().width() < TEXT_BITS && machine.filter(own -> own.size() <= READABLE_STATES).isPresent()) {
      return Optional.empty();
    }
    Caveats caveats = new Caveats(Optional.of(CircuitConfidence.of(found.evidence(), examples.steps(), false)), Optional.empty());
    List<Trace> traces =
        isPlain(settings) ? examples.traces().stream().map(trace -> trace.on(search.wired(), examples.ports())).toList() : List.of();
    return Optional.of(
        machine
            .map(own -> certified(own, traces, caveats, found.remarks()))
            .orElseGet(() -> compiled(search, traces, caveats, found.remarks())));
  }

  /** Detects just the words that are listed as accepted. */
  Inference ofListed(Examples words) {
    requireWords(words.kind());
    List<Trace> listed = words.traces().stream().filter(word -> word.length() > 1).toList();
    Bus own = words.ports().inputs();
    List<Search.Alternative> accepted = new ArrayList<>();
    for (Trace word : listed) {
      if (word.label() == '1') {
        List<Expression> symbols = word.word().stream().<Expression>map(symbol -> new Expression.Symbol(own.legal(symbol))).toList();
        accepted.add(new Search.Alternative(new Expression.Sequence(symbols), 0, word.where(0).inFileAlone()));
      }
    }
    if (accepted.isEmpty()) {
      throw new BadInputException("there is no word to detect", "give some with --accept");
    }
    // A word that is both accepted and rejected is refused here.
    PrefixTree tree = PrefixTree.of(words);
    Search search = searched(words.ports(), accepted);
    Optional<Machine> machine =
        flat(search, detector -> settings.ignoreCase() ? detector.of(words.ports(), search.expressions()) : detector.of(tree.unmerged()));
    PatternMatcher matcher = new PatternMatcher(search);
    List<Trace> traces = new ArrayList<>();
    List<Position> overridden = new ArrayList<>();
    for (Trace word : listed) {
      // A free symbol stands for one of the words' own, and not for an unused code.
      Trace legal =
          word.with(
              word.steps().stream()
                  .map(step -> new Step(own.legal(step.input()).getFirst(), step.output()))
                  .toList());
      Trace trace = settings.moore() ? legal : legal.withEarlyLabel();
      // Without overlaps, an earlier match can take symbols of an accepted word.
      boolean exempt = word.label() == '0' || !settings.overlap();
      if (!exempt || fires(matcher, legal) == (word.label() == '1')) {
        traces.add(trace);
      } else {
        overridden.add(word.where(0));
      }
    }
    List<String> remarks =
        new ArrayList<>(
            List.of(
                "it detects the accepted words as listed; --learner testable would generalise"
                    + " them"));
    if (!overridden.isEmpty()) {
      remarks.add(
          "at the end of %s of the words, the first at %s, the output is not their label, as an accepted word lies inside them"
              .formatted(overridden.size(), overridden.getFirst()));
    }
    return machine
        .map(built -> certified(built, traces, Caveats.NONE, remarks))
        .orElseGet(() -> compiled(search, List.of(), Caveats.NONE, remarks));
  }

  private static boolean fires(PatternMatcher matcher, Trace word) {
    matcher.reset();
    boolean fires = false;
    for (Cube symbol : word.word()) {
      fires = !matcher.step(symbol.filled('0')).isEmpty();
    }
    return fires;
  }

  /** Detects all words of an acceptor that was learned or stored. */
  Inference of(Inference acceptor) {
    if (Semantics.of(acceptor.model()).unbounded().isPresent()) {
      throw countersCannotSearch();
    }
    Machine machine = acceptor.machine();
    requireWords(machine.kind());
    List<String> remarks = new ArrayList<>(acceptor.remarks());
    remarks.add(
        "it detects every word of an acceptor with "
            + machine.size()
            + " states"
            + (Guesses.any(machine) ? ", its guesses included" : ""));
    Outcome detector = outcome(detector(StateExploration.MOST_STATES).of(machine), remarks);
    // The network is kept, so that it can still be saved.
    return certifier.streamed(
        acceptor.model() instanceof Network network ? detector.withModel(network) : detector,
        acceptor);
  }

  private static BadInputException countersCannotSearch() {
    return new BadInputException(
        "counters follow one word from reset, and cannot look for it everywhere",
        "leave out --stream, --no-overlap and --moore, and reset the module between words");
  }

  private static void requireWords(Kind kind) {
    if (kind != Kind.ACCEPTOR) {
      throw new BadInputException(
          "only labelled words and acceptors can be detected in a stream", "leave out --stream");
    }
  }

  private Detector detector(int mostStates) {
    return new Detector(settings.moore() ? Kind.MOORE : Kind.MEALY, settings.overlap(), mostStates);
  }

  private Inference certified(Machine built, List<Trace> traces, Caveats caveats, List<String> remarks) {
    Examples examples = new Examples(built.kind(), built.ports(), traces);
    Outcome outcome = outcome(built, remarks);
    // For learned patterns, a smaller machine may fit the examples too.
    return certifier.given(
        caveats.doubt().isPresent() ? Outcome.of(outcome.machine()).withRemarks(outcome.remarks()) : outcome, examples, caveats, Optional.empty());
  }

  /** A detector is minimised by partition, which proves its size. */
  private Outcome outcome(Machine built, List<String> remarks) {
    return Outcome.bounded(Completion.of(built, Unseen.HOLD), built.size()).withRemarks(remarks).withRemarks(timing());
  }

  private List<String> timing() {
    List<String> lines = new ArrayList<>();
    lines.add(
        "detector: an output is high in the cycle %s a match ends, and matches %s"
            .formatted(
                settings.moore() ? "after" : "in which",
                settings.overlap() ? "may overlap" : "do not overlap"));
    if (settings.lanes() > 1) {
      lines.add("lanes: " + settings.lanes() + " symbols and verdicts in each cycle, the earliest in the lowest bits");
    }
    if (settings.errors() > 0) {
      lines.add("errors: up to " + settings.errors() + " of a match's symbols may be wrong");
    }
    return lines;
  }
}
