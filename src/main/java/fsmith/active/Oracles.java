package fsmith.active;

import fsmith.Inquiry;
import fsmith.Method;
import fsmith.Oracle;
import fsmith.Refinement;
import fsmith.Settings;
import fsmith.active.oracle.AnswerFile;
import fsmith.active.oracle.CommandOracle;
import fsmith.active.oracle.ModuleOracle;
import fsmith.active.stimulus.RandomStimulus;
import fsmith.hardware.Harness;
import fsmith.learn.Budget;
import fsmith.model.BadInputException;
import fsmith.model.Cube;
import fsmith.model.Ports;
import fsmith.model.Unseen;
import fsmith.model.VerilogModule;
import fsmith.pipeline.Selector;
import fsmith.tools.UserModule;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Starts an oracle of each kind with its file of answers, and runs an {@link Experiment} on it. */
public final class Oracles {
  private Oracles() {}

  public static Refinement withOracle(Settings settings, Inquiry inquiry, Oracle oracle) {
    Budget time = start(settings, inquiry);
    try (AnswerFile file = new AnswerFile(settings, inquiry, Optional.of(oracle.ports()))) {
      Ports given = file.examples().ports();
      if (!given.inputs().equals(oracle.ports().inputs())
          || !given.outputs().equals(oracle.ports().outputs())) {
        throw new BadInputException(
            "the examples and the oracle have different ports",
            "declare the oracle's in the examples, with .inputs and .outputs");
      }
      return Experiment.run(settings, inquiry, file, oracle, Optional.empty(), time);
    }
  }

  public static Refinement withCommand(Settings settings, Inquiry inquiry, String command) {
    Budget time = start(settings, inquiry);
    try (AnswerFile file = new AnswerFile(settings, inquiry, Optional.empty());
        CommandOracle oracle =
            new CommandOracle(
                command, file, inquiry.answerLimit(), Instant.now().plus(time.left()))) {
      return Experiment.run(settings, inquiry, file, oracle, Optional.empty(), time);
    }
  }

  public static Refinement withModule(Settings settings, Inquiry inquiry, VerilogModule module) {
    Budget time = start(settings, inquiry);
    boolean alone = inquiry.examples().files().isEmpty();
    try (UserModule circuit = new UserModule(module, Instant.MAX);
        AnswerFile file =
            new AnswerFile(
                settings, inquiry, alone ? Optional.of(Harness.ports(circuit)) : Optional.empty());
        ModuleOracle oracle =
            new ModuleOracle(
                circuit,
                file.examples().ports(),
                Collections.min(List.of(inquiry.answerLimit(), inquiry.timeLimit().plusSeconds(1))),
                trial(file.examples().ports()))) {
      if (oracle.resetsSlowly()) {
        settings
            .listener()
            .note(
                "its reset leaves some state, so each run starts from power-up, and an x counts as"
                    + " any value");
      }
      return Experiment.run(settings, inquiry, file, oracle, Optional.of(module), time);
    }
  }

  /** Brisk runs of several kinds, end to end. */
  private static List<Cube> trial(Ports ports) {
    RandomStimulus stimulus = new RandomStimulus(ports.inputs(), 0);
    return IntStream.range(0, 4)
        .boxed()
        .flatMap(_ -> stimulus.run(stimulus.profile(2, 8)).stream().limit(250))
        .toList();
  }

  private static Budget start(Settings settings, Inquiry inquiry) {
    requireTrust(settings);
    if (settings.method() != Method.REGISTERS) {
      Selector.requireSearch(settings);
    }
    return new Budget(inquiry.timeLimit());
  }

  static void requireTrust(Settings settings) {
    if (settings.noise() || settings.unseen() == Unseen.FREE) {
      throw new BadInputException(
          "refining trusts every answer, and tests every guess",
          "leave out " + (settings.noise() ? "--noise" : "--unseen free"));
    }
  }
}
