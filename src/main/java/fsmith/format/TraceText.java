package fsmith.format;

import static fsmith.model.Diagnostic.quote;

import fsmith.format.text.TextFile;
import fsmith.model.BadInputException;
import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Port;
import fsmith.model.Ports;
import fsmith.model.Position;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Trace text: one trace on each line, as steps {@code input/output}, after any declarations. */
public final class TraceText {
  private static final Pattern DIRECTIVE = Pattern.compile("\\s*\\.([A-Za-z]+)(?=\\s|$)([^#]*).*");
  private static final Pattern PLAIN = Pattern.compile("[^\\s,;/#()\"]+");

  private final TextFile file;
  private final Draft draft;
  private final Map<String, Integer> spellings = new HashMap<>();

  // The first value, once the file has turned out to be a plain series.
  private String series = "";

  private TraceText(TextFile file) {
    this.file = file;
    this.draft = new Draft(file.name());
  }

  static Draft read(TextFile file) throws IOException {
    TraceText reader = new TraceText(file);
    for (String line = file.nextLine(); line != null; line = file.nextLine()) {
      reader.readLine(line);
    }
    return reader.draft;
  }

  /** A value as it is written in a trace. */
  public static String write(Bus bus, Cube value) {
    if (bus.isBinary()) {
      return bus.format(value);
    }
    return String.join(
        ",",
        bus.fields(value).stream()
            .map(field -> PLAIN.matcher(field).matches() ? field : '"' + field + '"')
            .toList());
  }

  /** The declarations that give a file these ports. */
  public static String declare(Ports ports) {
    return declare(".inputs", ports.inputs()) + declare(".outputs", ports.outputs());
  }

  private static String declare(String keyword, Bus bus) {
    StringBuilder line = new StringBuilder(keyword);
    for (Port port : bus.ports()) {
      line.append(" \"").append(port.name()).append('"');
      line.append(port.type() == Port.Type.SYMBOLS ? ":symbols" : "[" + port.width() + "]");
      line.append(port.type() == Port.Type.NUMBER ? ":number" : "");
    }
    return line.append('\n').toString();
  }

  private void readLine(String line) {
    if (line.stripLeading().startsWith(".")) {
      Matcher directive = DIRECTIVE.matcher(line);
      if (directive.matches()) {
        declare(line.substring(0, directive.end(2)), directive);
        return;
      }
    }
    for (Words words = new Words(line, file.at(0)); words.next(); ) {
      readWord(words.word(), words.start());
    }
    draft.endTrace();
  }

  private void readWord(String word, int index) {
    Integer known = spellings.get(word);
    if (known != null) {
      draft.add(known, file.line(), index + 1);
      return;
    }
    List<String> sides = Words.split(word, '/');
    List<String> steps = Words.split(word, ',');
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
    if (sides.size() == 1 && (draft.isEmpty() || !series.isEmpty())) {
      readSeries(word, index);
      return;
    }
    if (!series.isEmpty()) {
      throw malformed(series, draft.spellings.get(0).output().where(), " has no '/'");
    }
    if (sides.size() != 2) {
      throw malformed(
          word, file.at(index), sides.size() == 1 ? " has no '/'" : " has more than one '/'");
    }
    Draft.Value input = value(sides.get(0), index, "input");
    Draft.Value output = value(sides.get(1), index + sides.get(0).length() + 1, "output");
    spellings.put(word, draft.spell(input, output));
    draft.add(draft.spellings.size() - 1, file.line(), index + 1);
  }

  /** Reads a value of a plain series, which has outputs and no inputs. */
  private void readSeries(String word, int index) {
    if (draft.inputs != null && !draft.inputs.isEmpty()) {
      throw malformed(word, file.at(index), " has no '/'");
    }
    series = series.isEmpty() ? word : series;
    draft.inputs = new ArrayList<>();
    boolean severalPorts = draft.outputs != null && draft.outputs.size() > 1;
    for (String value : severalPorts ? List.of(word) : Words.split(word, ',')) {
      Draft.Value none = new Draft.Value(List.of(), file.at(index));
      int spelling =
          spellings.computeIfAbsent(
              value, unseen -> draft.spell(none, value(value, index, "output")));
      draft.add(spelling, file.line(), index + 1);
    }
  }

  private static BadInputException malformed(String word, Position where, String fault) {
    return new BadInputException(
        where,
        "step " + quote(word) + fault,
        "write each step as input/output, as in 1/0; start a title or a comment with #");
  }

  private Draft.Value value(String text, int index, String side) {
    List<String> fields = new ArrayList<>();
    Words.split(text, ',').forEach(field -> fields.add(Words.plain(field)));
    if (fields.contains("")) {
      throw new BadInputException(
          file.at(index),
          "an " + side + " is missing",
          "write each step as input/output, with * for a value that does not matter");
    }
    return new Draft.Value(fields, file.at(index));
  }

  private void declare(String line, Matcher directive) {
    Position where = file.at(directive.start(1) - 1);
    String keyword = directive.group(1).toLowerCase(Locale.ROOT);
    switch (keyword) {
      case "input", "inputs" -> draft.inputs = more(draft.inputs, line, directive);
      case "output", "outputs" -> draft.outputs = more(draft.outputs, line, directive);
      case "clock" ->
          draft.clock = control(directive.group(2), List.of("rising", "falling"), where);
      case "reset" -> draft.reset = control(directive.group(2), List.of("high", "low"), where);
      default ->
          throw new BadInputException(
              where,
              "unknown declaration " + quote("." + keyword),
              "trace text has .inputs, .outputs, .clock and .reset");
    }
  }

  private List<PortDeclaration> more(
      @Nullable List<PortDeclaration> earlier, String line, Matcher directive) {
    List<PortDeclaration> ports = earlier == null ? new ArrayList<>() : earlier;
    ports.addAll(PortDeclaration.parseAll(line, directive.start(2), file.at(0)));
    return ports;
  }

  private static Draft.Control control(String text, List<String> levels, Position where) {
    List<String> words = Words.values(text, where);
    String level = words.size() == 2 ? words.get(1).toLowerCase(Locale.ROOT) : "";
    if (words.size() != 1 && !levels.contains(level)) {
      throw new BadInputException(
          where,
          "cannot read " + quote(text.strip()),
          "write '.clock NAME', '.clock NAME falling', '.reset NAME' or '.reset NAME low'");
    }
    return new Draft.Control(words.get(0), levels.indexOf(level) == 1, where);
  }
}
