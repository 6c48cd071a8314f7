package fsmith.hardware.logic;

import fsmith.model.Cube;
import fsmith.model.Encoding;
import fsmith.model.Machine;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Anneals the states' codes, for the fewest estimated lookup tables. */
public final class CodeSearch {
  /** The heat at the start, in lookup tables, and as a share of the first estimate. */
  private static final double HEAT = 0.3;

  private static final double RELATIVE_HEAT = 0.008;

  /** The moves for each pair of a state and a code, after which a small search has seen enough. */
  private static final int MOVES = 60;

  private CodeSearch() {}

  /** Codes of some width, within a fixed amount of work. */
  public static Codes run(Machine machine, int bits, long work, long seed) {
    Logic logic = new Logic(machine);
    SplittableRandom random = new SplittableRandom(seed);
    // The first places are the states' codes, and the rest are unused.
    int[] codes = IntStream.range(0, 1 << bits).toArray();
    int[] best = codes.clone();
    double present = Logic.luts(logic.equations(codes, bits));
    double lowest = present;
    double heat = HEAT + RELATIVE_HEAT * present;
    double moves = (double) MOVES * logic.states * codes.length;
    for (int move = 0; move < moves && logic.work() < work; move++) {
      int state = random.nextInt(logic.states);
      int other = random.nextInt(codes.length);
      swap(codes, state, other);
      double luts = Logic.luts(logic.equations(codes, bits));
      double left = 1 - Math.max(move / moves, (double) logic.work() / work);
      if (luts - present <= -heat * Math.max(0, left) * StrictMath.log(1 - random.nextDouble())) {
        present = luts;
      } else {
        swap(codes, state, other);
      }
      best = present < lowest ? codes.clone() : best;
      lowest = Math.min(lowest, present);
    }
    return new Codes(
        Encoding.SEARCHED,
        Arrays.stream(best).limit(logic.states).mapToObj(code -> Cube.of(bits, code)).toList());
  }

  private static void swap(int[] codes, int first, int second) {
    int code = codes[first];
    codes[first] = codes[second];
    codes[second] = code;
  }
}
