package fsmith.pattern.circuit;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.check.PatternMatcher;
import fsmith.format.pattern.PatternText;
import fsmith.model.Circuit;
import fsmith.model.Cube;
import fsmith.model.Port;
import fsmith.model.Position;
import fsmith.model.Search;
import fsmith.rtl.Evaluator;
import fsmith.support.Regexes;
import fsmith.support.Rounds;
import fsmith.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each style of circuit, run by the evaluator, against {@code java.util.regex}. */
class PatternCompilerTest {
  private static final int LENGTH = 48;

  private final Random random = new Random(20);

  private static Search search(String letters, List<String> regexes, Search.Options options) {
    PatternText text =
        PatternText.read(
            regexes.stream()
                .map(regex -> new PatternText.Line(regex, Position.of("test")))
                .toList(),
            Optional.of(
                letters.length() > 4
                    ? Port.bits("in", 8)
                    : PatternText.port("in", List.of(letters.split("")))),
            false);
    return new Search(text.ports(), text.patterns(), options);
  }

  private Style anyStyle(Search search) {
    if (!search.options().overlapping() || search.options().masked()) {
      return Style.PLAIN;
    }
    Style style =
        Style.PLAIN
            .withClears(random.nextBoolean())
            .withHalves(random.nextBoolean())
            .withProgress(random.nextBoolean())
            .withBlock(random.nextInt(1, 5));
    for (int bank = random.nextInt(5); bank > 0; bank--) {
      style = style.toggled(random.nextInt(1, 12));
    }
    return search.options().errors() > 0 ? Style.PLAIN.withParts(random.nextInt(5)) : style;
  }

  private static Cube code(Search search, char letter) {
    return search.symbol().width() == 8
        ? Cube.of(8, letter)
        : search.symbol().parse("" + letter).orElseThrow();
  }

  /** The verdict on each symbol. Under a mask, other symbols are mixed in and must get none. */
  private String verdicts(Search search, Circuit circuit, String input) {
    int lanes = search.options().lanes();
    Evaluator evaluator = new Evaluator(circuit);
    StringBuilder kept = new StringBuilder();
    StringBuilder outputs = new StringBuilder();
    for (int next = 0; next < input.length() + 2 * lanes; ) {
      List<Cube> fields = new ArrayList<>();
      for (int lane = 0; lane < lanes; lane++) {
        boolean keeps = !search.options().masked() || random.nextInt(3) > 0;
        fields.addFirst(
            code(
                search,
                input.charAt(keeps ? next++ % input.length() : random.nextInt(input.length()))));
        kept.append(keeps ? 1 : 0);
      }
      if (search.options().masked()) {
        fields.add(Cube.parse(new StringBuilder(kept.substring(kept.length() - lanes)).reverse()));
      }
      outputs.append(new StringBuilder(evaluator.step(Cube.join(fields)).toString()).reverse());
    }
    String timed = outputs.substring(search.options().moore() ? lanes : 0);
    StringBuilder verdicts = new StringBuilder();
    for (int place = 0; verdicts.length() < input.length(); place++) {
      verdicts.append(
          kept.charAt(place) == '1'
              ? "" + timed.charAt(place)
              : timed.charAt(place) == '1' ? "!" : "");
    }
    return verdicts.toString();
  }

  private void check(
      String letters, List<String> regexes, Search.Options options, String input, String expected) {
    Search search = search(letters, regexes, options);
    Style style = anyStyle(search);
    Cube blank = code(search, letters.charAt(random.nextInt(letters.length())));
    Circuit circuit =
        new Netlist(search, search.branches(), style, blank).gates.circuit(search.wired());
    assertThat(verdicts(search, circuit, input))
        .as("%s on %s, %s, %s", regexes, input, options, style)
        .isEqualTo(expected);
    PatternMatcher matcher = new PatternMatcher(search);
    assertThat(
            input
                .chars()
                .mapToObj(letter -> matcher.step(code(search, (char) letter)).isEmpty() ? "0" : "1")
                .collect(Collectors.joining()))
        .as("the matcher for %s on %s, %s", regexes, input, options)
        .isEqualTo(expected);
  }

  private void check(String letters, List<String> regexes, int lanes, String input) {
    Search.Options options =
        new Search.Options(
            lanes, random.nextInt(6) == 0, 0, random.nextInt(6) > 0, random.nextInt(6) == 0);
    check(
        letters,
        regexes,
        options,
        input,
        Regexes.ends(String.join("|", regexes), input, options.overlapping()));
  }

