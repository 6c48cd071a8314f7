package fsmith.active.oracle;

import fsmith.Oracle;
import fsmith.format.trace.TraceText;
import fsmith.format.trace.TraceTokenizer;
import fsmith.model.BadInputException;
import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Diagnostic;
import fsmith.model.Examples;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.Step;
import fsmith.tools.Dialogue;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A program that answers the line {@code reset} with {@code ok}, and a cycle's input with its
 * output, both as in trace text. Outputs that nothing declares are typed as in a file, by all the
 * values so far.
 */
public final class CommandOracle implements Oracle, AutoCloseable {
  private static final String RESET = "reset";

  /** More different words than this are data or a log, and no symbols. */
  private static final int MOST_SYMBOLS = 1_000;

  private final Dialogue program;
  private final AnswerFile file;
  private final Map<String, Cube> values = new LinkedHashMap<>();
  private Ports ports;

  public CommandOracle(String command, AnswerFile file, Duration patience, Instant deadline) {
    this.file = file;
    this.ports = file.examples().ports();
    this.program = Dialogue.withCommand(command, patience, deadline);
  }

  @Override
  public Ports ports() {
    return ports;
  }

  @Override
  public void reset() {
    String reply = program.exchange(List.of(RESET), _ -> true).getFirst();
    if (!reply.equalsIgnoreCase("ok")) {
      throw nonsense(RESET, reply, "and not with 'ok'");
    }
  }

  @Override
  public Cube step(Cube input) {
    return steps(List.of(input)).getFirst();
  }

  @Override
  public List<Cube> steps(List<Cube> inputs) {
    List<String> lines = inputs.stream().map(this::line).toList();
    List<String> replies = program.exchange(lines, _ -> true);
    for (int cycle = 0; cycle < replies.size(); cycle++) {
      if (!values.containsKey(replies.get(cycle))) {
        read(lines.get(cycle), replies.get(cycle), inputs.get(cycle));
      }
    }
    return replies.stream().map(reply -> Objects.requireNonNull(values.get(reply))).toList();
  }

  private String line(Cube input) {
    String text = TraceText.write(ports.inputs(), input);
    return text.equals(RESET) ? TraceTokenizer.quoted(text) : text;
  }

  private void read(String line, String reply, Cube input) {
    Optional<Cube> known = ports.outputs().parse(reply).filter(Cube::isConcrete);
    if (known.isPresent() && (!values.isEmpty() || !file.examples().traces().isEmpty())) {
      values.put(reply, known.get());
      return;
    }
    if (!reply.matches("(?:[^\\s/#;(){}\"\\p{Cntrl}\\uFFFD]|\"[^\"\\p{Cntrl}]*\")++")) {
      throw nonsense(line, reply, "which is not one value");
    }
    List<String> all = Stream.concat(values.keySet().stream(), Stream.of(reply)).toList();
    Examples typed;
    try {
      typed = file.withOutputs(input, all);
    } catch (BadInputException misfit) {
      throw nonsense(line, reply, misfit());
    }
    List<Step> steps = typed.traces().getLast().steps();
    if (steps.size() != all.size()
        || !steps.getLast().output().isConcrete()
        || !mayBecome(typed.ports().outputs())) {
      throw nonsense(line, reply, misfit());
    }
    ports = ports.withOutputs(typed.ports().outputs());
    for (int place = 0; place < all.size(); place++) {
      values.put(all.get(place), steps.get(place).output());
    }
  }

  /** Where the examples have bits or numbers, a word is a complaint and no new symbol. */
  private boolean mayBecome(Bus outputs) {
    List<Port> given = file.examples().ports().outputs().ports();
    return IntStream.range(0, outputs.ports().size())
        .filter(place -> outputs.ports().get(place).type() == Port.Type.SYMBOLS)
        .allMatch(place ->
            outputs.ports().get(place).symbols().size() <= MOST_SYMBOLS
                && (!file.hasExamples() || given.get(place).type() == Port.Type.SYMBOLS));
  }

  private String misfit() {
    return values.isEmpty() && file.examples().traces().isEmpty()
        ? "which is not one value"
        : "which does not fit "
            + ports.outputs().ports().stream()
                .map(Port::toString)
                .collect(Collectors.joining(", "));
  }

  private static BadInputException nonsense(String line, String reply, String fault) {
    return new BadInputException(
        "the oracle command answers "
            + Diagnostic.quote(line)
            + " with "
            + Diagnostic.quote(reply)
            + ", "
            + fault,
        "it must print one line for each that it reads: 'ok' for 'reset', and else an output as in"
            + " trace text; send all else to standard error");
  }

  @Override
  public void close() {
    program.close();
  }
}
