package fsmith.cli;

import fsmith.model.Activation;
import fsmith.model.Network;
import fsmith.model.Training;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code --learner neural}. */
final class NetworkOptions {
  @Option(
      names = "--order",
      paramLabel = "first|second",
      description = "Of a network (default: second).")
  Network.Order order = Training.DEFAULT.order();

  @Option(
      names = "--activation",
      paramLabel = "FUNCTION",
      description = "sigmoid, tanh, linear, sine or log (default: log; tanh for first order).")
  @Nullable Activation activation;

  @Option(
      names = "--units",
      paramLabel = "N",
      description = "The most hidden units (default: ${DEFAULT-VALUE}).")
  int units = Training.DEFAULT.units();

  @Option(
      names = "--epochs",
      paramLabel = "N",
      description = "The most passes over the examples (default: ${DEFAULT-VALUE}).")
  int epochs = Training.DEFAULT.epochs();

  @Option(
      names = "--restarts",
      paramLabel = "N",
      description = "The most networks to try (default: ${DEFAULT-VALUE}).")
  int restarts = Training.DEFAULT.restarts();

  @Option(
      names = "--cycles",
      paramLabel = "N",
      description = "Learn in N blocks, inserting what the next one confirms.")
  int cycles = Training.DEFAULT.cycles();

  @Option(
      names = "--save-network",
      paramLabel = "FILE",
      description = "Write the trained network as JSON.")
  @Nullable Path file;

  Training training(long seed) {
    Activation usual =
        order == Network.Order.FIRST ? Activation.TANH : Training.DEFAULT.activation();
    return new Training(
        order, activation == null ? usual : activation, units, epochs, restarts, cycles, seed);
  }
}