  /** Some words, whole or in part, and random letters. */
  private String textWith(List<String> words, String letters) {
    StringBuilder text = new StringBuilder();
    while (text.length() < 2 * LENGTH) {
      String word = words.get(random.nextInt(words.size()));
      text.append(word, random.nextInt(3) > 0 ? 0 : random.nextInt(word.length()), word.length())
          .append(Words.random(random, letters, random.nextInt(3)));
    }
    return text.toString();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 8})
  void matchesAnyExpression(int lanes) {
    random.setSeed(lanes);
    for (int round = 0; round < Rounds.of(30); round++) {
      String letters = round % 2 == 0 ? "01" : "abcd";
      List<String> regexes = new ArrayList<>();
      for (int count = random.nextInt(1, 4); count > 0; count--) {
        regexes.add(
            (random.nextInt(15) == 0 ? "^" : "")
                + Regexes.regex(random, letters, 3)
                + Words.random(random, letters, random.nextInt(4)));
      }
      check(letters, regexes, lanes, Words.random(random, letters, LENGTH / 2));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4, 8})
  void matchesWordsWithGapsAndRepeats(int lanes) {
    random.setSeed(lanes);
    for (int round = 0; round < Rounds.of(25); round++) {
      String letters = List.of("01", "abcd", "abcxyzQ").get(round % 3);
      List<String> regexes = new ArrayList<>();
      List<String> words = new ArrayList<>();
      for (int count = random.nextInt(1, 5); count > 0; count--) {
        String head = Words.random(random, letters, random.nextInt(round % 4 == 0 ? 40 : 6));
        String tail = Words.random(random, letters, random.nextInt(head.isEmpty() ? 1 : 0, 6));
        int times = random.nextInt(1, 45);
        String two = letters.substring(0, 2);
        String repeat =
            List.of("{%d}", "{%d,}", "{0,%d}", "{1,%d}", "{%d,46}", "+")
                .get(random.nextInt(6))
                .formatted(times);
        String middle = List.of("", ".", "[" + two + "]", two.substring(1)).get(random.nextInt(4));
        regexes.add(head + (middle.isEmpty() ? "" : middle + repeat) + tail);
        words.add(
            head
                + (middle.isEmpty() ? "" : two.substring(1).repeat(times + random.nextInt(-1, 2)))
                + tail);
      }
      words.removeIf(String::isEmpty);
      check(letters, regexes, lanes, textWith(words, letters));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4, 8})
  void matchesWordsWithErrors(int lanes) {
    random.setSeed(lanes);
    for (int round = 0; round < 90; round++) {
      String letters = List.of("01", "abcd", "abcxyzQ").get(round % 3);
      String word = Words.random(random, letters, random.nextInt(1, 24));
      int errors = random.nextInt(1, 6);
      String input = textWith(List.of(word), letters);
      StringBuilder expected = new StringBuilder();
      for (int end = 1; end <= input.length(); end++) {
        int from = end - word.length();
        expected.append(
            from >= 0
                    && IntStream.range(0, word.length())
                            .filter(at -> word.charAt(at) != input.charAt(from + at))
                            .count()
                        <= errors
                ? 1
                : 0);
      }
      check(
          letters,
          List.of(word),
          new Search.Options(lanes, round % 7 == 0, errors, true, false),
          input,
          expected.toString());
    }
  }

  @Test
  void matchesAnyExpressionWithOneError() {
    for (int round = 0; round < 150; round++) {
      String regex = Regexes.regex(random, "01", 3) + Words.random(random, "01", 3);
      String input = Words.random(random, "01", 12);
      char[] expected = Regexes.ends(regex, input, true).toCharArray();
      for (int place = 0; place < input.length(); place++) {
        String ends =
            Regexes.ends(
                regex,
                input.substring(0, place)
                    + (input.charAt(place) == '0' ? 1 : 0)
                    + input.substring(place + 1),
                true);
        IntStream.range(0, expected.length)
            .filter(at -> ends.charAt(at) == '1')
            .forEach(at -> expected[at] = '1');
      }
      check(
          "01",
          List.of(regex),
          new Search.Options(1 + round % 3, round % 5 == 0, 1, true, false),
          input,
          new String(expected));
    }
  }
}
