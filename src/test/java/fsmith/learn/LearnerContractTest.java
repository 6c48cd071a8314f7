package fsmith.learn;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Fsmith;
import fsmith.Inference;
import fsmith.learn.choi.ChoiLearner;
import fsmith.learn.counting.CountingLearner;
import fsmith.learn.neural.NeuralLearner;
import fsmith.learn.portfolio.PortfolioLearner;
import fsmith.learn.portfolio.Schedule;
import fsmith.learn.positive.KTestableLearner;
import fsmith.learn.ufsa.UfsaLearner;
import fsmith.model.Activation;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Network;
import fsmith.model.State;
import fsmith.model.Trace;
import fsmith.model.Training;
import fsmith.model.UnavailableException;
import fsmith.model.Unseen;
import fsmith.pipeline.Certifier;
import fsmith.semantics.Semantics;
import fsmith.support.Source;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What every learner owes, on each kind of problem that it says it can take. */
class LearnerContractTest {
  private static final List<String> BITS = List.of("0", "1");

  static Stream<Arguments> problems() {
    List<Learner> learners =
        List.of(
            new PortfolioLearner(Schedule.AUTO),
            new PortfolioLearner(Schedule.EXACT),
            new PortfolioLearner(Schedule.MERGE),
            new ChoiLearner(lines -> {}),
            new UfsaLearner(),
            new KTestableLearner(0),
            new CountingLearner(),
            new NeuralLearner(new Training(Network.Order.SECOND, Activation.LOG, 6, 50, 4, 1, 0)));
    Random random = new Random(1);
    Examples words =
        new Fsmith()
            .parse(
                "w.abbadingo",
                "6 2\n1 2 0 1\n1 4 0 0 1 1\n1 6 0 0 0 1 1 1\n0 2 1 0\n0 1 1\n0 3 0 1 0\n");
    Examples traces = new Fsmith().parse("a.trace", Source.DETECTOR.walks(random, 3, 9));
    Examples runs =
        new Fsmith().parse("b.trace", Source.random(random, 8, BITS, BITS).walks(random, 2, 1100));
    Examples captures = runs.with(runs.traces().stream().map(Trace::fromUnknownState).toList());
    Machine first =
        new Fsmith().infer(traces.with(List.of(traces.traces().getFirst().opening(1)))).machine();
    Machine prior =
        new Machine(
            Kind.MEALY,
            traces.ports(),
            List.of(new State("known", first.state(0).output(), List.of())));
    List<Arguments> all = new ArrayList<>();
    for (Learner learner : learners) {
      all.add(
          Arguments.of(Named.of(learner.name(), learner), Named.of("words", Problem.of(words))));
      Map.of(
              Capability.TRACES, Problem.of(traces),
              Capability.UNKNOWN_START, Problem.of(captures),
              Capability.NOISE, Problem.of(runs).on(runs, true),
              Capability.PRIOR,
                  new Problem(traces, Optional.of(prior), false, Problem.Monitor.NONE))
          .forEach((capability, problem) -> {
            if (learner.capabilities().contains(capability)) {
              all.add(
                  Arguments.of(
                      Named.of(learner.name(), learner), Named.of(capability.name(), problem)));
            }
          });
    }
    return all.stream();
  }

  private static Inference certified(Learner learner, Problem problem, int cores) {
    Budget budget = Budget.endless();
    ForkJoinPool pool = new ForkJoinPool(cores);
    try {
      return pool.submit(() ->
              new Certifier(Unseen.PREDICT, budget)
                  .learned(learner.learn(problem, budget), problem))
          .join();
    } finally {
      pool.shutdown();
    }
  }

  @ParameterizedTest
  @MethodSource("problems")
  void theResultFitsAndIsTheSameInAnyOrderOnOneThreadAndOnEight(Learner learner, Problem problem) {
    List<Trace> reversed = new ArrayList<>(problem.examples().traces());
    Collections.reverse(reversed);

    Inference one = certified(learner, problem, 1);
    Inference two =
        certified(learner, problem.on(problem.examples().with(reversed), problem.noise()), 8);

    assertThat(
            Semantics.of(Semantics.of(one.model()).saved(one.machine()))
                .check(one.examples(), Budget.endless())
                .mismatches())
        .isEmpty();
    assertThat(one.lowerBound()).isLessThanOrEqualTo(one.machine().size());
    assertThat(two.machine()).isEqualTo(one.machine());
    assertThat(two.claims()).isEqualTo(one.claims());
  }

  @ParameterizedTest
  @MethodSource("problems")
  void withNoTimeThereIsStillAFittingResultOrARefusal(Learner learner, Problem problem) {
    Budget budget = new Budget(Duration.ZERO);
    try {
      Inference inference =
          new Certifier(Unseen.PREDICT, budget).learned(learner.learn(problem, budget), problem);
      assertThat(
              Semantics.of(Semantics.of(inference.model()).saved(inference.machine()))
                  .check(inference.examples(), Budget.endless())
                  .mismatches())
          .isEmpty();
    } catch (UnavailableException refusal) {
      assertThat(learner).isInstanceOf(ChoiLearner.class);
    }
  }
}
