package fsmith.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.check.HoldOut;
import fsmith.learn.CircuitEvidence;
import fsmith.model.Confidence;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CircuitConfidenceTest {
  @ParameterizedTest
  @CsvSource({
    "0, 0, 50, 100, 0, 0, HIGH",
    "0, 0, 50, 100, 0, 2, HIGH",
    "0, 0, 3, 100, 0, 0, UNTESTED",
    "1, 1, 50, 100, 10, 1, UNTESTED",
    "0, 0, 50, 600, 0, 0, LOW",
    "0, 0, 50, 100, 0, 3, LOW",
    "1, 1, 50, 100, 60, 1, LOW",
    "9, 3, 50, 100, 10, 0, LOW"
  })
  void onlyHeldOutStepsMakeItHighAndPatchesMakeItLow(
      int wrong,
      int failures,
      int changes,
      double bits,
      double mending,
      int singletons,
      Confidence.Level level) {
    HoldOut.Score score = new HoldOut.Score(1_000, wrong, failures, changes, true);

    assertThat(
            CircuitConfidence.of(
                    new CircuitEvidence(score, bits, 1_000, mending, singletons), 10_000, false)
                .level())
        .isEqualTo(level);
  }
}
