package fsmith.learn.portfolio;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Fsmith;
import fsmith.check.Replay;
import fsmith.learn.Bounds;
import fsmith.learn.Budget;
import fsmith.learn.Completion;
import fsmith.learn.PrefixTree;
import fsmith.learn.Problem;
import fsmith.learn.QuotientMachine;
import fsmith.learn.Runs;
import fsmith.learn.Strategy;
import fsmith.learn.mdl.MdlSearch;
import fsmith.learn.merge.SeededMerging;
import fsmith.learn.noise.Descents;
import fsmith.learn.noise.HmmStarts;
import fsmith.learn.noise.NoisyEdsm;
import fsmith.learn.noise.TableDescent;
import fsmith.model.Examples;
import fsmith.model.Machine;
import fsmith.support.BruteForce;
import fsmith.support.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Each heuristic with no other beside it, on the kind of examples that it is there for. */
class StrategyTest {
  private static final List<String> BITS = List.of("0", "1");
  private static final long WORK = 3_000_000;

  private final Random random = new Random(1);

  private static Examples parse(String text) {
    return new Fsmith().parse("a.trace", text);
  }

  private static Search search(Examples examples, Optional<Machine> hint, Technique... techniques) {
    Phase phase = Phase.always().start(techniques).runWhile(search -> search.workInPhase() < WORK);
    return new Search(
        new Schedule(List.of(phase), false),
        Problem.of(examples),
        PrefixTree.of(examples),
        hint,
        Budget.endless());
  }

  /** The best quotient of a search, which must fit the examples. */
  private static Machine result(Search search) {
    search.run();
    Machine machine =
        new QuotientMachine(search.tree, search.bounds.best().orElseThrow()).machine();
    assertThat(Replay.mismatches(machine, search.problem.examples())).isEmpty();
    return machine;
  }

  private static Machine alone(Technique technique, String text) {
    return result(search(parse(text), Optional.empty(), technique));
  }

