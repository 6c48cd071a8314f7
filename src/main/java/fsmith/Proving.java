package fsmith;

import fsmith.check.Replay;
import fsmith.hardware.Hookup;
import fsmith.model.Cube;
import fsmith.model.Hardware;
import fsmith.model.Machine;
import fsmith.model.Model;
import fsmith.model.Ports;
import fsmith.model.Position;
import fsmith.tools.Circuit;
import fsmith.tools.Prover;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Proves that a Verilog module does all that a model defines, from reset. */
final class Proving {
  private Proving() {}

  /** A shortest failing run as a line of trace text with the model's outputs, if there is one. */
  static Optional<String> counterexample(
      Model model, Path design, Hardware options, Duration limit) {
    Machine machine = Minimising.of(model).machine();
    Ports ports = machine.ports();
    String miter;
    try (Circuit circuit = new Circuit(design)) {
      miter = Hookup.miter(machine, circuit.top(), options, Position.of(design));
    }
    return Prover.counterexample(design, miter, ports.inputs().width(), limit)
        .map(
            stimuli -> {
              List<Cube> inputs =
                  stimuli.subList(
                      0, stimuli.size() - (options.has(Hardware.Feature.REGISTERED) ? 1 : 0));
              // Only a state's own output can fail on a code that no symbol has, and then any input
              // shows it.
              List<Cube> legal = ports.inputs().legal(ports.inputs().free());
              inputs =
                  inputs.stream()
                      .map(
                          input ->
                              legal.stream().anyMatch(input::overlaps)
                                  ? input
                                  : legal.get(0).filled('0'))
                      .toList();
              List<String> given = Predicting.words(ports.inputs(), inputs);
              List<String> expected =
                  Predicting.words(ports.outputs(), Replay.outputs(machine, inputs));
              return IntStream.range(0, inputs.size())
                  .mapToObj(
                      cycle ->
                          (ports.inputs().width() == 0 ? "" : given.get(cycle) + "/")
                              + expected.get(cycle))
                  .collect(Collectors.joining(" "));
            });
  }
}
