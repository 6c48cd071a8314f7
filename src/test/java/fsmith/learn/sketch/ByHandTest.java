package fsmith.learn.sketch;

import static fsmith.support.Run.file;
import static fsmith.support.Run.fsmith;
import static org.assertj.core.api.Assertions.assertThat;

import fsmith.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Circuits from a few examples by hand, each proven equal to a reference. */
class ByHandTest {
  @TempDir Path folder;

  private Run checked(String reference, Path... examples) {
    Path model = folder.resolve("m.json");
    Run learned =
        fsmith(
            Stream.concat(Stream.of("infer", "-o", model, "--time-limit=60"), Stream.of(examples))
                .toArray());

    assertThat(learned.out()).startsWith("circuit:").contains("confidence: untested");
    return fsmith("check", model, file(folder, "reference.v", reference), "--time-limit=120");
  }

  private Path trace(String text) {
    return file(folder, "a.trace", text);
  }

  @Test
  void aDebouncerOfAMillionCycles() {
    String reference =
        """
        module reference(input clk, input rst, input button, output reg pressed);
          reg [19:0] count;
          always @(posedge clk)
            if (rst) {count, pressed} <= 0;
            else if (button == pressed) count <= 0;
            else if (count == 999999) {count, pressed} <= button;
            else count <= count + 1;
        endmodule
        """;
    String examples =
        """
        .inputs button
        .outputs pressed
        0/0{5} 1/0{1_000_000} 1/1{20} 0/1{1_000_000} 0/0{10}
        0/0{3} 1/0{500} 0/0{2} 1/0{1_000_000} 1/1{7} 0/1{300} 1/1{3} 0/1{1_000_000} 0/0{5}
        """;

    assertThat(checked(reference, trace(examples)).out()).startsWith("proven");
  }

  @Test
  void aTrafficLightWithThreeTimers() {
    String reference =
        """
        module reference(input clk, input rst, input button, output green, output yellow, output red);
          reg [1:0] state;
          reg [6:0] count;
          assign green = state == 0, yellow = state == 1, red = state == 2;
          wire over = count == (green ? 99 : yellow ? 19 : 59);
          always @(posedge clk)
            if (rst) {state, count} <= 0;
            else if (!over) count <= count + 1;
            else if (!green || button) begin state <= red ? 0 : state + 1; count <= 0; end
        endmodule
        """;
    String examples =
        """
        .inputs button
        .outputs green yellow red
        0/100{130} 1/100 0/010{20} 0/001{60} 0/100{9}
        (1/100{100} 1/010{20} 1/001{60}){2}
        0/100{10} 1/100{5} 0/100{150}
        """;

    assertThat(checked(reference, trace(examples)).out()).startsWith("proven");
  }

  @Test
  void aSerialTransmitter() {
    String reference =
        """
        module reference(input clk, input rst, input start, input [7:0] data, output line, output busy);
          reg [9:0] frame;
          reg [3:0] left, tick;
          assign busy = left != 0, line = !busy || frame[0];
          always @(posedge clk)
            if (rst) {left, tick} <= 0;
            else if (!busy) begin frame <= {1'b1, data, 1'b0}; left <= start ? 10 : 0; end
            else if (tick == 4) begin frame <= frame >> 1; left <= left - 1; tick <= 0; end
            else tick <= tick + 1;
        endmodule
        """;
    String examples =
        """
        .inputs start data[8]
        .outputs line busy
        0,*/10{3} 1,10100101/10 (0,*/01{5} 0,*/11{5}){2} 0,*/01{10} 0,*/11{5} 0,*/01{5} 0,*/11{10} 0,*/10{5}
        1,00001111/10 0,*/01{5} 0,*/11{20} 0,*/01{20} 0,*/11{5} 1,00110010/10 (*,*/01{10} *,*/11{5}) *,*/01{10} *,*/11{10} *,*/01{10} *,*/11{5} 0,*/10{60}
        0,*/10 1,11001100/10 1,*/01{15} 0,*/11{10} 0,*/01{10} 0,*/11{15} 0,*/10{2}
        """;

    assertThat(checked(reference, trace(examples)).out()).startsWith("proven");
  }

  private Path diagram(
      String name, String valid, String data, String labels, String ready, String... outputs) {
    return file(
        folder,
        name + ".json",
        """
        {signal: [
          ['Input', {name: 's_valid', wave: '%1$s'}, {name: 's_data[31:0]', wave: '%2$s', data: '%3$s'}, {name: 'm_ready', wave: '%4$s'}],
          ['Output', {name: 's_ready', wave: '%5$s'}, {name: 'm_valid', wave: '%6$s'}, {name: 'm_data[31:0]', wave: '%7$s', data: '%3$s'}]]}
        """
            .formatted(valid, data, labels, ready, outputs[0], outputs[1], outputs[2]));
  }

  /** Its data is free while it is not valid, so a fresh random run judges it, and no proof. */
  @Test
  void aRegisterSliceWithASkidBuffer() {
    Path model = folder.resolve("m.json");
    Run learned =
        fsmith(
            "infer",
            "-o",
            model,
            "--time-limit=60",
            diagram(
                "a",
                "01..0.10.",
                "x===x.=x.",
                "A B C D",
                "1........",
                "1........",
                "0.1..0.10",
                "x.===x.=x"),
            diagram(
                "b",
                "01.....0...",
                "x===...x...",
                "A B C",
                "0....1.....",
                "1..0..1....",
                "0.1.....0..",
                "x.=...==x.."),
            diagram(
                "c",
                "10.10.......",
                "=x.=x.......",
                "E F",
                "0.....10.10.",
                "1...0..1....",
                "01........0.",
                "x=.....=..x."));
    Random random = new Random(1);
    Deque<Long> words = new ArrayDeque<>();
    StringBuilder run =
        new StringBuilder(
            ".inputs s_valid s_data[32]:number m_ready\n"
                + ".outputs s_ready m_valid m_data[32]:number\n");
    for (int cycle = 0; cycle < 2_000; cycle++) {
      int valid = random.nextInt(2);
      int ready = random.nextInt(2);
      long data = random.nextLong(1L << 32);
      boolean room = words.size() < 2;
      run.append(
          "%d,%d,%d/%d,%d,%s "
              .formatted(
                  valid,
                  data,
                  ready,
                  room ? 1 : 0,
                  words.isEmpty() ? 0 : 1,
                  words.isEmpty() ? "*" : words.getFirst()));
      if (ready == 1) {
        words.poll();
      }
      if (valid == 1 && room) {
        words.add(data);
      }
    }

    assertThat(learned.out())
        .contains("the labels on m_data, s_data stand for any values", "m_data (32 bits)");
    assertThat(fsmith("check", model, trace(run.toString())).out()).startsWith("consistent");
  }

  @Test
  void aWaitOfFiftyMillionCyclesIsAParameter() throws IOException {
    Path examples =
        trace(
            ".inputs kick\n"
                + ".outputs bark\n"
                + "0/0{77} 1/0 0/0{50,000,000} 0/1{3} 1/1 0/0{9}\n"
                + "0/0{50,000,000} 0/1\n");

    assertThat(fsmith("generate", examples, "--name=m", "--out", folder).out())
        .contains("2 traces (100000092 steps)");
    assertThat(Files.readString(folder.resolve("verilog-out/m.v")))
        .contains("parameter [25:0] IDLE_LAST = 26'd49999999");
    assertThat(fsmith("infer", examples, "--learner=exact").err())
        .contains("the repeats come to more than");
  }
}
