package fsmith.pipeline;

import fsmith.Inference;
import fsmith.Method;
import fsmith.Settings;
import fsmith.check.Replay;
import fsmith.format.Sources;
import fsmith.learn.Budget;
import fsmith.learn.Capability;
import fsmith.learn.Learner;
import fsmith.learn.Outcome;
import fsmith.learn.Problem;
import fsmith.learn.WordSample;
import fsmith.learn.choi.ChoiLearner;
import fsmith.learn.counting.CountingLearner;
import fsmith.learn.neural.NeuralLearner;
import fsmith.learn.portfolio.PortfolioLearner;
import fsmith.learn.portfolio.Schedule;
import fsmith.learn.positive.KTestableLearner;
import fsmith.learn.registers.FlatOrCircuit;
import fsmith.learn.registers.RegisterLearner;
import fsmith.learn.sketch.SketchLearner;
import fsmith.learn.ufsa.UfsaLearner;
import fsmith.model.BadInputException;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Specification;
import fsmith.model.StrategyStatistics;
import fsmith.model.Unseen;
import fsmith.semantics.Semantics;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Picks the way from a specification to an inference: a compiler for patterns and listed words, the
 * minimiser for tables, or a learner. What that way cannot do is refused here, by its capabilities.
 */
public final class Selector {
  /** The most cycles that repeats may add for a learner that visits each. */
  private static final int MOST_UNROLLED = 10_000_000;

  private final Settings settings;
  private final Budget budget;
  private final Certifier certifier;

  /** The time limit starts now. */
  public Selector(Settings settings) {
    this.settings = settings;
    this.budget = new Budget(settings.timeLimit());
    this.certifier = new Certifier(settings.unseen(), budget);
  }

  public Inference infer(Specification given) {
    if (given.hasPatterns()) {
      require("a pattern", Set.of(Capability.PROOF, Capability.MOORE));
      return Certifier.sourced(new Detectors(settings, certifier).of(given), given, List.of());
    }
    if (given.paths().isEmpty()) {
      throw new BadInputException(
          "there is nothing to start from", "give files of examples, --accept or --pattern");
    }
    Inputs inputs = Inputs.read(settings, given, settings.method() != Method.CHOI);
    Inference inference =
        inputs.sources().models().isEmpty() ? infer(inputs.examples()) : stored(inputs);
    return Certifier.sourced(inference, given, inputs.sources().remarks(false));
  }

  public Inference infer(Machine table) {
    return stored(new Inputs(settings, Sources.of(table)));
  }

  public Inference infer(Examples examples) {
    boolean plain =
        settings.method() == Method.AUTO && settings.window() == 0 && settings.prior().isEmpty();
    if (settings.stream() && plain && !settings.noise()) {
      require("a list of words to detect", Set.of(Capability.PROOF, Capability.MOORE));
      return new Detectors(settings, certifier).ofListed(examples);
    }
    if (plain && Set.of(Capability.MOORE).containsAll(asked()) && settings.overlap()) {
      Optional<Inference> marked =
          new Detectors(settings, certifier).ofMarked(Inputs.timed(settings, examples), budget);
      if (marked.isPresent()) {
        return marked.get();
      }
    }
    DetectorBuilder.requirePlain(settings);
    boolean testable =
        settings.method() == Method.AUTO
            && (settings.window() != 0 || (plain && isPositiveSample(examples)));
    return streamed(learn(testable ? Method.TESTABLE : settings.method(), examples, false));
  }

  /** Learns by a search for the fewest states, as a library's models and questions need. */
  public Inference search(Examples examples) {
    requireSearch(settings);
    return learn(settings.method(), examples, true);
  }

  /**
   * Takes the conjecture of an active learner as it is, since a search for the fewest states does
   * worse on its sparse answers. If the settings ask for more, or it does not fit, there is a
   * search.
   */
  public Inference conjectured(Machine machine, Examples examples) {
    if (!Set.of(Capability.GUESS_RULE).containsAll(asked())
        || settings.method() != Method.AUTO
        || examples.kind() != machine.kind()
        || !Replay.mismatches(machine, examples).isEmpty()) {
      return search(examples);
    }
    return certifier.learned(
        PortfolioLearner.bounded(machine, examples, budget), Problem.of(examples));
  }

  public static void requireSearch(Settings settings) {
    if (!Set.of(Method.AUTO, Method.EXACT, Method.MERGE, Method.CHOI).contains(settings.method())) {
      throw new BadInputException(
          "this command cannot use --learner " + settings.method().name().toLowerCase(Locale.ROOT),
          "leave it out");
    }
  }

