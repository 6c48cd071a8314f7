package fsmith.model;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * How a machine becomes a module.
 *
 * @param resetActiveLow if absent, the reset keeps the polarity of its source
 * @param templates a folder whose templates replace the bundled ones of the same name
 */
public record Hardware(
    Encoding encoding,
    Set<Feature> features,
    Optional<Boolean> resetActiveLow,
    Optional<Path> templates) {
  /** What a module can have beyond the default. */
  public enum Feature {
    /** The fewest lookup tables that can be found, with no recovery from illegal states. */
    SMALL,
    /** Recovery from illegal states, even in a small module. */
    RECOVERY,
    ASYNC_RESET,
    /** An input without which no register changes, except on reset. */
    CLOCK_ENABLE,
    /** Each output comes from a register, one cycle later. */
    REGISTERED,
    /** An output that is high in each cycle that takes a guessed transition. */
    FLAG_UNSEEN,
    /** An output that is high in an illegal state. */
    FLAG_ILLEGAL,
    /** A signal with the state's name as text, for simulation alone. */
    STATE_NAMES,
    SYSTEM_VERILOG
  }

  public static final Hardware DEFAULT =
      new Hardware(Encoding.AUTO, Set.of(), Optional.empty(), Optional.empty());

  public Hardware {
    features = Set.copyOf(features);
  }

  public boolean has(Feature feature) {
    return features.contains(feature);
  }

  public Hardware with(Feature feature) {
    Set<Feature> more = new HashSet<>(features);
    more.add(feature);
    return new Hardware(encoding, more, resetActiveLow, templates);
  }

  public Hardware with(Encoding other) {
    return new Hardware(other, features, resetActiveLow, templates);
  }

  /** Whether an illegal state leads to the reset state. */
  public boolean recovers() {
    return !has(Feature.SMALL) || has(Feature.RECOVERY);
  }
}
