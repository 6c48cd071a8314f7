package fsmith.tools;

import static fsmith.model.Diagnostic.quote;

import fsmith.model.BadInputException;
import fsmith.model.Cube;
import fsmith.model.Port;
import fsmith.model.UnavailableException;
import fsmith.model.VerilogModule;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A user's Verilog module, to be run in Icarus as often as needed, or read by Yosys. */
public final class UserModule implements AutoCloseable {
  // In Icarus's compiled form, a scope has an instance's name, a module's name and then its ports.
  // Only a top module's line ends with no parent.
  private static final String PORTS = "\\R((?: .*\\R)*+)";
  private static final Pattern TOP =
      Pattern.compile("(?m)^S_\\w+ \\.scope module, \".+?\" \"(.+)\" \\d+ \\d+;" + PORTS);
  private static final Pattern INSTANCE =
      Pattern.compile("(?m)^S_\\w+ \\.scope module, \"dut\" \"(.+)\" .*, S_\\w+;" + PORTS);
  private static final Pattern PORT = Pattern.compile("\\.port_info \\d+ /(\\w+) (\\d+) \"(.+)\";");
  private static final Pattern NO_PARAMETER = Pattern.compile("parameter `?(\\S+?)`? not found");
  private static final String FOR_SYNTHESIS =
      "`undef __ICARUS__\n`define SYNTHESIS 1\n`define YOSYS 1\n";

  private final VerilogModule module;
  private final Workspace workspace;
  private final Preprocessor preprocessor;
  private final Header top;
  private boolean systemVerilog;
  private String simulated = "";

  /** The name and ports of a module. */
  public record Header(String name, List<Port> inputs, List<Port> outputs) {}

  /** Compiles the module. No tool runs past the deadline, which may be {@link Instant#MAX}. */
  public UserModule(VerilogModule module, Instant deadline) {
    this.module = module;
    workspace = new Workspace(deadline);
    try {
      preprocessor = new Preprocessor(module, workspace);
      top = readHeader(preprocessor.expand(""));
    } catch (RuntimeException failure) {
      workspace.close();
      throw failure;
    }
  }

  public VerilogModule source() {
    return module;
  }

  /** The name and ports of the top module, with its parameters applied. */
  public Header top() {
    return top;
  }

  private Header readHeader(String source) {
    boolean declared =
        module.files().stream().anyMatch(file -> file.toString().matches("(?is).*\\.svh?"));
    try {
      return readHeader(source, declared);
    } catch (BadInputException asDeclared) {
      if (declared) {
        throw asDeclared;
      }
      try {
        // Many flows read every .v file as SystemVerilog.
        return readHeader(source, true);
      } catch (BadInputException asSystemVerilog) {
        boolean unparsed =
            String.valueOf(asDeclared.getMessage()).matches("(?s).*(syntax|SystemVerilog).*");
        throw unparsed ? asSystemVerilog : asDeclared;
      }
    }
  }

  private Header readHeader(String source, boolean asSystemVerilog) {
    systemVerilog = asSystemVerilog;
    simulated = SourceFilter.apply(source, systemVerilog, false);
    workspace.write("design.v", simulated);
    String name = module.top();
    if (name.isEmpty()) {
      compile("design.v");
      List<Header> tops = headers(TOP).stream().filter(each -> !each.outputs().isEmpty()).toList();
      if (tops.size() != 1) {
        List<String> names = tops.stream().map(each -> quote(each.name())).toList();
        throw new BadInputException(
            module.where(),
            "there are "
                + tops.size()
                + " top modules with outputs"
                + (tops.isEmpty() ? "" : ": " + String.join(", ", names)),
            "name the module with --top, or leave out testbenches and unused modules");
      }
      if (module.parameters().isEmpty()) {
        return tops.getFirst();
      }
      name = tops.getFirst().name();
    }
    String instance = VerilogText.instance(name, module.parameters());
    workspace.write("probe.v", "module fsmith_probe; " + instance + " (); endmodule\n");
    compile("-s fsmith_probe probe.v design.v");
    return headers(INSTANCE).getFirst();
  }

