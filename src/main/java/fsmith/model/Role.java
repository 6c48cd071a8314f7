package fsmith.model;

import java.util.Locale;
import java.util.regex.Pattern;

/** What a signal is for, as far as the usual ways of naming signals tell. */
public enum Role {
  CLOCK("(.*_)?([aphs]?cl(oc)?k|ck)\\d?(_(i|in|p|\\d+m?(hz)?))?"),
  RESET("(.*_)?n?[ahps]?(rst|reset)[nb]?(_(n|ni|b|l|i|in|n_i))?"),
  /** A column of times or row numbers, which says nothing of the circuit. */
  TIME(
      "(t|time|timestamp|cycle|step|sample|index|#)( ?[\\[(]?[munpf]?s[\\])]?)?|sample in"
          + " .*|_?trigger|_window|_gap"),
  /** A column that tells which trace a row belongs to. */
  TRACE_ID("(trace|run|test|case)[ _]?(id|no|#)|trace|id"),
  INPUT("(in|inp|input|din)s?\\d*|(i|in|input)_.*|.*_(i|in|input)"),
  OUTPUT("(out|outp|output|dout)s?\\d*|(o|out|output)_.*|.*_(o|out|output)"),
  UNKNOWN(".*");

  private static final Pattern ACTIVE_LOW =
      Pattern.compile("(.*_)?n[ahps]?(rst|res).*|n_.*|.*(_n|_ni|_n_i|_b|_l|tn|tb|rn)");

  private final String names;

  Role(String names) {
    this.names = names;
  }

  /** The role that a name suggests. */
  public static Role of(String name) {
    for (Role role : values()) {
      if (name.toLowerCase(Locale.ROOT).matches(role.names)) {
        return role;
      }
    }
    return UNKNOWN;
  }

  /** Whether a reset's name, such as {@code rst_n}, says that it is active low. */
  public static boolean isActiveLow(String reset) {
    return ACTIVE_LOW.matcher(reset.toLowerCase(Locale.ROOT)).matches();
  }
}
