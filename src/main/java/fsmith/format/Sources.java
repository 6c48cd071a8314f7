package fsmith.format;

import fsmith.model.BadInputException;
import fsmith.model.Diagnostic;
import fsmith.model.Examples;
import fsmith.model.Model;
import fsmith.model.Position;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The models and examples in some files. A file's ending picks its reader, or else its content. */
public final class Sources {
  private static final Pattern WORDS_HEADER =
      Pattern.compile("(?:\\s++|#.*+)*+\\d++[ \\t,;]++\\d++[ \\t,;]*+\\R");

  private final List<Model> models = new ArrayList<>();
  private final List<Draft> drafts = new ArrayList<>();

  private Sources() {}

  public static Sources read(List<Path> files) {
    Sources sources = new Sources();
    for (Path path : files) {
      try (TextFile file = new TextFile(path)) {
        sources.add(file);
      } catch (IOException failure) {
        throw TextFile.unreadable(path, failure);
      }
    }
    return sources;
  }

  /** Reads a text as if it were a file of that name. */
  public static Sources parse(String name, String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    try (TextFile file = new TextFile(name, new ByteArrayInputStream(bytes))) {
      Sources sources = new Sources();
      sources.add(file);
      return sources;
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  /** Inputs such as {@code a b a} for a model, as at most one trace with free outputs. */
  public static Examples query(String text, Model model) {
    return Typing.resolve(
        List.of(Typing.query(text, model.ports().inputs())), model, warning -> {});
  }

  /** These sources and some more. */
  public Sources and(Sources more) {
    Sources both = new Sources();
    for (Sources part : List.of(this, more)) {
      both.models.addAll(part.models);
      both.drafts.addAll(part.drafts);
    }
    return both;
  }

  private void add(TextFile file) throws IOException {
    String name = file.name().toLowerCase(Locale.ROOT);
    String start = file.preview();
    if (name.endsWith(".json") || start.stripLeading().startsWith("{")) {
      models.add(ModelJson.read(Json.parse(file)));
      return;
    }
    boolean words =
        name.endsWith(".abbadingo")
            || (!name.endsWith(".trace") && WORDS_HEADER.matcher(start).lookingAt());
    Draft draft = words ? LabelledWords.read(file) : TraceText.read(file);
    if (draft.isEmpty()) {
      throw new BadInputException(
          new Position(file.name(), 1, 1),
          "there are no examples in this file",
          "write one trace on each line, as in '1/0 0/0 1/1'");
    }
    drafts.add(draft);
  }

  /** The models, in the order of their files. */
  public List<Model> models() {
    return List.copyOf(models);
  }

  public boolean hasExamples() {
    return !drafts.isEmpty();
  }

  /** The examples, of which there must be some, on ports that their own values settle. */
  public Examples examples(Consumer<Diagnostic> warnings) {
    return Typing.resolve(drafts, null, warnings);
  }

  /** The examples, of which there must be some, on a model's ports with any new symbols added. */
  public Examples examples(Model model, Consumer<Diagnostic> warnings) {
    return Typing.resolve(drafts, model, warnings);
  }
}
