package fsmith;

import fsmith.check.Conformance;
import fsmith.check.Replay;
import fsmith.hardware.Hookup;
import fsmith.model.BadInputException;
import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Machine;
import fsmith.model.Ports;
import fsmith.model.Position;
import fsmith.model.Step;
import fsmith.tools.Circuit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A teacher that is an existing Verilog module, run in Icarus. */
public final class Oracle implements Teacher, AutoCloseable {
  private final Path file;
  private final Circuit circuit;
  private final long seed;
  private boolean driven;

  /** Compiles a file that has one top module. The seed is for the conformance test. */
  public Oracle(Path file, long seed) {
    this.file = file;
    this.circuit = new Circuit(file);
    this.seed = seed;
  }

  @Override
  public Optional<List<String>> answer(Question question) {
    Ports ports = question.machine().ports();
    List<Cube> outputs = play(ports, List.of(question.ambiguity().witness())).get(0);
    return Optional.of(Predicting.words(ports.outputs(), outputs));
  }

  /** The shortest start of a conformance test on which the module and the machine differ. */
  @Override
  public Optional<List<Step>> counterexample(Machine machine) {
    List<List<Cube>> tests = Conformance.tests(machine, seed);
    List<List<Cube>> results = play(machine.ports(), tests);
    List<Step> shortest = null;
    for (int test = 0; test < tests.size(); test++) {
      List<Cube> expected = Replay.outputs(machine, tests.get(test));
      List<Step> run = new ArrayList<>();
      for (Cube output : results.get(test)) {
        run.add(new Step(tests.get(test).get(run.size()), output));
        if (!output.overlaps(expected.get(run.size() - 1))) {
          shortest = shortest == null || run.size() < shortest.size() ? run : shortest;
          break;
        }
      }
    }
    return Optional.ofNullable(shortest);
  }

  private List<List<Cube>> play(Ports ports, List<List<Cube>> runs) {
    if (!driven) {
      circuit.attach(Hookup.driver(ports, circuit.top(), Position.of(file)));
      driven = true;
    }
    List<List<Cube>> results = circuit.play(runs, ports.inputs().width());
    results.stream()
        .flatMap(List::stream)
        .distinct()
        .forEach(each -> requireKnown(ports.outputs(), each));
    return results;
  }

  private void requireKnown(Bus outputs, Cube value) {
    if (!value.isConcrete() || outputs.legal(outputs.free()).stream().noneMatch(value::overlaps)) {
      throw new BadInputException(
          Position.of(file),
          "the module outputs "
              + value.toString().replace(Cube.FREE, 'x')
              + ", which is no value of the examples' ports",
          "check that its reset sets every register, and declare all output symbols");
    }
  }

  @Override
  public void close() {
    circuit.close();
  }
}
