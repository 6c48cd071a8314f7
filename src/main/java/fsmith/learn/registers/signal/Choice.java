package fsmith.learn.registers.signal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A decision list: the value of the first case whose guard holds, or else a last value. */
public final class Choice extends Expr {
  /** A value and the condition for it. */
  public record Case(Expr guard, Expr value) {}

  /** More cases than this are not made to repeat a condition. */
  private static final int FEW = 3;

  public final List<Case> cases;
  public final Expr otherwise;

  private Choice(List<Case> cases, Expr otherwise, List<Expr> parts) {
    super("choice", otherwise.width, parts);
    this.cases = cases;
    this.otherwise = otherwise;
  }

  /** Leaves out the cases that cannot be taken, and the last ones if they change nothing. */
  public static Expr of(List<Case> given, Expr last) {
    List<Case> cases = new ArrayList<>();
    Expr otherwise = last;
    for (Case each : given) {
      if (each.guard.equals(Constant.TRUE)) {
        otherwise = each.value;
        break;
      } else if (!each.guard.equals(Constant.FALSE)) {
        cases.add(each);
      }
    }
    while (!cases.isEmpty() && cases.getLast().value.equals(otherwise)) {
      cases.removeLast();
    }
    List<Expr> parts = new ArrayList<>();
    cases.forEach(each -> parts.addAll(List.of(each.guard, each.value)));
    parts.add(otherwise);
    return cases.isEmpty() ? otherwise : new Choice(cases, otherwise, parts);
  }

  public static Expr of(Expr guard, Expr value, Expr otherwise) {
    List<Case> cases = new ArrayList<>(List.of(new Case(guard, value)));
    cases.addAll(cases(otherwise));
    return of(cases, otherwise(otherwise));
  }

  /** The same list with some value only as its last one, unless that needs long guards. */
  public static Expr withLast(Expr list, Expr last) {
    List<Case> cases = new ArrayList<>();
    List<Expr> untaken = new ArrayList<>();
    for (Case each :
        Stream.concat(cases(list).stream(), Stream.of(new Case(Constant.TRUE, otherwise(list))))
            .toList()) {
      if (each.value.equals(last)) {
        untaken.add(Logic.not(each.guard));
      } else {
        cases.add(new Case(Logic.and(Logic.and(untaken), each.guard), each.value));
      }
    }
    boolean kept =
        untaken.isEmpty()
            || cases.size() > FEW
            || cases(list).stream().noneMatch(each -> each.value.equals(last));
    return kept ? list : of(cases, last);
  }

  /** The cases of any expression, of which only a choice has some. */
  public static List<Case> cases(Expr expr) {
    return expr instanceof Choice choice ? choice.cases : List.of();
  }

  public static Expr otherwise(Expr expr) {
    return expr instanceof Choice choice ? choice.otherwise : expr;
  }

  @Override
  public Expr with(List<Expr> others) {
    List<Case> changed = new ArrayList<>();
    for (int index = 0; index + 1 < others.size(); index += 2) {
      changed.add(new Case(others.get(index), others.get(index + 1)));
    }
    return of(changed, others.getLast());
  }

  @Override
  public double description() {
    return cases.size();
  }

  @Override
  public double cells() {
    return 0.3 * width * cases.size();
  }

  @Override
  Bits bits(Recording recording) {
    return where(recording, recording::bits);
  }

  /** The cycles that are in the set that belongs to the value that is taken in them. */
  public Bits where(Recording recording, Function<Expr, Bits> sets) {
    Bits result = sets.apply(otherwise);
    for (Case each : cases.reversed()) {
      Bits guard = recording.bits(each.guard);
      result = result.andNot(guard).or(sets.apply(each.value).and(guard));
    }
    return result;
  }

  @Override
  long[] sample(Probe probe) {
    long[] values = probe.values(otherwise);
    for (Case each : cases.reversed()) {
      long[] guard = probe.values(each.guard);
      long[] value = probe.values(each.value);
      Arrays.setAll(values, row -> guard[row] == 0 ? values[row] : value[row]);
    }
    return values;
  }

  @Override
  Column column(Recording recording) {
    Column[] columns = parts.stream().map(recording::column).toArray(Column[]::new);
    return new Column() {
      @Override
      public long at(int cycle) {
        int index = 0;
        while (index + 1 < columns.length && columns[index].at(cycle) == 0) {
          index += 2;
        }
        return columns[Math.min(index + 1, columns.length - 1)].at(cycle);
      }

      @Override
      public int within(int cycle, long low, long high) {
        return Column.steady(columns, cycle);
      }
    };
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder("(");
    cases.forEach(each -> text.append(each.guard).append(" ? ").append(each.value).append(" : "));
    return text + otherwise.toString() + ")";
  }
}
