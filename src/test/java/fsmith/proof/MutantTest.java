package fsmith.proof;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Fsmith;
import fsmith.model.Hardware;
import fsmith.model.Hardware.Feature;
import fsmith.support.Rounds;
import fsmith.support.Run;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded mutants of a right module, judged by simulating each beside it on all short inputs. */
class MutantTest {
  private static final int MUTANTS = Rounds.of(10);

  private static final String MODEL =
      ".i 1\n.o 1\n0 a a 0\n1 a b 0\n0 b c 0\n1 b b 0\n0 c a 0\n1 c b 1\n";

  // It has a spare code and redundant terms, so that some mutants are right.
  private static final String BODY =
      """
        reg [1:0] s, n;
        always @(posedge clk) if (rst) s <= 2'd0; else if (en) s <= n;
        always @*
          case (s)
            2'd0: n = in ? 2'd1 : 2'd0;
            2'd1: n = in ? 2'd1 : 2'd2;
            2'd2: n = in ? 2'd1 : 2'd0;
            default: n = in ? 2'd2 : 2'd0;
          endcase
        assign out = s == 2'd2 && s != 2'd3 && in;
      """;

  // Every sequence of 6 cycles of enable and input follows a reset. That reaches each state of a
  // mutant, so the next reset is tried there too.
  private static final String JUDGE =
      """
      module judge;
        reg clk = 0, rst, en, in, before, differs = 0;
        wire expected, actual;
        integer run, cycle;
        right a(clk, rst, en, in, expected);
        m b(clk, rst, en, in, actual);
        initial begin
          for (run = 0; run < 4096; run = run + 1)
            for (cycle = -1; cycle < 6; cycle = cycle + 1) begin
              #1 rst = cycle < 0;
              {en, in} = rst ? $random : run >> 2 * cycle;
              #1 if (!rst && actual !== expected && (en || actual !== 0 && actual !== before))
                differs = 1;
              before = actual;
              clk = 1;
              #1 clk = 0;
            end
          $display("%b", differs);
        end
      endmodule
      """;

  private static final Pattern SITE = Pattern.compile("2'd\\d|\\b(in|en|rst)\\b|==|!=|&&");

  @TempDir Path folder;

  private static String module(String name, String body) {
    return "module %s(input clk, input rst, input en, input in, output out);\n%sendmodule\n"
        .formatted(name, body);
  }

  private static String mutant(SplittableRandom random) {
    List<MatchResult> sites = SITE.matcher(BODY).results().toList();
    MatchResult site = sites.get(random.nextInt(sites.size()));
    List<String> others =
        new ArrayList<>(
            switch (site.group()) {
              case "==", "!=" -> List.of("==", "!=", ">=", "<");
              case "&&" -> List.of("||", "&");
              case "in", "en", "rst" -> List.of("!" + site.group(), "1'b1", "1'b0", "en", "in");
              default -> List.of("2'd0", "2'd1", "2'd2", "2'd3");
            });
    others.remove(site.group());
    String other = others.get(random.nextInt(others.size()));
    return BODY.substring(0, site.start()) + other + BODY.substring(site.end());
  }

  @Test
  void exactlyTheMutantsThatBehaveAlikeAreProven() {
    Fsmith fsmith = new Fsmith();
    Path model = Run.file(folder, "model.kiss2", MODEL);
    Path judge = Run.file(folder, "judge.v", JUDGE + module("right", BODY));
    SplittableRandom random = new SplittableRandom(1);
    List<Boolean> verdicts = new ArrayList<>();
    for (int count = 0; count < MUTANTS; count++) {
      String body = mutant(random);
      Path file = Run.file(folder, "m.v", module("m", body));
      assertThat(Run.program(folder, "iverilog", "-o", "judge", judge, file).status()).isZero();
      boolean alike = Run.program(folder, "vvp", "judge").out().strip().equals("0");
      Optional<String> failure =
          fsmith.disprove(fsmith.load(model), file, Hardware.DEFAULT.with(Feature.CLOCK_ENABLE));
      assertThat(failure.isEmpty()).as(body).isEqualTo(alike);
      verdicts.add(alike);
    }
    assertThat(verdicts).contains(true, false);
  }
}
