package fsmith.model;

/** A tool is missing, or a limit was reached with nothing to show. */
public final class UnavailableException extends RuntimeException {
  public UnavailableException(String cause, String remedy) {
    super(Diagnostic.error(cause).help(remedy).toString());
  }

  /** The cause and the remedy, for a remark. */
  public String inOneLine() {
    return String.valueOf(getMessage()).replaceFirst("^error: ", "").replace("\nhelp: ", "; ");
  }
}
