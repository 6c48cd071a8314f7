package fsmith.learn.registers.signal;

import java.util.List;

/** A signal whose making is hidden, so that registers can refer to each other in a netlist. */
public final class Variable extends Expr {
  /** Its low bits give the values. */
  public final Expr source;

  public Variable(Expr source, int width) {
    super("variable", width, List.of(), source.fingerprint);
    this.source = source;
  }

  @Override
  public Expr with(List<Expr> others) {
    return this;
  }

  @Override
  public double description() {
    return 0;
  }

  @Override
  Column column(Recording recording) {
    return recording.column(Logic.resized(source, width));
  }

  @Override
  public String toString() {
    return "<" + source + ">";
  }
}
