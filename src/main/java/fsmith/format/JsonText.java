package fsmith.format;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.List;
import java.util.Map;

/**
 * Writes maps, lists, texts, numbers and booleans as JSON. A map or list with nothing nested in it
 * takes one line, so that a stored machine reads and compares like a table.
 */
public final class JsonText {
  private final StringBuilder text = new StringBuilder();

  private JsonText() {}

  public static String of(Map<String, ?> object) {
    JsonText json = new JsonText();
    json.write(object, "\n");
    return json.text.append('\n').toString();
  }

  private void write(Object value, String newline) {
    if (value instanceof Map<?, ?> map) {
      enclose("{}", map.entrySet(), map.values(), newline);
    } else if (value instanceof List<?> list) {
      enclose("[]", list, list, newline);
    } else if (value instanceof Map.Entry<?, ?> field) {
      write(field.getKey(), newline);
      text.append(": ");
      write(field.getValue(), newline);
    } else if (value instanceof String string) {
      JsonStringEncoder.getInstance().quoteAsString(string, text.append('"'));
      text.append('"');
    } else {
      text.append(value);
    }
  }

  private void enclose(String brackets, Iterable<?> members, Iterable<?> values, String newline) {
    boolean flat = true;
    for (Object value : values) {
      flat &= !(value instanceof Map || value instanceof List);
    }
    String inner = flat ? "" : newline + "  ";
    String separator = flat ? ", " : "," + inner;
    String before = inner;
    text.append(brackets.charAt(0));
    for (Object member : members) {
      text.append(before);
      write(member, inner);
      before = separator;
    }
    text.append(flat ? "" : newline).append(brackets.charAt(1));
  }
}
