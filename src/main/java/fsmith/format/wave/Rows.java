package fsmith.format.wave;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import fsmith.format.text.TextFile;
import fsmith.model.BadInputException;
import fsmith.model.Position;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;

/** The rows of a table that have something in them, whichever separator it was saved with. */
final class Rows {
  private static final char BLANKS = ' ';
  private static final int LONGEST_CELL = 16_384;
  private static final Pattern COMMENT =
      Pattern.compile("\\s*(#([ #].*)?|```.*|//.*|; [^;]*|sep=.?)");
  private static final Pattern DECORATION =
      Pattern.compile("[\\s,;|]*|([\\s|:+]*+[-=]{3,}+)++[\\s|:+]*");

  List<String> cells = List.of();
  int line;

  private final TextFile file;
  private final char separator;
  private final Iterator<CsvRecord> records;

  Rows(TextFile file) throws IOException {
    this.file = file;
    this.separator = separator(file.preview());
    this.records =
        separator == BLANKS
            ? List.<CsvRecord>of().iterator()
            : CsvReader.builder()
                .fieldSeparator(separator)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .allowExtraCharsAfterClosingQuote(true)
                .ofCsvRecord(file.reader())
                .iterator();
  }

  /** The separator that the most lines have. */
  private static char separator(String start) {
    List<String> lines =
        start.lines().filter(line -> !isComment(line) && !line.isBlank()).limit(50).toList();
    char best = BLANKS;
    long most = lines.size() / 2;
    for (char candidate : new char[] {'\t', ';', ',', '|'}) {
      long count = lines.stream().filter(line -> line.indexOf(candidate) >= 0).count();
      best = count > most ? candidate : best;
      most = Math.max(most, count);
    }
    return best;
  }

  private static boolean isComment(String line) {
    return COMMENT.matcher(line).matches();
  }

  boolean next() throws IOException {
    while (read()) {
      String first = cells.get(0);
      if ((!first.isEmpty() && Character.isDigit(first.charAt(0))) || !isDecoration()) {
        return true;
      }
    }
    return false;
  }

  /** Whether the row is empty, a comment, or a rule such as {@code |---|---|}. */
  private boolean isDecoration() {
    String joined = String.join(String.valueOf(separator), cells);
    return isComment(joined) || DECORATION.matcher(joined).matches();
  }

  private boolean read() throws IOException {
    List<String> fields;
    if (separator == BLANKS) {
      String text = file.nextLine();
      if (text == null) {
        return false;
      }
      fields = List.of(text.strip().split("\\h+"));
      line = file.line();
    } else {
      try {
        if (!records.hasNext()) {
          return false;
        }
      } catch (CsvParseException | UncheckedIOException malformed) {
        throw new BadInputException(
            new Position(file.name(), line + 1, 0),
            "cannot read the table from here",
            "check its quotes");
      }
      CsvRecord record = records.next();
      fields = record.getFields();
      line = (int) record.getStartingLineNumber();
    }
    cells = new ArrayList<>(fields.size());
    for (String field : fields) {
      if (field.length() > LONGEST_CELL) {
        throw new BadInputException(
            where(cells.size()),
            "a cell is longer than " + LONGEST_CELL + " characters",
            "check the separators and quotes");
      }
      String cell = field.replace('\u00a0', ' ').strip();
      // Spreadsheets keep leading zeros in text that is written as '0101 or as ="0101".
      boolean text =
          cell.startsWith("'0")
              || cell.startsWith("'1")
              || cell.startsWith("=\"")
              || cell.startsWith("\"");
      cells.add(text ? cell.replaceAll("^['=]|\"", "") : cell);
    }
    return true;
  }

  String cell(int column) {
    return column < cells.size() ? cells.get(column) : "";
  }

  Position where(int column) {
    return new Position(file.name(), line, column + 1);
  }
}
