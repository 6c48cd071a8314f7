package fsmith.learn.registers.signal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A signal of up to 64 bits, as an immutable expression over the ports. It may hold state, as a
 * {@link Register} does. Expressions are compared by a hash of 64 bits, in constant time; a
 * collision could only mislead the search, whose result is replayed by other code.
 */
public abstract class Expr implements Comparable<Expr> {
  /** The bits of description that one logic cell counts for. */
  public static final double CELL = 1.5;

  public final int width;
  public final List<Expr> parts;

  /** Whether it reads the value of a register whose rule it is part of. */
  public final boolean readsSelf;

  final long fingerprint;

  /** {@code kind} and {@code numbers} tell it from other expressions on the same parts. */
  Expr(String kind, int width, List<Expr> parts, long... numbers) {
    this.width = width;
    this.parts = parts;
    long hash = mixed(kind.hashCode(), width);
    boolean open = this instanceof Self;
    for (Expr part : parts) {
      hash = mixed(hash, part.fingerprint);
      open |= part.readsSelf;
    }
    for (long number : numbers) {
      hash = mixed(hash, number);
    }
    fingerprint = hash;
    readsSelf = open && !(this instanceof Register);
  }

  private static long mixed(long hash, long more) {
    long sum = (hash * 0x9E3779B97F4A7C15L) + more;
    sum = (sum ^ (sum >>> 30)) * 0xBF58476D1CE4E5B9L;
    sum = (sum ^ (sum >>> 27)) * 0x94D049BB133111EBL;
    return sum ^ (sum >>> 31);
  }

  public static long mask(int width) {
    return -1L >>> -width;
  }

  /** The same on other parts, simplified. */
  public abstract Expr with(List<Expr> others);

  /** The bits that describe it, without its parts and the references to them. */
  public abstract double description();

  /** About how many logic cells it takes, without its parts. */
  public double cells() {
    return 0;
  }

  /** Whether it keeps a value from one cycle to another. */
  public boolean holdsState() {
    return false;
  }

  /** The parts whose values in a cycle affect its own in the same cycle. */
  public List<Expr> immediateParts() {
    return holdsState() ? List.of() : parts;
  }

  abstract Column column(Recording recording);

  Bits bits(Recording recording) {
    return Bits.of(recording.column(this), recording.length());
  }

  long[] sample(Probe probe) {
    return probe.values(column(probe.recording));
  }

  /** This with some expressions replaced wherever they occur. The replacements stay as they are. */
  public final Expr replace(Map<? extends Expr, ? extends Expr> replacements) {
    return replaced(new HashMap<>(replacements));
  }

  public final Expr replace(Expr old, Expr replacement) {
    return replace(Map.of(old, replacement));
  }

  private Expr replaced(Map<Expr, Expr> done) {
    Expr result = done.get(this);
    if (result == null) {
      List<Expr> others = new ArrayList<>(parts.size());
      parts.forEach(part -> others.add(part.replaced(done)));
      result = others.equals(parts) ? this : with(others);
      done.put(this, result);
    }
    return result;
  }

  /** This with the own value of the register whose rule it is part of replaced. */
  public final Expr bind(Expr self) {
    if (!readsSelf) {
      return this;
    }
    List<Expr> others = new ArrayList<>(parts.size());
    parts.forEach(part -> others.add(part.bind(self)));
    return this instanceof Self ? self : with(others);
  }

  /** Whether it is made of another expression, or of any stage of the same delay line. */
  public final boolean uses(Expr other) {
    return nodes().stream().anyMatch(node -> node.line().equals(other.line()));
  }

  /** The first stage if it is a stage of a delay line, and otherwise itself. */
  public Expr line() {
    return this;
  }

  /** It and all that it is made of, each once, and each after its parts. */
  public final List<Expr> nodes() {
    return nodes(List.of(this), _ -> true);
  }

  /** The same for several, without the parts of those that fail a test. */
  public static List<Expr> nodes(Collection<? extends Expr> roots, Predicate<Expr> entered) {
    Set<Expr> seen = new LinkedHashSet<>();
    roots.forEach(root -> ((Expr) root).collect(seen, entered));
    return new ArrayList<>(seen);
  }

  private void collect(Set<Expr> seen, Predicate<Expr> entered) {
    if (!seen.contains(this)) {
      if (entered.test(this)) {
        parts.forEach(part -> part.collect(seen, entered));
      }
      seen.add(this);
    }
  }

  @Override
  public final int compareTo(Expr other) {
    return Long.compare(fingerprint, other.fingerprint);
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof Expr expr && fingerprint == expr.fingerprint;
  }

  @Override
  public final int hashCode() {
    return (int) fingerprint;
  }
}
