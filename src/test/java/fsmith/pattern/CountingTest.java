package fsmith.pattern;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Design;
import fsmith.Fsmith;
import fsmith.model.Counting;
import fsmith.model.Hardware;
import fsmith.model.Simulator;
import fsmith.model.Specification;
import fsmith.support.Rounds;
import fsmith.support.Run;
import fsmith.support.Words;
import fsmith.tools.Simulators;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CountingTest {
  /** A language by a rule that makes its words from counts, and by a plain test of a word. */
  record Language(String text, Function<IntSupplier, String> word, Predicate<String> has) {
    @Override
    public String toString() {
      return text;
    }
  }

  @TempDir Path folder;

  /** Words of runs, with one run of each letter, whose lengths follow from some free counts. */
  private static Language runs(String text, String letters, int free, UnaryOperator<int[]> rule) {
    Function<int[], String> spell =
        counts -> {
          int[] lengths = rule.apply(counts);
          return IntStream.range(0, lengths.length)
              .mapToObj(run -> letters.substring(run, run + 1).repeat(lengths[run]))
              .collect(Collectors.joining());
        };
    return new Language(
        text,
        count -> spell.apply(IntStream.generate(count).limit(free).toArray()),
        word -> {
          int[] counts =
              letters
                  .chars()
                  .limit(free)
                  .map(letter -> (int) word.chars().filter(each -> each == letter).count())
                  .toArray();
          return Arrays.stream(counts).allMatch(each -> each > 0)
              && spell.apply(counts).equals(word);
        });
  }

  private static String blocks(IntSupplier count, Supplier<String> block) {
    return Stream.generate(block).limit(count.getAsInt()).collect(Collectors.joining());
  }

  static List<Language> languages() {
    Language abc = runs("a^n b^n c^n where n >= 1", "abc", 1, n -> new int[] {n[0], n[0], n[0]});
    return List.of(
        abc,
        runs(
            "a^n b^m c^n d^m where n >= 1, m >= 1",
            "abcd",
            2,
            n -> new int[] {n[0], n[1], n[0], n[1]}),
        runs(
            "a^n b^m c^(n+m) where n >= 1, m >= 1",
            "abc",
            2,
            n -> new int[] {n[0], n[1], n[0] + n[1]}),
        runs("a^n b^2n c^3n where n >= 1", "abc", 1, n -> new int[] {n[0], 2 * n[0], 3 * n[0]}),
        runs(
            "a^n b^m c^k d^n e^m f^k where n >= 1, m >= 1, k >= 1",
            "abcdef",
            3,
            n -> new int[] {n[0], n[1], n[2], n[0], n[1], n[2]}),
        new Language(
            "(a^n b^n c^n)+ where n >= 1",
            count -> blocks(count, () -> abc.word.apply(count)),
            word -> Arrays.stream(word.split("(?<=c)(?=a)")).allMatch(abc.has)),
        new Language(
            "(a^n b)+ c^n where n >= 1",
            count -> {
              int n = count.getAsInt();
              return blocks(count, () -> "a".repeat(n) + "b") + "c".repeat(n);
            },
            word -> {
              int n = word.indexOf('b');
              return n > 0 && word.matches("(a{" + n + "}b)+c{" + n + "}");
            }),
        new Language(
            "(a^n b^m)^k c (a^n b^m)^k where n >= 1, m >= 1, k >= 1",
            count -> {
              String half =
                  blocks(count, () -> "a".repeat(count.getAsInt()) + "b".repeat(count.getAsInt()));
              return half + "c" + half;
            },
            word -> word.matches("((?:a+b+)+)c\\1")));
  }

  static List<Language> buildable() {
    return Rounds.sample(languages().subList(0, 6), 2);
  }

  private static List<String> members(Language language, Random random, int count, int longest) {
    return Stream.generate(() -> language.word.apply(() -> 1 + random.nextInt(longest)))
        .limit(count)
        .toList();
  }

  /** Longer words, and each with a symbol lost, doubled or swapped. */
  private static List<String> trials(Language language, int count) {
    Random random = new Random(5);
    List<String> trials = new ArrayList<>();
    for (String word : members(language, random, count, 14)) {
      int place = random.nextInt(word.length() - 1);
      trials.add(word);
      trials.add(new StringBuilder(word).deleteCharAt(place).toString());
      trials.add(new StringBuilder(word).insert(place, word.charAt(place)).toString());
      trials.add(
          new StringBuilder(word)
              .deleteCharAt(place)
              .insert(place + 1, word.charAt(place))
              .toString());
    }
    return trials;
  }

  private Object[] labelled(Language language, List<String> words, Object... command) {
    Map<Boolean, List<String>> sides =
        words.stream().collect(Collectors.partitioningBy(language.has));
    return Stream.concat(
            Arrays.stream(command),
            Stream.of(
                Run.file(folder, "a.accept", Words.lines(sides.get(true))),
                Run.file(folder, "a.reject", Words.lines(sides.get(false)))))
        .toArray();
  }

  @ParameterizedTest
  @MethodSource("languages")
  void isLearnedFromFiftyWords(Language language) {
    for (int seed = 0; seed < 5; seed++) {
      Path words =
          Run.file(folder, "words.txt", Words.lines(members(language, new Random(seed), 50, 5)));
      Path model = folder.resolve("model.json");
      assertThat(Run.fsmith("infer", "--accept", words, "--learner", "counting", "-o", model).out())
          .startsWith("counting expression: " + language.text + "\n");
      assertThat(Run.fsmith(labelled(language, trials(language, 100), "check", model)).out())
          .isEqualTo("consistent: 400 words\n");
    }
  }

  @ParameterizedTest
  @MethodSource("buildable")
  void passesInBothSimulatorsAndSynthesises(Language language) {
    boolean both = Rounds.includes(buildable().indexOf(language), 3);
    Path model = Run.file(folder, "model.are", "# A title\n" + language.text + "\n");
    Run run =
        Run.fsmith(
            labelled(
                language,
                trials(language, 10),
                "generate",
                "--name",
                "d",
                "--out",
                folder,
                "--simulate",
                both ? "icarus,verilator" : "icarus",
                model));
    assertThat(run.out()).contains("icarus: PASS", both ? "verilator: PASS" : "PASS");
    assertThat(Run.program(folder, "verilator", "--lint-only", "-Wall", "verilog-out/d.v").out())
        .isEmpty();
    assertThat(
            Run.program(
                folder,
                "yosys",
                "-q",
                "-p",
                "synth -top d; check -assert; select -assert-none t:*LATCH*",
                "verilog-out/d.v"))
        .isEqualTo(new Run(0, "", ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "(10)^n 11 .^2n where n >= 1; --registered",
        "a^n a b^n; --clock-enable",
        "a^n (b^n | c^2n) d? where n >= 1; --async-reset",
        "a^m b^n where m > n; --systemverilog",
        "a^n b^(n/2) where 18 <= n <= 20; --flag-illegal",
        "((a^n b^n)^k c d^k)+ where n, k >= 1; --reset-polarity=low",
        "a^n b; --encoding=one-hot"
      })
  void narrowCountersOverflowAndNeverAcceptWrongly(String pattern, String option) {
    Run run =
        Run.fsmith(
            "generate",
            "--pattern",
            pattern,
            option,
            "--counter-width",
            5,
            "--name",
            "d",
            "--out",
            folder,
            "--simulate",
            "icarus");
    assertThat(run.out()).contains("icarus: PASS");
    String module = "verilog-out/d." + (option.contains("system") ? "sv" : "v");
    assertThat(Run.program(folder, "verilator", "--lint-only", "-Wall", module).out()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"' && !overflows;', ;", "count == 0, count <= 0", "? -1 :, ? -2 :"})
  void theTestbenchNoticesABrokenCounter(String text, String instead) {
    Design design =
        new Fsmith()
            .infer(Specification.ofPatterns("a^n b^n"))
            .design("d", Hardware.DEFAULT.withCounterWidth(3));
    String broken = design.module().replace(text, instead);
    assertThat(Simulators.run(Simulator.ICARUS, broken, design.testbench()).report())
        .startsWith("FAIL at cycle");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      value = {
        "(a^i b)^k c (a^i b)^k; 'a^i' copies one repeated group to another, which needs a memory",
        "(a^n b)+ c^n; 'a^n' ties a count inside a repeated group to one outside it",
        "a^n a^n; it is ambiguous: the same symbols can be counted in two ways",
        "(a^n b^n)+; a repeated group can be empty, so it is unclear where one iteration ends"
      })
  void hardwareRefusesTheRestByName(String pattern, String cause) {
    assertThat(Run.fsmith("generate", "--pattern", pattern, "--name", "d", "--out", folder).err())
        .startsWith("error: counters cannot do this expression: " + cause + "\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "a^n a^n b; (aa)*b",
        "a^n b a^n; (a*)b\\1",
        "(a^v1 b)^v3 (a^v2 b)^v4 where v2 = v1, v4 = v3; ((?:a*b)*)\\1",
        "(a|b)^n b .^n; (?:b|.b.|..b..|...b...|....b....)",
        "(a^n b^n)*; (ab|aabb|aaabbb|aaaabbbb|a{5}b{5})*",
        "a^m b^n where 1 <= m < n <= 3; abb|abbb|aabbb",
        "(a?)^n b^n where n <= 2; (ab|aabb)?",
        "a^n (b^n | b a^2n) where n <= 2; |ab|aabb|b|abaa|aabaaaa"
      })
  void ambiguousExpressionsTryEveryParse(String pattern, String regex) {
    Counting model =
        (Counting)
            new Fsmith().infer(Specification.ofPatterns(pattern).withAlphabet("a,b")).model();
    Recogniser recogniser = new Recogniser(model);
    for (String word : Words.upTo("ab", 10)) {
      assertThat(recogniser.parse(Words.symbols(model.ports(), word)).isPresent())
          .as(word)
          .isEqualTo(word.matches(regex));
    }
  }

  @Test
  void anAmbiguousExpressionGivesUpAtTheLimit() {
    Path model = Run.file(folder, "m.are", "(a|a)* b^n c^n");
    Run run = Run.fsmith("predict", model, "--input", "a".repeat(60) + "b", "--time-limit", 0.3);
    assertThat(run.status()).isEqualTo(3);
    assertThat(run.err()).startsWith("error: the word at input has too many parses to try in time");
  }

  @Test
  void aMillionSymbolsNeedNoDeepStack() {
    Path model = Run.file(folder, "m.are", "(a^n b^n)+ c^k d^2k where n >= 1");
    String word = "aabb".repeat(100_000) + "c".repeat(200_000) + "d".repeat(400_000);
    Run run =
        Run.fsmith(
            "check",
            model,
            Run.file(folder, "a.accept", word),
            Run.file(folder, "a.reject", word + "d"));
    assertThat(run.out()).isEqualTo("consistent: 2 words\n");
  }

  @ParameterizedTest
  @CsvSource({"2, 40, 1", "3, 7, 3"})
  void keepsALowerBoundUnlessChanceExplainsIt(int from, int to, int bound) {
    List<String> words =
        IntStream.range(0, 50)
            .map(word -> from + word % (to - from))
            .mapToObj(n -> "a".repeat(n) + "b".repeat(n))
            .toList();
    assertThat(
            Run.fsmith(
                    "infer",
                    Run.file(folder, "a.accept", Words.lines(words)),
                    "--learner",
                    "counting")
                .out())
        .startsWith("counting expression: a^n b^n where n >= " + bound + "\n");
  }

  @Test
  void learnsAFrameWhosePayloadIsTwiceItsPreamble() {
    Random random = new Random(2);
    List<String> frames =
        random
            .ints(50, 1, 9)
            .mapToObj(n -> "1".repeat(n) + "0" + Words.random(random, "01", 2 * n))
            .toList();
    assertThat(
            Run.fsmith(
                    "infer",
                    Run.file(folder, "a.accept", Words.lines(frames)),
                    "--learner",
                    "counting")
                .out())
        .startsWith("counting expression: 1^n 0 (0 | 1)^2n where n >= 1\n");
  }
}
