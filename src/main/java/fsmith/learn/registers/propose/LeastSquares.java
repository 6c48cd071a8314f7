package fsmith.learn.registers.propose;

import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** Linear regression on whole numbers. */
final class LeastSquares {
  private LeastSquares() {}

  /** A weight for each column, or all zeros if the rows do not decide them. */
  static double[] weights(List<long[]> columns, long[] wanted, boolean withConstant) {
    DMatrixRMaj values = new DMatrixRMaj(wanted.length, columns.size() + (withConstant ? 1 : 0));
    CommonOps_DDRM.fill(values, 1);
    for (int column = 0; column < columns.size(); column++) {
      for (int row = 0; row < wanted.length; row++) {
        values.set(row, column, (double) columns.get(column)[row]);
      }
    }
    DMatrixRMaj weights = new DMatrixRMaj(values.numCols, 1);
    boolean solved =
        wanted.length > 2 * values.numCols
            && CommonOps_DDRM.solve(
                values, new DMatrixRMaj(Arrays.stream(wanted).asDoubleStream().toArray()), weights);
    return solved ? Arrays.copyOf(weights.data, columns.size()) : new double[columns.size()];
  }
}
