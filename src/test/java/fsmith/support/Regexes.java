package fsmith.support;

import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Random patterns, and their matches by {@code java.util.regex}. */
public final class Regexes {
  private static final List<String> REPEATS =
      List.of("*", "+", "?", "{2}", "{0,3}", "{1,3}", "{2,}", "{2,4}", "+?", "{3,}", "{0}");

  private Regexes() {}

  /** A random expression, at most so deep. */
  public static String regex(Random random, String letters, int depth) {
    String letter = Words.random(random, letters, 1);
    return switch (random.nextInt(depth == 0 ? 5 : 11)) {
      case 0, 1, 2 -> letter;
      case 3 -> ".";
      case 4 ->
          random.nextBoolean()
              ? "[^" + letter + "]"
              : "[" + letter + "-" + letters.charAt(letters.length() - 1) + "]";
      case 5, 6, 7 -> regex(random, letters, depth - 1) + regex(random, letters, depth - 1);
      case 8 ->
          "(" + regex(random, letters, depth - 1) + "|" + regex(random, letters, depth - 1) + ")";
      default ->
          "(?:"
              + regex(random, letters, depth - 1)
              + ")"
              + REPEATS.get(random.nextInt(REPEATS.size()));
    };
  }

  /** For each symbol, whether Java finds a match that ends with it. */
  public static String ends(String regex, String input, boolean overlap) {
    Matcher matcher = Pattern.compile(regex).matcher(input).useAnchoringBounds(false);
    StringBuilder ends = new StringBuilder();
    int first = 0;
    for (int end = 1; end <= input.length(); end++) {
      int to = end;
      boolean found =
          IntStream.range(first, end).anyMatch(from -> matcher.region(from, to).matches());
      ends.append(found ? 1 : 0);
      first = found && !overlap ? end : first;
    }
    return ends.toString();
  }
}
