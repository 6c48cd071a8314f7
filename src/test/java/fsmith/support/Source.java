package fsmith.support;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;

/** A plain Mealy table that writes its own examples. It uses nothing of the product. */
public record Source(int[][] next, String[][] output, List<String> inputs) {
  /** The detector of 1011, overlaps included. */
  public static final Source DETECTOR =
      new Source(
          new int[][] {{0, 1}, {2, 1}, {0, 3}, {2, 1}},
          new String[][] {{"0", "0"}, {"0", "0"}, {"0", "0"}, {"0", "1"}},
          List.of("0", "1"));

  /** A random machine in which every state can be reached. */
  public static Source random(
      Random random, int states, List<String> inputs, List<String> outputs) {
    int[][] next = new int[states][inputs.size()];
    String[][] output = new String[states][inputs.size()];
    List<int[]> open = new ArrayList<>();
    for (int state = 0; state < states; state++) {
      if (state > 0) {
        int[] entry = open.remove(random.nextInt(open.size()));
        next[entry[0]][entry[1]] = state;
      }
      for (int input = 0; input < inputs.size(); input++) {
        next[state][input] = random.nextInt(states);
        output[state][input] = outputs.get(random.nextInt(outputs.size()));
        open.add(new int[] {state, input});
      }
    }
    return new Source(next, output, inputs);
  }

  /** One line of trace text for the inputs with these numbers. */
  public String run(int... choices) {
    StringJoiner line = new StringJoiner(" ", "", "\n");
    int state = 0;
    for (int input : choices) {
      line.add(inputs.get(input) + "/" + output[state][input]);
      state = next[state][input];
    }
    return line.toString();
  }

  /** Trace text of random runs. */
  public String walks(Random random, int count, int length) {
    StringBuilder text = new StringBuilder();
    for (int walk = 0; walk < count; walk++) {
      text.append(run(random.ints(length, 0, inputs.size()).toArray()));
    }
    return text.toString();
  }

  /** Random labelled words, each accepted if it ends in a state whose first output is 1. */
  public String words(Random random, int count, int length) {
    StringBuilder text = new StringBuilder(count + " " + inputs.size() + "\n");
    for (int word = 0; word < count; word++) {
      int state = 0;
      int size = Math.max(0, length - Integer.numberOfTrailingZeros(random.nextInt()));
      StringBuilder symbols = new StringBuilder();
      for (int input : random.ints(size, 0, inputs.size()).toArray()) {
        symbols.append(' ').append(inputs.get(input));
        state = next[state][input];
      }
      text.append(output[state][0]).append(' ').append(size).append(symbols).append('\n');
    }
    return text.toString();
  }
}
