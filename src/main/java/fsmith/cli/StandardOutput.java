package fsmith.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.Optional;

/** Standard output that remembers a failure, such as a full disk, which Java's own would hide. */
final class StandardOutput extends FileOutputStream {
  private Optional<String> failure = Optional.empty();

  StandardOutput() {
    super(FileDescriptor.out);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    try {
      super.write(bytes, offset, length);
    } catch (IOException why) {
      // A reader such as head may leave early.
      failure = Optional.ofNullable(why.getMessage()).filter(text -> !text.contains("pipe"));
    }
  }

  Optional<String> failure() {
    return failure;
  }
}
