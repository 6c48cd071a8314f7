package fsmith.format.wave;

import static fsmith.model.Diagnostic.quote;

import fsmith.model.BadInputException;
import fsmith.model.Port;
import fsmith.model.Position;
import fsmith.model.Sampling;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns moments into cycles. At a clock edge, the values are those from just before its moment, so
 * the order of the changes within that moment does not matter. With a period instead of a clock,
 * they are those in the middle of each period.
 */
final class Sampler implements Waveform.Sink {
  /** Refuses a period so short that its cycles would exhaust the memory. */
  private static final long MOST_CYCLES = 500_000_000;

  /** Samples keep this share of a period away from edges, in a period of at least so many ticks. */
  private static final double MARGIN = 0.3;

  private static final int FEWEST_TICKS = 4;

  final List<ProbeReader> inputs;
  final List<ProbeReader> outputs;
  final TraceSplitter splitter;
  long edges;

  /** The cycles in which an input changes at the timestamp of the clock edge. */
  long races;

  int firstRaceLine;
  boolean paused;

  private final Sampling sampling;
  private final Roles roles;
  private final List<String> texts = new ArrayList<>();
  private final Map<String, Integer> numbers = new HashMap<>();
  private final @Nullable ProbeReader clock;
  private final @Nullable ProbeReader reset;
  private final @Nullable ProbeReader enable;
  private final @Nullable ProbeReader traceId;
  private final int[] inputPlaces;
  private final int[] outputPlaces;
  private final int[] before;
  private final int[] now;
  private final IntBuffer key;
  private final double period;
  private double nextSample = -1;
  private int lineBefore;
  private String lastId = "";
  private boolean afterGap;

  /** The values during a pause that has not yet been left. */
  private int @Nullable [] pause;

  private int cyclesSincePause;

  Sampler(Roles roles, Waveform.Prepared prepared, Sampling sampling, boolean waitsForOutputs) {
    List<Integer> channels = roles.channels();
    Function<Probe, ProbeReader> reader =
        probe -> new ProbeReader(probe, channels, prepared.codings(), texts);
    this.sampling = sampling;
    this.period = prepared.period();
    this.inputs = roles.inputs.stream().map(reader).toList();
    this.outputs = roles.outputs.stream().map(reader).toList();
    this.clock = roles.clock.map(reader).orElse(null);
    this.reset = roles.reset.map(reader).orElse(null);
    this.enable = roles.enable.map(reader).orElse(null);
    this.traceId = roles.traceId.map(reader).orElse(null);
    this.roles = roles;
    boolean resumes = reset == null && traceId == null && sampling.start() != Sampling.Start.RESET;
    this.splitter = new TraceSplitter(inputs, outputs, waitsForOutputs, resumes, roles.file.file());
    this.inputPlaces = places(inputs);
    this.outputPlaces = places(outputs);
    this.key = IntBuffer.allocate(inputPlaces.length + outputPlaces.length);
    this.before = new int[channels.size()];
    this.now = new int[channels.size()];
    intern(Waveform.UNKNOWN);
  }

  private static int[] places(List<ProbeReader> readers) {
    return readers.stream().flatMapToInt(reader -> Arrays.stream(reader.places)).toArray();
  }

  @Override
  public int intern(String value) {
    int number = numbers.computeIfAbsent(value, _ -> texts.size());
    if (number == texts.size()) {
      texts.add(value);
    }
    return number;
  }

  @Override
  public void set(int place, int value) {
    now[place] = value;
  }

  @Override
  public void gap() {
    afterGap = true;
  }

  @Override
  public void pause() {
    paused = true;
    cyclesSincePause = clock == null ? 1 : 0;
    pause = now.clone();
  }

