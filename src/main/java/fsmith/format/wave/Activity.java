package fsmith.format.wave;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Counts how often each signal goes between 0 and 1 at the start of a waveform. */
final class Activity implements Waveform.Tap {
  private static final int MOMENTS = 10_000;
  private static final int FEWEST_CHANGES = 8;

  private final int[] values;
  private final int[] changes;
  private int moments;

  private Activity(int channels) {
    values = new int[channels];
    changes = new int[channels];
  }

  /** The channel of a bit that changes half again as often as any other, or none. */
  static List<Integer> clockLike(Waveform waveform, List<Signal> signals) throws IOException {
    List<Integer> channels = new ArrayList<>();
    int bit = waveform.style() == Waveform.Style.CAPTURE ? 1 : 0;
    signals.stream()
        .filter(each -> each.width() == bit)
        .forEach(each -> channels.addAll(each.channels()));
    List<Integer> distinct = channels.stream().distinct().toList();
    if (distinct.isEmpty() || waveform.style() == Waveform.Style.DIAGRAM) {
      return List.of();
    }
    Activity activity = new Activity(distinct.size());
    waveform.play(distinct, activity);
    int most = Arrays.stream(activity.changes).max().orElseThrow();
    List<Integer> busy = new ArrayList<>();
    for (int place = 0; place < distinct.size(); place++) {
      if (3 * activity.changes[place] > 2 * most) {
        busy.add(distinct.get(place));
      }
    }
    return busy.size() == 1 && most >= FEWEST_CHANGES && 2 * most >= activity.moments
        ? busy
        : List.of();
  }

  @Override
  public int intern(String value) {
    return value.equals("0") ? 1 : value.equals("1") ? 2 : 0;
  }

  @Override
  public void set(int place, int value) {
    changes[place] += value * values[place] == 2 ? 1 : 0;
    values[place] = value;
  }

  @Override
  public boolean moment(long time, int line) {
    return ++moments < MOMENTS;
  }

  @Override
  public void gap() {
    Arrays.fill(values, 0);
  }
}
