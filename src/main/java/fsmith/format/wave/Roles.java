package fsmith.format.wave;

import fsmith.model.BadInputException;
import fsmith.model.Position;
import fsmith.model.Role;
import fsmith.model.Sampling;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Which signal plays which part: as the options say, or else as the names do if they leave no
 * doubt.
 */
final class Roles {
  final Optional<Probe> clock;
  final Optional<Probe> reset;
  final Optional<Probe> enable;
  final Optional<Probe> traceId;
  final List<Probe> inputs;
  final List<Probe> outputs;

  /** A signal named like a reset that is not used as one. */
  final Optional<Signal> unusedReset;

  private final List<Signal> signals;
  private final Position file;
  private final Set<List<Integer>> taken = new HashSet<>();

  Roles(Waveform waveform, Sampling sampling, Position file) {
    this.signals = waveform.signals();
    this.file = file;
    if (signals.isEmpty()) {
      throw new BadInputException(file, "there are no signals in this file", "dump or draw some");
    }
    boolean told = !sampling.outputs().isEmpty();
    List<Probe> givenInputs = sampling.inputs().stream().map(this::find).toList();
    List<Probe> givenOutputs = sampling.outputs().stream().map(this::find).toList();
    enable = given(sampling.enable());
    Optional<Probe> givenReset = given(sampling.reset());
    Optional<Probe> givenId = given(sampling.traceId());
    clock =
        given(sampling.clock())
            .or(() -> sampling.period().isEmpty() ? likely(Role.CLOCK) : Optional.empty());
    reset = givenReset.or(() -> told ? Optional.empty() : likely(Role.RESET));
    traceId =
        givenId.or(
            () ->
                waveform.style() == Waveform.Style.TABLE
                    ? likely(Role.TRACE_ID)
                    : Optional.empty());
    unusedReset = reset.isEmpty() ? free(Role.RESET).findFirst() : Optional.empty();
    if (clock.isEmpty()
        && sampling.period().isEmpty()
        && waveform.style() == Waveform.Style.CAPTURE) {
      throw new BadInputException(
          file,
          "no signal is named like a clock",
          "give --clock, or --period for a capture without one; 'fsmith signals' lists the"
              + " signals");
    }
    inputs = told || !givenInputs.isEmpty() ? givenInputs : all(Role.INPUT);
    outputs = told ? givenOutputs : all(Role.OUTPUT);
    List<Signal> unclear = sampling.inputs().isEmpty() ? free(Role.UNKNOWN).toList() : List.of();
    if (!told && (outputs.isEmpty() || !unclear.isEmpty())) {
      throw new BadInputException(
          file,
          unclear.isEmpty()
              ? "it is unclear which signals are the outputs"
              : "the role of " + Probe.listed(unclear, ", ") + " is unclear",
          "give --inputs and --outputs, with --reset if there is one; 'fsmith signals' lists the"
              + " signals");
    }
  }

  private Probe find(String name) {
    Probe probe = Probe.find(name.strip(), signals, file);
    taken.add(probe.signal().channels());
    return probe;
  }

  private Optional<Probe> given(String name) {
    return name.isEmpty() ? Optional.empty() : Optional.of(find(name));
  }

  private Stream<Signal> free(Role role) {
    return signals.stream().filter(each -> each.role() == role && !taken.contains(each.channels()));
  }

  private List<Probe> all(Role role) {
    List<Probe> probes = new ArrayList<>();
    for (Signal signal : free(role).toList()) {
      if (taken.add(signal.channels())) {
        probes.add(Probe.of(signal));
      }
    }
    return probes;
  }

  /** The outermost signal with a role, of which there must not be several. */
  private Optional<Probe> likely(Role role) {
    int depth = free(role).mapToInt(Signal::depth).min().orElse(0);
    List<Signal> found = free(role).filter(each -> each.depth() == depth).toList();
    if (found.stream().map(Signal::channels).distinct().count() > 1) {
      String option = role == Role.CLOCK ? "clock" : role == Role.RESET ? "reset" : "id";
      throw new BadInputException(
          file, "the " + option + " could be " + Probe.listed(found, " or "), "give --" + option);
    }
    found.forEach(signal -> taken.add(signal.channels()));
    return found.stream().findFirst().map(Probe::of);
  }

  /** The inputs and then the outputs. */
  List<Probe> data() {
    return Stream.concat(inputs.stream(), outputs.stream()).toList();
  }

  /** The distinct channels of all probes, those of {@link #data} first. */
  List<Integer> channels() {
    Stream<Probe> controls = Stream.of(clock, reset, enable, traceId).flatMap(Optional::stream);
    return Stream.concat(data().stream(), controls)
        .flatMap(probe -> probe.signal().channels().stream())
        .distinct()
        .toList();
  }
}
