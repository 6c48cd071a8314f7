package fsmith.learn.registers.signal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A read-only memory: a constant for each value of a narrow key. */
public final class Table extends Expr {
  private final long[] values;

  /** {@code values} has one for each value of the key. */
  public Table(Expr key, int width, long[] values) {
    super("table", width, List.of(key), values);
    this.values = values;
  }

  @Override
  public Expr with(List<Expr> others) {
    return others.getFirst() instanceof Constant key
        ? new Constant(values[(int) key.value], width)
        : new Table(others.getFirst(), width, values);
  }

  /** The same as a decision list, with the commonest value last. */
  public Expr asChoice() {
    Map<Long, List<Expr>> keys = new LinkedHashMap<>();
    for (int key = 0; key < values.length; key++) {
      keys.computeIfAbsent(values[key], _ -> new ArrayList<>())
          .add(Logic.equal(parts.getFirst(), key));
    }
    long usual =
        Collections.max(keys.entrySet(), Comparator.comparingInt(each -> each.getValue().size()))
            .getKey();
    keys.remove(usual);
    return Choice.of(
        keys.entrySet().stream()
            .map(each ->
                new Choice.Case(Logic.or(each.getValue()), new Constant(each.getKey(), width)))
            .toList(),
        new Constant(usual, width));
  }

  @Override
  public double description() {
    return 10 + (double) values.length * width;
  }

  @Override
  public double cells() {
    return width * Math.ceil(values.length / 16.0);
  }

  @Override
  Column column(Recording recording) {
    Column key = recording.column(parts.getFirst());
    return new Column() {
      @Override
      public long at(int cycle) {
        return values[(int) key.at(cycle)];
      }

      @Override
      public int within(int cycle, long low, long high) {
        return key.steady(cycle);
      }
    };
  }

  @Override
  public String toString() {
    return "table" + parts;
  }
}
