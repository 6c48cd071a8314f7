package fsmith.format;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.support.Run;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Models as format version 1 stores them. They must open, and mean the same, in every release. */
class StoredModelsTest {
  private static final String ENVELOPE =
      """
      {"format": "fsmith", "version": 1, "clock": "clk", "clock_edge": "rising", "reset": "rst",
       "reset_active": "high", "inputs": [{"name": "in", "type": "symbols", "symbols": ["a", "b"]}],
       "outputs": [{"name": "out", "type": "bits", "width": 1}], %s}
      """;

  @TempDir Path folder;

  private Path stored(String fields) {
    return Run.file(folder, "m.json", ENVELOPE.formatted(fields));
  }

  private static String predict(Path model, String input) {
    return Run.fsmith("predict", model, "--input", input).out().strip();
  }

  @Test
  void aCountingExpression() {
    Path model = stored("\"kind\": \"counting\", \"expression\": \"(a^n b^(2n+1))+ where n >= 1\"");
    assertThat(List.of(predict(model, "abbbabbb"), predict(model, "abb"), predict(model, "b")))
        .containsExactly("1", "0", "0");
  }

  @Test
  void anUnbiasedAutomaton() {
    Path model =
        stored(
            """
            "kind": "unbiased", "library": true,
            "states": [{"name": "S0", "output": "1", "transitions": [{"input": "a", "next": "S0"}]}],
            "words": [[1], [1, "a", "a"]], "merges": [[0, 0, 1, 1]]
            """);
    assertThat(predict(model, "ab")).isEqualTo("1 1 uncertain");
    Run.fsmith("learn", model, Run.file(folder, "a.reject", "a"));
    assertThat(predict(model, "aaa")).isEqualTo("1 0 1 0");
  }

  @Test
  void aNetwork() {
    Path model =
        stored(
            """
            "kind": "network", "outputs_of": "acceptor", "predicts": false, "order": "second",
            "activation": "sigmoid", "symbols": ["a", "b"],
            "hidden": [[-4, -4], [0, 8], [8, 0], [8, 0], [0, 8]], "readout": [[0], [4], [-4]]
            """);
    assertThat(predict(model, "abab")).isEqualTo("1 0 0 1 1");
  }
}