  private Learner learner(Method method, boolean fewest) {
    return switch (method) {
      case AUTO -> {
        Learner flat = new PortfolioLearner(settings.prove() ? Schedule.EXACT : Schedule.AUTO);
        if (fewest) {
          yield flat;
        }
        flat = Set.of(Capability.MOORE).containsAll(asked()) ? new SketchLearner(flat) : flat;
        boolean circuits = Set.of(Capability.NOISE, Capability.MOORE).containsAll(asked());
        yield circuits && !settings.flat() ? new FlatOrCircuit(flat) : flat;
      }
      case REGISTERS -> new RegisterLearner();
      case EXACT -> new PortfolioLearner(Schedule.EXACT);
      case MERGE -> new PortfolioLearner(Schedule.MERGE);
      case CHOI -> new ChoiLearner(settings.listener()::explain);
      case UFSA -> new UfsaLearner();
      case TESTABLE -> new KTestableLearner(settings.window());
      case COUNTING -> new CountingLearner();
      case NEURAL -> new NeuralLearner(settings.training());
    };
  }

  private Inference learn(Method method, Examples given, boolean fewest) {
    Examples examples = Inputs.timed(settings, given);
    Learner learner = learner(method, fewest);
    if (examples.steps() - examples.writtenSteps() > MOST_UNROLLED
        && (settings.noise()
            || !(learner instanceof FlatOrCircuit || learner instanceof RegisterLearner))) {
      throw new BadInputException(
          "the repeats come to more than "
              + MOST_UNROLLED
              + " cycles, which only the default learner of circuits takes",
          "leave out the options of learning, and write the model as .json");
    }
    Set<Capability> offered = EnumSet.of(Capability.METHOD, Capability.MOORE);
    offered.addAll(learner.capabilities());
    Set<Capability> needed = asked();
    if (examples.kind() != Kind.ACCEPTOR) {
      needed.add(Capability.TRACES);
    }
    if (!examples.isFromReset()) {
      needed.add(Capability.UNKNOWN_START);
    }
    Capability.require(needed, learner.name(), offered);
    if (settings.prior().isPresent()) {
      Capability.require(
          needed,
          "a prior",
          EnumSet.complementOf(EnumSet.of(Capability.UNKNOWN_START, Capability.NOISE)));
    }
    Optional<Machine> prior =
        settings
            .prior()
            .map(file -> new PriorLoader(file, examples, settings.listener()).machine());
    Map<String, StrategyStatistics> statistics = new LinkedHashMap<>();
    Problem problem = new Problem(examples, prior, settings.noise(), monitor(statistics));
    Outcome outcome = learner.learn(problem, budget);
    settings.listener().statistics(List.copyOf(statistics.values()));
    return certifier.learned(outcome, problem);
  }

  private Problem.Monitor monitor(Map<String, StrategyStatistics> statistics) {
    return new Problem.Monitor() {
      @Override
      public void progress(int best, int needed) {
        settings.listener().progress(best, needed);
      }

      @Override
      public void worked(StrategyStatistics more) {
        statistics.merge(more.name(), more, StrategyStatistics::plus);
      }
    };
  }

  /** What the settings ask for. {@code --learner exact} asks only for a minimal result. */
  private Set<Capability> asked() {
    Map<Capability, Boolean> asked =
        new EnumMap<>(
            Map.of(
                Capability.PRIOR, settings.prior().isPresent(),
                Capability.NOISE, settings.noise(),
                Capability.PROOF, settings.prove(),
                Capability.WINDOW, settings.window() != 0,
                Capability.GUESS_RULE, settings.unseen() != Unseen.PREDICT,
                Capability.MOORE, settings.moore(),
                Capability.METHOD,
                    settings.method() != Method.AUTO && settings.method() != Method.EXACT));
    asked.values().removeIf(wanted -> !wanted);
    return new HashSet<>(asked.keySet());
  }

  private void require(String who, Set<Capability> offered) {
    Capability.require(asked(), who, offered);
  }

  private static boolean isPositiveSample(Examples words) {
    return WordSample.isPositive(words)
        && words.traces().stream()
            .allMatch(word -> word.word().stream().allMatch(Cube::isConcrete));
  }

  private Inference stored(Inputs inputs) {
    DetectorBuilder.requirePlain(settings);
    Optional<String> noun =
        Semantics.of(inputs.sources().models().getFirst())
            .unbounded()
            .map(Semantics.Unbounded::noun);
    boolean finite = noun.isEmpty();
    require(
        "a " + noun.orElse("stored model"),
        finite ? Set.of(Capability.PROOF, Capability.MOORE, Capability.GUESS_RULE) : Set.of());
    return streamed(new StoredModels(inputs, certifier, budget).inference());
  }

  private Inference streamed(Inference result) {
    if (!settings.stream() && !settings.overlap()) {
      throw new BadInputException(
          "only a detector has matches that may overlap",
          "add --stream, or leave out --no-overlap");
    }
    return settings.stream() ? new Detectors(settings, certifier).of(result) : result;
  }
}
