package fsmith.hardware;

import fsmith.check.Identification;
import fsmith.model.BadInputException;
import fsmith.model.Examples;
import fsmith.model.Hardware;
import fsmith.model.Hardware.Feature;
import fsmith.model.Machine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * The text of a module and of its testbench.
 *
 * @param fileName the name that was asked for, unless that is unsafe as a file's
 * @param ending that of the module's file, with its dot
 * @param top the module's name
 * @param renamed each of the user's names that Verilog does not allow, with its replacement
 */
public record Verilog(
    String fileName,
    String ending,
    String top,
    String module,
    String testbench,
    Map<String, String> renamed,
    List<String> remarks) {
  private static final Pattern FILE_NAME = Pattern.compile("\\w[\\w .+-]{0,99}");

  /** Loads the template engine, which is most of the time that a small module takes. */
  public static void prepare() {
    Templates.load();
  }

  /**
   * A module for a machine, and a testbench that replays the examples and then tests each
   * transition.
   *
   * @param machines the machine, and then any others that do all that it defines
   */
  public static Verilog of(
      List<Machine> machines, Examples replayed, String name, Hardware options) {
    if (name.isBlank()) {
      throw new BadInputException("the module's name is empty", "give one, as in --name detector");
    }
    boolean flagged = options.has(Feature.FLAG_UNSEEN);
    List<Machine> built = flagged ? machines.stream().map(UnseenFlag::added).toList() : machines;
    Machine machine = built.get(0);
    Examples examples = flagged ? UnseenFlag.ignored(replayed, machine.ports()) : replayed;
    Wiring wiring = new Wiring(machine.ports(), name, options);
    String fileName = FILE_NAME.matcher(name).matches() ? name : wiring.module;
    Function<Plan, String> render =
        plan ->
            Templates.render(
                "module.v.j2",
                options.templates(),
                ModuleView.of(plan, new Wiring(machine.ports(), name, options), fileName));
    List<String> remarks = new ArrayList<>();
    Plan plan;
    if (options.has(Feature.SMALL)) {
      Shrinking.Choice choice = Shrinking.smallest(built, options, render);
      plan = choice.plan();
      remarks.add(choice.remark());
    } else {
      plan = Plan.readable(machine, options.encoding());
    }
    Identification tests = new Identification(machine);
    if (!tests.isWhole()) {
      remarks.add(
          "testbench: the machine is too large to check where each of its transitions leads");
    }
    String testbench =
        Templates.render(
            "testbench.v.j2",
            options.templates(),
            TestbenchView.of(machine, examples, tests, wiring));
    return new Verilog(
        fileName,
        options.has(Feature.SYSTEM_VERILOG) ? ".sv" : ".v",
        wiring.module,
        Stamp.stamped(render.apply(plan)),
        Stamp.stamped(testbench),
        Collections.unmodifiableMap(wiring.renamed),
        remarks);
  }

  /** A FuseSoC core for the two files, which lies in the folder above theirs. */
  public String core() {
    return Stamp.stampedCore(
        Templates.render(
            "fusesoc.core.j2", Map.of("name", top, "file", fileName, "ending", ending)));
  }
}
