package fsmith.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/** Runs each common command once, so that the launcher can archive the classes that they load. */
final class Rehearsal {
  private Rehearsal() {}

  /** Takes an empty folder to work in. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    String trace =
        file(
            folder,
            "a.trace",
            ".inputs a\n0/x 1/y 1/x 0/y 1/x 1/x 0/x 0/y 1/y 0/y 0/x 1/y 1/y 0/x\n-/x 0/* 1/y\n");
    String words = file(folder, "a.abbadingo", "3 2\n1 2 0 1\n0 1 1\n0 0\n");
    String model = folder.resolve("a.json").toString();
    run("infer", trace, "-o", model, "--time-limit", "10", "--prove");
    run("infer", words, "-o", model + ".dot", "--learner", "exact");
    run("infer", trace, "-o", model + ".kiss2", "--json");
    String table =
        file(folder, "a.kiss2", ".i 3\n.o 1\n0-- a b 0\n1-- a c -\n-1- b c 0\n--- c a 1\n");
    String dump =
        "$var wire 1 ! clk $end $var wire 1 ? out $end $enddefinitions $end #0 0! 0? #1 1!\n";
    run("infer", table, "-o", model + ".kiss2");
    run("infer", model + ".dot", "-o", model + ".kiss2");
    run("infer", file(folder, "a.vcd", dump), file(folder, "a.csv", "clk,out\n0,0\n1,0\n"));
    run(
        "infer",
        file(folder, "b.trace", "1/0 1/1 1/0 0/1 0/1 1/1 0/0 1/0 1/1"),
        "-o",
        model + ".dot");
    run("check", model, trace);
    run("predict", model, "--input", "0 1");
    run("infer", "--pattern", "1(01)+", "-o", model + ".svg");
    run("generate", "--pattern", "a^n b^n", "--name", "b", "--out", folder.toString());
    run("infer", file(folder, "a.accept", "ab\naabb\n"), "--learner", "counting");
    String timer = file(folder, "timer.trace", timer());
    run("generate", timer, "--name", "timer", "--out", folder.toString());
    for (String examples : new String[] {trace, words}) {
      run("generate", examples, "--name", "a", "--out", folder.toString());
    }
  }

  /** A byte that is loaded at a start, and shown until a timer has run out. */
  private static String timer() {
    StringBuilder text =
        new StringBuilder(".inputs start data[8]:number\n.outputs busy shown[8]:number\n");
    Random random = new Random(0);
    for (int cycle = 0, left = 0, held = 0; cycle < 6_000; cycle++) {
      int start = random.nextInt(8) / 7;
      int data = random.nextInt(256);
      text.append("%s,%s/%s,%s ".formatted(start, data, left > 0 ? 1 : 0, left > 0 ? held : 0));
      held = left == 0 ? data : held;
      left = left > 0 ? left - 1 : 20 * start;
    }
    return text + "\n";
  }

  private static String file(Path folder, String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  private static void run(String... arguments) {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    if (Main.run(Reader.nullReader(), nowhere, nowhere, arguments) != Main.DONE) {
      throw new IllegalStateException("the rehearsal failed at " + String.join(" ", arguments));
    }
  }
}
