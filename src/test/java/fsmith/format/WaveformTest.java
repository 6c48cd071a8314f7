package fsmith.format;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Fsmith;
import fsmith.model.Library;
import fsmith.support.Rounds;
import fsmith.support.Run;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WaveformTest {
  private static final String HEADER =
      """
      $timescale 1ns $end $scope module tb $end
      $var wire 1 c clk $end $var wire 1 r rst $end $var wire 1 d d $end $var wire 1 q q $end
      $var wire 1 e en $end $var reg 3 v bus [2:0] $end $var string 0 n name $end
      $scope module dut $end $var wire 1 d d $end $var wire 1 p q $end
      $var wire 1 i two [1] $end $var wire 1 j two [0] $end $upscope $end
      $upscope $end $enddefinitions $end
      """;

  @TempDir Path folder;

  private Run run(String command, Path file, String options, Object... more) {
    List<Object> words = new ArrayList<>(List.of(command, file));
    words.addAll(options.isBlank() ? List.of() : List.of(options.strip().split(" ")));
    words.addAll(List.of(more));
    return Run.fsmith(words.toArray());
  }

  /** The traces that a file gives, as a library stores them, with | between them. */
  private String traces(String name, String text, String options) throws IOException {
    Path library = folder.resolve("library.json");
    Files.deleteIfExists(library);
    Run run = run("learn", library, options, Run.file(folder, name, text.replace('~', '\n')));
    if (run.status() != 0) {
      return run.err().replace(folder + "/", "");
    }
    Library stored = (Library) new Fsmith().load(library);
    List<String> traces = new ArrayList<>();
    for (var trace : stored.observations()) {
      traces.add(
          String.join(
              " ",
              trace.steps().stream()
                  .map(step ->
                      stored.ports().inputs().format(step.input())
                          + "/"
                          + stored.ports().outputs().format(step.output()))
                  .toList()));
    }
    return String.join(" | ", traces);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      value = {
        // The order of the lines within a timestamp does not matter, and all may share its line.
        "#0 0c 1d 0q #1 1c 1q 0d #2 0c #3 0q 1c; ; 1/0 0/1",
        "#0 0c 1d 0q #1 1q 0d 1c #2 0c #3 1c 0q; --sample-inputs after; 0/0 0/1",
        "#0 1c 1d 0q #1 0c #2 1c 0d #3 0c; --clock-edge falling; 1/0 0/0",
        // Cycles before the first reset go, and a pulse between edges starts a trace.
        "#0 0c 0r 1d 1q #1 1c #2 0c 1r #3 0r 0q #4 1c #5 0c 1r #6 0r 0d #7 1c; --reset rst; 1/0 |"
            + " 0/0",
        "#0 0c 0r 1d 0q #1 1c #2 0c 1r #3 1c; --reset rst --reset-active low; 1/0",
        "#0 0c xd xq #1 1c #2 0c 1d #3 1c #4 0c Lq #5 1c #6 0c zq #7 Hc; ; 1/0 1/-",
        "#0 0c 1r #1 0r 1d 0q #2 1c #3 0c Ud #4 1c #5 0c 1d #6 1c; --reset rst; 1/0",
        "#0 0c 0e 1d 0q #1 1c #2 0c 1e 0d #3 1c; --enable en; 0/0",
        "#0 1d 0q #10 1q #31 0d #40; --period 10ns; 1/0 1/1 1/1 0/1",
        "#0 0c 1d 0q #1 1c #2 0c $dumpoff $end #3 1c; ; 1/0"
      })
  void vcdIsSampledJustBeforeTheEdge(String body, String options, String expected)
      throws IOException {
    String all = "--inputs d --outputs tb.q " + (options == null ? "" : options);
    assertThat(traces("a.vcd", HEADER + body + "\n", all)).isEqualTo(expected);
  }

  @Test
  void busesAreJoinedSlicedAndExtended() throws IOException {
    String dump = HEADER + "#0 0c b1 v 1i 0j sIDLE n #1 1c #2 0c bx0 v #3 1c\n";
    assertThat(traces("a.vcd", dump, "--inputs two --outputs bus")).isEqualTo("10/001 10/--0");
    assertThat(traces("a.vcd", dump, "--inputs name --outputs bus[1:0]"))
        .isEqualTo("IDLE/01 IDLE/-0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      value = {
        "#0 0c 0q #5 1q~; --outputs tb.q; the clock 'tb.clk' never ticks",
        "#0 0c 0q #5 1c b01; --outputs tb.q; the file is truncated",
        "#0 0c 0q #15 1c #1; --outputs tb.q; the file is truncated",
        "#0 0c~; --outputs q; 'q' could be 'tb.q' or 'tb.dut.q'",
        "#0 0c~; --outputs buss; did you mean 'tb.bus[2:0]'",
        "#0 0c~; --clock clk; is unclear"
      })
  void badVcdGetsItsOwnMessage(String body, String options, String message) throws IOException {
    assertThat(traces("a.vcd", HEADER + body, options)).contains(message, "help: ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1c\n%sq", "%sq\n1c"})
  void aFlipFlopHasTwoStatesInBothLineOrdersAndZipped(String edge) throws IOException {
    StringBuilder dump = new StringBuilder(HEADER + "#0 0c 1r 0q\n");
    int time = 0;
    for (char bit : "0110100".toCharArray()) {
      dump.append(
          "#" + ++time + "\n0c\n0r\n" + bit + "d\n#" + ++time + "\n" + edge.formatted(bit) + "\n");
    }
    Path file = folder.resolve("a.vcd.gz");
    try (OutputStream zipped = new GZIPOutputStream(Files.newOutputStream(file))) {
      zipped.write(dump.toString().getBytes(StandardCharsets.UTF_8));
    }
    assertThat(run("infer", file, "--reset rst --inputs d --outputs tb.q").out())
        .contains("2 states, proven minimal");
  }

  @Test
  void aDumpFromIcarusGivesBackItsModule() {
    Run.file(
        folder,
        "tb.v",
        """
        module tb;
          reg clk = 1, rst_n = 0, \\wire = 0;
          reg [2:0] history;
          integer cycle;
          wire state = {history, \\wire } == 4'b1011;
          always @(negedge clk) history <= rst_n ? {history[1:0], \\wire } : 0;
          initial begin
            $dumpfile("dump.vcd"); $dumpvars;
            for (cycle = 0; cycle < 3000; cycle = cycle + 1) begin
              rst_n = cycle % 20 != 0; \\wire = $random; #5 clk = 0; #5 clk = 1;
            end
          end
        endmodule
        """);
    Run.program(folder, "iverilog", "tb.v");
    Run.program(folder, "vvp", "a.out");
    String options =
        "--clock-edge falling --reset rst_n --inputs wire --outputs state --name m --simulate"
            + " icarus,verilator";
    assertThat(run("generate", folder.resolve("dump.vcd"), options, "--out", folder).out())
        .contains("4 states, proven minimal", "unique", "icarus: PASS", "verilator: PASS");
    assertThat(folder.resolve("verilog-out/m.v"))
        .content()
        .contains("negedge clk", "if (!rst_n)", "reg  state\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '&',
      quoteCharacter = '`',
      value = {
        "in,out~1,0~0,1 & & 1/0 0/1",
        "My test;;~~A (in);Y (out)~TRUE;0~;~false;1,0~ & & 1/0 0/1",
        "a\tY~1\tx~0\t1 & --inputs A --outputs y & 1/- 0/1",
        "time,clk,rst,in_a,out_y~0,0,1,0,0~1,1,1,0,0~2,0,0,1,0~3,1,0,0,1 & & 1/0",
        "id,in,out~a,1,0~,1,1~b,0,0 & & 1/0 1/1 | 0/0",
        "in,out~0x1F,3~8'h02,12 & & 00011111/3 00000010/12",
        "in[1:0],out~10,01~1,10 & & 10/01 01/10",
        "in,out~10,GO~1,x & --radix in=dec & 10/GO 1/x",
        "t,in,out~#N/A,1,#REF!~1,1.0E+00,0 & & 1/- 1/0",
        "in,out~1,x~0,y & & 1/x 0/y",
        "Sample in Buffer,Sample in Window,u/d[7:0],u/q[0:0]~Radix -"
            + " UNSIGNED,UNSIGNED,HEX,HEX~0,0,10,1~1,1,0b,0 & --inputs d --outputs q & 00010000/1"
            + " 00001011/0",
        "; CSV generated by libsigrok~; Channels (2/8): D0, D1~logic,logic~1,0~0,1 & --inputs D0"
            + " --outputs D1 & 1/0 0/1",
        "in,out~10,0~1,0 & & a.csv:2:1: error: '10' in 'in' could be binary or decimal",
        "a,b~1,0 & & a.csv: error: the role of 'a', 'b' is unclear",
        "in,out~1,0~1 & & a.csv:3:1: error: this row has 1 cells, but the header has 2",
        "1,0~0,1 & & a.csv:1:1: error: the table has no header"
      })
  void tablesReadAsPeopleSaveThem(String text, String options, String expected) throws IOException {
    assertThat(traces("a.csv", text, options == null ? "" : options).lines().findFirst())
        .contains(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '&',
      quoteCharacter = '`',
      value = {
        "{name:'clk',wave:'p...'},{name:'in',wave:'01.0'},{name:'out',wave:'x01.'} & 0/- 1/0 1/1"
            + " 0/1",
        "{name:'clk',wave:'n.|.'},{name:'in',wave:'01|0'},{name:'out',wave:'0.|1'} & 0/0 1/0 1/0"
            + " 0/1",
        "{name:'clk',wave:'p.',period:2},{name:'in',wave:'0.1.'},{name:'out',wave:'=.=.',data:'A"
            + " B'} & 0/A 1/B",
        "['Input',{name:'a',wave:'x1'}],{},['Output',{name:'y',wave:'01'},], & 0/0 1/1 | 1/0 1/1",
        "{name:'in',wave:'01',phase:.5},{name:'out',wave:'01'} & the phase .5 of 'in' has no"
            + " cycle-by-cycle meaning"
      })
  void waveDromReadsAsPeopleWriteIt(String lanes, String expected) throws IOException {
    assertThat(
            traces("a.json5", "// mine\n{signal: [" + lanes + "]}", "")
                .lines()
                .findFirst()
                .orElseThrow())
        .matches("(a.json5:\\S+ error: )?\\Q" + expected + "\\E");
  }

  @Test
  void filesOfDifferentFormatsShareTheirPorts() {
    Path dump = Run.file(folder, "a.vcd", HEADER + "#0 0c 1d b101 v #1 1c\n");
    Path table = Run.file(folder, "a.csv", "bus,d\n5,1\n2,0\n");
    Path clash = Run.file(folder, "a.trace", "1/4");
    assertThat(run("infer", dump, "--inputs d --outputs bus", table).out()).contains("2 traces");
    assertThat(run("infer", dump, "--inputs d --outputs bus", table, clash).err())
        .contains("is 4, but was 5");
  }

  @Test
  void signalsFindsAClockByItsActivity() {
    Path table = Run.file(folder, "a.csv", "D0,D1\n" + "0,0\n0,1\n1,0\n1,1\n".repeat(5));
    assertThat(Run.fsmith("signals", table).out()).isEqualTo("D0\nD1  likely clock\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '&',
      quoteCharacter = '`',
      value = {
        "a.vcd & $var wire 1 c clk $end $var wire 2 i in [1:0] $end $var wire 1 o out $end"
            + " $enddefinitions $end~#0 0c b1 i 0o #1 1c #2 0c bx i #3 1c~",
        "a.csv & title~clk,in[3:0] (hex),out~0,a,\"12\"~1,0x3,-~0,4'b1,7~1,-1,2~",
        "a.json &"
            + " {signal:[{name:'clk',wave:'p.|.',period:1},['g',{name:'in',wave:'=.=x',data:[1,2],phase:0}],{name:'out',wave:'01z.'}]}",
        "a.kiss2 & .i 2~.o 1~.r a~0- a b 0~1- * a -~00 b * 1~.e~",
        "a.dot & digraph g {node [shape=circle] a [label=\"a|1\"]; __start0 -> a; a -> b"
            + " [label=\"x/y\"]; {b -> a [label=<x<br/>z>]}}",
        "a.txt & + 0 1~- 1~+~"
      })
  void damagedFilesAreReadOrRefusedButNeverCrash(String name, String sample) {
    String clean = sample.replace('~', '\n');
    Random random = new Random(name.hashCode());
    for (int round = 0; round < Rounds.of(60); round++) {
      StringBuilder text = new StringBuilder(clean);
      for (int edit = random.nextInt(3); edit >= 0; edit--) {
        int at = random.nextInt(text.length());
        text.replace(at, at + random.nextInt(4), "" + clean.charAt(random.nextInt(clean.length())));
      }
      text.setLength(round % 10 == 0 ? random.nextInt(text.length()) : text.length());
      Run run = Run.fsmith("infer", Run.file(folder, name, text.toString()));
      assertThat(run.status()).as("%s%n%s", text, run.err()).isIn(0, 2);
    }
  }

  @Test
  void aModelNamesThePortsOfTheWaveformThatItIsCheckedOn() {
    Path model = folder.resolve("m.json");
    String rows = "go,busy,spare\n1,0,1\n1,1,0\n0,1,1\n0,0,1\n";
    Path table = Run.file(folder, "a.csv", rows);
    Run.fsmith("infer", table, "--inputs", "go", "--outputs", "busy", "-o", model);

    assertThat(Run.fsmith("check", model, table).out()).startsWith("consistent");
    assertThat(Run.fsmith("check", model, Run.file(folder, "b.csv", rows + "0,1,0\n")).status())
        .isEqualTo(1);
    assertThat(
            Run.fsmith("check", model, Run.file(folder, "c.csv", rows.replace("go", "run"))).err())
        .contains("--inputs");
  }
}
