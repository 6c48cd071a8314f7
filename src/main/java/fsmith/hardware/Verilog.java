package fsmith.hardware;

import fsmith.model.BadInputException;
import fsmith.model.Examples;
import fsmith.model.Hardware;
import fsmith.model.Machine;
import java.util.Collections;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The text of a module and of its testbench.
 *
 * @param fileName the name that was asked for, unless that is unsafe as a file's
 * @param renamed each of the user's names that Verilog does not allow, with its replacement
 */
public record Verilog(
    String fileName, String module, String testbench, Map<String, String> renamed) {
  private static final Pattern FILE_NAME = Pattern.compile("\\w[\\w .+-]{0,99}");

  /** Loads the template engine, which is most of the time that a small module takes. */
  public static void prepare() {
    Templates.load();
  }

  /** A module for the machine, and a testbench that replays the examples and then tours it. */
  public static Verilog of(Machine given, Examples replayed, String name, Hardware options) {
    if (name.isBlank()) {
      throw new BadInputException("the module's name is empty", "give one, as in --name detector");
    }
    Machine machine = options.flagUnseen() ? UnseenFlag.added(given) : given;
    Examples examples =
        options.flagUnseen() ? UnseenFlag.ignored(replayed, machine.ports()) : replayed;
    Wiring wiring = new Wiring(machine.ports(), name);
    String fileName = FILE_NAME.matcher(name).matches() ? name : wiring.module;
    return new Verilog(
        fileName,
        Stamp.stamped(
            Templates.render("module.v.j2", ModuleView.of(machine, wiring, fileName, options))),
        Stamp.stamped(
            Templates.render("testbench.v.j2", TestbenchView.of(machine, examples, wiring))),
        Collections.unmodifiableMap(wiring.renamed));
  }
}
