package fsmith.format.trace;

import static fsmith.model.Diagnostic.quote;

import fsmith.format.text.TextFile;
import fsmith.format.trace.ExampleDraft.Value;
import fsmith.model.BadInputException;
import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Kind;
import fsmith.model.Library;
import fsmith.model.Model;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.Position;
import fsmith.model.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Trace text: one trace on each line, as steps {@code input/output}, after any declarations. */
public final class TraceText {
  private static final Pattern PLAIN =
      Pattern.compile("(?!\\.)(?!.*\\{\\d)[^\\s\\p{Z}\\uFEFF,;/#()\"]+");

  /** So many equal steps in a row are written with a count. */
  private static final int COUNTED = 8;

  private final TextFile file;
  private final ExampleDraft draft;
  private final Map<String, Integer> spellings = new HashMap<>();

  // The first value, once the file has turned out to be a plain series.
  private String series = "";

  private TraceText(TextFile file) {
    this.file = file;
    this.draft = new ExampleDraft(file.name(), Kind.MEALY);
  }

  public static ExampleDraft read(TextFile file) throws IOException {
    TraceText reader = new TraceText(file);
    for (String line = file.nextLine(); line != null; line = file.nextLine()) {
      reader.readLine(line);
    }
    reader.remarkOnProse();
    return reader.draft;
  }

  /** Prose cannot be told from a series of words, so the summary says when it may be either. */
  private void remarkOnProse() {
    boolean words = spellings.keySet().stream().anyMatch(value -> value.matches(".*\\p{L}.*"));
    if (!series.isEmpty()
        && draft.declared.outputs == null
        && words
        && 3L * spellings.size() > 2L * draft.size()) {
      draft.remarks.add(
          file.name()
              + ": no step has a '/', so its words are read as a plain series, with no input");
    }
  }

  /** The inputs that a text such as {@code a b a} lists, as one trace with free outputs. */
  public static ExampleDraft query(String text, Model model) {
    Bus bus = model.ports().inputs();
    ExampleDraft draft = new ExampleDraft("input", Kind.MEALY);
    Position line = new Position(draft.file, 1, 0);
    for (TraceTokenizer words = new TraceTokenizer(text, line); words.next(); ) {
      List<String> fields =
          TraceTokenizer.fields(words.word()).stream()
              .flatMap(field -> symbols(field, model))
              .toList();
      int ports = Math.max(1, Math.min(bus.ports().size(), fields.size()));
      for (int from = 0; from < fields.size(); from += ports) {
        Position where = line.at(words.start() + 1);
        Value any = new Value(List.of("*"), where);
        List<String> step = fields.subList(from, Math.min(fields.size(), from + ports));
        // Without inputs, each word only counts a cycle.
        int spelling = draft.spell(bus.width() == 0 ? any : new Value(step, where), any);
        draft.add(spelling, where.line(), where.column());
      }
    }
    draft.endTrace();
    return draft;
  }

  /** A word such as {@code 1011} or {@code aab} may run together, unless it can be a new symbol. */
  private static Stream<String> symbols(String field, Model model) {
    List<Port> ports = model.ports().inputs().ports();
    if (ports.size() != 1
        || model instanceof Library
        || ports.getFirst().type() == Port.Type.NUMBER
        || ports.getFirst().parse(field).isPresent()) {
      return Stream.of(field);
    }
    List<String> characters = field.codePoints().mapToObj(Character::toString).toList();
    boolean known =
        characters.stream().distinct().allMatch(each -> ports.getFirst().parse(each).isPresent());
    return known ? characters.stream() : Stream.of(field);
  }

  /** A value as it is written in a trace. */
  public static String write(Bus bus, Cube value) {
    return write(bus, value, PLAIN);
  }

  /** The same, with quotes around each field that does not match {@code plain}. */
  public static String write(Bus bus, Cube value, Pattern plain) {
    return bus.isBinary()
        ? bus.format(value)
        : bus.fields(value).stream()
            .map(field -> TraceTokenizer.quotedUnless(plain, field))
            .collect(Collectors.joining(","));
  }

  /** The same for each of several values. */
  public static List<String> write(Bus bus, List<Cube> values) {
    return values.stream().map(value -> write(bus, value)).toList();
  }

