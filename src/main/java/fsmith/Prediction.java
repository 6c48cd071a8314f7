package fsmith;

import java.util.List;

/**
 * What a model does on some inputs from reset.
 *
 * @param outputs one for each input, as trace text writes them; an acceptor gives one more, which
 *     is its verdict on all the inputs
 * @param guessed whether they depend on a transition that no example showed
 */
public record Prediction(List<String> outputs, boolean guessed) {
  public Prediction {
    outputs = List.copyOf(outputs);
  }
}
