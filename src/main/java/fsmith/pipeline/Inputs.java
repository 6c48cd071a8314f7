package fsmith.pipeline;

import static fsmith.model.Diagnostic.quote;

import fsmith.Settings;
import fsmith.format.Sources;
import fsmith.model.BadInputException;
import fsmith.model.Contents;
import fsmith.model.Diagnostic;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Ports;
import fsmith.model.Role;
import fsmith.model.Sampling;
import fsmith.model.Specification;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The files of a specification, read as the settings say. */
public record Inputs(Settings settings, Sources sources) {
  /**
   * Reads files of any kind. Unless a trace may start anywhere, it is taken to start from reset.
   */
  public static Inputs read(Settings settings, Specification given, boolean anyStart) {
    return read(settings, given, anyStart, Optional.empty());
  }

  /**
   * The same. Where a waveform leaves the roles of its signals open, some ports may settle them.
   */
  static Inputs read(
      Settings settings, Specification given, boolean anyStart, Optional<Ports> known) {
    Sampling sampling = settings.sampling();
    if (!anyStart && sampling.start() == Sampling.Start.AUTO) {
      sampling = sampling.withStart(Sampling.Start.RESET);
    }
    Sources sources = sources(given, sampling, known, settings.listener()::warn);
    settings
        .validator()
        .accept(
            new Contents(
                sources.hasExamples(),
                sources.hasTraces(),
                sources.hasWaveform(),
                sources.takesAlphabet()));
    return new Inputs(settings, sources);
  }

  private static Sources sources(
      Specification given, Sampling sampling, Optional<Ports> known, Consumer<Diagnostic> warn) {
    try {
      return Sources.read(given, sampling, warn);
    } catch (BadInputException unclear) {
      if (known.isEmpty() || !sampling.inputs().isEmpty() || !sampling.outputs().isEmpty()) {
        throw unclear;
      }
      try {
        return Sources.read(given, sampling.withPorts(known.get()), warn);
      } catch (BadInputException noBetter) {
        throw unclear;
      }
    }
  }

  /** These files, which must all be examples. The listener is told how they were sampled. */
  public Inputs examplesOnly(boolean besideModel) {
    if (!sources.models().isEmpty()) {
      throw new BadInputException("there is a model among the examples", "give only examples here");
    }
    sources.remarks(besideModel).forEach(settings.listener()::note);
    return this;
  }

  /** The examples, as those of the kind of machine that is asked for. */
  public Examples examples() {
    Examples given = sources.examples();
    return timed(settings, new Examples(given.kind(), named(given.ports()), given.traces()));
  }

  public static Examples timed(Settings settings, Examples given) {
    return settings.moore() && given.kind() == Kind.MEALY
        ? new Examples(Kind.MOORE, given.ports(), given.traces())
        : given;
  }

  /** The ports with the clock and reset that the settings name, unless those name signals. */
  Ports named(Ports ports) {
    return sources.hasWaveform() ? ports : named(settings.sampling(), ports);
  }

  public static Ports named(Sampling names, Ports ports) {
    boolean reset = !names.reset().isEmpty();
    Ports named =
        ports
            .withClock(
                names.clock().isEmpty() ? ports.clock() : names.clock(),
                names.fallingEdge() || ports.fallingEdge())
            .withReset(
                reset ? names.reset() : ports.reset(),
                names
                    .resetActiveLow()
                    .orElse(reset ? Role.isActiveLow(names.reset()) : ports.resetActiveLow()));
    List<String> taken = new ArrayList<>(List.of(named.clock(), named.reset()));
    Stream.of(ports.inputs(), ports.outputs())
        .forEach(bus -> bus.ports().forEach(port -> taken.add(port.name())));
    for (String name : List.of(names.clock(), names.reset())) {
      if (Collections.frequency(taken, name) > 1) {
        throw new BadInputException(
            "two ports would be called " + quote(name),
            "give --clock and --reset names of their own");
      }
    }
    return named;
  }
}
