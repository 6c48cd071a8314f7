package fsmith.tools;

import fsmith.model.Cube;
import fsmith.model.UnavailableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Proves that the output of a miter never rises, with Yosys and ABC. The module's registers start
 * with any values at all, and so does whatever it leaves undefined.
 */
public final class Prover {
  private static final Pattern FAILED = Pattern.compile("was asserted in frame (\\d+)");
  private static final Pattern STIMULUS = Pattern.compile("(?m)^input (\\d+) (\\d+) stimulus$");

  private static final String SCRIPT =
      String.join(
          "; ",
          "hierarchy -check -top fsmith_miter",
          "proc",
          "memory -nomap",
          "memory_map",
          "setattr -unset init fsmith_miter %n",
          "flatten",
          "setundef -undriven -anyseq",
          "select -assert-none t:$*latch* t:$sr",
          "async2sync",
          "techmap",
          "opt_expr -keepdc",
          "dffunmap",
          "opt_clean -purge",
          "check -assert",
          // An AIGER file has one clock, so anything else would be proven of another circuit.
          "select -assert-none t:$_DFF_N_",
          "select -assert-none t:$_DFF_P_ w:clock %co1:+[C] %d",
          "setundef -anyseq",
          "aigmap",
          "write_aiger -zinit -map map miter.aig");

  private Prover() {}

  /**
   * The stimuli of a shortest run after reset that makes the output rise, or nothing if none does.
   *
   * @throws UnavailableException if neither could be shown
   */
  public static Optional<List<Cube>> counterexample(
      Path design, String miter, int inputBits, Duration limit) {
    try (Workspace workspace = new Workspace(limit)) {
      Files.writeString(workspace.file("miter.v"), miter);
      Workspace.Result built =
          workspace.run(
              "yosys", "yosys", "-q", "-p", SCRIPT, design.toAbsolutePath().toString(), "miter.v");
      if (built.status() != 0) {
        throw new UnavailableException(
            "not proven: Yosys cannot take the module (" + built.complaint() + ")",
            "it must be synthesizable, with no latch and all registers on the model's clock edge");
      }
      // Decision diagrams settle most machines at once, and give up soon on the rest.
      if (abc(workspace, "dc2; reach").contains("The miter is proved unreachable")) {
        return Optional.empty();
      }
      String verdict = abc(workspace, "dc2; pdr");
      Matcher failed = FAILED.matcher(verdict);
      if (failed.find()) {
        abc(
            workspace,
            "bmc3 -F " + (Integer.parseInt(failed.group(1)) + 1) + "; write_cex -a witness");
        return Optional.of(stimuli(workspace, inputBits));
      }
      if (!verdict.contains("Property proved")) {
        throw new UnavailableException(
            "not proven: ABC came to no verdict", "simulate the module with a generated testbench");
      }
      return Optional.empty();
    } catch (IOException failure) {
      throw Workspace.unusable(failure);
    }
  }

  private static String abc(Workspace workspace, String commands) throws IOException {
    return workspace
        .run("yosys", "yosys-abc", "-c", "read_aiger miter.aig; strash; " + commands)
        .output();
  }

  private static List<Cube> stimuli(Workspace workspace, int bits) throws IOException {
    int[] columns = new int[bits + 1];
    STIMULUS
        .matcher(Files.readString(workspace.file("map")))
        .results()
        .forEach(
            input -> columns[Integer.parseInt(input.group(2))] = Integer.parseInt(input.group(1)));
    List<Cube> stimuli = new ArrayList<>();
    // The first line is the registers' start, and the second the cycle of reset.
    for (String frame :
        Files.readAllLines(workspace.file("witness")).stream()
            .skip(2)
            .filter(line -> line.matches("[01].*"))
            .toList()) {
      StringBuilder value = new StringBuilder();
      for (int bit = bits - 1; bit >= 0; bit--) {
        value.append(frame.charAt(columns[bit]));
      }
      stimuli.add(Cube.parse(value));
    }
    return stimuli;
  }
}
