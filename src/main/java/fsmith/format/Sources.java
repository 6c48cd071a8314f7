package fsmith.format;

import fsmith.format.json.ModelJson;
import fsmith.format.machine.DotReader;
import fsmith.format.machine.Kiss2Reader;
import fsmith.format.machine.MermaidReader;
import fsmith.format.machine.StateTable;
import fsmith.format.text.Json;
import fsmith.format.text.TextFile;
import fsmith.format.trace.AbbadingoReader;
import fsmith.format.trace.ExampleDraft;
import fsmith.format.trace.ExampleDraft.Capture;
import fsmith.format.trace.PortDeclaration;
import fsmith.format.trace.PortUnification;
import fsmith.format.trace.TraceText;
import fsmith.format.trace.WordLists;
import fsmith.format.wave.WaveformReader;
import fsmith.model.BadInputException;
import fsmith.model.Diagnostic;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.ListedSignal;
import fsmith.model.Machine;
import fsmith.model.Model;
import fsmith.model.Port;
import fsmith.model.Position;
import fsmith.model.Sampling;
import fsmith.model.Specification;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;

/** The models and examples in some files. */
public final class Sources {
  private final List<Model> models = new ArrayList<>();
  private final List<ExampleDraft> drafts = new ArrayList<>();
  private final WordLists lists = new WordLists();
  private boolean partial;

  private boolean undeclared;
  private Optional<Port> alphabet = Optional.empty();
  private final Sampling sampling;
  private final Consumer<Diagnostic> warnings;

  private Sources(Sampling sampling, Consumer<Diagnostic> warnings) {
    this.sampling = sampling;
    this.warnings = warnings;
  }

  public static Sources read(List<Path> files, Sampling sampling, Consumer<Diagnostic> warnings) {
    return read(Specification.of(files), sampling, warnings);
  }

  /** Reads the files and the lists of words of a specification. */
  public static Sources read(
      Specification given, Sampling sampling, Consumer<Diagnostic> warnings) {
    Sources sources = new Sources(sampling, warnings);
    sources.alphabet = PatternSource.alphabet(given);
    each(given.files(), sources::add);
    each(given.accepted(), file -> sources.lists.add(file, true));
    each(given.rejected(), file -> sources.lists.add(file, false));
    sources.requireOptionsUsed();
    return sources;
  }

  public static Sources of(Model model) {
    Sources sources = new Sources(Sampling.BY_NAMES, warning -> {});
    sources.models.add(model);
    return sources;
  }

  /** Reads a machine of which only the part that is drawn is known. */
  public static Machine prior(Path path, Consumer<Diagnostic> warnings) {
    Sources sources = new Sources(Sampling.BY_NAMES, warnings);
    sources.partial = true;
    each(List.of(path), sources::add);
    if (sources.models.isEmpty() || !(sources.models.getFirst() instanceof Machine machine)) {
      throw new BadInputException(
          Position.of(path),
          "a prior is a machine, and this is none",
          "give DOT, KISS2, JSON or a state table");
    }
    return machine;
  }

  private static void each(List<Path> files, IOConsumer<TextFile> reader) {
    for (Path path : files) {
      try (TextFile file = TextFile.open(path)) {
        reader.accept(file);
      } catch (IOException failure) {
        throw TextFile.unreadable(path, failure);
      }
    }
  }

