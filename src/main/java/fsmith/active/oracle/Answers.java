package fsmith.active.oracle;

import fsmith.Inquiry;
import fsmith.Oracle;
import fsmith.Refinement;
import fsmith.format.trace.TraceText;
import fsmith.learn.Budget;
import fsmith.model.BadInputException;
import fsmith.model.Cube;
import fsmith.model.Diagnostic;
import fsmith.model.Examples;
import fsmith.model.Ports;
import fsmith.model.Step;
import fsmith.model.Trace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/**
 * An oracle behind a cache and a budget, with all that it has said. A run costs nothing while it
 * repeats an earlier one. Once it departs, the oracle is reset and gets all of it, and must repeat
 * its earlier outputs.
 */
public final class Answers implements AutoCloseable {
  /** Unwinds the questions when no more may be asked. */
  public static final class Exhausted extends RuntimeException {
    private final Refinement.Ending ending;

    public Exhausted(Refinement.Ending ending) {
      super(null, null, false, false);
      this.ending = ending;
    }

    public Refinement.Ending ending() {
      return ending;
    }
  }

  /** So many cycles are sent at once, or fewer if they take long, so that the time limit holds. */
  private static final int BATCH = 8_192;

  private static final Duration BATCH_TIME = Duration.ofMillis(200);

  /** So many cycles of earlier runs are confirmed, or half of the budget. */
  private static final int CONFIRMED = 100_000;

  private final Oracle oracle;
  private final AnswerFile file;
  private final long budget;
  private final int mostRuns;
  private LongConsumer progress = _ -> {};
  private final Budget time;
  private Examples given;
  private final List<Trace> answered = new ArrayList<>();
  private AnswerTree tree = new AnswerTree();
  private List<Step> run = new ArrayList<>();
  private long node = AnswerTree.ROOT;
  private boolean inStep;
  private long lines;
  private int batch = 1;

  /** Starts from what a file has, and adds to it. */
  public Answers(AnswerFile file, Oracle oracle, Inquiry inquiry, Budget time) {
    this.given = file.examples();
    this.oracle = oracle;
    this.file = file;
    this.budget = inquiry.budget();
    this.mostRuns = inquiry.mostQuestions();
    this.time = time;
    index();
  }

  /** Tells someone the number of lines whenever it grows. */
  public void report(LongConsumer listener) {
    progress = listener;
  }

  /** Has the oracle repeat what was known beforehand, as it may have changed since. */
  public void confirm() {
    long end = lines + Math.min(CONFIRMED, left() / 2);
    for (AnswerTree.Run known : List.copyOf(tree.runs())) {
      if (end - lines > 1) {
        send(fromReset(known.steps().stream().limit(end - lines - 1).map(Step::input).toList()));
        discard();
      }
    }
  }

  /** Whether runs had better be few and long. */
  public boolean resetsSlowly() {
    return oracle.resetsSlowly();
  }

  private void index() {
    tree = new AnswerTree();
    Stream.concat(given.traces().stream(), answered.stream())
        .filter(trace -> trace.isFromReset() && isConcrete(trace.written()))
        .forEach(trace -> tree.add(trace.steps()));
  }

  private static boolean isConcrete(List<Step> steps) {
    return steps.stream().allMatch(step -> step.input().isConcrete() && step.output().isConcrete());
  }

  public Ports ports() {
    return given.ports();
  }

  /** The examples that were given, the runs that were kept, and the current one. */
  public Examples examples() {
    List<Trace> all = new ArrayList<>(given.traces());
    all.addAll(answered);
    if (node == AnswerTree.UNKNOWN) {
      all.add(trace(run));
    }
    return given.with(all);
  }

  private Trace trace(List<Step> steps) {
    return Trace.of("answers", answered.size() + 1, steps);
  }

  /** The finished runs. */
  public AnswerTree tree() {
    return tree;
  }

  /** The steps since the last reset. */
  public List<Step> run() {
    return Collections.unmodifiableList(run);
  }

  /** Where those lead in the tree. */
  public long node() {
    return node;
  }

  /** How many resets and cycles the oracle has had. */
  public long lines() {
    return lines;
  }

  /** How many more it may get. */
  public long left() {
    return budget - lines;
  }

  /** How many runs were kept. */
  public int kept() {
    return answered.size();
  }

  /** Keeps the current run if it is new, and starts another. */
  public void restart() {
    keep(run.size());
  }