  private void assertIs(Source source, Machine learned) {
    assertThat(learned.size()).isLessThanOrEqualTo(source.next().length);
    assertThat(
            Replay.mismatches(Completion.predicted(learned), parse(source.walks(random, 50, 40))))
        .isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"FIRST_FIT", "EDSM", "BEAM"})
  void mergingFitsAnyExamplesAndNeverBeatsBruteForce(Technique technique) {
    for (int round = 0; round < 30; round++) {
      String text = Source.random(random, 5, BITS, BITS).walks(random, 1 + round % 4, 6);

      assertThat(alone(technique, text).size())
          .isBetween(
              BruteForce.fewestStates(text, false), 2 * BruteForce.fewestStates(text, false));
    }
  }

  @Test
  void firstFitIdentifiesASourceFromEveryShortInput() {
    StringBuilder text = new StringBuilder();
    for (int code = 0; code < 256; code++) {
      int bits = code;
      text.append(Source.DETECTOR.run(IntStream.range(0, 8).map(bit -> bits >> bit & 1).toArray()));
    }

    assertIs(Source.DETECTOR, alone(Technique.FIRST_FIT, text.toString()));
  }

  @Test
  void tableAnnealingIdentifiesASourceFromRandomRuns() {
    Source source = Source.random(random, 6, List.of("a", "b", "c"), List.of("x", "y", "z"));

    assertIs(source, alone(Technique.TABLE_ANNEALING, source.walks(random, 60, 15)));
  }

  @Test
  void edsmIdentifiesASourceFromRandomRuns() {
    Source source = Source.random(random, 40, BITS, BITS);

    assertIs(source, alone(Technique.EDSM, source.walks(random, 400, 25)));
  }

  @Test
  void beamSearchFindsFewerStatesThanEdsmInSparseExamples() {
    int greedy = 0;
    int wide = 0;
    for (int round = 0; round < 4; round++) {
      String text = Source.random(random, 12, BITS, BITS).walks(random, 8, 25);
      greedy += alone(Technique.EDSM, text).size();
      wide += alone(Technique.BEAM, text).size();
    }

    assertThat(wide).isLessThanOrEqualTo(4 * 12).isLessThan(greedy);
  }

  @Test
  void theNeighbourhoodSearchMendsWhatEdsmGetsWrong() {
    int greedy = 0;
    int mended = 0;
    for (int round = 0; round < 4; round++) {
      Examples examples = parse(Source.random(random, 12, BITS, BITS).walks(random, 14, 25));
      greedy += result(search(examples, Optional.empty(), Technique.EDSM)).size();
      mended +=
          result(search(examples, Optional.empty(), Technique.EDSM, Technique.NEIGHBOURHOOD))
              .size();
    }

    assertThat(mended).isLessThan(greedy);
  }

  @Test
  void theHmmIdentifiesASourceFromOneRunOnWhichEdsmFails() {
    Source source = Source.random(random, 20, BITS, BITS);
    String text = source.walks(random, 1, 4_000);

    assertThat(alone(Technique.HMM, text).size()).isLessThanOrEqualTo(20);
    Search greedy = search(parse(text), Optional.empty(), Technique.EDSM);
    greedy.run();
    assertThat(greedy.bounds.upper()).isGreaterThan(40);
  }

  @ParameterizedTest
  @CsvSource({"120, 1, 80000", "60, 8, 3000"})
  void homingIdentifiesALargeSourceFromLongRuns(int states, int count, int length) {
    Source source = Source.random(random, states, BITS, BITS);

    Machine found = alone(Technique.HOMING, source.walks(random, count, length));

    assertThat(found.size()).isLessThanOrEqualTo(states);
  }

  @Test
  void homingFitsARunWithLongGapsInItsOutputs() {
    String[] steps = Source.random(random, 8, BITS, BITS).walks(random, 1, 20_000).split(" ");
    Arrays.setAll(steps, at -> at % 200 < 30 ? steps[at].charAt(0) + "/*" : steps[at]);

    assertThat(alone(Technique.HOMING, String.join(" ", steps)).size()).isLessThanOrEqualTo(8);
  }

  @Test
  void homingFindsNoMachineInRandomOutputs() {
    String text = flipped(Source.DETECTOR.walks(random, 1, 20_000), 0.5);
    Search search = search(parse(text), Optional.empty(), Technique.HOMING);

    search.run();

    assertThat(search.isConvincing()).isFalse();
    assertThat(search.isPromising()).isFalse();
  }

  @Test
  void guidedMergingFollowsARightGuideAndOverrulesAWrongOne() {
    Source source = Source.random(random, 20, BITS, BITS);
    Machine right = alone(Technique.EDSM, source.walks(random, 400, 25));
    Machine wrong = alone(Technique.EDSM, Source.DETECTOR.walks(random, 20, 20));
    Examples run = parse(source.walks(random, 1, 1_000));

    assertThat(result(search(run, Optional.of(right), Technique.GUIDED_MERGING)).size())
        .isLessThanOrEqualTo(20);
    assertThat(result(search(run, Optional.of(wrong), Technique.GUIDED_MERGING)).size())
        .isGreaterThan(wrong.size());
  }

  @Test
  void seededMergingMendsSeedsOfWhichSomeAreWrong() {
    Source source = Source.random(random, 20, BITS, BITS);
    Machine right = alone(Technique.EDSM, source.walks(random, 400, 25));
    Search search = search(parse(source.walks(random, 1, 3_000)), Optional.empty());
    int[] seeds = search.states(right);
    for (int position = 2_000; position < seeds.length; position += 50) {
      seeds[position] = random.nextInt(right.size());
    }
    search.add(
        Technique.SEEDED_MERGING,
        SeededMerging.of(search.tree, search.runs(), seeds, Budget.endless()));

    assertThat(result(search).size()).isLessThanOrEqualTo(20);
  }

  @Test
  void theMdlSearchFindsTheOneBitOfTwelveThatMatters() {
    String narrow = Source.DETECTOR.walks(random, 30, 60);
    String wide =
        Pattern.compile("(.)/")
            .matcher(narrow)
            .replaceAll(
                step -> Integer.toBinaryString(2048 + random.nextInt(2048)).substring(1) + "$1/");
    Search search = search(parse(wide), Optional.empty(), Technique.MDL);

    search.run();

    Machine found = search.exchange().shortest().orElseThrow();
    assertThat(Replay.mismatches(found, parse(wide))).isEmpty();
    assertThat(found.size()).isEqualTo(4);
    assertThat(found.transitions()).hasSize(8);
  }

  private String flipped(String text, double rate) {
    return Pattern.compile("/(.)")
        .matcher(text)
        .replaceAll(step ->
            random.nextDouble() < rate ? "/" + (1 - Integer.parseInt(step.group(1))) : "$0");
  }

  private static void finish(Runs runs, Strategy... strategies) {
    Bounds bounds = new Bounds(PrefixTree.noisy(runs.examples(), 0.02));
    Scheduler scheduler = new Scheduler(bounds);
    List.of(strategies).forEach(strategy -> scheduler.add(Technique.NOISY_MDL, strategy));
    while (scheduler.isPromising(technique -> true)) {
      scheduler.round();
    }
  }

  /** The machine that the MDL search reaches from the starts of one strategy. */
  private static Machine denoised(String text, BiFunction<PrefixTree, Descents, Strategy> starts) {
    Examples examples = parse(text);
    PrefixTree tree = PrefixTree.noisy(examples, 0.02);
    MdlSearch mdl =
        new MdlSearch(
            tree.runs(), true, Budget.endless(), each -> NoisySearch.bits(each, examples));
    Descents descents =
        new Descents() {
          @Override
          public void startFrom(int[] states) {
            mdl.startFrom(states, 0);
          }

          @Override
          public Optional<Machine> convincing() {
            return mdl.convincing();
          }

          @Override
          public boolean isSuspect() {
            return false;
          }
        };
    finish(tree.runs(), starts.apply(tree, descents), mdl);
    return mdl.best().orElseThrow().machine();
  }

  @Test
  void noisyEdsmOutvotesFlippedOutputsInShortRuns() {
    Source source = Source.random(random, 8, BITS, BITS);

    assertIs(
        source,
        denoised(
            flipped(source.walks(random, 400, 12), 0.02),
            (tree, mdl) -> new NoisyEdsm(tree, tree.runs(), mdl, Budget.endless())));
  }

  @Test
  void theHmmSeesThroughFlippedOutputsInLongRuns() {
    Source source = Source.random(random, 8, BITS, BITS);
    // A reset state that is never entered again is left to the descent on a table.
    source.next()[7][0] = 0;

    assertIs(
        source,
        denoised(
            flipped(source.walks(random, 20, 200), 0.05),
            (tree, mdl) -> new HmmStarts(tree.runs(), 1, mdl, Budget.endless())));
  }

  @Test
  void theDescentMendsOneWrongTransition() {
    Source source = Source.DETECTOR;
    Source wrong = new Source(new int[][] {{0, 1}, {2, 1}, {2, 3}, {2, 1}}, source.output(), BITS);
    Machine start = alone(Technique.EDSM, wrong.walks(random, 100, 20));
    Machine right = alone(Technique.EDSM, source.walks(random, 100, 20));
    Runs runs = PrefixTree.noisy(parse(flipped(source.walks(random, 20, 100), 0.01)), 0.02).runs();
    List<int[]> found = new ArrayList<>();

    finish(
        runs,
        TableDescent.of(runs, runs.states(start, trace -> 0), found::add, Budget.endless()).get());

    int[] expected = runs.states(right, trace -> 0);
    int[] actual = found.getLast();
    assertThat(
            IntStream.range(0, runs.length()).map(at -> 99 * expected[at] + actual[at]).distinct())
        .hasSize(4);
    assertThat(IntStream.of(actual).distinct()).hasSize(4);
  }

  @Test
  void theDescentGrowsTheStatesThatOnlyTheFirstStepsVisit() {
    // Three states lead into the detector, and no transition leads back to them.
    int[][] next = {{1, 2}, {4, 6}, {5, 4}, {3, 4}, {5, 4}, {3, 6}, {5, 4}};
    String[][] output = {
      {"1", "1"}, {"1", "0"}, {"1", "1"}, {"0", "0"}, {"0", "0"}, {"0", "0"}, {"0", "1"}
    };
    String text = new Source(next, output, BITS).walks(random, 100, 20);
    Machine detector = alone(Technique.EDSM, Source.DETECTOR.walks(random, 100, 20));
    Runs runs = PrefixTree.noisy(parse(flipped(text, 0.02)), 0.02).runs();
    List<int[]> found = new ArrayList<>();

    finish(
        runs,
        TableDescent.of(runs, runs.states(detector, trace -> 0), found::add, Budget.endless())
            .get());

    assertThat(IntStream.of(found.getLast()).distinct()).hasSize(7);
  }
}
