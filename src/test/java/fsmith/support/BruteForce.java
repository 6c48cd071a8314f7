package fsmith.support;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The fewest states for tiny trace text, by trying every table. It uses nothing of the product. */
public final class BruteForce {
  /** The answer for examples that contradict each other. */
  public static final int NONE = -1;

  private final List<String[][]> runs = new ArrayList<>();
  private final boolean moore;
  private final Map<String, Integer> next = new HashMap<>();
  private final Map<String, String> output = new HashMap<>();

  private BruteForce(String text, boolean moore) {
    this.moore = moore;
    for (String line : text.lines().toList()) {
      spellOut(
          Arrays.stream(line.split(" ")).map(step -> step.split("/")).toArray(String[][]::new));
    }
  }

  public static int fewestStates(String text, boolean moore) {
    BruteForce search = new BruteForce(text, moore);
    if (search.contradicts()) {
      return NONE;
    }
    int states = 1;
    while (!search.fits(0, 0, 0, 1, states)) {
      states++;
    }
    return states;
  }

  private void spellOut(String[][] run) {
    for (int cycle = 0; cycle < run.length; cycle++) {
      if (run[cycle][0].contains("-")) {
        for (String bit : List.of("0", "1")) {
          String[][] copy = run.clone();
          copy[cycle] = new String[] {run[cycle][0].replaceFirst("-", bit), run[cycle][1]};
          spellOut(copy);
        }
        return;
      }
    }
    runs.add(run);
  }

  private boolean contradicts() {
    Map<String, String> afterInputs = new HashMap<>();
    for (String[][] run : runs) {
      String inputs = "";
      for (String[] step : run) {
        String key = moore ? inputs : inputs + " " + step[0];
        if (afterInputs.merge(key, step[1], BruteForce::both) == null) {
          return true;
        }
        inputs += " " + step[0];
      }
    }
    return false;
  }

  private boolean fits(int run, int cycle, int state, int used, int states) {
    if (run == runs.size() || cycle == runs.get(run).length) {
      return run == runs.size() || fits(run + 1, 0, 0, used, states);
    }
    String[] step = runs.get(run)[cycle];
    String entry = state + " " + step[0];
    String owner = moore ? "" + state : entry;
    String before = output.getOrDefault(owner, "?".repeat(step[1].length()));
    String after = both(before, step[1]);
    if (after == null) {
      return false;
    }
    output.put(owner, after);
    Integer known = next.get(entry);
    boolean fits = false;
    if (known != null || cycle + 1 == runs.get(run).length) {
      fits = fits(run, cycle + 1, known == null ? 0 : known, used, states);
    } else {
      for (int target = 0; !fits && target < Math.min(states, used + 1); target++) {
        next.put(entry, target);
        fits = fits(run, cycle + 1, target, Math.max(used, target + 1), states);
      }
      next.remove(entry);
    }
    output.put(owner, before);
    return fits;
  }

  private static String both(String first, String second) {
    char[] bits = first.toCharArray();
    for (int bit = 0; bit < bits.length; bit++) {
      if (bits[bit] == '?') {
        bits[bit] = second.charAt(bit);
      } else if (second.charAt(bit) != '?' && second.charAt(bit) != bits[bit]) {
        return null;
      }
    }
    return new String(bits);
  }
}