  /** The same for its first steps. */
  public void keep(int steps) {
    Trace finished = trace(run.subList(0, steps));
    boolean fresh = node == AnswerTree.UNKNOWN;
    discard();
    if (fresh && (!isConcrete(finished.steps()) || tree.add(finished.steps()))) {
      answered.add(finished);
      file.add(ports(), finished.steps());
    }
  }

  /** Forgets the current run, and starts another. */
  public void discard() {
    run = new ArrayList<>();
    node = AnswerTree.ROOT;
    inStep = false;
  }

  /**
   * Continues the current run.
   *
   * @throws Exhausted if the budget or the time ends first; the run then has what was answered
   */
  public void play(List<Cube> inputs) {
    int played = 0;
    for (; played < inputs.size() && !inStep; played++) {
      long child = tree.child(node, inputs.get(played));
      if (child == AnswerTree.UNKNOWN) {
        break;
      }
      node = child;
      run.add(tree.step(child));
    }
    if (played < inputs.size()) {
      List<Cube> rest = inputs.subList(played, inputs.size());
      send(inStep ? rest : fromReset(rest));
    }
  }

  private List<Cube> fromReset(List<Cube> rest) {
    if (answered.size() >= mostRuns) {
      throw new Exhausted(Refinement.Ending.STOPPED);
    } else if (budget - lines < run.size() + 2) {
      throw new Exhausted(Refinement.Ending.BUDGET_SPENT);
    }
    List<Cube> whole = Stream.concat(run.stream().map(Step::input), rest.stream()).toList();
    discard();
    lines++;
    oracle.reset();
    inStep = true;
    return whole;
  }

  private void send(List<Cube> inputs) {
    for (int from = 0; from < inputs.size(); ) {
      int count = (int) Math.min(Math.min(batch, inputs.size() - from), budget - lines);
      if (count == 0 || time.isSpent()) {
        throw new Exhausted(
            count == 0 ? Refinement.Ending.BUDGET_SPENT : Refinement.Ending.OUT_OF_TIME);
      }
      long start = System.nanoTime();
      List<Cube> outputs = oracle.steps(inputs.subList(from, from + count));
      long each = (System.nanoTime() - start) / count + 1;
      batch = Math.clamp(BATCH_TIME.toNanos() / each, 1, BATCH);
      lines += outputs.size();
      widen();
      for (Cube output : outputs) {
        append(inputs.get(from++), output);
      }
      progress.accept(lines);
      file.saveIfDue();
    }
  }

  private void append(Cube input, Cube output) {
    if (output.width() != ports().outputs().width()) {
      throw new BadInputException(
          "the oracle gives "
              + Diagnostic.quote(output.toString())
              + ", which is no value of its outputs",
          "give all their " + ports().outputs().width() + " bits");
    }
    Step step = new Step(input, output);
    run.add(!run.isEmpty() && run.getLast().equals(step) ? run.getLast() : step);
    node = tree.child(node, input);
    if (node != AnswerTree.UNKNOWN && !tree.step(node).output().overlaps(output)) {
      throw twoWays(tree.step(node).output(), output);
    }
  }

  private BadInputException twoWays(Cube before, Cube now) {
    List<Cube> inputs = run.stream().map(Step::input).toList();
    List<String> words =
        TraceText.write(
            ports().inputs(), inputs.subList(Math.max(0, inputs.size() - 20), inputs.size()));
    return new BadInputException(
        "the oracle answers one question in two ways: after a reset and the inputs "
            + Diagnostic.printable(
                (words.size() < inputs.size() ? "... " : "") + String.join(" ", words))
            + " it gives "
            + Diagnostic.quote(TraceText.write(ports().outputs(), now))
            + " in cycle "
            + inputs.size()
            + ", where an example or an earlier answer has "
            + Diagnostic.quote(TraceText.write(ports().outputs(), before)),
        "correct the one that is wrong; a reset must clear all state, and an oracle that has"
            + " changed needs a new file of --answers");
  }

  /** Follows the oracle to output ports that have more values. */
  private void widen() {
    Ports own = ports();
    if (oracle.ports().outputs().equals(own.outputs())) {
      return;
    }
    Ports wider = own.withOutputs(oracle.ports().outputs());
    given =
        new Examples(
            given.kind(),
            wider,
            given.traces().stream().map(trace -> trace.on(wider, own)).toList());
    answered.replaceAll(trace -> trace.on(wider, own));
    run = new ArrayList<>(trace(run).on(wider, own).steps());
    index();
  }

  @Override
  public void close() {
    restart();
  }
}
