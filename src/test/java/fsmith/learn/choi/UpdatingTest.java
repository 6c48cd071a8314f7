package fsmith.learn.choi;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Fsmith;
import fsmith.learn.Budget;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Fit;
import fsmith.model.Hypothesis;
import fsmith.model.Hypothesis.Entry;
import fsmith.model.Library;
import fsmith.model.Step;
import fsmith.model.UpdateStep;
import fsmith.support.Rounds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Section 4: its figures, and the places where the printed text is ambiguous or wrong. */
class UpdatingTest {
  private String ports = ".inputs in{a,b,c}\n";

  private Examples examples(String text) {
    return new Fsmith().parse("a.trace", ports + text);
  }

  /** A table with a row for each state, and in it "input:next,next/output" for each entry. */
  private Hypothesis table(String... rows) {
    List<SortedMap<Cube, Entry>> table = new ArrayList<>();
    for (String row : rows) {
      table.add(new TreeMap<>());
      for (String cell : row.split(" ")) {
        String[] parts = cell.split("[:/]");
        Step step = examples(parts[0] + "/" + parts[2]).traces().getFirst().step(0);
        List<Integer> next =
            parts[1].equals("S")
                ? List.of()
                : Arrays.stream(parts[1].split(",")).map(Integer::valueOf).toList();
        table.getLast().put(step.input(), new Entry(next, step.output()));
      }
    }
    return new Hypothesis(table);
  }

  private Hypothesis create(String text) {
    Examples examples = examples(text);
    return Hypothesis.of(
        new Fsmith().infer(examples).machine(), ConcreteSequences.inputs(examples.traces()));
  }

  private ModelUpdate.Finding update(Hypothesis model, String text) {
    return ModelUpdate.of(model, examples(text), new Budget(Duration.ofMinutes(5)));
  }

  @Test
  void anUpdateThatRunsOutOfTimeCostsNoModelItsWeight() {
    Examples examples = examples("a/0 ".repeat(2_000));
    Library.Weighted known = new Library.Weighted(create("a/0 a/0"), 5);
    ModelPool pool =
        new ModelPool(
            new Library(examples.ports(), List.of(), List.of(known)),
            some -> new Fsmith().infer(some).machine());
    UpdateStep step = pool.observe(examples.traces().getFirst(), () -> new Budget(Duration.ZERO));
    assertThat(step.fits()).containsOnlyKeys(Fit.UNDECIDED);
    assertThat(pool.library().models()).containsExactly(known);
  }

  @Test
  void figure3() {
    ports = ".inputs in{0,1,n}\n";
    ModelUpdate.Finding result =
        update(table("0:1/1? 1:1/00", "0:0/10 1:0/01"), "(0/11, n/01, 1/?1)");
    assertThat(result.fit()).isEqualTo(Fit.AFTER_UPDATE);
    assertThat(result.model()).isEqualTo(table("0:1/11 1:1/00", "0:0/10 1:0/01 n:1/01"));
  }

  @Test
  void figure4() {
    Bindings outputs = new Bindings();
    List.of("11?", "?10", "???", "?10", "1?0").forEach(value -> outputs.add(Cube.parse(value)));
    String names = "abcxy";
    for (String pair : List.of("ax", "cy", "bx", "cy")) {
      int ours = names.indexOf(pair.charAt(0));
      int theirs = names.indexOf(pair.charAt(1));
      assertThat(outputs.refine(ours, outputs.get(theirs))).isTrue();
      assertThat(outputs.refine(theirs, outputs.get(ours))).isTrue();
    }
    assertThat(IntStream.range(0, 5).mapToObj(outputs::get).map(Cube::toString))
        .containsExactly("110", "110", "1-0", "110", "1-0");
  }

  @Test
  void figure5() {
    ports = ".inputs in{x,y,z}\n.outputs out{K,L,M,N}\n";
    String second = "x:0/K y:0,2/L z:1/N";
    String third = "x:1/M y:0/K z:0/M";
    assertThat(update(table("x:0,1/L y:1/L z:0/M", second, third), "x/L y/L z/N").model())
        .isEqualTo(table("x:0/L y:1/L z:0/M", second, third));
  }

  @Test
  void anUpdateCannotBreakAnEarlierSequence() {
    assertThat(update(create("a/1? a/?0"), "a/11").fit()).isEqualTo(Fit.INCONSISTENT);
  }

