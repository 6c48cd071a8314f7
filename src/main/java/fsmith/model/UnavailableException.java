package fsmith.model;

/** A tool is missing, or a limit was reached with nothing to show. */
public final class UnavailableException extends RuntimeException {
  private final String reason;

  public UnavailableException(String cause, String remedy) {
    super(Diagnostic.error(cause).help(remedy).toString());
    this.reason = cause;
  }

  /** The same with another remedy. */
  public UnavailableException helped(String remedy) {
    return new UnavailableException(reason, remedy);
  }

  /** The cause and the remedy, for a remark. */
  public String inOneLine() {
    return String.valueOf(getMessage()).replaceFirst("^error: ", "").replace("\nhelp: ", "; ");
  }
}
