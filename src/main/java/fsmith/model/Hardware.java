package fsmith.model;

import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;

/**
 * How a machine becomes a module.
 *
 * @param resetActiveLow if absent, the reset keeps the polarity of its source
 * @param templates a folder whose templates replace the bundled ones of the same name
 * @param counterBits the bits of each counter beside its sign, if they are not the default
 */
public record Hardware(
    Encoding encoding,
    Set<Feature> features,
    Optional<Boolean> resetActiveLow,
    Optional<Path> templates,
    OptionalInt counterBits,
    Names names) {
  /** The name of the clock enable, and new names for some states. */
  public record Names(String enable, Map<String, String> states) {
    public static final Names DEFAULT = new Names("en", Map.of());

    public Names {
      states = Collections.unmodifiableMap(new TreeMap<>(states));
    }
  }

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
    /** An output that is high while the verdict of an acceptor rests on examples alone. */
    FLAG_KNOWN,
    /** An output that is high in an illegal state. */
    FLAG_ILLEGAL,
    /** A signal with the state's name as text, for simulation alone. */
    STATE_NAMES,
    SYSTEM_VERILOG,
    VHDL,
    /** No reset port: the module powers up in its first state. */
    NO_RESET,
    /** A further module that watches the ports of a design, and tells when it departs. */
    MONITOR
  }

  private static final int COUNTER_WIDTH = 16;

  /** With its sign, a counter's range then fits a {@code long}. */
  private static final int WIDEST_COUNTER = 62;

  public static final Hardware DEFAULT =
      new Hardware(Encoding.AUTO, Set.of(), Optional.empty(), Optional.empty());

  public Hardware {
    features = Set.copyOf(features);
    if (features.containsAll(Set.of(Feature.SYSTEM_VERILOG, Feature.VHDL))) {
      throw new BadInputException("a module has one language", "choose SystemVerilog or VHDL");
    }
    int counterWidth = counterBits.orElse(COUNTER_WIDTH);
    if (counterWidth < 1 || counterWidth > WIDEST_COUNTER) {
      throw new BadInputException(
          "the counters are to have " + counterWidth + " bits", "choose 1 to " + WIDEST_COUNTER);
    }
  }

  public Hardware(
      Encoding encoding,
      Set<Feature> features,
      Optional<Boolean> resetActiveLow,
      Optional<Path> templates) {
    this(encoding, features, resetActiveLow, templates, OptionalInt.empty(), Names.DEFAULT);
  }

  public int counterWidth() {
    return counterBits.orElse(COUNTER_WIDTH);
  }

  public boolean has(Feature feature) {
    return features.contains(feature);
  }

  public Hardware with(Feature feature) {
    return with(feature, true);
  }

  /** These options with a feature switched on or off. */
  public Hardware with(Feature feature, boolean on) {
    Set<Feature> changed = new HashSet<>(features);
    if (on) {
      changed.add(feature);
    } else {
      changed.remove(feature);
    }
    return new Hardware(encoding, changed, resetActiveLow, templates, counterBits, names);
  }

  public Hardware with(Encoding other) {
    return new Hardware(other, features, resetActiveLow, templates, counterBits, names);
  }

  public Language language() {
    return has(Feature.VHDL)
        ? Language.VHDL
        : has(Feature.SYSTEM_VERILOG) ? Language.SYSTEMVERILOG : Language.VERILOG;
  }

  public Hardware with(Language language) {
    return without(Feature.VHDL)
        .with(Feature.SYSTEM_VERILOG, language == Language.SYSTEMVERILOG)
        .with(Feature.VHDL, language == Language.VHDL);
  }

  public Hardware with(Names other) {
    return new Hardware(encoding, features, resetActiveLow, templates, counterBits, other);
  }

  public Hardware withTemplates(Optional<Path> folder) {
    return new Hardware(encoding, features, resetActiveLow, folder, counterBits, names);
  }

  public Hardware without(Feature feature) {
    return with(feature, false);
  }

  public Hardware withCounterWidth(int bits) {
    return new Hardware(encoding, features, resetActiveLow, templates, OptionalInt.of(bits), names);
  }

  /** Whether it says how states are encoded, named or flagged, and so asks for a state machine. */
  public boolean concernsStates() {
    return encoding != Encoding.AUTO
        || !names.states.isEmpty()
        || has(Feature.STATE_NAMES)
        || has(Feature.FLAG_ILLEGAL)
        || has(Feature.RECOVERY);
  }

  /** Whether its flip-flops have no clock enable, and any reset is synchronous. */
  public boolean hasPlainReset() {
    return !has(Feature.CLOCK_ENABLE) && !has(Feature.ASYNC_RESET);
  }

  /** Whether an illegal state leads to the reset state. */
  public boolean recovers() {
    return !has(Feature.SMALL) || has(Feature.RECOVERY);
  }
}
