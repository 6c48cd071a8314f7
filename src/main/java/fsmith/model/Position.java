package fsmith.model;

/** A place in a source. Lines and columns count from 1; 0 means the whole file or line. */
public record Position(String file, int line, int column) {
  /** A whole file. */
  public static Position of(Object file) {
    return new Position(file.toString(), 0, 0);
  }

  /** Another column of the same line. */
  public Position at(int otherColumn) {
    return new Position(file, line, otherColumn);
  }

  /** The file without its folder, and the line, so that what is generated is the same anywhere. */
  public String inFileAlone() {
    int folder = Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\'));
    return file.substring(folder + 1) + ", line " + line;
  }

  @Override
  public String toString() {
    return file + (line > 0 ? ":" + line : "") + (column > 0 ? ":" + column : "");
  }
}
