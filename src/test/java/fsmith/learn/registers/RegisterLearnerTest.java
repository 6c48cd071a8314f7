package fsmith.learn.registers;

import static fsmith.support.Run.file;
import static fsmith.support.Run.fsmith;
import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Fsmith;
import fsmith.Settings;
import fsmith.model.Circuit;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Model;
import fsmith.support.Device;
import fsmith.support.Rounds;
import fsmith.support.Run;
import fsmith.support.Source;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Circuits that are learned from examples, judged on fresh inputs and by real tools. */
class RegisterLearnerTest {
  private static final String AMPLE = "--time-limit=60";

  @TempDir Path folder;

  private Path examples(Device device) {
    return file(folder, "a.trace", device.runs(new Random(1), 6, 2_500));
  }

  private Run generated(Path source, Object... options) {
    return fsmith(
        Stream.concat(
                Stream.of("generate", source, "--name=m", "--out", folder), Stream.of(options))
            .toArray());
  }

  private Path model(Path examples) {
    Path model = folder.resolve("m.json");
    assertThat(fsmith("infer", examples, "-o", model, AMPLE).out())
        .startsWith("circuit:")
        .contains("confidence: high");
    return model;
  }

  private String module() throws IOException {
    return Files.readString(folder.resolve("verilog-out/m.v"));
  }

  @ParameterizedTest
  @EnumSource
  void aDeviceIsLearnedAndBuilt(Device device) {
    Rounds.assume(device.ordinal(), 3);
    Path model = model(examples(device));
    Path fresh = file(folder, "fresh.trace", device.runs(new Random(2), 4, 2_000));
    boolean vhdl = device.ordinal() % 4 < 2;

    assertThat(fsmith("check", model, fresh).out()).startsWith("consistent");
    assertThat(generated(model, fresh, "--simulate=icarus").out())
        .contains("icarus: PASS")
        .doesNotContain("no run reaches");
    assertThat(Run.program(folder, "verilator", "--lint-only", "-Wall", "verilog-out/m.v").out())
        .isEmpty();
    if (!Rounds.includes(device.ordinal(), 2)) {
      return;
    }
    assertThat(
            generated(
                    model,
                    "--clock-enable",
                    "--monitor",
                    vhdl ? "--language=vhdl" : "--language=systemverilog",
                    vhdl ? "--simulate=ghdl" : "--simulate=icarus")
                .out())
        .contains("PASS");
  }

  @Test
  void aControllerHasNamedStatesOneTimerAndParameters() throws IOException {
    Run run = generated(examples(Device.WASHER), AMPLE);

    assertThat(run.out())
        .startsWith("circuit: 3 control states, 1 register and")
        .contains("register timer_q (6 bits): counts cycles");
    assertThat(module())
        .contains("WASH_LAST = 6'd39", "SPIN_LAST = 6'd22", "IDLE:", "WASH:", "SPIN:");
  }

  @Test
  void theTestbenchFailsAModuleWithAnotherDelay() throws IOException {
    generated(model(examples(Device.WASHER)));
    for (String delay : List.of("6'd39", "6'd22")) {
      file(folder, "other.v", module().replace(delay, "6'd30"));
      Run.program(folder, "iverilog", "-o", "run", "other.v", "testbenches/m_tb.v");

      assertThat(Run.program(folder, "vvp", "run").out()).contains("FAIL");
    }
  }

  @Test
  void aModuleThatIsWrittenOtherwiseIsProvenOrRefuted() {
    Path model = model(examples(Device.LAMP));
    String design =
        """
        module lamp(input clk, input rst, input moves, output lamp);
          reg [6:0] left;
          assign lamp = left != 0;
          always @(posedge clk) left <= rst ? 0 : moves ? %d : left - lamp;
        endmodule
        """;
    Run wrong = fsmith("check", model, file(folder, "wrong.v", design.formatted(74)));

    assertThat(fsmith("check", model, file(folder, "right.v", design.formatted(75))).out())
        .startsWith("proven");
    assertThat(wrong.status()).isEqualTo(1);
    assertThat(wrong.out()).containsPattern("\n1/0( 0/1){74} [01]/1\n$");
  }

  @Test
  void theResultDependsNeitherOnTheOrderNorOnTheCores() throws Exception {
    Fsmith fsmith = new Fsmith(Settings.DEFAULT.withTimeLimit(Duration.ofMinutes(5)));
    Examples examples = fsmith.parse("a.trace", Device.COUNTDOWN.runs(new Random(3), 5, 1_500));
    try (ForkJoinPool one = new ForkJoinPool(1)) {
      Model alone =
          one.submit(() -> fsmith.infer(examples.with(examples.traces().reversed())).model()).get();

      assertThat(fsmith.infer(examples).model()).isInstanceOf(Circuit.class).isEqualTo(alone);
    }
  }

