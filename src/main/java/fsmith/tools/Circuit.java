package fsmith.tools;

import fsmith.model.BadInputException;
import fsmith.model.Cube;
import fsmith.model.ModuleHeader;
import fsmith.model.Port;
import fsmith.model.Position;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A user's Verilog module in Icarus: compiled once, and then run on inputs as often as needed. */
public final class Circuit implements AutoCloseable {
  // In Icarus's compiled form, a top module is a scope with no parent, followed by its ports.
  private static final Pattern TOP =
      Pattern.compile("(?m)^S_\\w+ \\.scope module, \"(.+?)\" \".+\" \\d+ \\d+;\\R((?: .*\\R)*+)");
  private static final Pattern PORT = Pattern.compile("\\.port_info \\d+ /(\\w+) (\\d+) \"(.+)\";");

  private final Path file;
  private final Workspace workspace;
  private final ModuleHeader top;

  public Circuit(Path file) {
    this.file = file;
    try {
      workspace = new Workspace();
      try {
        compile();
        top = readTop(Files.readString(workspace.file("circuit"), StandardCharsets.ISO_8859_1));
      } catch (IOException | RuntimeException failure) {
        workspace.close();
        throw failure;
      }
    } catch (IOException failure) {
      throw Workspace.unusable(failure);
    }
  }

  /** The one module that has ports and that no other instantiates. */
  public ModuleHeader top() {
    return top;
  }

  private ModuleHeader readTop(String compiled) {
    List<ModuleHeader> tops = new ArrayList<>();
    for (Matcher scope = TOP.matcher(compiled); scope.find(); ) {
      List<Port> inputs = new ArrayList<>();
      List<Port> outputs = new ArrayList<>();
      for (Matcher port = PORT.matcher(scope.group(2)); port.find(); ) {
        (port.group(1).equals("INPUT") ? inputs : outputs)
            .add(Port.bits(port.group(3), Math.max(1, Integer.parseInt(port.group(2)))));
      }
      if (!outputs.isEmpty()) {
        tops.add(new ModuleHeader(scope.group(1), inputs, outputs));
      }
    }
    if (tops.size() != 1) {
      throw new BadInputException(
          Position.of(file),
          "there are " + tops.size() + " top modules with outputs",
          "give a file with one, and without its testbench");
    }
    return tops.get(0);
  }

  /**
   * Compiles the module under a driver, a module {@code fsmith_driver} that {@link #play} feeds.
   */
  public void attach(String driver) {
    try {
      Files.writeString(workspace.file("driver.v"), driver);
      compile("-s", "fsmith_driver", "driver.v");
    } catch (IOException failure) {
      throw Workspace.unusable(failure);
    }
  }

  private void compile(String... more) throws IOException {
    Path source = file.toAbsolutePath();
    String language = file.toString().endsWith(".sv") ? "-g2012" : "-g2005";
    List<String> command = new ArrayList<>(List.of("iverilog", language, "-o", "circuit"));
    command.addAll(List.of("-I", source.resolveSibling("").toString()));
    command.addAll(List.of(more));
    command.add(source.toString());
    Workspace.Result result = workspace.run("iverilog", command.toArray(String[]::new));
    if (result.status() != 0) {
      throw new BadInputException(
          Position.of(file),
          "Icarus cannot compile it: " + result.output().lines().findFirst().orElse(""),
          "correct the file; SystemVerilog needs the ending .sv");
    }
  }

  /** The outputs of each run from reset, with unknown bits free. */
  public List<List<Cube>> play(List<List<Cube>> runs, int inputBits) {
    StringBuilder stimuli = new StringBuilder();
    for (List<Cube> run : runs) {
      stimuli.append('1').append("0".repeat(inputBits)).append('\n');
      run.forEach(input -> stimuli.append('0').append(input).append('\n'));
    }
    try {
      Files.writeString(workspace.file("stimuli"), stimuli);
      Files.writeString(workspace.file("responses"), "");
      workspace.run("iverilog", "vvp", "-n", "circuit");
      List<String> responses = Files.readAllLines(workspace.file("responses"));
      if (responses.size() != runs.stream().mapToInt(List::size).sum()) {
        throw new BadInputException(
            Position.of(file), "the module ended the simulation", "remove its $finish or $stop");
      }
      Iterator<String> next = responses.iterator();
      return runs.stream()
          .map(run -> run.stream().map(input -> Cube.parse(next.next())).toList())
          .toList();
    } catch (IOException failure) {
      throw Workspace.unusable(failure);
    }
  }

  @Override
  public void close() {
    workspace.close();
  }
}
