package fsmith.bench;

import fsmith.support.Run;
import fsmith.support.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.commons.io.FileUtils;

/** The whole-process timings that docs/performance.md quotes. Takes the launcher and a seed. */
public final class Benchmarks {
  private static final List<String> BITS = List.of("0", "1");

  private final Path launcher;
  private final Path folder;
  private final long seed;
  private final Random random;

  private Benchmarks(Path launcher, Path folder, long seed) {
    this.launcher = launcher;
    this.folder = folder;
    this.seed = seed;
    this.random = new Random(seed);
  }

  /** An empty program, to time the JVM's own start. */
  public static final class Empty {
    public static void main(String[] arguments) {}
  }

  public static void main(String[] arguments) throws IOException {
    Path folder = Files.createTempDirectory("fsmith-bench");
    try {
      long seed = Long.parseLong(arguments[1]);
      new Benchmarks(Path.of(arguments[0]).toAbsolutePath(), folder, seed).all();
      ChoiTables.print(seed);
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  private void all() {
    Path classes = Path.of("target/test-classes").toAbsolutePath();
    time("an empty JVM", 21, "java", "-cp", classes, Empty.class.getName());
    Path small = Path.of("examples/detect_1011.trace").toAbsolutePath();
    time("infer, the detector", 21, launcher, "infer", small, "-o", "m.json");
    time("generate, the detector", 21, launcher, "generate", small, "--name", "m");
    for (int states : new int[] {12, 16, 20}) {
      String words = Source.random(random, states, BITS, BITS).words(random, 50 * states, 12);
      infer("--prove, " + 50 * states + " words of " + states + " states", words, "--prove");
    }
    for (int steps : new int[] {20, 40, 80}) {
      String trace = Source.random(new Random(seed), 5, BITS, BITS).walks(random, 1, steps);
      infer("choi, " + steps + " steps of 5 states", trace, "--learner", "choi");
      infer("auto, " + steps + " steps of 5 states", trace);
    }
    Source large = Source.random(random, 200, BITS, BITS);
    infer("100,000 steps of 200 states", large.walks(random, 5_000, 20));
    infer("1,000,000 steps of 200 states", large.walks(random, 10_000, 100));
    infer(
        "10,000,000 steps of 200 states", large.walks(random, 100_000, 100), "--time-limit", "60");
  }

  private void infer(String title, String examples, String... options) {
    List<Object> command = new ArrayList<>(List.of(launcher, "infer", "examples", "-o", "m.json"));
    command.addAll(List.of(options));
    Run.file(folder, "examples", examples);
    time(title, 3, command.toArray());
  }

  private void time(String title, int repeats, Object... command) {
    List<Double> seconds = new ArrayList<>();
    String result = "";
    for (int repeat = 0; repeat < repeats; repeat++) {
      long start = System.nanoTime();
      Run run = Run.program(folder, command);
      seconds.add((System.nanoTime() - start) / 1e9);
      if (run.status() != 0 && run.status() != 3) {
        throw new IllegalStateException(title + ": " + run.out());
      }
      result = run.out().lines().findFirst().orElse("");
    }
    seconds.sort(null);
    System.out.printf("%-44s %7.3f s  %s%n", title, seconds.get(repeats / 2), result);
  }
}