  /** Reads a text as if it were a file of that name. */
  public static Sources parse(
      String name, String text, Sampling sampling, Consumer<Diagnostic> warnings) {
    try (TextFile file = TextFile.of(name, text)) {
      Sources sources = new Sources(sampling, warnings);
      sources.add(file);
      sources.requireOptionsUsed();
      return sources;
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  /** The signals of a waveform or a table. */
  public static List<ListedSignal> signals(Path path) {
    return TextFile.read(path, file -> waveform(file).signals());
  }

  private static WaveformReader waveform(TextFile file) throws IOException {
    return switch (SourceFormat.of(file, true)) {
      case VCD -> WaveformReader.vcd(file);
      case TABLE -> WaveformReader.table(file);
      case JSON -> WaveformReader.waveDrom(Json.parse(file));
      default ->
          throw new BadInputException(
              Position.of(file.name()),
              "this is no waveform",
              "give VCD, FST, CSV, TSV or WaveDrom");
    };
  }

  /** Whether a file is trace text, to which a line can be added. */
  public static boolean isTraceText(Path path) {
    return !TextFile.isStream(path)
        && TextFile.read(
            path,
            file -> !TextFile.isPacked(path) && SourceFormat.of(file, false) == SourceFormat.TRACE);
  }

  /** Inputs such as {@code a b a} for a model, as at most one trace with free outputs. */
  public static Examples query(String text, Model model) {
    return PortUnification.resolve(List.of(TraceText.query(text, model)), model, warning -> {});
  }

  /** These sources and some more, with no more warnings. */
  public Sources and(Sources more) {
    Sources both = new Sources(Sampling.BY_NAMES, warning -> {});
    for (Sources part : List.of(this, more)) {
      both.models.addAll(part.models);
      both.drafts.addAll(part.drafts);
      both.lists.addAll(part.lists);

      both.undeclared |= part.undeclared;
    }
    return both;
  }

  private void add(TextFile file) throws IOException {
    boolean signalsNamed = !sampling.outputs().isEmpty();
    switch (SourceFormat.of(file, signalsNamed)) {
      case VCD -> add(WaveformReader.vcd(file).sample(sampling));
      case TABLE -> {
        Optional<Machine> machine = StateTable.read(file, signalsNamed, partial, warnings);
        machine.ifPresent(models::add);
        if (machine.isEmpty()) {
          add(WaveformReader.table(file).sample(sampling));
        }
      }
      case MERMAID -> models.add(MermaidReader.read(file, partial, warnings));
      case DOT -> models.add(DotReader.read(file, partial, warnings));
      case KISS2 -> models.add(Kiss2Reader.read(file, warnings));
      case ABBADINGO -> add(new AbbadingoReader(file).abbadingo());
      case STAMINA -> add(new AbbadingoReader(file).stamina());
      case TRACE -> add(TraceText.read(file));
      case ACCEPTED -> lists.add(file, true);
      case REJECTED -> lists.add(file, false);
      case COUNTING -> models.add(PatternSource.counting(file));
      case JSON -> {
        Json json = Json.parse(file);
        if (List.of("signal", "reg", "assign").stream().anyMatch(json.fields()::containsKey)) {
          add(WaveformReader.waveDrom(json).sample(sampling));
        } else {
          models.add(ModelJson.read(json));
        }
      }
    }
  }

  /** Refuses an option of sampling that applied to none of the waveforms. */
  private void requireOptionsUsed() {
    List<Map<String, String>> unused = captures().map(Capture::unusedOptions).toList();
    for (String option : unused.isEmpty() ? Set.<String>of() : unused.getFirst().keySet()) {
      if (unused.stream().allMatch(each -> each.containsKey(option))) {
        throw new BadInputException(
            option + " does not apply: " + unused.getFirst().get(option), "leave it out");
      }
    }
  }

  private Stream<Capture> captures() {
    return drafts.stream().flatMap(draft -> Stream.ofNullable(draft.capture));
  }

  private void add(ExampleDraft draft) {
    if (draft.size() == 0) {
      throw new BadInputException(
          new Position(draft.file, 1, 1),
          "there are no examples in this file",
          "write one trace on each line, as in '1/0 0/0 1/1'");
    }
    draft.start = sampling.start();
    undeclared |= draft.declared.inputs == null;
    drafts.add(draft);
  }

  /** These sources with just the input values that an alphabet lists, so that no other is asked. */
  public Sources withListedAlphabet(Specification given) {
    alphabet = PatternSource.listed(given);
    return this;
  }

  /** The models, in the order of their files. */
  public List<Model> models() {
    return List.copyOf(models);
  }

  public boolean hasExamples() {
    return !drafts.isEmpty() || !lists.isEmpty();
  }

  /** Whether some file is a waveform or a table of cycles, to which options of sampling apply. */
  public boolean hasWaveform() {
    return captures().findAny().isPresent();
  }

  /** Whether some examples are runs with outputs, and not labelled words. */
  public boolean hasTraces() {
    return drafts.stream().anyMatch(draft -> draft.kind != Kind.ACCEPTOR);
  }

  /** Whether some examples leave their input undeclared, so that an alphabet would declare it. */
  public boolean takesAlphabet() {
    return undeclared || !lists.isEmpty();
  }

  /** What the user should know of how the files were read. */
  public List<String> remarks(boolean besideModel) {
    List<String> remarks = new ArrayList<>();
    for (ExampleDraft draft : drafts) {
      if (draft.capture != null && draft.capture.recorded() && !draft.capture.sawReset()) {
        remarks.add(
            draft.file
                + ": there is no reset, so "
                + (draft.startsAnywhere(besideModel || !models.isEmpty() || drafts.size() > 1)
                    ? "it may start in any state; --start reset says that it starts from reset"
                    : "the first cycle with known signals is taken as the start"));
      }
      remarks.addAll(draft.remarks);
    }
    lists.emptyFiles().forEach(file -> remarks.add(file + ": this list has no words"));
    return remarks.stream().distinct().toList();
  }

  /** The examples, of which there must be some, on ports that their own values settle. */
  public Examples examples() {
    return PortUnification.resolve(drafts(alphabet), null, warnings);
  }

  /** The examples, of which there must be some, on a model's ports with any new symbols added. */
  public Examples examples(Model model) {
    return PortUnification.resolve(
        drafts(model.ports().inputs().ports().stream().findFirst()), model, warnings);
  }

  private List<ExampleDraft> drafts(Optional<Port> input) {
    if (!hasExamples()) {
      throw new BadInputException(
          "there are no examples",
          "give a file of them; a list of words has one on each line, as in 1011");
    }
    List<ExampleDraft> all = new ArrayList<>(drafts);
    all.addAll(lists.drafts(input));
    for (ExampleDraft draft : all) {
      if (alphabet.isPresent() && draft.declared.inputs == null) {
        draft.declared.inputs =
            List.of(PortDeclaration.of(alphabet.get(), Position.of("--alphabet")));
      }
    }
    return all;
  }
}
