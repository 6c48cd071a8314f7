package fsmith.learn.registers;

import static fsmith.support.Run.file;
import static fsmith.support.Run.fsmith;
import static org.assertj.core.api.Assertions.assertThat;

import fsmith.model.Cube;
import fsmith.support.Device;
import fsmith.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Circuits from captures that start anywhere, or have noise, unknown values and unrelated signals.
 */
class CaptureTest {
  private static final String AMPLE = "--time-limit=60";

  @TempDir Path folder;

  private static List<String> steps(Device device, int seed, int cycles) {
    return List.of(device.runs(new Random(seed), 1, cycles).lines().toList().getLast().split(" "));
  }

  private Path trace(Device device, List<String> lines) {
    return file(folder, "a.trace", device.runs(new Random(0), 0, 0) + String.join("\n", lines));
  }

  /** Learns a model, and checks it on a fresh run from reset. */
  private String learned(Device device, Path examples, String... options) {
    Path model = folder.resolve("m.json");
    Run run =
        fsmith(
            Stream.concat(Stream.of("infer", examples, "-o", model, AMPLE), Stream.of(options))
                .toArray());

    assertThat(run.out()).startsWith("circuit:").contains("confidence: high");
    assertThat(
            fsmith(
                    "check",
                    model,
                    file(folder, "fresh.trace", device.runs(new Random(9), 3, 2_000)))
                .out())
        .startsWith("consistent");
    return run.out();
  }

  private Path windows(Device device) {
    return trace(
        device,
        IntStream.range(0, 5)
            .mapToObj(seed -> String.join(" ", steps(device, seed, 4_000).subList(333, 4_000)))
            .toList());
  }

  @Test
  void windowsOfARunGiveTheCircuitAndItsRestState() {
    assertThat(learned(Device.WASHER, windows(Device.WASHER), "--start=unknown"))
        .contains("guessed: the reset state");
    assertThat(
            fsmith(
                    "generate",
                    folder.resolve("m.json"),
                    folder.resolve("a.trace"),
                    "--start=unknown",
                    "--name=m",
                    "--out",
                    folder,
                    "--simulate=icarus")
                .out())
        .contains("icarus: PASS");
  }

  @Test
  void aWindowOfAnotherCircuitFailsTheCheck() throws IOException {
    Path model = folder.resolve("m.json");
    fsmith(
        "infer",
        file(folder, "b.trace", Device.WASHER.runs(new Random(1), 6, 2_500)),
        "-o",
        model,
        AMPLE);
    Path windows = windows(Device.WASHER);

    assertThat(fsmith("check", model, windows, "--start=unknown").status()).isZero();
    Files.writeString(model, Files.readString(model).replace("\"22\"", "\"23\""));
    assertThat(fsmith("check", model, windows, "--start=unknown").status()).isEqualTo(1);
  }

  @Test
  void glitchesAreOverruled() {
    List<String> steps = new ArrayList<>(steps(Device.LAMP, 1, 30_000));
    for (int cycle = 500; cycle < steps.size(); cycle += 997) {
      steps.set(
          cycle, steps.get(cycle).substring(0, 2) + (steps.get(cycle).endsWith("1") ? "0" : "1"));
    }

    assertThat(
            learned(Device.LAMP, trace(Device.LAMP, List.of(String.join(" ", steps))), "--noise"))
        .contains("overruled: 30 observations");
  }

  @Test
  void unrelatedInputsAreIgnored() {
    Random random = new Random(1);
    String text =
        Pattern.compile("/")
            .matcher(
                Device.WASHER
                    .runs(random, 6, 2_500)
                    .replace("start door", "start door other bus[9]:number"))
            .replaceAll(_ -> "," + random.nextInt(2) + "," + random.nextInt(512) + "/");
    Run run = fsmith("generate", file(folder, "a.trace", text), "--name=m", "--out", folder, AMPLE);

    assertThat(run.out())
        .startsWith("circuit: 3 control states, 1 register and")
        .contains("confidence: high");
  }

  @Test
  void aBusThatIsUnknownWhileItIsNotValidDoesNotEndTheTrace() {
    Random random = new Random(1);
    StringBuilder dump =
        new StringBuilder(
            "$var wire 1 c clk $end $var wire 1 v valid $end $var wire 8 d data $end $var wire 8 q"
                + " held $end $enddefinitions $end\n");
    Cube held = Cube.of(8, 0);
    for (int cycle = 0; cycle < 4_000; cycle++) {
      Cube data = random.nextBoolean() ? Cube.of(8, random.nextInt(256)) : null;
      dump.append(
          "#%d 0c %dv b%s d b%s q #%d 1c\n"
              .formatted(
                  2 * cycle, data == null ? 0 : 1, data == null ? "x" : data, held, 2 * cycle + 1));
      held = data == null ? held : data;
    }

    assertThat(
            fsmith(
                    "infer",
                    file(folder, "a.vcd", dump.toString()),
                    "--inputs=valid,data",
                    "--outputs=held",
                    AMPLE)
                .out())
        .startsWith("circuit:")
        .contains("1 trace (4000 steps)", "confidence: high");
  }

  /** The analyser takes about eight samples in a cycle, starts within one, and is 0.3% slow. */
  @Test
  void anOversampledCaptureWithNoClockGivesTheCircuit() {
    List<String> steps = steps(Device.WASHER, 1, 15_000);
    StringBuilder table = new StringBuilder("start,door,wash,spin\n");
    for (double time = 200.45; time < steps.size(); time += 1.003 / 8) {
      table.append(steps.get((int) time).replace('/', ',')).append('\n');
    }

    learned(
        Device.WASHER,
        file(folder, "a.csv", table.toString()),
        "--period=8",
        "--inputs=start,door",
        "--outputs=wash,spin");
  }
}
