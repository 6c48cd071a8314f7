package fsmith.active.stimulus;

import fsmith.model.Bus;
import fsmith.model.Circuit;
import fsmith.model.Cube;
import fsmith.model.Model;
import fsmith.model.Port;
import fsmith.model.Step;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Runs that reach what random bits do not: inputs that are held for long, pulses, values near the
 * ends of a word, and the thresholds of a conjectured circuit. As in a fuzzer, the inputs that led
 * to a surprise are spliced into later runs, with small changes.
 */
public final class RandomStimulus {
  /**
   * A kind of run.
   *
   * @param scale the longest that an input is held
   * @param seed picks how each port is driven
   * @param spliced whether it has the inputs before earlier surprises
   */
  public record Profile(int scale, long seed, boolean spliced) {
    boolean pauses() {
      return Math.floorMod(seed, 3) == 0;
    }

    /** How long its runs are. */
    public int cycles() {
      return Math.max(SHORTEST, SPANS * scale);
    }
  }

  /** A run has room for so many long spans, and at least so many cycles. */
  private static final int SPANS = 8;

  private static final int SHORTEST = 1_500;

  /** So many inputs before a surprise are remembered. */
  private static final int FRAGMENT = 12;

  private final Bus inputs;
  private final Random random;
  private final List<List<Cube>> fragments = new ArrayList<>();
  private @Nullable Thresholds thresholds;

  public RandomStimulus(Bus inputs, long seed) {
    this.inputs = inputs;
    this.random = new Random(seed);
  }

  /** Aims later runs at the thresholds of a model, if it has any. */
  public void aimAt(Model model) {
    thresholds = model instanceof Circuit circuit ? new Thresholds(circuit) : null;
  }

  /** The largest constant of that model below a limit, or 0. */
  public int farthest(int limit) {
    return constants().stream()
        .filter(each -> each.compareTo(BigInteger.valueOf(limit)) < 0)
        .mapToInt(BigInteger::intValue)
        .max()
        .orElse(0);
  }

  private List<BigInteger> constants() {
    return thresholds == null ? List.of() : thresholds.constants;
  }

  /** Remembers the inputs up to a surprising cycle. */
  public void remember(List<Step> run, int cycle) {
    fragments.add(
        run.subList(Math.max(0, cycle + 1 - FRAGMENT), cycle + 1).stream()
            .map(Step::input)
            .toList());
  }

  /** A new kind of run, whose scale lies between two. */
  public Profile profile(int least, int most) {
    int scale = (int) (least * Math.pow((double) most / least, random.nextDouble()));
    return new Profile(
        scale,
        random.nextLong(),
        !fragments.isEmpty() && least < FRAGMENT && random.nextInt(3) == 0);
  }

  /** A kind of run that is mostly made of the remembered inputs. */
  public Profile spliced() {
    return new Profile(2, random.nextLong(), !fragments.isEmpty());
  }

  /** The inputs of a new run of some kind. */
  public List<Cube> run(Profile profile) {
    List<Driver> drivers = drivers(profile);
    Thresholds aim = thresholds;
    if (aim != null) {
      aim.reset();
    }
    List<Cube> run = new ArrayList<>(profile.cycles());
    Deque<Cube> spliced = new ArrayDeque<>();
    List<BigInteger> values = List.of();
    Cube driven = inputs.free();
    int stirred = 0;
    Pauses pauses = new Pauses(profile, drivers);
    while (run.size() < profile.cycles()) {
      List<BigInteger> next = new ArrayList<>(drivers.size());
      drivers.forEach(driver -> next.add(driver.next()));
      driven = next.equals(values) ? driven : joined(next);
      values = next;
      if (profile.spliced && spliced.isEmpty() && random.nextInt(3) == 0) {
        spliced.addAll(varied(drivers));
      }
      Cube input = spliced.isEmpty() ? pauses.next(driven) : spliced.remove();
      if (aim != null) {
        stirred = aim.isRare(input) && random.nextInt(4) == 0 ? 1 + random.nextInt(3) : stirred - 1;
        input = stirred > 0 && random.nextInt(4) > 0 ? mutated(input, drivers, 0.7) : input;
        aim.clock(input);
      }
      run.add(input);
    }
    return run;
  }

  /** In a third of the runs, all inputs rest together for long, between bursts of a few cycles. */
  private final class Pauses {
    private final boolean used;
    private final List<Driver> drivers;
    private final Driver resting;
    private Cube idle;
    private int burst;

    Pauses(Profile profile, List<Driver> drivers) {
      this.used = profile.pauses();
      this.drivers = drivers;
      this.resting =
          new Driver(
              Port.bits("", 1), Driver.Shape.DIPS, profile.scale, false, constants(), random);
      this.idle = inputs.free().filled('0');
    }

    Cube next(Cube driven) {
      if (!used) {
        return driven;
      } else if (burst == 0 && resting.next().signum() == 0) {
        burst = 1 + random.nextInt(random.nextBoolean() ? 2 : 12);
        idle = mutated(inputs.free().filled('0'), drivers, random.nextInt(3) / 2.0);
      }
      boolean rests = burst == 0;
      burst -= rests ? 0 : 1;
      return rests ? idle : mutated(idle, drivers, 1);
    }
  }

  /** In half of the slow runs all bits have one shape, as a timer often needs all to be quiet. */
  private List<Driver> drivers(Profile profile) {
    SplittableRandom choice = new SplittableRandom(profile.seed);
    Driver.Shape[] shapes = Driver.Shape.values();
    Driver.Shape common = shapes[choice.nextInt(1, shapes.length)];
    boolean alike = choice.nextBoolean();
    List<Driver> drivers = new ArrayList<>();
    for (Port port : inputs.ports()) {
      Driver.Shape own = shapes[choice.nextInt(shapes.length)];
      Driver.Shape shape =
          port.width() == 1
              ? (alike ? common : own)
              : choice.nextInt(3) == 0 ? Driver.Shape.NOISE : own;
      int scale = Math.max(1, profile.scale >> (choice.nextInt(4) == 0 ? choice.nextInt(6) : 0));
      drivers.add(
          new Driver(
              port,
              shape,
              scale,
              shape != Driver.Shape.NOISE && choice.nextInt(3) == 0,
              constants(),
              random));
    }
    return drivers;
  }

  /** One of the fragments, more often a late one, with about one value changed. */
  private List<Cube> varied(List<Driver> drivers) {
    List<Cube> fragment = fragments.get((int) (fragments.size() * Math.sqrt(random.nextDouble())));
    int from = random.nextBoolean() ? 0 : random.nextInt(fragment.size());
    double rate = 1.0 / (fragment.size() - from) / Math.max(1, drivers.size());
    return fragment.subList(from, fragment.size()).stream()
        .map(input -> mutated(input, drivers, rate))
        .toList();
  }

  private Cube mutated(Cube input, List<Driver> drivers, double rate) {
    List<Cube> parts = inputs.split(input);
    for (int place = 0; place < parts.size(); place++) {
      if (random.nextDouble() < rate) {
        parts.set(place, Cube.of(parts.get(place).width(), drivers.get(place).any()));
      }
    }
    return Cube.join(parts);
  }

  private Cube joined(List<BigInteger> values) {
    BigInteger all = BigInteger.ZERO;
    for (int place = 0; place < values.size(); place++) {
      all = all.shiftLeft(inputs.ports().get(place).width()).or(values.get(place));
    }
    return all.bitLength() < Long.SIZE
        ? Cube.of(inputs.width(), all.longValue())
        : Cube.of(inputs.width(), all);
  }
}