  /** Refuses an output that changes after a pause with no cause, as its delay is not drawn. */
  private void requireCause(int[] during, int[] row, int line) {
    boolean caused = inputs.stream().anyMatch(each -> !each.text(during).equals(each.text(row)));
    for (ProbeReader output : outputs) {
      String was = output.written(output.text(during));
      String is = output.written(output.text(row));
      if (!caused && !was.equals(is) && !Port.isAny(was) && !Port.isAny(is)) {
        throw new BadInputException(
            new Position(roles.file.file(), line, 0),
            quote(output.probe.name()) + " changes after a gap with no change of an input",
            "the gap hides how many cycles that takes; draw them all, with '.' in place of '|'");
      }
    }
    pause = caused || cyclesSincePause++ > 0 ? null : pause;
  }

  @Override
  public boolean moment(long time, int line) {
    int active = roles.fallingEdge ? 0 : 1;
    boolean newTrace =
        traceId != null && !traceId.text(now).isEmpty() && !traceId.text(now).equals(lastId);
    if (clock == null) {
      nextSample = nextSample < 0 ? time + Math.floor(period / 2) : nextSample;
      sampleUntil(time, before, lineBefore);
      keepClearOfEdge(time);
    } else if (clock.level(now) == active
        && clock.level(before) == 1 - active
        && !newTrace
        && !afterGap) {
      edge(line);
    }
    if (afterGap) {
      afterGap = false;
      splitter.gap();
    }
    if (traceId != null && newTrace) {
      lastId = traceId.text(now);
      splitter.reset();
    }
    if (isReset(now)) {
      splitter.reset();
    }
    if (clock == null) {
      sampleUntil(time + 1, now, line);
    }
    System.arraycopy(now, 0, before, 0, now.length);
    lineBefore = line;
    return true;
  }

  /**
   * Moves the samples away from a change of an output that comes close to one. So they follow the
   * drift of a circuit's clock against that of an analyser which samples several times as fast.
   */
  private void keepClearOfEdge(long time) {
    if (period >= FEWEST_TICKS
        && Arrays.stream(outputPlaces).anyMatch(place -> before[place] != now[place])) {
      nextSample = Math.clamp(nextSample, time + MARGIN * period, time + (1 - MARGIN) * period);
    }
  }

  private void sampleUntil(long end, int[] row, int line) {
    if (edges + (end - nextSample) / period > MOST_CYCLES) {
      throw new BadInputException(
          "the period gives more than " + MOST_CYCLES + " cycles", "give a longer one");
    }
    for (; nextSample < end; nextSample += period) {
      cycle(row, row, line);
    }
  }

  private void edge(int line) {
    long recorded = splitter.recorded;
    cycle(sampling.inputsAfterEdge() ? now : before, before, line);
    boolean race = false;
    for (int place : inputPlaces) {
      race |= before[place] != now[place];
    }
    if (race
        && splitter.recorded > recorded
        && inputs.stream().anyMatch(each -> !each.text(before).equals(each.text(now)))) {
      firstRaceLine = races++ == 0 ? line : firstRaceLine;
    }
  }

  private boolean isReset(int[] row) {
    return reset != null && reset.level(row) == (roles.resetActiveLow ? 0 : 1);
  }

  private void cycle(int[] forInputs, int[] forOutputs, int line) {
    edges++;
    if (pause != null && !isReset(forInputs)) {
      requireCause(pause, forOutputs, line);
    }
    int enabled = enable == null ? 1 : enable.level(forInputs);
    if (isReset(forInputs) || enabled == 0) {
      return;
    }
    if (enabled == ProbeReader.UNKNOWN_LEVEL
        || (reset != null
            && reset.level(forInputs) == ProbeReader.UNKNOWN_LEVEL
            && splitter.sawReset)) {
      splitter.gap();
      return;
    }
    int[] values = key.array();
    for (int index = 0; index < inputPlaces.length; index++) {
      values[index] = forInputs[inputPlaces[index]];
    }
    for (int index = 0; index < outputPlaces.length; index++) {
      values[inputPlaces.length + index] = forOutputs[outputPlaces[index]];
    }
    splitter.cycle(key, forInputs, forOutputs, line);
  }
}
