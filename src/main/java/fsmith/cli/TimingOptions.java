package fsmith.cli;

import fsmith.model.Hardware;
import picocli.CommandLine.Option;

/** The options that change when a module acts, which a proof must know of too. */
final class TimingOptions {
  @Option(
      names = "--clock-enable",
      description = "The module has an input 'en' for the cycles that count.")
  boolean enable;

  @Option(names = "--registered", description = "Its outputs come from registers, one cycle later.")
  boolean registered;

  Hardware applied(Hardware options) {
    Hardware enabled = enable ? options.with(Hardware.Feature.CLOCK_ENABLE) : options;
    return registered ? enabled.with(Hardware.Feature.REGISTERED) : enabled;
  }
}
