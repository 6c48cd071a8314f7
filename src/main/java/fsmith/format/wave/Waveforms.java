package fsmith.format.wave;

import static fsmith.model.Diagnostic.quote;

import fsmith.format.text.Json;
import fsmith.format.text.TextFile;
import fsmith.model.BadInputException;
import fsmith.model.ListedSignal;
import fsmith.model.Position;
import fsmith.model.Role;
import fsmith.model.Sampling;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** An open waveform, which can list its signals or be sampled, once. */
public final class Waveforms {
  private final Waveform waveform;
  private final Position file;

  private Waveforms(Waveform waveform, String file) {
    this.waveform = waveform;
    this.file = Position.of(file);
  }

  public static Waveforms vcd(TextFile file) throws IOException {
    return new Waveforms(new Vcd(file), file.name());
  }

  public static Waveforms table(TextFile file) throws IOException {
    return new Waveforms(new Table(file), file.name());
  }

  public static Waveforms waveDrom(Json diagram) {
    return new Waveforms(new WaveDrom(diagram), diagram.where().file());
  }

  /**
   * The signals. If none is named like a clock, a bit that changes far the most often is taken for
   * one.
   */
  public List<ListedSignal> signals() throws IOException {
    List<Signal> signals = waveform.signals();
    boolean named = signals.stream().anyMatch(signal -> signal.role() == Role.CLOCK);
    List<Integer> busiest = named ? List.of() : Activity.clockLike(waveform, signals);
    return signals.stream()
        .map(
            each ->
                new ListedSignal(
                    each.toString(),
                    each.width(),
                    each.channels().equals(busiest) ? Role.CLOCK : each.role()))
        .toList();
  }

  public Capture sample(Sampling sampling, Cycles cycles) throws IOException {
    Roles roles = new Roles(waveform, sampling, file);
    boolean diagram = waveform.style() == Waveform.Style.DIAGRAM;
    double period =
        sampling.period().isEmpty() ? 1 : Times.period(sampling.period(), waveform.timescale());
    boolean capture =
        waveform.style() == Waveform.Style.CAPTURE || (!diagram && roles.clock.isPresent());
    List<Waveform.Coding> codings = waveform.prepare(roles.channels(), sampling);
    Sampler sampler =
        new Sampler(roles, codings, sampling, diagram ? 2 * period : period, capture, cycles);
    waveform.play(roles.channels(), sampler);
    cycles.endTrace();
    requireCycles(roles, sampler);
    return new Capture(
        columns(sampler.inputs, roles),
        columns(sampler.outputs, roles),
        roles.clock.map(Probe::name),
        roles.reset.map(Probe::name),
        sampler.resetActiveLow,
        sampler.recorder.sawReset,
        capture || roles.reset.isPresent(),
        remarks(roles, sampler, sampling));
  }

  /**
   * Each port takes the last part of its path as its name, or all of it where two would be alike.
   */
  private static List<Capture.Column> columns(List<Gauge> gauges, Roles roles) {
    List<Capture.Column> columns = new ArrayList<>();
    for (Gauge gauge : gauges) {
      Probe probe = gauge.probe;
      boolean clash =
          roles.data().stream()
              .anyMatch(other -> other.name().equals(probe.name()) && !other.equals(probe));
      String name = clash ? probe.signal().path().replace('.', '_') : probe.name();
      int width = gauge.coding.type() == null ? 0 : gauge.coding.width();
      columns.add(new Capture.Column(name, gauge.coding.type(), width, probe.signal().where()));
    }
    return columns;
  }

  private void requireCycles(Roles roles, Sampler sampler) {
    if (sampler.edges == 0 && roles.clock.isPresent()) {
      throw new BadInputException(
          roles.clock.get().signal().where(),
          "the clock " + quote(roles.clock.get().signal().path()) + " never ticks",
          "choose another with --clock, or sample by time with --period");
    }
    if (sampler.recorder.recorded == 0) {
      String cause =
          sampler.edges == 0
              ? "there are no examples in this file"
              : sampler.recorder.skipped > 0
                  ? "no cycle from a known state has known signals"
                  : "no cycle follows a reset, taken as active "
                      + (sampler.resetActiveLow ? "low" : "high");
      throw new BadInputException(
          file, cause, "check --reset, --reset-active, --inputs and --outputs");
    }
  }

  private List<String> remarks(Roles roles, Sampler sampler, Sampling sampling) {
    Recorder recorder = sampler.recorder;
    List<String> remarks = new ArrayList<>();
    if (recorder.beforeReset > 0) {
      remarks.add(
          "left out "
              + recorder.beforeReset
              + " of its cycles: before the first reset, the state is unknown");
    }

    roles.unusedReset.ifPresent(
        reset -> remarks.add(quote(reset.path()) + " is not used as a reset; --reset would"));
    if (recorder.unknownInputs > 0) {
      remarks.add(
          "an unknown input ended "
              + recorder.unknownInputs
              + " of its traces, first at line "
              + recorder.firstUnknownLine);
    }
    if (recorder.gaps > 0) {
      remarks.add(
          "a gap, or an unknown reset or enable, ended " + recorder.gaps + " of its traces");
    }
    if (recorder.skipped > 0) {
      remarks.add(
          "left out " + recorder.skipped + " of its cycles: the state or the signals are unknown");
    }
    if (sampler.races > 0
        && waveform.style() != Waveform.Style.DIAGRAM
        && !sampling.inputsAfterEdge()) {
      remarks.add(
          "inputs change at the clock edge's own timestamp in "
              + sampler.races
              + " of its cycles, first at line "
              + sampler.firstRaceLine
              + "; the old values are taken, and --sample-inputs after takes the new");
    }
    roles.enable.ifPresent(
        enable ->
            remarks.add(
                "only cycles with "
                    + quote(enable.name())
                    + " high count; the module has no such port"));
    remarks.replaceAll(remark -> file + ": " + remark);
    return remarks;
  }
}
