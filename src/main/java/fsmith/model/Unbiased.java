package fsmith.model;

import java.util.List;

/**
 * An unbiased automaton, after Alquézar: it accepts, rejects, or is uncertain. It keeps its words
 * and merges, so that it can take further words.
 *
 * @param automaton an acceptor with a free output in uncertain states, and with only the
 *     transitions that its words take
 * @param words oldest first
 * @param merges in the order in which they were made
 */
public record Unbiased(Machine automaton, List<Trace> words, List<Merge> merges) implements Model {
  /** The first symbols of one of the words. */
  public record Prefix(int word, int length) {}

  /** Two prefixes that lead to one state. */
  public record Merge(Prefix first, Prefix second) {}

  public Unbiased {
    words = List.copyOf(words);
    merges = List.copyOf(merges);
  }

  @Override
  public Ports ports() {
    return automaton.ports();
  }

  /** The same automaton on ports that have further symbols. */
  public Unbiased on(Ports wider) {
    return new Unbiased(
        automaton.on(wider), words.stream().map(word -> word.on(wider, ports())).toList(), merges);
  }

  /** What it says of a word: {@code 1}, {@code 0}, or {@link Cube#FREE} if it is uncertain. */
  public char verdict(List<Cube> word) {
    int state = Machine.RESET;
    for (Cube symbol : word) {
      state = automaton.next(state, symbol);
    }
    return state == Transition.OPEN ? Cube.FREE : automaton.state(state).output().value().at(0);
  }
}
