package fsmith.learn.registers.fit;

import fsmith.learn.registers.signal.Expr;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The signals from which a target is explained. Those of one bit are tests, and words are compared
 * with constants and with each other, and may be the target's value.
 *
 * @param paid the expressions that cost only a reference, as other outputs or a proposal have them
 */
public record Vocabulary(List<Expr> signals, Set<Expr> paid) {
  /** With further signals, which are paid for. */
  public Vocabulary plus(Collection<? extends Expr> more) {
    Set<Expr> all = new LinkedHashSet<>(signals);
    all.addAll(more);
    Set<Expr> free = new HashSet<>(paid);
    free.addAll(more);
    return new Vocabulary(List.copyOf(all), free);
  }

  public Vocabulary where(Predicate<Expr> kept) {
    return new Vocabulary(signals.stream().filter(kept).toList(), paid);
  }

  public List<Expr> bits() {
    return signals.stream().filter(signal -> signal.width == 1).toList();
  }

  public List<Expr> words() {
    return signals.stream().filter(signal -> signal.width > 1).toList();
  }

  public double price(Expr expr) {
    return Cost.beyond(List.of(expr), paid);
  }
}
