package fsmith.learn.marks;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Fsmith;
import fsmith.Inference;
import fsmith.Settings;
import fsmith.check.Replay;
import fsmith.learn.Budget;
import fsmith.model.Bus;
import fsmith.model.Confidence;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.Specification;
import fsmith.model.Step;
import fsmith.model.Trace;
import fsmith.support.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PatternInductionTest {
  private static final String LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789 ;=";
  private static final Ports BYTES =
      new Ports(Bus.of(Port.bits("data", 8)), Bus.of(Port.bits("out", 1)));

  private final Random random = new Random(3);

  /** Some words among random letters, each beside a copy with one letter changed. */
  private String textWith(List<String> words, String letters, int length) {
    List<String> pieces = new ArrayList<>(words);
    for (String word : words) {
      int place = random.nextInt(word.length());
      pieces.add(
          word.substring(0, place) + Words.random(random, letters, 1) + word.substring(place + 1));
    }
    Collections.shuffle(pieces, random);
    return pieces.stream()
        .map(piece ->
            Words.random(random, letters, random.nextInt(2 * length / pieces.size())) + piece)
        .collect(Collectors.joining());
  }

  private static Examples marked(Ports ports, String text, String regex) {
    Matcher ends = Pattern.compile("(?=(" + regex + "))").matcher(text);
    Set<Integer> marks = ends.results().map(found -> found.end(1) - 1).collect(Collectors.toSet());
    int width = ports.inputs().width();
    List<Step> steps =
        IntStream.range(0, text.length())
            .mapToObj(at ->
                new Step(
                    Cube.of(width, width == 8 ? text.charAt(at) : text.charAt(at) - '0'),
                    Cube.of(1, marks.contains(at) ? 1 : 0)))
            .toList();
    return new Examples(Kind.MEALY, ports, List.of(Trace.of("stream", 1, steps)));
  }

  private static List<String> printed(Inference inference) {
    return inference.remarks().stream()
        .filter(line -> line.startsWith("pattern: "))
        .map(line -> line.replaceAll("pattern: out=|, for \\d+ of.*", ""))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void recoversFiveWords(int seed) {
    random.setSeed(seed);
    List<String> words =
        Stream.generate(() -> Words.random(random, LETTERS, random.nextInt(4, 9)))
            .limit(5)
            .toList();
    String text =
        textWith(
            Collections.nCopies(20, words).stream().flatMap(List::stream).toList(),
            LETTERS,
            100_000);
    Inference inference = new Fsmith().infer(marked(BYTES, text, String.join("|", words)));
    assertThat(printed(inference))
        .containsExactlyInAnyOrderElementsOf(words.stream().map(word -> '"' + word + '"').toList());
    assertThat(inference.confidence().orElseThrow().level()).isEqualTo(Confidence.Level.HIGH);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "id=[0-9]+;    | id=#~;  | \"id=\" \\d+ \";\"",
        "key.{3}end    | key???end | \"key\" .{3} \"end\"",
        "[0-9]{2}=ok   | ##=ok   | \\d{2} \"=ok\"",
        "err[0-9]{3}   | err###  | \"err\" \\d{3}"
      })
  void findsClassesGapsAndRepeats(String regex, String form, String expected) {
    List<String> words =
        Stream.generate(() ->
                Pattern.compile("[#?~]")
                    .matcher(form)
                    .replaceAll(found ->
                        Words.random(
                            random,
                            found.group().equals("?") ? LETTERS : "0123456789",
                            found.group().equals("~") ? random.nextInt(4) : 1)))
            .limit(100)
            .toList();
    Examples examples = marked(BYTES, textWith(words, LETTERS, 30_000), regex);
    assertThat(printed(new Fsmith().infer(examples))).containsExactly(expected);
    Machine reread =
        new Fsmith().infer(Specification.ofPatterns(expected).withAlphabet("data[8]")).machine();
    assertThat(Replay.mismatches(reread, examples)).isEmpty();
  }

  @Test
  void findsALongWordOfBitsAndBuildsItInLanes() {
    String word = Words.random(random, "01", 32);
    Examples examples =
        marked(
            BYTES.withInputs(Bus.of(Port.bits("in", 1))),
            textWith(Collections.nCopies(40, word), "01", 20_000),
            word);
    Inference inference = new Fsmith(Settings.DEFAULT.withLanes(4)).infer(examples);
    assertThat(printed(inference)).containsExactly(word);
    assertThat(inference.model().ports().inputs().width()).isEqualTo(4);
  }

  @Test
  void findsNothingBehindRandomMarks() {
    List<Step> steps =
        Stream.generate(() ->
                new Step(
                    Cube.of(8, random.nextInt(256)), Cube.of(1, random.nextInt(200) == 0 ? 1 : 0)))
            .limit(20_000)
            .toList();
    assertThat(
            PatternInduction.of(
                new Examples(Kind.MEALY, BYTES, List.of(Trace.of("stream", 1, steps))),
                Budget.endless()))
        .isEmpty();
  }
}
