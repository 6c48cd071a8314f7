package fsmith.pattern.circuit;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * Spreads the tests of some symbols over a chain of stages, each of which is a cycle earlier than
 * the one before. Stage {@code i} can test the symbol of {@code c} cycles before the end if there
 * is a bank of decoders with the delay {@code c - i}. A logic cell takes the earlier stage and
 * three tests.
 *
 * @param stages for each test, its stage
 */
record Schedule(List<Integer> stages, int length, double cells) {
  private static final int TESTS_PER_CELL = 3;

  /**
   * A cheap one of some length, by augmenting paths, if there is any.
   *
   * @param ages for each test, the cycles from its symbol to the end
   * @param free whether nothing comes before the chain, so that its earliest stage has room for one
   *     more test
   * @param perCell the tests in the first cell of a stage
   */
  static Optional<Schedule> of(
      List<Integer> ages, List<Integer> banks, int length, boolean free, int perCell) {
    int[] room = new int[length];
    Arrays.fill(room, perCell);
    room[length - 1] = free ? perCell + 1 : 0;
    List<List<Integer>> choices =
        ages.stream()
            .map(age ->
                banks.stream()
                    .map(delay -> age - delay)
                    .filter(stage -> stage >= 0 && stage < length)
                    .toList())
            .toList();
    if (choices.stream().anyMatch(List::isEmpty)) {
      return Optional.empty();
    }
    int[] stages = new int[ages.size()];
    Arrays.fill(stages, -1);
    for (int test = ages.size() - 1; test >= 0; test--) {
      if (!isPlaced(test, choices, stages, room, new BitSet())) {
        stages[test] = choices.get(test).getLast();
        room[stages[test]] += TESTS_PER_CELL - 1;
      }
    }
    // The last stage shares its cells with whatever follows.
    double cells =
        Arrays.stream(stages).filter(stage -> stage == 0).count() / (double) TESTS_PER_CELL;
    for (int stage = 1; stage < length; stage++) {
      int own = stage;
      long tests =
          Arrays.stream(stages).filter(each -> each == own).count()
              - (stage == length - 1 && free ? 1 : 0);
      cells += 1 + Math.max(0, Math.ceilDiv(tests - perCell, TESTS_PER_CELL));
    }
    return Optional.of(new Schedule(Arrays.stream(stages).boxed().toList(), length, cells));
  }

  /** Earlier stages are filled first. */
  private static boolean isPlaced(
      int test, List<List<Integer>> choices, int[] stages, int[] room, BitSet visited) {
    for (int stage : choices.get(test)) {
      if (stage > 0 && room[stage] > 0) {
        room[stage]--;
        stages[test] = stage;
        return true;
      }
    }
    for (int stage : choices.get(test)) {
      if (!visited.get(stage)) {
        visited.set(stage);
        for (int other = 0; other < stages.length && stage > 0; other++) {
          if (stages[other] == stage && isPlaced(other, choices, stages, room, visited)) {
            stages[test] = stage;
            return true;
          }
        }
      }
    }
    stages[test] = choices.get(test).contains(0) ? 0 : stages[test];
    return choices.get(test).contains(0);
  }
}
