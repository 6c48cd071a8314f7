package fsmith.learn.table;

import fsmith.learn.IntList;
import fsmith.model.Cube;
import fsmith.model.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Runs from reset, end to end, with each input as a letter and each output as a label. */
public final class TableSample {
  final int letters;

  /** For each step, its event: the number of its pair of a letter and a label. */
  final IntList events = new IntList();

  /** The steps that follow a reset. */
  final BitSet starts = new BitSet();

  final IntList letterOf = new IntList();
  public final IntList labelOf = new IntList();
  public final List<Cube> outputs = new ArrayList<>();
  private final Map<Cube, Integer> letterNumbers = new HashMap<>();
  private final Map<Cube, Integer> labelNumbers = new HashMap<>();
  private final Map<Step, Integer> eventNumbers = new HashMap<>();

  public TableSample(List<Cube> inputs) {
    letters = inputs.size();
    inputs.forEach(input -> letterNumbers.put(input, letterNumbers.size()));
  }

  public void add(List<Step> run) {
    starts.set(events.size());
    for (Step step : run) {
      events.add(eventNumbers.computeIfAbsent(step, this::newEvent));
    }
  }

  public int letter(Cube input) {
    return Objects.requireNonNull(letterNumbers.get(input));
  }

  private int newEvent(Step step) {
    if (labelNumbers.putIfAbsent(step.output(), outputs.size()) == null) {
      outputs.add(step.output());
    }
    letterOf.add(letter(step.input()));
    labelOf.add(Objects.requireNonNull(labelNumbers.get(step.output())));
    return letterOf.size() - 1;
  }
}