  private List<Header> headers(Pattern scopes) {
    List<Header> headers = new ArrayList<>();
    Matcher scope = scopes.matcher(workspace.read("circuit"));
    while (scope.find()) {
      List<Port> inputs = new ArrayList<>();
      List<Port> outputs = new ArrayList<>();
      for (Matcher port = PORT.matcher(scope.group(2)); port.find(); ) {
        (port.group(1).equals("INPUT") ? inputs : outputs)
            .add(Port.bits(port.group(3), Math.max(1, Integer.parseInt(port.group(2)))));
      }
      headers.add(new Header(scope.group(1), inputs, outputs));
    }
    return headers;
  }

  /**
   * Compiles the module inside a module {@code fsmith_harness}, under a module {@code
   * fsmith_driver} that {@link #play} feeds.
   */
  public void attach(String harness, String driver) {
    workspace.write("harness.v", harness);
    workspace.write("driver.v", driver);
    compile("-s fsmith_driver driver.v harness.v design.v");
  }

  private void compile(String arguments) {
    // Icarus's own extension would take "logic" for a keyword of Verilog.
    String language = systemVerilog ? "-g2012 " : "-g2005 -gno-xtypes ";
    Workspace.Result result =
        workspace.run("iverilog", "iverilog -o circuit " + language + arguments);
    Matcher unknown = NO_PARAMETER.matcher(result.output());
    if (unknown.find()) {
      throw new BadInputException(
          module.where(),
          "there is no parameter " + quote(unknown.group(1)) + " to set",
          "name a parameter as its module declares it; a localparam cannot be set");
    }
    if (result.status() != 0) {
      Stream<String> errors =
          result.output().lines().filter(line -> !line.matches(".*: (warning|   ).*"));
      String complaint = errors.findFirst().orElse("");
      throw new BadInputException(
          module.where(),
          "Icarus cannot compile it: "
              + preprocessor.named(complaint).replaceFirst("^probe.v:1: ", ""),
          complaint.contains("Unknown module")
              ? "give the file of that module too"
              : "correct the file, or convert what Icarus does not support with a tool such as"
                  + " sv2v");
    }
  }

  /** What the harness is given in one clock cycle. */
  public record Cycle(boolean reset, boolean enable, Cube inputs) {
    public String bits() {
      return (reset ? "1" : "0") + (enable ? "1" : "0") + inputs;
    }
  }

  /** The outputs in each cycle of one simulation, with unknown bits free. */
  public List<Cube> play(List<Cycle> stimuli) {
    try (LiveSimulation simulation = inIcarus(Workspace.LIMIT)) {
      return simulation.play(stimuli);
    }
  }

  /** Starts the attached module in Icarus, which may take so long for each answer. */
  public LiveSimulation inIcarus(Duration patience) {
    return new LiveSimulation(
        workspace.converse("the simulation", patience, "vvp", "-n", "circuit"));
  }

  /** The same in Verilator, if that is installed and can build it. */
  public Optional<LiveSimulation> inVerilator(Duration patience) {
    String options =
        "-Wno-fatal --top-module fsmith_driver"
            + (systemVerilog ? "" : " --default-language 1364-2005");
    try {
      return Optional.of(
              Workspace.io(() ->
                  Verilator.build(workspace, options + " driver.v harness.v design.v", "-O1")))
          .filter(built -> built.status() == 0)
          .map(_ ->
              new LiveSimulation(
                  workspace.converse(
                      "the simulation", patience, workspace.file(Verilator.PROGRAM).toString())));
    } catch (UnavailableException missing) {
      return Optional.empty();
    }
  }

  /** The attached module's gates, with {@code SYNTHESIS} defined and its hints obeyed. */
  public Netlist asSynthesised() {
    return gates(synthesised());
  }

  /** Its gates from the text that a simulator sees, if that is another text. */
  public Optional<Netlist> asSimulated() {
    return simulated.strip().equals(synthesised().strip())
        ? Optional.empty()
        : Optional.of(gates(simulated));
  }

  private String synthesised() {
    return SourceFilter.apply(preprocessor.expand(FOR_SYNTHESIS), systemVerilog, true);
  }

  private Netlist gates(String source) {
    return Netlist.read(workspace, source, systemVerilog, preprocessor::named);
  }

  @Override
  public void close() {
    workspace.close();
  }
}
