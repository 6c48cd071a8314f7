package fsmith.format;

import java.util.Locale;
import java.util.regex.Pattern;

/** The formats that can be read, each known by a file's ending or else by how its text starts. */
enum SourceFormat {
  VCD("\\A\\s*+(META.*+\\s*+)?\\$(date|version|timescale|scope|comment|var)\\b", ".vcd"),
  DOT("(?im)^\\s*+(strict\\s++)?digraph\\b", ".dot", ".gv"),
  JSON("\\A(?:\\s++|//.*+|/\\*(?s:.*?)\\*/)*+\\{", ".json", ".json5", ".wavedrom"),
  KISS2("(?im)^\\s*+\\.(i\\s++\\d|start_kiss)", ".kiss2", ".kiss", ".blif"),
  ABBADINGO("\\A(?:\\s++|#.*+)*+\\d++[ \\t,;]++\\d++[ \\t,;]*+\\R", ".abbadingo"),
  STAMINA("\\A(?:\\s++|#.*+)*+[+-](\\h[^/\\n]*+)?\\r?(\\n|\\z)", ".stamina"),
  TABLE("(?im)^(?!\\h*+\\.)[^/#\\n]*?(?<![\\w.])(time|clk|clock)\\b[^/\\n]*+$", ".csv", ".tsv"),
  TRACE("", ".trace"),
  // The rest are known by their endings alone.
  ACCEPTED("", ".accept"),
  REJECTED("", ".reject"),
  COUNTING("", ".are");

  private final String start;
  private final String endings;

  SourceFormat(String start, String... endings) {
    this.start = start;
    this.endings = String.join("|", endings).replace(".", "");
  }

  /** Takes whether signals were named, which only makes sense for a table. */
  static SourceFormat of(String file, String text, boolean signalsNamed) {
    String name = file.toLowerCase(Locale.ROOT);
    for (SourceFormat format : values()) {
      if (name.matches("(?s).*\\.(" + format.endings + ")(\\.gz)?")) {
        return format;
      }
    }
    String head = text.substring(0, Math.min(text.length(), 8192));
    for (SourceFormat format : values()) {
      if (Pattern.compile(format.start).matcher(head).find() || (format == TABLE && signalsNamed)) {
        return format;
      }
    }
    return TRACE;
  }
}