  /** A run as one line, with a count for each step that repeats often. */
  public static String line(Ports ports, List<Step> run) {
    StringJoiner line = new StringJoiner(" ");
    int until = 0;
    for (int cycle = 0; cycle < run.size(); cycle = until) {
      Step step = run.get(cycle);
      while (until < run.size() && run.get(until).equals(step)) {
        until++;
      }
      String input = ports.inputs().width() == 0 ? "" : write(ports.inputs(), step.input()) + "/";
      String text = input + (step.output().isFree() ? "*" : write(ports.outputs(), step.output()));
      int count = until - cycle;
      line.add(
          count < COUNTED
              ? String.join(" ", Collections.nCopies(count, text))
              : text + "{" + count + "}");
    }
    return line.toString();
  }

  /** The declarations that give a file these ports. */
  public static String declare(Ports ports) {
    return Declarations.write(".inputs", ports.inputs(), false)
        + "\n"
        + Declarations.write(".outputs", ports.outputs(), false)
        + "\n";
  }

  private void readLine(String line) {
    if (line.stripLeading().startsWith(".")) {
      Matcher directive = Declarations.LINE.matcher(line);
      if (directive.matches()) {
        if (!draft.declared.read(directive, file.at(0))) {
          throw new BadInputException(
              file.at(directive.start(1) - 1),
              "unknown declaration " + quote("." + directive.group(1)),
              "trace text has .inputs, .outputs, .clock and .reset");
        }
        return;
      }
    }
    TraceTokenizer words = new TraceTokenizer(line, file.at(0));
    Repeats repeats = line.contains("{") ? new Repeats(draft, words.withCounts()) : null;
    while (words.next()) {
      if (repeats == null || !repeats.read(file.at(words.start()))) {
        readWord(words.word(), words.start());
      }
    }
    draft.endTrace();
  }

  private void readWord(String word, int index) {
    Integer known = spellings.get(word);
    if (known != null) {
      draft.add(known, file.line(), index + 1);
      return;
    }
    List<String> sides = TraceTokenizer.split(word, '/');
    List<String> steps = TraceTokenizer.split(word, ',');
    if (sides.size() > 2 && steps.size() > 1) {
      // Commas separate the ports of one step, or several steps that each have a slash.
      int offset = index;
      for (String step : steps) {
        if (!step.isEmpty()) {
          readWord(step, offset);
        }
        offset += step.length() + 1;
      }
      return;
    }
    if (sides.size() == 1 && (draft.size() == 0 || !series.isEmpty())) {
      readSeries(word, index);
      return;
    }
    if (!series.isEmpty()) {
      throw malformed(series, draft.outputs.getFirst().where(), " has no '/'");
    }
    if (sides.size() != 2) {
      throw malformed(
          word, file.at(index), sides.size() == 1 ? " has no '/'" : " has more than one '/'");
    }
    Value input = value(sides.getFirst(), index, "input");
    Value output = value(sides.get(1), index + sides.get(0).length() + 1, "output");
    spellings.put(word, draft.spell(input, output));
    draft.add(draft.inputs.size() - 1, file.line(), index + 1);
  }

  /** Reads a value of a plain series, which has outputs and no inputs. */
  private void readSeries(String word, int index) {
    if (draft.declared.inputs != null && !draft.declared.inputs.isEmpty()) {
      throw malformed(word, file.at(index), " has no '/'");
    }
    series = series.isEmpty() ? word : series;
    draft.declared.inputs = new ArrayList<>();
    boolean severalPorts = draft.declared.outputs != null && draft.declared.outputs.size() > 1;
    for (String value : severalPorts ? List.of(word) : TraceTokenizer.split(word, ',')) {
      Value none = new Value(List.of(), file.at(index));
      int spelling =
          spellings.computeIfAbsent(value, _ -> draft.spell(none, value(value, index, "output")));
      draft.add(spelling, file.line(), index + 1);
    }
  }

  private static BadInputException malformed(String word, Position where, String fault) {
    return new BadInputException(
        where,
        "step " + quote(word) + fault,
        "write each step as input/output, as in 1/0; start a title or a comment with #");
  }

  private Value value(String text, int index, String side) {
    List<String> fields = TraceTokenizer.fields(text);
    if (fields.contains("")) {
      throw new BadInputException(
          file.at(index),
          "an " + side + " is missing",
          "write each step as input/output, with * for a value that does not matter");
    }
    return new Value(fields, file.at(index));
  }
}
