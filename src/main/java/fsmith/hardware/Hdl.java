package fsmith.hardware;

import fsmith.model.Language;
import fsmith.template.Stamp;
import fsmith.template.Templates;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The texts of a module, its testbench and any monitor.
 *
 * @param fileName the name that was asked for, unless that is unsafe as a file's
 * @param top the module's name
 * @param renamed each of the user's names that the language does not allow, with its replacement
 * @param stateNames the new names that the user gave some states
 * @param registered whether the outputs come one cycle late
 */
public record Hdl(
    Language language,
    String fileName,
    String top,
    String module,
    String testbench,
    Optional<String> monitor,
    Map<String, String> renamed,
    Map<String, String> stateNames,
    boolean registered,
    List<String> remarks) {
  /** Loads the template engine, which is most of the time that a small module takes. */
  public static void prepare() {
    Templates.load();
  }

  /** A FuseSoC core for the files, which lies in the folder above theirs. */
  public String core() {
    return Stamp.stampedCore(
        Templates.render(
            "fusesoc.core.j2",
            Map.of(
                "name",
                top,
                "file",
                fileName,
                "ending",
                language.ending(),
                "monitor",
                monitor.isPresent())));
  }
}
