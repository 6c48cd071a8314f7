package fsmith.pipeline;

import fsmith.Inference;
import fsmith.Settings;
import fsmith.check.Guesses;
import fsmith.check.PatternMatcher;
import fsmith.format.PatternSource;
import fsmith.format.pattern.PatternText;
import fsmith.learn.Budget;
import fsmith.learn.Outcome;
import fsmith.learn.PrefixTree;
import fsmith.learn.marks.PatternInduction;
import fsmith.model.BadInputException;
import fsmith.model.Bus;
import fsmith.model.Caveats;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Expression;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Network;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.Position;
import fsmith.model.Search;
import fsmith.model.Specification;
import fsmith.model.Step;
import fsmith.model.Trace;
import fsmith.pattern.StateExploration;
import fsmith.semantics.Semantics;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Detectors: of patterns, of listed words, of the marks in a stream, and of all that an acceptor
 * accepts.
 */
record Detectors(Settings settings, Certifier certifier) {
  /**
   * Streams of narrower symbols are left to the flat learners, unless the machine is large and was
   * predicted.
   */
  private static final int TEXT_BITS = 5;

  private DetectorBuilder builder() {
    return new DetectorBuilder(settings, certifier);
  }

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
      DetectorBuilder.requirePlain(settings);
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
    Search search = new Search(ports, text.patterns(), DetectorBuilder.options(settings));
    return builder()
        .flat(search, detector -> detector.of(ports, search.expressions()))
        .map(machine -> builder().certified(machine, List.of(), Caveats.NONE, remarks))
        .orElseGet(() -> builder().compiled(search, List.of(), Caveats.NONE, remarks));
  }

  /** Detects the patterns behind the marks in some streams, if few and short ones explain them. */
  Optional<Inference> ofMarked(Examples examples, Budget budget) {
    return PatternInduction.of(examples, budget).flatMap(found -> ofMarked(found, examples));
  }

  private Optional<Inference> ofMarked(PatternInduction.Found found, Examples examples) {
    Search search = builder().searched(examples.ports(), found.patterns());
    Optional<Machine> machine =
        builder().flat(search, detector -> detector.of(examples.ports(), search.expressions()));
    if (DetectorBuilder.isPlain(settings)
        && search.symbol().width() < TEXT_BITS
        && (found.evidence().score().wrong() > 0
            || machine.filter(own -> own.size() <= DetectorBuilder.READABLE_STATES).isPresent())) {
      return Optional.empty();
    }
    Caveats caveats =
        new Caveats(
            Optional.of(CircuitConfidence.of(found.evidence(), examples.steps(), false)),
            Optional.empty());
    List<Trace> traces =
        DetectorBuilder.isPlain(settings)
            ? examples.traces().stream()
                .map(trace -> trace.on(search.wired(), examples.ports()))
                .toList()
            : List.of();
    return Optional.of(
        machine
            .map(own -> builder().certified(own, traces, caveats, found.remarks()))
            .orElseGet(() -> builder().compiled(search, traces, caveats, found.remarks())));
  }

  /** Detects just the words that are listed as accepted. */
  Inference ofListed(Examples words) {
    requireWords(words.kind());
    List<Trace> listed = words.traces().stream().filter(word -> word.length() > 1).toList();
    Bus own = words.ports().inputs();
    List<Search.Alternative> accepted = new ArrayList<>();
    for (Trace word : listed) {
      if (word.label() == '1') {
        List<Expression> symbols =
            word.word().stream()
                .<Expression>map(symbol -> new Expression.Symbol(own.legal(symbol)))
                .toList();
        accepted.add(
            new Search.Alternative(
                new Expression.Sequence(symbols), 0, word.where(0).inFileAlone()));
      }
    }
    if (accepted.isEmpty()) {
      throw new BadInputException("there is no word to detect", "give some with --accept");
    }
    // A word that is both accepted and rejected is refused here.
    PrefixTree tree = PrefixTree.of(words);
    Search search = builder().searched(words.ports(), accepted);
    Optional<Machine> machine =
        builder()
            .flat(
                search,
                detector ->
                    settings.ignoreCase()
                        ? detector.of(words.ports(), search.expressions())
                        : detector.of(tree.unmerged()));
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
        .map(built -> builder().certified(built, traces, Caveats.NONE, remarks))
        .orElseGet(() -> builder().compiled(search, List.of(), Caveats.NONE, remarks));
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
    Outcome detector =
        builder().outcome(builder().detector(StateExploration.MOST_STATES).of(machine), remarks);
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
}
