package fsmith.pattern.circuit;

import fsmith.model.Expression.Symbol;
import fsmith.model.Term;
import fsmith.model.Term.Literal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Builds a row of symbols as a chain of stages that read the banks of {@link Decoders}. A stage
 * tests several symbols, so the chain is shorter than the row, and what comes before the row must
 * be matched with a greater lag: on the stream as it was some cycles ago.
 */
final class Chains {
  /** A longer row is built in pieces, which bounds the time for its schedule. */
  static final int LONGEST = 32;

  /** What a schedule depends on: the distances of the tested symbols from the end, and more. */
  private record Shape(List<Integer> tested, int length, int lag, boolean free) {}

  /** A schedule for each lane in which the row can end, and the lag of what comes before. */
  record Plan(List<Integer> tested, List<Schedule> schedules, int lag, int before) {
    double cells() {
      return schedules.stream().mapToDouble(Schedule::cells).sum();
    }
  }

  private final Gates gates;
  private final Decoders decoders;
  private final List<Integer> banks;
  private final int lanes;
  private final int block;
  private final int perCell;
  private final Map<Shape, Plan> plans = new HashMap<>();

  Chains(Gates gates, Decoders decoders, Style style, int lanes) {
    this.gates = gates;
    this.decoders = decoders;
    this.banks = style.banks();
    this.block = style.block();
    this.perCell = Gates.INPUTS - (gates.clears ? 0 : 1);
    this.lanes = lanes;
  }

  /** The cycles from the symbol at some distance before one of a lane, to that one. */
  private int age(int lane, int distance) {
    return -Math.floorDiv(lane - distance, lanes);
  }

  /** {@code free} says that nothing comes before the row. */
  Plan plan(List<Symbol> row, int lag, boolean free) {
    List<Integer> tested =
        IntStream.range(0, row.size())
            .filter(distance ->
                !decoders.isAny(row.get(row.size() - 1 - distance))
                    || (free && distance == row.size() - 1))
            .boxed()
            .toList();
    return plans.computeIfAbsent(new Shape(tested, row.size(), lag, free), this::cheapest);
  }

  private Plan cheapest(Shape shape) {
    Plan best = null;
    for (int before : shape.free ? List.of(shape.lag) : banks) {
      List<Schedule> schedules = new ArrayList<>();
      for (int lane = 0; lane < lanes; lane++) {
        schedule(shape, lane, before).ifPresent(schedules::add);
      }
      Plan plan = new Plan(shape.tested, schedules, shape.lag, before);
      best =
          schedules.size() == lanes && (best == null || plan.cells() < best.cells()) ? plan : best;
    }
    return Objects.requireNonNull(best);
  }

  private Optional<Schedule> schedule(Shape shape, int lane, int before) {
    List<Integer> ages =
        shape.tested.stream().map(distance -> shape.lag + age(lane, distance)).toList();
    if (!shape.free) {
      int length = shape.lag + age(lane, shape.length) - before + 1;
      return length < 1 ? Optional.empty() : Schedule.of(ages, banks, length, false, perCell);
    }
    return banks.stream()
        .flatMap(
            delay -> IntStream.rangeClosed(1, 2).mapToObj(more -> ages.getLast() - delay + more))
        .filter(length -> length >= 1)
        .distinct()
        .flatMap(length -> Schedule.of(ages, banks, length, true, perCell).stream())
        .min(Comparator.comparingDouble(Schedule::cells));
  }

  /**
   * For each lane, whether the row ends there.
   *
   * @param ends for each lane, whether what comes before ends there; empty if nothing does
   */
  List<Term> build(List<Symbol> row, Plan plan, List<Term> ends) {
    List<Term> result = new ArrayList<>();
    for (int lane = 0; lane < lanes; lane++) {
      Schedule schedule = plan.schedules.get(lane);
      List<Map<List<Integer>, List<Term>>> stages =
          Stream.<Map<List<Integer>, List<Term>>>generate(LinkedHashMap::new)
              .limit(schedule.length())
              .toList();
      for (int index = plan.tested.size() - 1; index >= 0; index--) {
        int distance = plan.tested.get(index);
        int stage = schedule.stages().get(index);
        int delay = plan.lag + age(lane, distance) - stage;
        int own = Math.floorMod(lane - distance, lanes);
        Symbol symbol = row.get(row.size() - 1 - distance);
        stages
            .get(stage)
            .computeIfAbsent(List.of(delay, own / block), _ -> new ArrayList<>())
            .add(decoders.of(symbol, own, delay));
        if (ends.isEmpty() && distance == row.size() - 1 && decoders.takesBlank(symbol)) {
          stages.get(stage).put(List.of(), List.of(decoders.isFilled(delay)));
        }
      }
      Term matched =
          ends.isEmpty() ? Literal.TRUE : ends.get(Math.floorMod(lane - row.size(), lanes));
      for (int stage = schedule.length() - 1; stage >= 0; stage--) {
        List<Term> tests = new ArrayList<>(List.of(matched));
        for (List<Term> some : stages.get(stage).values()) {
          tests.addAll(
              block > 1 && some.size() == block
                  ? List.of(gates.table("block", Term.and(some)))
                  : some);
        }
        // Stages before that of the first symbol would only delay the start after reset.
        boolean open = ends.isEmpty() && stage > Collections.max(schedule.stages());
        matched = stage == 0 || open ? Term.and(tests) : gates.delayedAll(tests);
      }
      result.add(matched);
    }
    return result;
  }
}
