package fsmith.bench;

import fsmith.support.Run;
import fsmith.support.Source;
import java.io.IOException;
import java.io.Writer;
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

  private final Random random;

  private Benchmarks(Path launcher, Path folder, long seed) {
    this.launcher = launcher;
    this.folder = folder;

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

  private void all() throws IOException {
    Path classes = Path.of("target/test-classes").toAbsolutePath();
    time("an empty JVM", 21, "java", "-cp", classes, Empty.class.getName());
    Path small = Path.of("examples/detect_1011.trace").toAbsolutePath();
    time("infer, the detector", 21, launcher, "infer", small, "-o", "m.json");
    time("generate, the detector", 21, launcher, "generate", small, "--name", "m");
    for (int states : new int[] {12, 16, 20}) {
      String words = Source.random(random, states, BITS, BITS).words(random, 50 * states, 12);
      infer("--prove, " + 50 * states + " words of " + states + " states", words, "--prove");
    }
    dump(100);
    dump(1000);
    Source large = Source.random(random, 200, BITS, BITS);
    infer("100,000 steps of 200 states", large.walks(random, 5_000, 20));
    infer("1,000,000 steps of 200 states", large.walks(random, 10_000, 100));
    infer(
        "10,000,000 steps of 200 states", large.walks(random, 100_000, 100), "--time-limit", "60");
  }

  /** A dump of the detector with a reset every 300 cycles, among 40 signals that do not matter. */
  private void dump(int megabytes) throws IOException {
    Path file = folder.resolve("dump.vcd");
    try (Writer vcd = Files.newBufferedWriter(file)) {
      vcd.write(
          "$var wire 1 c clk $end $var wire 1 r rst $end $var wire 1 i in $end $var wire 1 o out"
              + " $end\n");
      for (int other = 0; other < 40; other++) {
        vcd.write("$var wire 16 n" + other + " other" + other + " $end\n");
      }
      vcd.write("$enddefinitions $end\n");
      int state = 0;
      for (long cycle = 0, size = 0; size < megabytes * 1_000_000L; cycle++) {
        int input = random.nextInt(2);
        StringBuilder text =
            new StringBuilder("#" + 10 * cycle + "\n0c\n" + (cycle % 300 == 0 ? 1 : 0) + "r\n");
        text.append(input + "i\n" + Source.DETECTOR.output()[state][input] + "o\n");
        for (int other = 0; other < 40; other++) {
          text.append('b')
              .append(Integer.toBinaryString(random.nextInt(1 << (other % 17))))
              .append(" n" + other + "\n");
        }
        vcd.append(text.append("#" + (10 * cycle + 5) + "\n1c\n"));
        size += text.length();
        state = cycle % 300 == 0 ? 0 : Source.DETECTOR.next()[state][input];
      }
    }
    time(
        megabytes + " MB of VCD in a 256 MB heap",
        3,
        "env",
        "JAVA_OPTS=-Xmx256m",
        launcher,
        "infer",
        file,
        "--reset",
        "rst",
        "--inputs",
        "in",
        "--outputs",
        "out");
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
      if (run.status() != 0) {
        throw new IllegalStateException(title + ": " + run.out());
      }
      result = run.out().lines().findFirst().orElse("");
    }
    seconds.sort(null);
    System.out.printf("%-44s %7.3f s  %s%n", title, seconds.get(repeats / 2), result);
  }
}
