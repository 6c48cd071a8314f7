package fsmith.learn.table;

import fsmith.learn.DescriptionLength;
import java.util.Arrays;

/**
 * The bits that write down the entries of a designed machine, in which an input or an output tends
 * to mean the same in many states. Targets and labels are coded by Dirichlet-multinomial models in
 * several contexts, and the lengths are averaged. Staying counts as a target of its own. The length
 * does not depend on the order of the entries.
 */
public final class TablePrior {
  /** The chance of staying, before any entry is seen. */
  private static final double STAYING = 0.15;

  /** The counts of symbols in each context of one kind. Symbol 0 may have a chance of its own. */
  private static final class Dirichlet {
    private final int stride;
    private final int[] counts;
    private final double[] ofTotal;
    private final double[] ofFirst;
    private final double[] ofOther;

    /**
     * For counts up to some most.
     *
     * @param share of this model in the average
     * @param smoothing the weight of the prior chances, in counts
     */
    Dirichlet(
        int contexts,
        int symbols,
        int most,
        double share,
        double smoothing,
        double first,
        double other) {
      stride = symbols + 1;
      counts = new int[contexts * stride];
      ofTotal = logs(most, share, smoothing);
      ofFirst = logs(most, share, smoothing * first);
      ofOther = logs(most, share, smoothing * other);
    }

    private static double[] logs(int most, double share, double offset) {
      double[] logs = new double[most + 1];
      Arrays.setAll(logs, count -> share * DescriptionLength.log2(count + offset));
      return logs;
    }

    /** Counts a symbol once more or once less, and returns the bits that this adds. */
    double count(int context, int symbol, int change) {
      int total = context * stride;
      int own = total + 1 + symbol;
      int lower = Math.min(0, change);
      double bits =
          ofTotal[counts[total] + lower] - (symbol == 0 ? ofFirst : ofOther)[counts[own] + lower];
      counts[total] += change;
      counts[own] += change;
      return change * bits;
    }
  }

  private final TableSample sample;
  private final Dirichlet targetByEvent;
  private final Dirichlet targetByLetter;
  private final Dirichlet targetByLabel;
  private final Dirichlet targetByState;
  private final Dirichlet labelByLetter;
  private final Dirichlet labelByState;

  /** For a table with so many rows, of which about so many are states. */
  TablePrior(TableSample sample, int rows, int states) {
    this.sample = sample;
    int labels = sample.outputs.size();
    int letters = sample.letters;
    double other = (1 - STAYING) / states;
    double any = 1.0 / Math.max(1, labels);
    targetByEvent = new Dirichlet(sample.letterOf.size(), rows + 1, rows, 0.45, 1, STAYING, other);
    targetByLetter = new Dirichlet(letters, rows + 1, rows, 0.2, 2, STAYING, other);
    targetByLabel = new Dirichlet(labels, rows + 1, rows * letters, 0.2, 2, STAYING, other);
    targetByState = new Dirichlet(rows, rows + 1, letters, 0.15, 2, STAYING, other);
    labelByLetter = new Dirichlet(letters, labels, rows, 0.75, 1.5, any, any);
    labelByState = new Dirichlet(rows, labels, letters, 0.35, 1.5, any, any);
  }

  /** Adds an entry or removes it, as the change is 1 or -1, and returns the bits that this adds. */
  public double count(int state, int event, int target, int change) {
    int letter = sample.letterOf.get(event);
    int label = sample.labelOf.get(event);
    int symbol = target == state ? 0 : 1 + target;
    return targetByEvent.count(event, symbol, change)
        + targetByLetter.count(letter, symbol, change)
        + targetByLabel.count(label, symbol, change)
        + targetByState.count(state, symbol, change)
        + labelByLetter.count(letter, label, change)
        + labelByState.count(state, label, change);
  }

  /** The bits that an entry would add. */
  public double price(int state, int event, int target) {
    double bits = count(state, event, target, 1);
    count(state, event, target, -1);
    return bits;
  }
}
