package fsmith.learn.registers.signal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a register over a recording, event by event. Cycles in which it only counts are crossed by
 * differences of ranks, and a sampled cycle is reached from the last load before it. So the time
 * depends on the number of loads and thresholds passed, and not on the number of cycles.
 */
final class RegisterRun {
  /** A range of values in which all tests of its own value have one outcome. */
  private static final class Region {
    long low;
    long high;
    Bits[] fires = new Bits[0];
    Slope slope = Slope.FLAT;
  }

  private final Register register;
  private final Recording recording;
  private final Register.Rule[] rules;
  private final Column[] operands;
  private final boolean[] isStep;

  // The least value of each region but the first.
  private final long[] borders;
  private final @Nullable Region[] regions;
  private int now;
  private long value;

  RegisterRun(Register register, Recording recording) {
    this.register = register;
    this.recording = recording;
    rules = register.rules.toArray(Register.Rule[]::new);
    operands = new Column[rules.length];
    isStep = new boolean[rules.length];
    boolean tested = false;
    for (int index = 0; index < rules.length; index++) {
      operands[index] = recording.column(rules[index].operand());
      isStep[index] = rules[index].isStep() && register.width == Register.COUNT;
      tested |= rules[index].guard().readsSelf;
    }
    borders = !tested ? new long[0] : register.width == 1 ? new long[] {1} : borders(register);
    regions = new Region[borders.length + 1];
    value = register.initial;
  }

  private static long[] borders(Register register) {
    return Arrays.stream(register.ownThresholds())
        .flatMap(limit -> LongStream.of(limit, limit + 1))
        .distinct()
        .toArray();
  }

  Segments column() {
    Segments.Builder segments = new Segments.Builder(recording.length(), register.width);
    while (now < recording.length()) {
      value = register.initial;
      for (int end = recording.end(now); now < end; ) {
        int from = now;
        long was = value;
        segments.add(from, was, move(end));
      }
    }
    return segments.build();
  }

  long[] sample(Probe probe) {
    int[] cycles = probe.cycles;
    List<Bits> loads = new ArrayList<>();
    for (int index = rules.length - 1; index >= 0 && !rules[index].guard().readsSelf; index--) {
      if (rules[index].op() == Op.LOAD) {
        loads.add(recording.bits(rules[index].guard()));
      }
    }
    long[] values = new long[cycles.length];
    int end = 0;
    for (int row = 0; row < cycles.length && !probe.isExhausted(); row++) {
      int cycle = cycles[row];
      if (cycle >= end) {
        end = recording.end(cycle);
        now = recording.start(cycle);
        value = register.initial;
      }
      int last = -1;
      for (Bits load : loads) {
        last = Math.max(last, load.previous(cycle));
      }
      if (last >= now) {
        now = last;
        applyRules(region());
      }
      while (now < cycle && probe.moves-- >= 0) {
        move(cycle);
      }
      values[row] = value;
    }
    return values;
  }

  /** Goes on to a later cycle, at most the limit, and tells how the value moved before that. */
  private Slope move(int limit) {
    Region region = region();
    int until = limit;
    for (int index = 0; index < rules.length; index++) {
      until = isStep[index] ? until : region.fires[index].next(now, until);
    }
    if (until > now) {
      until = region.slope.within(now, until, value, region.low, region.high);
      value += region.slope.sum(until) - region.slope.sum(now);
      now = until;
      return region.slope;
    }
    long was = value;
    int deciding = applyRules(region);
    if (value != was || deciding < 0) {
      return region.slope;
    }
    // A constant that was loaded stays for as long as the same rules apply.
    until = limit;
    for (int index = deciding; index < rules.length; index++) {
      until = region.fires[index].seek(now, until, -region.fires[index].at(now - 1));
    }
    now = until;
    return Slope.FLAT;
  }

  /** Runs one cycle. Returns the last rule that applied if that loads a constant, or else -1. */
  private int applyRules(Region region) {
    int last = -1;
    for (int index = 0; index < rules.length; index++) {
      if (region.fires[index].has(now)) {
        Register.Rule rule = rules[index];
        value = rule.op().apply(value, operands[index].at(now), register.width);
        last = rule.op() == Op.LOAD && rule.operand() instanceof Constant ? index : -1;
      }
    }
    now++;
    return last;
  }

  private Region region() {
    int index = 0;
    while (index < borders.length && borders[index] <= value) {
      index++;
    }
    Region region = regions[index];
    if (region == null) {
      region = new Region();
      region.low = index == 0 ? Long.MIN_VALUE : borders[index - 1];
      region.high = index == borders.length ? Long.MAX_VALUE : borders[index] - 1;
      fill(region);
      regions[index] = region;
    }
    return region;
  }

  private void fill(Region region) {
    Constant self = new Constant(value, register.width);
    region.fires = new Bits[rules.length];
    Bits[] events = new Bits[rules.length];
    long[] weights = new long[rules.length];
    int steps = 0;
    for (int index = 0; index < rules.length; index++) {
      region.fires[index] = recording.bits(rules[index].guard().bind(self));
      if (isStep[index]) {
        events[steps] = region.fires[index];
        weights[steps++] = operands[index].at(0);
      }
    }
    if (steps > 0) {
      region.slope = new Slope(Arrays.copyOf(events, steps), Arrays.copyOf(weights, steps));
    }
  }
}
