package fsmith.active;

import fsmith.active.oracle.Answers;
import fsmith.active.stimulus.RandomStimulus;
import fsmith.active.stimulus.RandomStimulus.Profile;
import fsmith.learn.IntList;
import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Step;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gathers examples for the passive learners before there is a conjecture to test. Brisk runs come
 * first. Slower ones are kept if they add much to the changes that some output has shown, and their
 * kind is then run again.
 */
final class Survey {
  /** The cycles of brisk runs, and the longest span in those. */
  private static final int BRISK_CYCLES = 36_000;

  static final int BRISK = 150;

  /** The longest span that is tried without a conjecture, and the cycles for such runs. */
  static final int SLOW = 8_000;

  private static final int SLOW_CYCLES = 1_500_000;

  /** So many changes of an output are enough to learn it from. */
  private static final int AMPLE = 200;

  /** The inputs before so many first changes of an output are spliced into other runs. */
  private static final int RARE = 6;

  private final Answers answers;
  private final RandomStimulus stimulus;
  private final long[] changes;
  private boolean fresh;
  private long cycles;
  private int tried;

  Survey(Answers answers, RandomStimulus stimulus) {
    this.answers = answers;
    this.stimulus = stimulus;
    this.changes = new long[answers.ports().outputs().ports().size()];
  }

  void run() {
    answers.restart();
    answers.examples().traces().forEach(trace -> add(changes(trace.steps())));
    for (long steps = answers.examples().steps(); steps < BRISK_CYCLES; ) {
      answers.play(stimulus.run(stimulus.profile(2, BRISK)));
      steps += answers.run().size();
      keep(changes(answers.run()));
    }
    for (long end = cycles + SLOW_CYCLES;
        cycles < end && Arrays.stream(changes).anyMatch(count -> count < AMPLE); ) {
      for (int misses = 0; misses < 4 && fresh && cycles < end; ) {
        misses = pays(stimulus.spliced()) ? 0 : misses + 1;
      }
      fresh = false;
      Profile profile = stimulus.profile(tried++ % 3 == 0 ? SLOW / 2 : BRISK, SLOW);
      for (int count = 0; count < 3 && pays(profile); count++) {
        // Its kind is run again.
      }
    }
  }

  /** Plays a run, and keeps it if it adds much to the changes of an output that has few. */
  private boolean pays(Profile profile) {
    answers.play(stimulus.run(profile));
    cycles += profile.cycles();
    IntList[] more = changes(answers.run());
    if (IntStream.range(0, more.length)
        .anyMatch(port -> changes[port] < AMPLE && more[port].size() > changes[port] / 25)) {
      keep(more);
      return true;
    }
    answers.discard();
    return false;
  }

  private void keep(IntList[] more) {
    for (int port = 0; port < more.length; port++) {
      for (int place = 0; place < more[port].size() && changes[port] + place < RARE; place++) {
        stimulus.remember(answers.run(), more[port].get(place));
        fresh = true;
      }
    }
    add(more);
    answers.restart();
  }

  private void add(IntList[] more) {
    Arrays.setAll(changes, port -> changes[port] + more[port].size());
  }

  /** For each output, the cycles in which it changes. */
  private IntList[] changes(List<Step> run) {
    IntList[] cycles = Stream.generate(IntList::new).limit(changes.length).toArray(IntList[]::new);
    Bus outputs = answers.ports().outputs();
    for (int cycle = 1; cycle < run.size(); cycle++) {
      if (!run.get(cycle).output().equals(run.get(cycle - 1).output())) {
        List<Cube> before = outputs.split(run.get(cycle - 1).output());
        List<Cube> now = outputs.split(run.get(cycle).output());
        for (int port = 0; port < cycles.length; port++) {
          if (!before.get(port).equals(now.get(port))) {
            cycles[port].add(cycle);
          }
        }
      }
    }
    return cycles;
  }
}
