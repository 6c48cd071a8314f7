package fsmith.format;

import static fsmith.model.Diagnostic.quote;

import fsmith.format.text.TextFile;
import fsmith.model.BadInputException;
import fsmith.model.Position;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** The nodes and edges of a DOT file with their attributes, whatever they mean. */
final class DotGraph {
  private static final Pattern SKIPPED =
      Pattern.compile("(?:[\\s\\h]++|//.*+|#.*+|/\\*(?s:.*?)\\*/)*+");
  private static final Pattern TOKEN =
      Pattern.compile(
          "\"(?:[^\"\\\\]++|\\\\(?s:.))*+\"|->|--|-?[\\w.\\x{80}-\\x{10FFFF}]++|<(?:[^<>]++|<[^<>]*+>)*+>|(?s:.)");
  private static final int DEEPEST = 100;

  /** A node, or an edge to another. An HTML label keeps its angle brackets, as {@code html}. */
  record Element(String from, String to, Map<String, String> attributes, Position where) {
    String get(String attribute) {
      return attributes.getOrDefault(attribute, "");
    }
  }

  final Map<String, Element> nodes = new LinkedHashMap<>();
  final List<Element> edges = new ArrayList<>();

  private final String file;
  private final String text;
  private final Matcher matcher;
  private String token = "";
  private int start;
  private int end;
  private int line = 1;
  private int lineStart;

  DotGraph(TextFile source) throws IOException {
    file = source.name();
    text = IOUtils.toString(source.reader());
    matcher = TOKEN.matcher(text);
    next();
    while (!token.equalsIgnoreCase("digraph")) {
      require(!token.isEmpty(), "'digraph'");
      next();
    }
    while (!token.equals("{")) {
      next();
      require(!token.isEmpty(), "'{'");
    }
    block(Map.of(), Map.of(), 0);
  }

  private String next() {
    String last = token;
    matcher.usePattern(SKIPPED).region(end, text.length()).lookingAt();
    for (; start < matcher.end(); start++) {
      if (text.charAt(start) == '\n') {
        line++;
        lineStart = start + 1;
      }
    }
    end =
        matcher.usePattern(TOKEN).region(start, text.length()).lookingAt() ? matcher.end() : start;
    token = text.substring(start, end);
    return last;
  }

  private Position where() {
    return new Position(file, line, start - lineStart + 1);
  }

  private void require(boolean holds, String wanted) {
    if (!holds) {
      boolean cut = token.isEmpty() || token.equals("\"");
      throw new BadInputException(
          where(),
          "expected "
              + wanted
              + ", but "
              + (cut ? "the file is truncated" : "found " + quote(token)),
          "correct the DOT; 'dot -Tsvg' can check it");
    }
  }

  private boolean accept(String wanted) {
    boolean found = token.equals(wanted);
    if (found) {
      next();
    }
    return found;
  }

  private String name() {
    char first = token.isEmpty() ? ' ' : token.charAt(0);
    boolean word = Character.isLetterOrDigit(first) || first == '_' || first > 127;
    require((word || token.length() > 1) && !token.equals("->") && !token.equals("--"), "a name");
    String name = next();
    if (first != '"') {
      return name;
    }
    String quoted = name.substring(1, name.length() - 1).replaceAll("\\\\\\r?\\n", "");
    String plain = quoted.replaceAll("\\\\([\"\\\\])|\\\\[nlr]()", "$1").replace("&amp;", "&");
    return accept("+") ? plain + name() : plain;
  }

  private void block(Map<String, String> outerNodes, Map<String, String> outerEdges, int depth) {
    require(depth < DEEPEST && accept("{"), "'{', nested at most " + DEEPEST + " deep");
    Map<String, String> nodeDefaults = new HashMap<>(outerNodes);
    Map<String, String> edgeDefaults = new HashMap<>(outerEdges);
    while (!accept("}")) {
      String keyword = token.toLowerCase(Locale.ROOT);
      if (keyword.equals("node") || keyword.equals("edge") || keyword.equals("graph")) {
        next();
        attributes(
            keyword.equals("node")
                ? nodeDefaults
                : keyword.equals("edge") ? edgeDefaults : new HashMap<>());
      } else if (keyword.equals("subgraph") || keyword.equals("{")) {
        if (accept(token.equals("{") ? "" : token) && !token.equals("{")) {
          name();
        }
        block(nodeDefaults, edgeDefaults, depth + 1);
      } else if (!accept(";") && !accept(",")) {
        statement(nodeDefaults, edgeDefaults);
      }
    }
  }

  private void statement(Map<String, String> nodeDefaults, Map<String, String> edgeDefaults) {
    Position where = where();
    List<String> chain = new ArrayList<>();
    do {
      chain.add(name());
      while (accept(":")) {
        name();
      }
    } while (accept("->"));
    if (accept("=")) {
      name();
      return;
    }
    chain.forEach(
        node -> nodes.putIfAbsent(node, new Element(node, "", new HashMap<>(nodeDefaults), where)));
    Element node = nodes.get(chain.get(0));
    Map<String, String> attributes =
        chain.size() == 1 && node != null ? node.attributes : new HashMap<>(edgeDefaults);
    attributes(attributes);
    for (int place = 1; place < chain.size(); place++) {
      edges.add(new Element(chain.get(place - 1), chain.get(place), attributes, where));
    }
  }

  private void attributes(Map<String, String> into) {
    while (accept("[")) {
      while (!accept("]")) {
        if (!accept(",") && !accept(";")) {
          String key = name().toLowerCase(Locale.ROOT);
          require(accept("="), "'='");
          into.put(token.startsWith("<") && key.equals("label") ? "html" : key, name());
        }
      }
    }
  }
}