  @Test
  void aLimitThatTheExamplesLeaveOpenIsMarkedAndStored() throws IOException {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder(".inputs held\n.outputs long\n0/0");
    for (int press = 0; press < 150; press++) {
      int cycles = random.nextBoolean() ? 1 + random.nextInt(40) : 60 + random.nextInt(40);
      text.append(" 1/0".repeat(cycles))
          .append(cycles < 60 ? " 0/0" : " 0/1")
          .append(" 0/0".repeat(random.nextInt(5)));
    }

    Run run = generated(model(file(folder, "a.trace", text.toString())));

    assertThat(run.out()).containsPattern("guessed: LONG_LAST could be up to 20 less");
    assertThat(module())
        .contains("// Guessed: LONG_LAST could be")
        .containsPattern("LONG_LAST = .* // guessed");
  }

  @Test
  void twoEventsThatNeverMeetAreAGuess() {
    Random random = new Random(1);
    StringBuilder text =
        new StringBuilder(".inputs load clear d[8]:number\n.outputs q[8]:number\n");
    for (int cycle = 0, held = 0; cycle < 4_000; cycle++) {
      int event = random.nextInt(5);
      int data = random.nextInt(256);
      text.append("%d,%d,%d/%d ".formatted(event == 0 ? 1 : 0, event == 1 ? 1 : 0, data, held));
      held = event == 0 ? data : event == 1 ? 0 : held;
    }

    assertThat(generated(file(folder, "a.trace", text.toString()), AMPLE).out())
        .containsPattern(
            "guessed: q_q takes '(load|clear)' before '(load|clear)', as no example has both");
  }

  @Test
  void anOutputThatNothingExplainsIsNamed() {
    Random random = new Random(1);
    String lamp = Device.LAMP.runs(random, 2, 1_600).replace(".outputs lamp", ".outputs lamp coin");
    String text =
        Pattern.compile("/[01]")
            .matcher(lamp)
            .replaceAll(found -> found.group() + "," + random.nextInt(2));

    Run run = generated(file(folder, "a.trace", text), "--learner=registers", AMPLE);

    assertThat(run.status()).isEqualTo(3);
    assertThat(run.err()).contains("a circuit with registers explains 'lamp', but not 'coin'");
    assertThat(folder.resolve("verilog-out")).doesNotExist();
  }

  @Test
  void aSmallMachineStaysFlatUnlessACircuitIsAskedFor() {
    Path examples = file(folder, "a.trace", Source.DETECTOR.walks(new Random(1), 4, 1_000));

    assertThat(fsmith("infer", examples).out()).startsWith("Mealy machine: 4 states");
    assertThat(fsmith("infer", examples, "--learner=registers", AMPLE).out())
        .startsWith("circuit:");
  }

  @Test
  void whatOnlyAFlatMachineCanGiveGetsOne() {
    Path examples = file(folder, "a.trace", Device.LAMP.runs(new Random(1), 3, 600));

    assertThat(fsmith("infer", examples, AMPLE).out()).startsWith("circuit:");
    assertThat(fsmith("infer", examples, "-o", folder.resolve("m.dot"), "--time-limit=2").out())
        .startsWith("Mealy");
  }

  @Test
  void aVeryWideWordIsOneRegisterWithOneRule() throws IOException {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder(".inputs load d[150]\n.outputs q[150]\n");
    BigInteger held = BigInteger.ZERO;
    for (int cycle = 0; cycle < 3_000; cycle++) {
      BigInteger data = new BigInteger(150, random);
      boolean load = random.nextInt(5) == 0;
      text.append("%d,%s/%s ".formatted(load ? 1 : 0, Cube.of(150, data), Cube.of(150, held)));
      held = load ? data : held.shiftRight(1).xor(held.shiftLeft(1).clearBit(150).or(held));
    }

    assertThat(
            generated(file(folder, "a.trace", text.toString()), AMPLE, "--simulate=icarus").out())
        .contains("register q_q (150 bits)", "icarus: PASS");
    assertThat(module()).contains("{1'b0, q_q[149:1]} ^ (");
  }

  @Test
  void anOutputThatResetDoesNotClearIsNamed() {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder(".inputs load d[8]:number\n.outputs q[8]:number\n");
    for (int cycle = 1, held = 0; cycle <= 20_000; cycle++) {
      boolean load = cycle % 4_000 != 0 && random.nextBoolean();
      int data = random.nextInt(256);
      text.append(
          "%d,%d/%d%s".formatted(load ? 1 : 0, data, held, cycle % 4_000 == 0 ? "\n" : " "));
      held = load ? data : held;
    }

    assertThat(
            generated(file(folder, "a.trace", text.toString()), AMPLE, "--simulate=icarus").out())
        .contains("guessed: reset clears q; in the examples it does not", "icarus: PASS");
  }
}