  @Test
  void oneBindingServesAllCycles() {
    assertThat(update(table("a:0/?"), "a/0 a/1").fit()).isEqualTo(Fit.INCONSISTENT);
  }

  @Test
  void ofBranchesThatDisagreeTheFirstSurvives() {
    assertThat(update(create("b/1 b/0"), "a/0 c/0 c/1").model())
        .isEqualTo(table("a:0/0 b:1/1 c:1/0", "b:S/0 c:S/1"));
  }

  @Test
  void anUpdateThatGreedyRemovalMissesIsFound() {
    assertThat(update(create("a/0 a/0 a/1"), "c/0 c/0 c/1 c/1").fit()).isEqualTo(Fit.AFTER_UPDATE);
  }

  @Test
  void anObservationsFreeBitsBindNothing() {
    Hypothesis model = table("a:S/00 b:0/01", "b:0/11");
    assertThat(update(model, "a/00 b/?1").fit()).isEqualTo(Fit.CONSISTENT);
  }

  @Test
  void aHundredStatesTakeUnderHalfThePapersNodes() {
    Hypothesis model = create("a/0 ".repeat(99) + "a/1");
    Random random = new Random(1);
    long[] nodes =
        LongStream.generate(() -> update(model, sequence(random, 7, "0", "1")).nodes())
            .limit(100)
            .sorted()
            .toArray();
    // The search is exponential at worst, and a few sequences in a hundred take more.
    assertThat(nodes[94]).isLessThan(94_690 / 2);
  }

  @Test
  void afterAnyHistoryEveryObservationHoldsOnEveryPathAndNoUpdateIsMissed() {
    Random random = new Random(2);
    String[] outputs = {"0?", "?1", "10", "??", "1?"};
    int updates = 0;
    for (int history = 0; history < Rounds.of(200); history++) {
      List<String> absorbed = new ArrayList<>(List.of(sequence(random, 6, outputs)));
      Hypothesis model = create(absorbed.getFirst());
      for (int turn = 0; turn < 5; turn++) {
        String text = sequence(random, 5, outputs);
        List<Step> steps = examples(text).traces().getFirst().steps();
        ModelUpdate.Finding result = update(model, text);
        assertThat(result.fit() != Fit.INCONSISTENT)
            .isEqualTo(someRefinementFits(model, steps, 0, new HashMap<>()));
        assertThat(result.fit() == Fit.CONSISTENT).isEqualTo(holdsOnEveryPath(model, steps, 0));
        if (result.fit() != Fit.INCONSISTENT) {
          absorbed.add(text);
          updates++;
        }
        model = result.model();
        for (String earlier : absorbed) {
          assertThat(holdsOnEveryPath(model, examples(earlier).traces().getFirst().steps(), 0))
              .isTrue();
        }
      }
    }
    assertThat(updates).isGreaterThan(Rounds.of(100));
  }

  private static String sequence(Random random, int length, String... outputs) {
    StringBuilder text = new StringBuilder();
    for (int step = 0; step < length; step++) {
      text.append("abc".charAt(random.nextInt(3))).append('/');
      text.append(outputs[random.nextInt(outputs.length)]).append(' ');
    }
    return text.toString();
  }

  private static List<Integer> next(Hypothesis model, Entry entry) {
    return entry.next().isEmpty()
        ? IntStream.range(0, model.size()).boxed().toList()
        : entry.next();
  }

  private static boolean holdsOnEveryPath(Hypothesis model, List<Step> steps, int state) {
    if (steps.isEmpty()) {
      return true;
    }
    Entry entry = model.entry(state, steps.getFirst().input(), 2);
    return steps.getFirst().output().contains(entry.output())
        && next(model, entry).stream()
            .allMatch(next -> holdsOnEveryPath(model, steps.subList(1, steps.size()), next));
  }

  private static boolean someRefinementFits(
      Hypothesis model, List<Step> steps, int state, Map<String, Entry> chosen) {
    if (steps.isEmpty()) {
      return true;
    }
    Step step = steps.getFirst();
    String key = state + " " + step.input();
    Entry entry = chosen.getOrDefault(key, model.entry(state, step.input(), 2));
    return entry.output().overlaps(step.output())
        && next(model, entry).stream()
            .anyMatch(next -> {
              Map<String, Entry> more = new HashMap<>(chosen);
              more.put(key, new Entry(List.of(next), entry.output().intersect(step.output())));
              return someRefinementFits(model, steps.subList(1, steps.size()), next, more);
            });
  }
}
