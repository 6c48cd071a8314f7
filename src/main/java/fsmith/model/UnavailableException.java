package fsmith.model;

/** A tool is missing, or a limit was reached with nothing to show. */
public final class UnavailableException extends RuntimeException {
  public UnavailableException(String cause, String remedy) {
    super(Diagnostic.error(cause).help(remedy).toString());
  }
}
