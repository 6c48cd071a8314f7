package fsmith.format.wave;

import static fsmith.model.Diagnostic.quote;

import fsmith.format.text.Json;
import fsmith.format.text.TextFile;
import fsmith.format.trace.Declarations.Control;
import fsmith.format.trace.ExampleDraft;
import fsmith.format.trace.ExampleDraft.Capture;
import fsmith.format.trace.PortDeclaration;
import fsmith.model.BadInputException;
import fsmith.model.ListedSignal;
import fsmith.model.Ports;
import fsmith.model.Position;
import fsmith.model.Sampling;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** An open waveform, which can list its signals or be sampled, once. */
public final class WaveformReader {
  private final Waveform waveform;
  private final Position file;

  private WaveformReader(Waveform waveform, String file) {
    this.waveform = waveform;
    this.file = Position.of(file);
  }

  public static WaveformReader vcd(TextFile file) throws IOException {
    return new WaveformReader(new VcdWaveform(file), file.name());
  }

  public static WaveformReader table(TextFile file) throws IOException {
    return new WaveformReader(new CsvWaveform(file), file.name());
  }

  public static WaveformReader waveDrom(Json diagram) {
    return new WaveformReader(new WaveDrom(diagram), diagram.where().file());
  }

  /** The signals, with the roles that sampling gives them when no option names any. */
  public List<ListedSignal> signals() throws IOException {
    return Roles.listed(waveform, file);
  }

  public ExampleDraft sample(Sampling sampling) throws IOException {
    waveform.requireValues();
    Roles roles = Roles.of(waveform, sampling, file);
    Waveform.Prepared prepared = waveform.prepare(roles, sampling);
    boolean capture =
        waveform.isRecorded()
            || (waveform.style() != Waveform.Style.DIAGRAM && roles.clock.isPresent());
    Sampler sampler = new Sampler(roles, prepared, sampling, capture);
    waveform.play(roles.channels(), sampler);
    requireCycles(roles, sampler);
    TraceSplitter splitter = sampler.splitter;
    ExampleDraft draft = splitter.draft;
    draft.endTrace();
    draft.declared.inputs = ports(sampler.inputs, roles);
    draft.declared.outputs = ports(sampler.outputs, roles);
    for (ProbeReader reader :
        Stream.concat(sampler.inputs.stream(), sampler.outputs.stream()).toList()) {
      reader.coding.labelled().ifPresent(bus -> draft.labelled.put(reader.probe.name(), bus));
    }
    // With no clock in the file, a falling edge is still that of the module's clock.
    if (roles.clock.isPresent() || roles.fallingEdge) {
      String clock = roles.clock.map(Probe::name).orElse(Ports.CLOCK);
      draft.declared.clock = new Control(clock, roles.fallingEdge, file);
    }
    if (roles.reset.isPresent()) {
      draft.declared.reset = new Control(roles.reset.get().name(), roles.resetActiveLow, file);
    }
    boolean recorded = capture || roles.reset.isPresent();
    var unused = unusedOptions(roles, sampling, prepared.radixOptions());
    draft.capture = new Capture(splitter.sawReset, recorded, splitter.resumed, unused);
    draft.remarks.addAll(SamplingReport.of(waveform.style(), roles, sampler, sampling));
    return draft;
  }

  private static Map<String, String> unusedOptions(
      Roles roles, Sampling sampling, Set<String> radixes) {
    Map<String, String> unused = new LinkedHashMap<>();
    for (String radix : sampling.radixes()) {
      if (!radixes.contains(radix)) {
        unused.put(
            "--radix " + radix,
            radix.contains("=")
                ? "no sampled column of a table or diagram has that name"
                : "the file gives the radix of every sampled signal");
      }
    }
    if (sampling.inputsAfterEdge() && roles.clock.isEmpty()) {
      unused.put("--sample-inputs after", "there is no clock");
    }
    if (sampling.resetActiveLow().isPresent() && roles.reset.isEmpty()) {
      unused.put("--reset-active", "there is no reset");
    }
    return unused;
  }

  /**
   * Each port takes the last part of its path as its name, or all of it where two would be alike.
   */
  private static List<PortDeclaration> ports(List<ProbeReader> readers, Roles roles) {
    List<PortDeclaration> ports = new ArrayList<>();
    for (ProbeReader reader : readers) {
      Probe probe = reader.probe;
      boolean clash =
          roles.data().stream()
              .anyMatch(other -> other.name().equals(probe.name()) && !other.equals(probe));
      String name = clash ? probe.signal().path().replace('.', '_') : probe.name();
      int width = reader.coding.type() == null ? 0 : reader.coding.width();
      ports.add(new PortDeclaration(name, reader.coding.type(), width, probe.signal().where()));
    }
    return ports;
  }

  private void requireCycles(Roles roles, Sampler sampler) {
    if (sampler.edges == 0 && roles.clock.isPresent()) {
      throw new BadInputException(
          roles.clock.get().signal().where(),
          "the clock " + quote(roles.clock.get().signal().path()) + " never ticks",
          "choose another with --clock, or sample by time with --period");
    }
    if (sampler.splitter.recorded == 0) {
      String input = sampler.splitter.unknownInput;
      String unknown = input.isEmpty() ? "" : ": " + quote(input) + " is empty or unknown";
      String cause =
          sampler.edges == 0
              ? "there are no examples in this file"
              : sampler.splitter.skipped > 0
                  ? "no cycle from a known state has known signals" + unknown
                  : "no cycle follows a reset, taken as active "
                      + (roles.resetActiveLow ? "low" : "high");
      throw new BadInputException(
          file, cause, "check --reset, --reset-active, --inputs and --outputs");
    }
    if (!sampler.splitter.sawOutput) {
      throw new BadInputException(
          file, "no output has a known value in any cycle", "check the file, and --outputs");
    }
  }
}
