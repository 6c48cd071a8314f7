package fsmith.support;

import java.util.Random;

/** Small circuits with registers, each as a plain Java simulation under its own random inputs. */
public enum Device {
  /** A lamp that stays on for 75 cycles after the last movement. */
  LAMP("moves", "lamp") {
    @Override
    long[] step(long[] state, Random random) {
      long moves = chance(random, 60);
      long lamp = state[0] > 0 ? 1 : 0;
      state[0] = moves == 1 ? 75 : Math.max(0, state[0] - 1);
      return new long[] {moves, lamp};
    }
  },
  /** Washes for 40 cycles and spins for 23, once started; an open door ends the washing. */
  WASHER("start door", "wash spin") {
    @Override
    long[] step(long[] state, Random random) {
      long start = chance(random, 10);
      long door = chance(random, 50);
      long phase = state[0];
      if (phase == 0) {
        state[0] = start;
      } else if (phase == 1) {
        state[0] = door == 1 ? 0 : state[1] == 39 ? 2 : 1;
      } else {
        state[0] = state[1] == 22 ? 0 : 2;
      }
      state[1] = state[0] == phase ? state[1] + 1 : 0;
      return new long[] {start, door, phase & 1, phase >> 1};
    }
  },
  /** Is busy for as many ticks as its input said at the start. */
  COUNTDOWN("start tick ticks[5]", "busy") {
    @Override
    long[] step(long[] state, Random random) {
      long[] ports = {
        chance(random, 6), chance(random, 2), random.nextInt(32), state[0] > 0 ? 1 : 0
      };
      state[0] = state[0] == 0 ? ports[0] * ports[2] : state[0] - ports[1];
      return ports;
    }
  },
  /** A car park with 21 places. */
  CAR_PARK("enters leaves", "full vacant") {
    @Override
    long[] step(long[] state, Random random) {
      int bias = (int) (state[1]++ / 120 % 2);
      long[] ports = {
        chance(random, 2 + 3 * bias),
        chance(random, 5 - 3 * bias),
        state[0] == 21 ? 1 : 0,
        state[0] == 0 ? 1 : 0
      };
      state[0] += (ports[0] & ~ports[2]) - (ports[1] & ~ports[3]);
      return ports;
    }
  },
  /** The least sample since it was cleared, shown on request. */
  MINIMUM("clear valid show sample[7]", "least[7]") {
    @Override
    long[] step(long[] state, Random random) {
      long[] ports = {
        chance(random, 12), chance(random, 2), chance(random, 3), random.nextInt(128), 0
      };
      ports[4] = ports[2] * (127 - state[0]);
      state[0] = ports[0] == 1 ? 0 : ports[1] == 1 ? Math.max(state[0], 127 - ports[3]) : state[0];
      return ports;
    }
  },
  /** Five stages of 12 bits that move together. */
  CONVEYOR("moves item[12]", "arrived[12]") {
    @Override
    long[] step(long[] state, Random random) {
      long[] ports = {chance(random, 2), random.nextInt(4096), (state[0] >> 48) & 4095};
      state[0] = ports[0] == 1 ? (state[0] << 12) | ports[1] : state[0];
      return ports;
    }
  },
  /** One bit of a feedback register of 17 bits that does not start at 0. */
  NOISE("runs", "noise") {
    @Override
    long[] step(long[] state, Random random) {
      long value = state[0] ^ 0x1ACE1;
      long[] ports = {chance(random, 2), value & 1};
      state[0] =
          ports[0] == 0
              ? state[0]
              : ((value >> 1) | (((value ^ (value >> 3)) & 1) << 16)) ^ 0x1ACE1;
      return ports;
    }
  },
  /** Eight words that are written and read by address. */
  TABLE("write to[3] from[3] word[10]", "found[10]") {
    @Override
    long[] step(long[] state, Random random) {
      long[] ports = {
        chance(random, 3), random.nextInt(8), random.nextInt(8), random.nextInt(1024), 0
      };
      ports[4] = state[(int) ports[2]];
      state[(int) ports[1]] = ports[0] == 1 ? ports[3] : state[(int) ports[1]];
      return ports;
    }
  },
  /** Nine alarms that each stay until they are cleared, behind a mask. */
  ALARMS("raise[9] clear[9] mask[9]", "alarms[9]") {
    @Override
    long[] step(long[] state, Random random) {
      long[] ports = {sparse(random), sparse(random), random.nextInt(512), 0};
      ports[3] = state[0] & ports[2];
      state[0] = (state[0] | ports[0]) & ~ports[1];
      return ports;
    }
  },
  /** Takes a word when the bits on its other input so far are a multiple of 7. */
  SEVENS("bit word[8]", "taken[8]") {
    @Override
    long[] step(long[] state, Random random) {
      long[] ports = {chance(random, 2), random.nextInt(256), state[1]};
      state[1] = state[0] == 0 ? ports[1] : state[1];
      state[0] = (2 * state[0] + ports[0]) % 7;
      return ports;
    }
  },
  /** The upper half of a product, three cycles later. */
  PRODUCT("left[6] right[6]", "scaled[6]") {
    @Override
    long[] step(long[] state, Random random) {
      long[] ports = {random.nextInt(64), random.nextInt(64), (state[0] >> 12) & 63};
      state[0] = (state[0] << 6) | ((ports[0] * ports[1]) >> 6);
      return ports;
    }
  },
  /** Three taps with the weights 5, -2 and 1. */
  FILTER("valid sample[6]", "filtered[10]") {
    @Override
    long[] step(long[] state, Random random) {
      long[] ports = {chance(random, 2), random.nextInt(64), state[2]};
      if (ports[0] == 1) {
        state[2] = (5 * ports[1] - 2 * state[0] + state[1]) & 1023;
        state[1] = state[0];
        state[0] = ports[1];
      }
      return ports;
    }
  },
  /** The carry of a sum of seven bits, as a sigma-delta modulator gives it. */
  MODULATOR("level[7]", "pulse") {
    @Override
    long[] step(long[] state, Random random) {
      long[] ports = {random.nextInt(128), state[0] >> 7};
      state[0] = (state[0] & 127) + ports[0];
      return ports;
    }
  },
  /** A phase that grows by a programmable step, which is 1 after reset. */
  OSCILLATOR("write step[6]", "phase[10]") {
    @Override
    long[] step(long[] state, Random random) {
      long[] ports = {chance(random, 2), random.nextInt(64), state[0]};
      state[0] = (state[0] + (state[1] ^ 1)) & 1023;
      state[1] = ports[0] == 1 ? ports[1] ^ 1 : state[1];
      return ports;
    }
  },
  /** A feedback register of nine bits in Galois's form, which loads a seed. */
  SCRAMBLER("load seed[9]", "chip") {
    @Override
    long[] step(long[] state, Random random) {
      long value = state[0] ^ 0x55;
      long[] ports = {chance(random, 40), random.nextInt(512), value & 1};
      state[0] = (ports[0] == 1 ? ports[1] : (value >> 1) ^ (0x110 * (value & 1))) ^ 0x55;
      return ports;
    }
  },
  /** Three lamps that each stay on for 21 cycles. */
  LAMPS("moves[3]", "lamps[3]") {
    @Override
    long[] step(long[] state, Random random) {
      long[] ports = new long[2];
      for (int lamp = 0; lamp < 3; lamp++) {
        long moves = chance(random, 25);
        ports[0] |= moves << lamp;
        ports[1] |= (state[lamp] > 0 ? 1L : 0) << lamp;
        state[lamp] = moves == 1 ? 21 : Math.max(0, state[lamp] - 1);
      }
      return ports;
    }
  },
  /** A table of sixteen words. */
  GLYPHS("show digit[4]", "segments[7]") {
    @Override
    long[] step(long[] state, Random random) {
      long[] ports = {chance(random, 2), random.nextInt(16), state[0]};
      state[0] = ports[0] == 1 ? "Sphinx of quartz".charAt((int) ports[1]) : state[0];
      return ports;
    }
  };

  private final String inputs;
  private final String outputs;

  Device(String inputs, String outputs) {
    this.inputs = inputs;
    this.outputs = outputs;
  }

  /** One cycle's inputs and outputs. The state is all zeros after reset. */
  abstract long[] step(long[] state, Random random);

  private static long chance(Random random, int oneIn) {
    return random.nextInt(oneIn) == 0 ? 1 : 0;
  }

  private static long sparse(Random random) {
    return random.nextInt(512) & random.nextInt(512) & random.nextInt(512);
  }

  /** Trace text with so many runs from reset. */
  public String runs(Random random, int runs, int cycles) {
    StringBuilder text = new StringBuilder(".inputs " + inputs + "\n.outputs " + outputs + "\n");
    for (int run = 0; run < runs; run++) {
      long[] state = new long[Byte.SIZE];
      for (int cycle = 0; cycle < cycles; cycle++) {
        long[] ports = step(state, random);
        for (int port = 0; port < ports.length; port++) {
          text.append(port == 0 ? "" : port == inputs.split(" ").length ? "/" : ",")
              .append(ports[port]);
        }
        text.append(' ');
      }
      text.append('\n');
    }
    return text.toString().replace("]", "]:number");
  }
}
