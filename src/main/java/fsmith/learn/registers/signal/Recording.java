package fsmith.learn.registers.signal;

import fsmith.model.Ports;
import fsmith.model.Trace;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The examples as one column for each port, with the traces end to end. Since outputs are recorded
 * too, any expression over the ports has a value in each cycle without a circuit being run: this is
 * teacher forcing. Results that take a pass over the cycles are cached. It is thread-safe.
 */
public final class Recording {
  /** The cache is emptied when it has about so many bytes. */
  private static final long CACHE_BYTES = 100L << 20;

  /** A narrower word may be a code, which is compared with constants. */
  public static final int NARROWEST_DATA = 5;

  private static final int FEW_STAYS = 300;

  private int stays;
  private final int length;
  private final Bits all;
  private final int[] starts;
  private final Map<Pin, Column> pieces;
  private final Map<Pin, Bits> known;
  private final List<Pin> inputs;
  private final List<Pin> outputs;
  private final Map<Expr, Bits> sets = new ConcurrentHashMap<>();
  private final Map<Expr, Column> runs = new ConcurrentHashMap<>();
  private final AtomicLong cached = new AtomicLong();

  /** Each register starts each trace with its initial value. A free bit is read as 0. */
  public Recording(Ports ports, List<Trace> traces) {
    pieces = new LinkedHashMap<>();
    known = new ConcurrentHashMap<>();
    starts = new int[traces.size() + 1];
    for (int index = 0; index < traces.size(); index++) {
      starts[index + 1] = starts[index] + traces.get(index).length();
    }
    length = starts[traces.size()];
    all = new Bits.Builder(length).add(0, length).build();
    BusColumns in = new BusColumns(ports.inputs(), false, length);
    BusColumns out = new BusColumns(ports.outputs(), true, length);
    for (int index = 0; index < traces.size(); index++) {
      Trace trace = traces.get(index);
      for (int cycle = 0; cycle < trace.length(); cycle = trace.sameUntil(cycle)) {
        stays++;
        in.add(starts[index] + cycle, trace.step(cycle).input());
        out.add(starts[index] + cycle, trace.step(cycle).output());
      }
    }
    inputs = in.finish(pieces, known);
    outputs = out.finish(pieces, known);
  }

  private Recording(Recording whole, Map<Pin, Column> pieces, List<Pin> inputs, List<Pin> outputs) {
    length = whole.length;
    all = whole.all;
    stays = whole.stays;
    starts = whole.starts;
    this.pieces = pieces;
    known = whole.known;
    this.inputs = inputs;
    this.outputs = outputs;
  }

  /** The same cycles with other slices of the ports as its inputs and outputs. */
  public Recording seenAs(Function<Pin, Stream<Pin>> slices) {
    return new Recording(
        this,
        pieces,
        inputs.stream().flatMap(slices).toList(),
        outputs.stream().flatMap(slices).toList());
  }

  /** The same cycles with other values for some input bits. */
  public Recording with(Map<Pin, ? extends Expr> values) {
    Map<Pin, Column> others = new LinkedHashMap<>(pieces);
    values.forEach((input, value) -> others.put(input, bits(value)));
    return new Recording(this, others, inputs, outputs);
  }

  /** The pieces of a pin's port, the lowest first. */
  public List<Pin> pieces(Pin pin) {
    return pieces.keySet().stream()
        .filter(each -> each.output == pin.output && each.port == pin.port)
        .toList();
  }

  /** The width of a pin's whole port. */
  public int width(Pin pin) {
    return pieces(pin).stream().mapToInt(piece -> piece.width).sum();
  }

  public int length() {
    return length;
  }

  /** Whether its bits change so often that only a few sets of cycles fit the cache. */
  public boolean isHeavy() {
    return pieces.values().stream()
        .anyMatch(column -> column instanceof Bits bits && bits.bytes() > CACHE_BYTES / 32);
  }

  /** Whether its ports change only a few hundred times, as in examples by hand. */
  public boolean isSparse() {
    return stays <= FEW_STAYS;
  }

  public Bits all() {
    return all;
  }

  /** The inputs, in pieces of at most 64 bits. */
  public List<Pin> inputs() {
    return inputs;
  }

  public List<Pin> outputs() {
    return outputs;
  }

  /** The cycles in which all bits of a pin's piece are given, and belong to the same trace. */
  public Bits known(Pin pin) {
    Pin piece = piece(pin);
    Bits now = Objects.requireNonNull(known.get(piece));
    return !pin.ahead ? now : known.computeIfAbsent(piece.next(), _ -> ahead(now));
  }

  private Bits ahead(Bits now) {
    Bits.Builder inner = new Bits.Builder(length);
    for (int index = 1; index < starts.length; index++) {
      inner.add(starts[index - 1], starts[index] - 1);
    }
    return Bits.of(Pin.ahead(now, length), length).and(inner.build());
  }

  /** The first cycle of each trace. */
  public IntStream starts() {
    return Arrays.stream(starts, 0, starts.length - 1);
  }

  /** The first cycle of a cycle's trace. */
  public int start(int cycle) {
    return starts[trace(cycle)];
  }

  /** The cycle after the last one of a cycle's trace. */
  public int end(int cycle) {
    return starts[trace(cycle) + 1];
  }

  private int trace(int cycle) {
    int found = Arrays.binarySearch(starts, cycle);
    return found >= 0 ? found : -found - 2;
  }

  /** The cycles in which an expression of one bit is 1. */
  public Bits bits(Expr condition) {
    Bits bits = sets.get(condition);
    if (bits == null) {
      bits = condition.bits(this);
      charge(bits.bytes());
      sets.put(condition, bits);
    }
    return bits;
  }

  public Column column(Expr expr) {
    Column known = cachedColumn(expr);
    if (known != null) {
      return known;
    }
    Column column = expr.column(this);
    if (expr instanceof Register && column instanceof Segments run) {
      charge(run.bytes());
      runs.put(expr, run);
    }
    return column;
  }

  /** The values in some ascending cycles. */
  public long[] sample(Expr expr, int[] cycles) {
    return new Probe(this, cycles, Long.MAX_VALUE).values(expr);
  }

  @Nullable Column cachedColumn(Expr expr) {
    Column bits = expr.width == 1 ? sets.get(expr) : null;
    return bits == null ? runs.get(expr) : bits;
  }

  private void charge(long bytes) {
    if (cached.addAndGet(bytes + 200) > CACHE_BYTES) {
      cached.set(0);
      sets.clear();
      runs.clear();
    }
  }

  /** The recorded piece that has a pin's bits. */
  Pin piece(Pin pin) {
    return pieces.keySet().stream().filter(each -> each.covers(pin)).findFirst().orElseThrow();
  }

  Column recorded(Pin piece) {
    return Objects.requireNonNull(pieces.get(piece));
  }
}
