package fsmith.proof;

import fsmith.model.Cube;
import fsmith.model.Step;
import fsmith.tools.UserModule;
import fsmith.tools.UserModule.Cycle;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Tests a module against a model in simulation, which can read Verilog otherwise than synthesis
 * does. It plays the model's tests. It demands what the {@link Miter} does, and an unknown bit is
 * never right.
 */
final class ConformanceTest {
  /** For each kind of run. More cover more of a large machine, and take longer to simulate. */
  private static final int MOST_CYCLES = 100_000;

  /**
   * A run that the module fails.
   *
   * @param stimuli from the last reset to the failing cycle
   */
  record Failure(List<Cycle> stimuli, Cube response) {}

  private final Reference model;
  private final boolean hasEnable;
  private final boolean registered;
  private final SplittableRandom random = new SplittableRandom(0);
  private final List<Cycle> stimuli = new ArrayList<>();

  ConformanceTest(Reference model, boolean hasEnable, boolean registered) {
    this.model = model;
    this.hasEnable = hasEnable;
    this.registered = registered;
    model.tests(random).forEach(this::addAll);
  }

  List<Cycle> stimuli() {
    return stimuli;
  }

  private void addAll(List<List<Step>> runs) {
    int end = stimuli.size() + MOST_CYCLES;
    for (int run = 0; run < runs.size() && stimuli.size() < end; run++) {
      add(runs.get(run).stream().limit(MOST_CYCLES).map(step -> anyOf(step.input())).toList());
    }
  }

  private void add(List<Cube> inputs) {
    Cube any = model.ports().inputs().free();
    stimuli.add(new Cycle(true, !hasEnable || random.nextBoolean(), anyOf(any)));
    for (Cube input : inputs) {
      while (hasEnable && random.nextInt(4) == 0) {
        stimuli.add(new Cycle(false, false, random.nextBoolean() ? input : anyOf(any)));
      }
      stimuli.add(new Cycle(false, true, input));
    }
    // These show the output of the last state, and a registered output.
    stimuli.add(new Cycle(false, true, anyOf(any)));
    stimuli.add(new Cycle(false, true, anyOf(any)));
  }

  private Cube anyOf(Cube pattern) {
    return anyOf(pattern, random);
  }

  static Cube anyOf(Cube pattern, SplittableRandom random) {
    StringBuilder bits = new StringBuilder(pattern.toString());
    for (int place = 0; place < bits.length(); place++) {
      if (bits.charAt(place) == Cube.FREE) {
        bits.setCharAt(place, random.nextBoolean() ? '1' : '0');
      }
    }
    return Cube.parse(bits);
  }

  /** Simulates some cycles, of which the first is a reset, and gives the shortest failing run. */
  Optional<Failure> run(UserModule circuit, List<Cycle> cycles) {
    List<Cube> responses = circuit.play(cycles);
    Cube free = model.ports().outputs().free();
    Failure shortest = null;
    int start = 0;
    Reference.Player player = model.player();
    Cube due = free;
    for (int cycle = 0; cycle < cycles.size(); cycle++) {
      Cycle stimulus = cycles.get(cycle);
      if (stimulus.reset()) {
        start = cycle;
        player = model.player();
        due = free;
        continue;
      }
      Cube now = player.step(stimulus.inputs(), stimulus.enable());
      boolean counts = cycles.get(registered ? cycle - 1 : cycle).enable();
      boolean passes =
          allows(registered ? due : now, counts, responses.get(cycle - 1), responses.get(cycle));
      if (!passes && (shortest == null || cycle + 1 - start < shortest.stimuli().size())) {
        shortest = new Failure(cycles.subList(start, cycle + 1), responses.get(cycle));
      }
      due = now;
    }
    return Optional.ofNullable(shortest);
  }

  private static boolean allows(Cube expected, boolean counts, Cube before, Cube actual) {
    for (int bit = 0; bit < expected.width(); bit++) {
      boolean idle = actual.at(bit) == '0' || actual.at(bit) == before.at(bit);
      boolean right = expected.at(bit) == Cube.FREE || expected.at(bit) == actual.at(bit);
      if (!right && (counts || !idle)) {
        return false;
      }
    }
    return true;
  }
}
