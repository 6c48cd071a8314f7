package fsmith.learn.registers.propose;

import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A Boolean function of up to four operands, by and, or, exclusive or and not. */
interface Formula {
  Expr on(List<Expr> operands);

  /**
   * The one with the fewest parts for a truth table, by bottom-up enumeration.
   *
   * @param ones has a bit for each entry that must be 1, and {@code zeros} for each that must be 0
   */
  static Formula smallest(int operands, int ones, int zeros) {
    int all = (1 << (1 << operands)) - 1;
    Map<Integer, Formula> known = new HashMap<>();
    List<List<Integer>> bySize = new ArrayList<>();
    while (true) {
      List<Integer> fresh = new ArrayList<>();
      int size = bySize.size();
      BiConsumer<Integer, Formula> add =
          (table, formula) -> {
            if (known.putIfAbsent(table, formula) == null) {
              fresh.add(table);
            }
          };
      for (int operand = 0; size == 0 && operand < operands; operand++) {
        int own = operand;
        int table =
            IntStream.range(0, 1 << operands).map(entry -> ((entry >> own) & 1) << entry).sum();
        add.accept(table, words -> words.get(own));
      }
      for (int table : size == 0 ? List.<Integer>of() : bySize.getLast()) {
        add.accept(
            all & ~table, words -> Logic.not(Objects.requireNonNull(known.get(table)).on(words)));
      }
      for (int first = 0; 2 * first <= size - 2; first++) {
        for (int left : bySize.get(first)) {
          for (int right : bySize.get(size - 2 - first)) {
            for (Op op : List.of(Op.AND, Op.OR, Op.XOR)) {
              add.accept(
                  (int) op.apply(left, right, 1 << operands),
                  words ->
                      Logic.apply(
                          op,
                          Stream.of(left, right)
                              .map(table -> Objects.requireNonNull(known.get(table)).on(words))
                              .toList()));
            }
          }
        }
      }
      for (int table : fresh) {
        if ((table & ones) == ones && (table & zeros) == 0) {
          return Objects.requireNonNull(known.get(table));
        }
      }
      bySize.add(fresh);
    }
  }
}
