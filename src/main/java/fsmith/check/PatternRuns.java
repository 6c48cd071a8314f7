package fsmith.check;

import fsmith.model.Cube;
import fsmith.model.Expression;
import fsmith.model.Expression.Repeat;
import fsmith.model.Expression.Symbol;
import fsmith.model.Search;
import fsmith.model.Step;
import java.math.BigInteger;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Runs that fire each pattern in each lane, each time beside a near miss, with the outputs that a
 * {@link PatternMatcher} gives.
 */
public final class PatternRuns {
  /** The matcher's work beyond which no further pattern is tried. */
  private static final long MOST_WORK = 30_000_000;

  /** Few patterns are fired several times, up to about so many symbols. */
  private static final int AMPLE = 3_000;

  /** A run ends after so many cycles, so that reset is tested too. */
  private static final int RUN = 1_000;

  /** A repeat is taken at most so many times more than it must be, unless it goes to its limit. */
  private static final int EXTRA = 3;

  private final Search search;
  private final PatternMatcher matcher;
  private final Random random;
  private final int lanes;
  private final List<List<Step>> runs = new ArrayList<>();
  private final Map<Step, Step> steps = new HashMap<>();
  private List<Cube> text = new ArrayList<>();
  private long symbols;
  private int untried;

  /** The patterns that the present run is the first to fire. */
  private int firsts;

  /** It stops after about so many symbols. */
  public PatternRuns(Search search, long most) {
    this.search = search;
    random = new Random(most);
    matcher = new PatternMatcher(search);
    lanes = search.options().lanes();
    List<Search.Alternative> branches = search.branches();
    for (int round = 0; round == 0 || symbols < Math.min(most, AMPLE); round++) {
      for (Search.Alternative branch : branches) {
        boolean spent = symbols > most || matcher.work() > MOST_WORK;
        untried += spent && round == 0 ? 1 : 0;
        for (int lane = 0; lane < lanes && !spent; lane++) {
          add(branch.expression(), lane, round, most);
        }
        symbols += spent ? 1 : 0;
      }
    }
    endRun();
  }

  public List<List<Step>> runs() {
    return runs;
  }

  /** How many patterns no run fires. */
  public int untried() {
    return untried;
  }

  private void add(Expression pattern, int lane, int round, long most) {
    List<Cube> word = new ArrayList<>();
    draw(pattern, word);
    if (word.size() > most) {
      untried += round == 0 && lane == 0 ? 1 : 0;
      symbols += AMPLE;
      return;
    }
    boolean anchored = pattern.flattened().stream().anyMatch(Expression.Reset.class::isInstance);
    if (anchored || text.size() > RUN * lanes) {
      endRun();
    }
    int before = text.size();
    while (!anchored && !word.isEmpty() && (text.size() + word.size() - 1) % lanes != lane) {
      text.add(anySymbol());
    }
    text.addAll(spoiled(word, round % (search.options().errors() + 1)));
    firsts += round == 0 && lane == lanes - 1 ? 1 : 0;
    // A near miss has one error too many, lacks its start, or is cut short.
    int kind = word.isEmpty() ? 0 : random.nextInt(4);
    if (kind == 2 && symbols < AMPLE) {
      symbols += text.size() - before;
      endRun();
      before = 0;
    }
    text.addAll(
        kind < 2
            ? spoiled(word, search.options().errors() + 1)
            : word.subList(3 - kind, word.size() + 2 - kind));
    symbols += 1L + text.size() - before;
  }

  private void draw(Expression expression, List<Cube> word) {
    switch (expression) {
      case Symbol symbol ->
          word.add(filled(symbol.values().get(random.nextInt(symbol.values().size()))));
      case Expression.Choice choice ->
          draw(choice.parts().get(random.nextInt(choice.parts().size())), word);
      case Repeat repeat -> {
        boolean limit = repeat.most() != Expression.ENDLESS && random.nextInt(3) == 0;
        int times =
            limit
                ? repeat.most()
                : (int)
                    Math.min(
                        repeat.most(),
                        (long) repeat.least()
                            + (random.nextBoolean() ? 0 : random.nextInt(EXTRA + 1)));
        IntStream.range(0, times).forEach(_ -> draw(repeat.body(), word));
      }
      default -> expression.parts().forEach(part -> draw(part, word));
    }
  }

  private Cube filled(Cube value) {
    return value.isConcrete()
        ? value
        : Cube.of(
            value.width(), value.value().or(anySymbol().value().and(value.filled('1').value())));
  }

  private Cube anySymbol() {
    return Cube.of(search.symbol().width(), new BigInteger(search.symbol().width(), random));
  }

  /** With a bit flipped in so many of its symbols. */
  private List<Cube> spoiled(List<Cube> word, int errors) {
    List<Cube> spoiled = new ArrayList<>(word);
    for (int place :
        word.isEmpty()
            ? new int[0]
            : random
                .ints(0, word.size())
                .distinct()
                .limit(Math.min(errors, word.size()))
                .toArray()) {
      int bit = random.nextInt(search.symbol().width());
      spoiled.set(place, word.get(place).with(bit, word.get(place).at(bit) == '1' ? '0' : '1'));
    }
    return spoiled;
  }

  /** Packs the symbols into cycles. Under a mask, some lanes are left empty. */
  private void endRun() {
    List<Step> run = new ArrayList<>();
    int outputs = search.ports().outputs().width();
    Cube late = Cube.of(outputs * lanes, 0);
    matcher.reset();
    for (int next = 0; next < text.size() + (text.isEmpty() ? 0 : lanes); ) {
      if (matcher.work() > MOST_WORK) {
        untried += firsts;
        break;
      }
      List<Cube> fields = new ArrayList<>();
      StringBuilder mask = new StringBuilder();
      char[] verdicts = "0".repeat(outputs * lanes).toCharArray();
      for (int lane = 0; lane < lanes; lane++) {
        boolean kept = !search.options().masked() || random.nextInt(4) > 0;
        fields.addFirst(kept && next < text.size() ? text.get(next) : anySymbol());
        mask.insert(0, kept ? 1 : 0);
        int own = lane;
        if (kept) {
          next++;
          matcher.step(fields.getFirst()).stream()
              .forEach(output -> verdicts[(output + 1) * lanes - 1 - own] = '1');
        }
      }
      fields.addAll(search.options().masked() ? List.of(Cube.parse(mask)) : List.of());
      Cube now = Cube.parse(CharBuffer.wrap(verdicts));
      Step step =
          new Step(
              fields.size() == 1 ? fields.getFirst() : Cube.join(fields),
              search.options().moore() ? late : now);
      run.add(steps.computeIfAbsent(step, _ -> step));
      late = now;
    }
    runs.addAll(run.isEmpty() ? List.of() : List.of(run));
    text = new ArrayList<>();
    firsts = 0;
  }
}
