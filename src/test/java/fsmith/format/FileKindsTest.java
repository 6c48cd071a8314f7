package fsmith.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import fsmith.format.text.TextFile;
import fsmith.model.BadInputException;
import fsmith.model.Sampling;
import fsmith.support.Rounds;
import fsmith.support.Run;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which reader a file gets, and how its bytes arrive. In the texts below, ~ ends a line. */
class FileKindsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
          TRACE @ 0/0 1 / 1
          TRACE @ time/0 clock/1~time/0
          TRACE @ .outputs a b~0,1 1,1
          TRACE @ 0 1 1 0 1 1
          TRACE @ 3, 1, 4~3, 1
          TRACE @ red green red green red
          TABLE @ a,b,y~0,1,0~1,1,1
          TABLE @ event lamp~coin green~push red
          TABLE @ 0,1,0~1,0,0~1,1,1
          TABLE @ - a list~~| a | y |~|---|---|~| 0 | 1 |
          STAMINA @ - 0 1~+ 1
          """)
  void textIsKnownByItsShape(SourceFormat format, String text) throws IOException {
    assertThat(SourceFormat.of(TextFile.of("a.txt", text.replace('~', '\n')), false))
        .isEqualTo(format);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '^',
      textBlock =
          """
          a.txt @ The light turns green after a while. @ in no format that fsmith knows
          a.txt @ hello @ in no format that fsmith knows
          a.md @ # To do~- buy parts~- solder the board again @ in no format that fsmith knows
          a @ [0, 1, 1, 0] @ in no format that fsmith knows
          a.txt @ // a/b~module m(input clk);~endmodule @ Verilog or VHDL source
          a @ <?xml version="1.0"?><a/> @ XML or HTML
          a.stp @ <session jtag_chain="x">~</session> @ a Signal Tap file
          a.puml @ A --> B @ a PlantUML diagram
          a @ GHDLwave~\\20\\0 @ a GHW waveform
          a.vcd @ \\023\\200\\0\\1 @ an LXT2 waveform
          a.fsdb @ \\0\\1 @ an FSDB waveform
          a.WLF @ \\0\\1 @ a WLF waveform
          a.sal @ PK\\3\\4\\0 @ a Saleae capture
          a.ila @ PK\\3\\4\\0 @ a Vivado ILA archive
          a.csv @ PK\\3\\4\\0 xl/workbook.xml @ an Excel workbook
          a @ PK\\3\\4\\0 @ a zip archive
          a @ %PDF-1.4~1 0 obj @ a PDF document
          a @ \\211PNG\\0 @ an image
          a @ \\0\\1\\2 @ not a text file
          """)
  void whatIsNotReadIsNamed(String name, String bytes, String noun) throws IOException {
    Path file = folder.resolve(name);
    Files.writeString(file, bytes.replace('~', '\n').translateEscapes(), ISO_8859_1);
    Run run = Run.fsmith("infer", file);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(" is " + noun, "\nhelp: ");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0/0 1/1 1/0 0/0 1/1 0/1",
        "in,out~0,0~1,1~1,0~0,0~1,1~0,1",
        "state,x,next,z~A,x,B,0~B,x,A,1",
        "digraph {__start0->a a->b[label=\"0/0\"] b->a[label=\"0/1\"]}"
      })
  void aPipeAndStandardInputReadAsAFileDoes(String given) {
    String text = given.replace('~', '\n');
    String expected = firstLine(Run.fsmith("infer", Run.file(folder, "file", text)));
    assertThat(expected).contains(": 2 states");
    assertThat(Run.program(folder, "mkfifo", "pipe").status()).isZero();
    CompletableFuture<Path> writer =
        CompletableFuture.supplyAsync(() -> Run.file(folder, "pipe", text));
    assertThat(firstLine(Run.fsmith("infer", folder.resolve("pipe")))).isEqualTo(expected);
    writer.join();
    InputStream real = System.in;
    try {
      System.setIn(new ByteArrayInputStream(text.getBytes(ISO_8859_1)));
      assertThat(firstLine(Run.fsmith("infer", "-"))).isEqualTo(expected);
    } finally {
      System.setIn(real);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "state,rst,x,y[1:0],next,z (hex)~*,1,-,-,A,0~A,0,0,1,B,1F~,0,1,x,A,~B,0,-,-,A,2",
        "Present state,Next state,,Output,~,x=0,x=1,x=0,x=1~->A,A,B,0,0~B,A,-,0,1",
        "|δ|a|b|~|-|-|-|~|→q0|q1|q0|~|*q1|q1|-|",
        "digraph{i[shape=point]i->a a[label=\"A\\nz=0\"]b[label=<B<br/>z=1>]"
            + "{a,b}->b[label=\"p&&!(q|r=0)\"]b->a[label=else]}",
        "// .kind moore~// .inputs a m{p,q}~// .outputs n[2]:number~digraph{__start0->a"
            + " a->b[label=\"1,p/2\\n0,*/2\"]b->a[label=\"x,q/1\" comment=open]}",
        "# input in[1] 0=a 1=b~# .outputs n[2]:number~# .kind moore~# .low_confidence timer 5 r~"
            + "# guessed 0 A~.i 1~.o 2~.s 2~0 A ANY 01~- ANY * 10"
      })
  void damagedMachinesAreReadOrRefusedButNeverCrash(String given) {
    String clean = given.replace('~', '\n');
    Random random = new Random(7);
    int refused = 0;
    for (int round = 0; round < Rounds.of(80); round++) {
      StringBuilder text = new StringBuilder(clean);
      for (int edit = round == 0 ? 0 : 1 + random.nextInt(3); edit > 0; edit--) {
        int at = random.nextInt(text.length());
        text.replace(at, at + random.nextInt(4), "" + clean.charAt(random.nextInt(clean.length())));
      }
      try {
        Sources.parse("a", text.toString(), Sampling.BY_NAMES, warning -> {});
      } catch (BadInputException failure) {
        assertThat(round).as(failure.getMessage()).isPositive();
        refused++;
      } catch (RuntimeException crash) {
        throw new AssertionError(text.toString(), crash);
      }
    }
    assertThat(refused).isPositive();
  }

  private static String firstLine(Run run) {
    return run.out().lines().findFirst().orElse(run.err());
  }

  @Test
  void fstGivesTheMachineOfItsVcdAndLeavesNoProcess() throws IOException {
    StringBuilder vcd =
        new StringBuilder(
            """
            $timescale 1ns $end
            $scope module t $end
            $var wire 1 ! clk $end
            $var wire 1 " in $end
            $var wire 1 # out $end
            $upscope $end
            $enddefinitions $end
            """);
    int parity = 0;
    for (int cycle = 0; cycle < 20_000; cycle++) {
      int input = Integer.bitCount(cycle * 37) % 2;
      vcd.append(
          "#%d\n0!\n%d\"\n%d#\n#%d\n1!\n".formatted(10 * cycle, input, parity, 10 * cycle + 5));
      parity ^= input;
    }
    Path plain = Run.file(folder, "a.vcd", vcd.toString());
    Run.program(folder, "vcd2fst", "a.vcd", "a.fst");
    Run.program(folder, "vcd2fst", "--compress", "a.vcd", "wrapped.fst");
    String expected = model(plain);
    assertThat(model(folder.resolve("a.fst"))).isEqualTo(expected);
    assertThat(model(folder.resolve("wrapped.fst"))).isEqualTo(expected);
    assertThat(Run.fsmith("signals", folder.resolve("a.fst")).out()).contains("t.clk");
    assertThat(ProcessHandle.current().children())
        .noneMatch(child -> child.info().command().orElse("").endsWith("fst2vcd"));

    byte[] cut = Arrays.copyOf(Files.readAllBytes(folder.resolve("a.fst")), 400);
    assertThat(Run.fsmith("infer", Files.write(folder.resolve("cut.fst"), cut)).err())
        .contains("it may be truncated");
  }

  private String model(Path waveform) throws IOException {
    Path model = folder.resolve(waveform.getFileName() + ".json");
    Run run = Run.fsmith("infer", waveform, "-o", model);
    assertThat(firstLine(run)).contains(": 2 states");
    return Files.readString(model);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
          true @ {"format": "fsmith", "kind": "library", "models": [{"weig
          true @ {"inputs": [{"kind": "mealy"}], "kind": "unbiased", "library": true}
          false @ {"kind": "unbiased", "states": [{"library": true}]}
          false @ {"note": {"kind": "library"}, "kind": "mealy"}
          false @ # "kind": "library"
          """)
  void aLibraryIsKnownByItsOwnFields(boolean library, String text) {
    assertThat(LibraryFile.isLibrary(Run.file(folder, "m.json", text))).isEqualTo(library);
  }
}
