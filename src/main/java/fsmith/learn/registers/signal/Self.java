package fsmith.learn.registers.signal;

import java.util.List;

/** In a guard of a {@link Register}, that register's own value. It is compared with constants. */
public final class Self extends Expr {
  public Self(int width) {
    super("self", width, List.of());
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
    throw new IllegalStateException("a register's own value is read outside its rules");
  }

  @Override
  public String toString() {
    return "self";
  }
}
