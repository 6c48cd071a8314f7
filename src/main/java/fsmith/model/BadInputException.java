package fsmith.model;

/** The input or the request cannot be used as it is. Nothing has been written. */
public final class BadInputException extends RuntimeException {
  private final Diagnostic diagnostic;

  public BadInputException(Diagnostic diagnostic) {
    super(diagnostic.toString());
    this.diagnostic = diagnostic;
  }

  public BadInputException(Position where, String cause, String remedy) {
    this(Diagnostic.error(where, cause).help(remedy));
  }

  public BadInputException(String cause, String remedy) {
    this(Diagnostic.error(cause).help(remedy));
  }

  public Diagnostic diagnostic() {
    return diagnostic;
  }
}
