package fsmith.tools;

import fsmith.model.UnavailableException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Model checking with the ABC that comes with Yosys: reachability with BDDs, then property-directed
 * reachability (IC3), and bounded model checking for a shortest counterexample.
 */
public final class Abc {
  private static final Pattern FAILED = Pattern.compile("was asserted in frame (\\d+)");

  private Abc() {}

  /**
   * A shortest run that raises the output of a circuit in binary AIGER, or nothing if none does.
   * Each cycle is a digit for each input.
   *
   * @param datapath whether induction on equal registers comes first, as BDDs fail on wide ones
   * @throws UnavailableException if neither could be shown
   */
  public static Optional<List<String>> counterexample(
      byte[] circuit, boolean datapath, Instant deadline) {
    try (Workspace workspace = new Workspace(deadline)) {
      workspace.write("miter.aig", circuit);
      if (datapath && run(workspace, "scorr -F 2; dc2; pdr -T 2").contains("Property proved")) {
        return Optional.empty();
      }
      // BDDs settle most machines at once. Higher limits (-F steps, -T seconds) delay IC3.
      String verdict = run(workspace, "dc2; reach -F 70000 -T 20");
      if (verdict.contains("The miter is proved unreachable")) {
        return Optional.empty();
      }
      if (!FAILED.matcher(verdict).find()) {
        verdict = run(workspace, (datapath ? "scorr -F 2; " : "") + "dc2; pdr");
      }
      Matcher failed = FAILED.matcher(verdict);
      if (failed.find()) {
        int frames = Integer.parseInt(failed.group(1)) + 1;
        if (FAILED.matcher(run(workspace, "bmc3 -F " + frames + "; write_cex -a witness")).find()) {
          // The first line is the start of the registers.
          Stream<String> cycles = workspace.read("witness").lines().skip(1);
          return Optional.of(cycles.filter(line -> line.matches("[01].*")).toList());
        }
      } else if (verdict.contains("Property proved")) {
        return Optional.empty();
      }
      throw new UnavailableException(
          "not proven: ABC came to no verdict", "simulate the module with a generated testbench");
    }
  }

  private static String run(Workspace workspace, String commands) {
    // With -s, no abc.rc of the user's can redefine a command.
    String script = "read_aiger miter.aig; strash; " + commands;
    return workspace.run("yosys", "yosys-abc -s -c", script).output();
  }
}
