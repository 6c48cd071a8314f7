package fsmith.learn.registers.lower;

import fsmith.learn.registers.signal.Affine;
import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Recording;
import fsmith.learn.registers.signal.Slice;
import fsmith.learn.registers.signal.Tap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Chooses the registers that together become the state of the control machine. */
final class ControlBits {
  /** A set of flags is one machine if it has at most so many more states than flags. */
  private static final int SPARE_STATES = 2;

  private final Netlist netlist;

  private ControlBits(Netlist netlist) {
    this.netlist = netlist;
  }

  /**
   * A learned machine, or else the largest set of flags that steer each other and exclude each
   * other.
   */
  static List<Expr> of(Netlist netlist) {
    Optional<Expr> machine =
        netlist.flops.keySet().stream()
            .filter(flop ->
                flop.width > 1
                    && netlist.origins.containsKey(flop)
                    && netlist.origins.get(flop).isEnumerated())
            .max(Comparator.comparingInt(flop -> flop.width));
    if (machine.isPresent()) {
      return List.of(machine.get());
    }
    ControlBits choice = new ControlBits(netlist);
    List<Expr> flags =
        new ArrayList<>(
            netlist.flops.keySet().stream()
                .filter(flop -> flop.width == 1 && !choice.carriesData(flop))
                .toList());
    for (Expr node :
        Expr.nodes(netlist.flops.values().stream().map(Netlist.Flop::next).toList(), _ -> true)) {
      if (node instanceof Tap tap
          && tap.depth == 1
          && tap.event().equals(Constant.TRUE)
          && flags.contains(tap.source())) {
        flags.add(tap);
      }
    }
    return flags.stream()
        .filter(choice::steers)
        .map(first -> choice.grown(first, flags))
        .filter(bits -> bits.size() > 1 || choice.lasts(bits.getFirst()))
        .max(Comparator.comparingInt(List::size))
        .orElse(List.of());
  }

  private boolean carriesData(Expr flag) {
    return Expr.nodes(causes(flag), node -> !node.holdsState()).stream()
        .anyMatch(node -> node instanceof Slice || node instanceof Affine);
  }

  /** Whether a flag keeps each of its values at times, so that it is no mere pulse. */
  private boolean lasts(Expr flag) {
    Recording recording = netlist.hypothesis.recording();
    return Stream.of(flag, Logic.not(flag))
        .map(recording::bits)
        .noneMatch(level -> level.and(level.neighbours()).isEmpty());
  }

  /** Whether a flag and some other register each affect the other. */
  private boolean steers(Expr flag) {
    return cone(flag).stream()
        .anyMatch(other ->
            !other.equals(flag) && netlist.flops.containsKey(other) && cone(other).contains(flag));
  }

  private List<Expr> grown(Expr first, List<Expr> flags) {
    Recording recording = netlist.hypothesis.recording();
    List<Expr> bits = new ArrayList<>(List.of(first));
    for (Expr flag : flags) {
      if (!bits.contains(flag) && bits.size() < Integer.SIZE && cone(flag).contains(first)) {
        bits.add(flag);
        if (Valuations.seen(recording, recording.all(), bits).size() > bits.size() + SPARE_STATES) {
          bits.removeLast();
        }
      }
    }
    return bits;
  }

  /** All that ever affects a register. */
  private Set<Expr> cone(Expr flop) {
    Set<Expr> cone = new HashSet<>();
    Deque<Expr> open = new ArrayDeque<>(causes(flop));
    while (!open.isEmpty()) {
      Expr cause = open.remove();
      if (cone.add(cause)) {
        open.addAll(causes(cause));
      }
    }
    return cone;
  }

  private List<Expr> causes(Expr expr) {
    Netlist.Flop flop = netlist.flops.get(expr);
    if (expr instanceof Pin pin && flop == null) {
      return pin.ahead ? List.of(pin.now()) : Stream.ofNullable(netlist.logic.get(pin)).toList();
    }
    return flop == null ? expr.parts : List.of(flop.next());
  }
}
