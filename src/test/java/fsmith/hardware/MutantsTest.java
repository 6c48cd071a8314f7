package fsmith.hardware;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Fsmith;
import fsmith.Inference;
import fsmith.Settings;
import fsmith.support.Mutants;
import fsmith.support.Rounds;
import fsmith.support.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MutantsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "parity.trace",
        "up_down_counter.trace",
        "detect_1011.trace",
        "code_breaker.trace",
        "pulse_30.trace",
        "pulse_100.trace",
        "traffic_light.trace",
        "multiple_of_3.abbadingo",
        "coin.trace",
        "handshake.csv"
      })
  void noMutantOfAnExampleSurvives(String name) {
    Fsmith fsmith = new Fsmith(Settings.DEFAULT.withMoore(name.startsWith("traffic")));
    assertThat(Mutants.survivors(fsmith.infer(List.of(Path.of("examples", name))))).isEmpty();
  }

  @Test
  void noMutantOfARandomPartialTableSurvives() {
    Random random = new Random(7);
    for (int repeat = 0; repeat < Rounds.of(40); repeat++) {
      StringBuilder table = new StringBuilder(".i 2\n.o 1\n.r s0\n");
      for (int state = 0; state < 7; state++) {
        for (String guard :
            random.nextBoolean() ? List.of("0-", "10", "11") : List.of("-1", "00")) {
          table.append(
              "%s s%d s%d %c\n"
                  .formatted(guard, state, random.nextInt(7), "0001-".charAt(random.nextInt(5))));
        }
      }
      Inference inference =
          new Fsmith().infer(List.of(Run.file(folder, "t.kiss2", table.toString())));
      assertThat(Mutants.survivors(inference)).as("%s", table).isEmpty();
    }
  }
}
