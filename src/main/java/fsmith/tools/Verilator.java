package fsmith.tools;

import fsmith.model.UnavailableException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import org.apache.commons.io.FileUtils;

/**
 * Builds and runs a simulation with Verilator. Most of a build is Verilator's own runtime, so its
 * object files are kept in the user's cache for each version of Verilator and of the compiler.
 */
final class Verilator {
  private static final String RUNTIME = "verilated*.o";

  static final String PROGRAM = "build/Vtb";

  private Verilator() {}

  static Workspace.Result simulate(Workspace workspace) throws IOException {
    Workspace.Result built =
        build(workspace, Simulators.TESTBENCH + " " + Simulators.MODULE, "-O0");
    return built.status() != 0 ? built : workspace.run("verilator", PROGRAM);
  }

  /** Builds {@link #PROGRAM} from some sources, with a level of optimisation for the design. */
  static Workspace.Result build(Workspace workspace, String sources, String level)
      throws IOException {
    String version = workspace.run("verilator", "verilator --version").output();
    if (version.matches("(?s)Verilator [34]\\..*")) {
      throw new UnavailableException(
          version.strip() + " cannot run testbenches", "install Verilator 5 or newer");
    }
    String compiler = workspace.run("g++", "c++ --version").output();
    String translate = "verilator --cc --exe --main --timing --prefix Vtb -Mdir build";
    Workspace.Result translated = workspace.run("verilator", translate + " " + sources);
    if (translated.status() != 0) {
      return translated;
    }
    Path cache =
        cache().resolve("verilator-" + Integer.toHexString((version + compiler).hashCode()));
    boolean cached = Files.isDirectory(cache);
    if (cached) {
      copyRuntime(cache, workspace.file("build"));
    }
    String jobs = "-j" + Runtime.getRuntime().availableProcessors();
    Workspace.Result built =
        workspace.run("make", "make -s -C build -f Vtb.mk OPT_GLOBAL=-O0 OPT_FAST=" + level, jobs);
    if (built.status() == 0 && !cached) {
      keepRuntime(workspace.file("build"), cache);
    }
    return built;
  }

  private static Path cache() {
    String home =
        Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
    String chosen = Objects.requireNonNullElse(System.getenv("XDG_CACHE_HOME"), "");
    return (chosen.isEmpty() ? Path.of(home, ".cache") : Path.of(chosen)).resolve("fsmith");
  }

  private static void copyRuntime(Path from, Path to) throws IOException {
    try (DirectoryStream<Path> objects = Files.newDirectoryStream(from, RUNTIME)) {
      for (Path object : objects) {
        Files.copy(object, to.resolve(object.getFileName()));
      }
    }
  }

  /** Fills the cache by one rename, so that nobody sees half of it. */
  private static void keepRuntime(Path build, Path cache) {
    Path draft = Path.of(cache + "-" + ProcessHandle.current().pid() + "-" + System.nanoTime());
    try {
      copyRuntime(build, Files.createDirectories(draft));
      Files.move(draft, cache, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException unwritableOrAlreadyFilled) {
      FileUtils.deleteQuietly(draft.toFile());
    }
  }
}
