package fsmith.cli;

import fsmith.Method;
import fsmith.Settings;
import fsmith.model.BadInputException;
import fsmith.model.Unseen;
import java.time.Duration;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that learns. */
final class LearningOptions {
  @Option(
      names = "--learner",
      paramLabel = "LEARNER",
      description =
          "auto (the default), registers, exact, merge, choi, ufsa, testable, counting or neural.")
  Method method = Method.AUTO;

  @Option(
      names = "--time-limit",
      paramLabel = "SECONDS",
      description = "A cap on inference, counted from launch (default: 10; 100 with an oracle).")
  double seconds = (double) Settings.DEFAULT.timeLimit().toSeconds();

  @Option(names = "--prove", description = "Spend the rest of the time on proving minimality.")
  boolean prove;

  @Option(names = "--moore", description = "Learn a Moore machine from traces.")
  boolean moore;

  @Option(names = "--noise", description = "Overrule observations that look wrong, and list them.")
  boolean noise;

  @Option(
      names = "--unseen",
      paramLabel = "RULE",
      description =
          "For transitions that no example shows: predict (the default), hold, reset or free.")
  Unseen unseen = Unseen.PREDICT;

  @Option(names = "--explain", description = "Print each stage of --learner choi.")
  boolean explain;

  @Option(
      names = "--statistics",
      description = "Print each strategy's work and gains to standard error.")
  boolean statistics;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "For networks and an oracle's tests; other learners keep to fixed seeds.")
  long seed;

  @Mixin SamplingOptions signals = new SamplingOptions();

  Settings settings(Invocation run, Console console) {
    if (!(seconds > 0)) {
      throw new BadInputException(
          "the time limit is " + seconds + " s", "give a positive number, as in --time-limit 10");
    }
    console.stages = explain;
    console.statistics = statistics;
    Duration left = Duration.ofMillis((long) (1000 * seconds)).minus(console.sinceLaunch());
    return new Settings(method, left, prove, moore, noise, unseen, signals.sampling(), console)
        .withTraining(new NetworkOptions().training(seed))
        .withValidator(run::checkContents);
  }
}
