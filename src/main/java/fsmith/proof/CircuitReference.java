package fsmith.proof;

import fsmith.hardware.CircuitBlueprint;
import fsmith.model.Circuit;
import fsmith.model.Cube;
import fsmith.model.Ports;
import fsmith.model.Step;
import fsmith.rtl.Evaluator;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** A circuit, tested by the runs of its testbench. */
record CircuitReference(Circuit circuit) implements Reference {
  @Override
  public Ports ports() {
    return circuit.ports();
  }

  @Override
  public boolean isPartial() {
    return false;
  }

  @Override
  public Demands build(Aig graph, int[] inputs, int started, int enable) {
    int[] outputs = new BitBlaster(graph, circuit, inputs).outputs(started, enable);
    return new Demands(
        Arrays.stream(outputs).map(bit -> graph.and(started, bit)).toArray(),
        Arrays.stream(outputs).map(bit -> graph.and(started, Aig.not(bit))).toArray());
  }

  @Override
  public Player player() {
    Evaluator evaluator = new Evaluator(circuit);
    return (input, clocked) -> {
      evaluator.apply(input);
      Cube output = evaluator.output();
      if (clocked) {
        evaluator.clock();
      }
      return output;
    };
  }

  @Override
  public List<List<List<Step>>> tests(SplittableRandom random) {
    return List.of(CircuitBlueprint.runs(circuit));
  }
}
