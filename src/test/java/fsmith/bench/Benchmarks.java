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
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
    words();
    dump(100);
    dump(1000);
    Source large = Source.random(random, 200, BITS, BITS);
    infer("100,000 steps of 200 states", large.walks(random, 5_000, 20));
    infer("1,000,000 steps of 200 states", large.walks(random, 10_000, 100));
    infer(
        "10,000,000 steps of 200 states", large.walks(random, 100_000, 100), "--time-limit", "60");
  }

  /** Patterns, pictures and the learners of words, each on a usual input and on ten times that. */
  private void words() {
    Run.file(folder, "sum.are", "a^m b^n c^(m+n)");
    for (int scale : new int[] {1, 10}) {
      int half = 250_000 * scale;
      Run.file(folder, "long.accept", "a".repeat(half) + "b".repeat(half) + "c".repeat(2 * half));
      time(
          "check, a word of " + 4 * half + " symbols",
          3,
          launcher,
          "check",
          "sum.are",
          "long.accept");
      time(
          "generate, 1{" + 300 * scale + "}",
          3,
          launcher,
          "generate",
          "--pattern",
          "1{" + 300 * scale + "}",
          "--name",
          "m");
      time(
          "SVG of " + 40 * scale + " states",
          3,
          launcher,
          "infer",
          "--pattern",
          "1{" + 40 * scale + "}",
          "-o",
          "m.svg");
      String sums =
          Stream.generate(() -> random.ints(2, 1, 20).toArray())
              .limit(50L * scale)
              .map(n -> "a".repeat(n[0]) + "b".repeat(n[1]) + "c".repeat(n[0] + n[1]) + "\n")
              .collect(Collectors.joining());
      time(
          "counting, " + 50 * scale + " words",
          3,
          launcher,
          "infer",
          Run.file(folder, "sums.accept", sums),
          "--learner",
          "counting");
      String words = Source.random(random, 10, BITS, BITS).words(random, 1_000 * scale, 16);
      for (String learner : List.of("auto", "ufsa", "neural")) {
        infer(learner + ", " + 1_000 * scale + " words of 10 states", words, "--learner", learner);
      }
    }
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
