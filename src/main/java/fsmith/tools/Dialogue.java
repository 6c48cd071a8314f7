package fsmith.tools;

import fsmith.model.Diagnostic;
import fsmith.model.UnavailableException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A process that answers each line with a line. It is stopped, with all that it has started, when
 * it is closed, when it keeps silent for too long, and when fsmith is interrupted.
 */
public final class Dialogue implements AutoCloseable {
  /** So many characters fit any pipe, and more are written by another thread. */
  private static final int PIPE = 4_096;

  /** No value is longer, and a line that never ends would fill the memory. */
  private static final int LONGEST_LINE = 100_000;

  private static final Duration WATCH = Duration.ofMillis(100);

  /** How long it may take to end by itself, or to answer once the deadline has passed. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  private final String who;
  private final Duration patience;
  private final Instant deadline;
  private final Process process;
  private final InputStream answers;
  private final Set<ProcessHandle> offspring = ConcurrentHashMap.newKeySet();
  private final ShutdownHook onShutdown;
  private final Thread complaints;
  private volatile String lastComplaint = "";
  private volatile boolean waiting;
  private volatile long received;
  private volatile @Nullable UnavailableException failure;

  /**
   * Starts it.
   *
   * @param who its name in messages
   * @param patience how long each answer may take
   */
  Dialogue(String who, ProcessBuilder command, Duration patience, Instant deadline) {
    this.who = who;
    this.patience = patience;
    this.deadline = deadline;
    try {
      process = command.start();
    } catch (IOException missing) {
      throw new UnavailableException(
          "cannot run " + who + ": " + missing.getMessage(), "install it");
    }
    answers = process.getInputStream();
    onShutdown = new ShutdownHook(this::kill);
    complaints = Thread.ofPlatform().daemon().start(this::readComplaints);
    Thread.ofPlatform().daemon().start(this::watch);
  }

  /** Starts a user's command in the shell. */
  public static Dialogue withCommand(String command, Duration patience, Instant deadline) {
    return new Dialogue(
        "the oracle command", new ProcessBuilder("sh", "-c", command), patience, deadline);
  }

  /**
   * Sends some lines, and waits for an answer to each. If it fails after the first answer, it gives
   * those that came, and the next call throws.
   *
   * @param isAnswer the other lines are skipped
   */
  public List<String> exchange(List<String> lines, Predicate<String> isAnswer) {
    List<String> replies = new ArrayList<>(lines.size());
    if (failure == null) {
      byte[] text = (String.join("\n", lines) + "\n").getBytes(StandardCharsets.UTF_8);
      waiting = true;
      if (text.length <= PIPE) {
        send(text);
      } else {
        Thread.ofPlatform().daemon().start(() -> send(text));
      }
      receive(lines.size(), isAnswer, replies);
      waiting = false;
    }
    if (replies.isEmpty()) {
      throw Objects.requireNonNull(failure);
    }
    return replies;
  }

  private void send(byte[] text) {
    try {
      process.getOutputStream().write(text);
      process.getOutputStream().flush();
    } catch (IOException closed) {
      // The reader finds that the answers have ended too, or the watch that none come.
    }
  }

  private void receive(int count, Predicate<String> isAnswer, List<String> replies) {
    long before = received;
    while (replies.size() < count) {
      String line = readLine(answers);
      if (line == null) {
        UnavailableException ending = failure == null ? ended() : failure;
        failure = ending;
        return;
      } else if (isAnswer.test(line)) {
        replies.add(line);
        if (received == 0) {
          // By now it has started what it needs, and it may die before the next watch.
          process.descendants().forEach(offspring::add);
        }
        received = before + replies.size();
      }
    }
  }

  private static @Nullable String readLine(InputStream stream) {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    try {
      for (int next = stream.read(); next >= 0; next = stream.read()) {
        if (next == '\n' || line.size() == LONGEST_LINE) {
          return line.toString(StandardCharsets.UTF_8).strip();
        }
        line.write(next);
      }
      return null;
    } catch (IOException closed) {
      return null;
    }
  }

  private void readComplaints() {
    InputStream errors = process.getErrorStream();
    for (String line = readLine(errors); line != null; line = readLine(errors)) {
      lastComplaint = line.isEmpty() ? lastComplaint : line;
    }
  }

  private UnavailableException ended() {
    boolean exited = hasExited();
    return new UnavailableException(
        who
            + (exited ? " ended with status " + process.exitValue() : " closed its output")
            + afterAnswers()
            + (lastComplaint.isEmpty() ? "" : ", and said: " + Diagnostic.printable(lastComplaint)),
        "it must answer every line until its input ends");
  }

  private String afterAnswers() {
    return received == 0 ? " before its first answer" : " after answer " + received;
  }

  private boolean hasExited() {
    try {
      return process.waitFor(GRACE) && (complaints.join(GRACE) || !process.isAlive());
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** Notes the processes that it starts, which lose their parent if it dies, and ends a silence. */
  private void watch() {
    Instant heard = Instant.now();
    long count = 0;
    for (int round = 0; process.isAlive() || waiting; round++) {
      if (round < 10 || round % 10 == 0) {
        process.descendants().forEach(offspring::add);
      }
      Instant now = Instant.now();
      heard = waiting && count == received ? heard : now;
      count = received;
      Duration silence = Duration.between(heard, now);
      boolean late = now.isAfter(deadline) && silence.compareTo(GRACE) > 0;
      if (!process.isAlive() && silence.compareTo(GRACE) > 0) {
        kill();
      } else if (late || silence.compareTo(patience) > 0) {
        failure =
            new UnavailableException(
                who + " gave no answer for " + silence.toSeconds() + " s" + afterAnswers(),
                "see that it flushes each answer and does not hang, or raise "
                    + (late ? "--time-limit" : "--answer-limit"));
        kill();
      }
      LockSupport.parkNanos(WATCH.toNanos());
    }
  }

  private void kill() {
    process.descendants().forEach(offspring::add);
    process.toHandle().destroyForcibly();
    offspring.forEach(ProcessHandle::destroyForcibly);
  }

  /** Ends its input, so that it can release a device, and then stops what is left. */
  @Override
  public void close() {
    process.descendants().forEach(offspring::add);
    Thread.ofPlatform().daemon().start(() -> IOUtils.closeQuietly(process.getOutputStream()));
    hasExited();
    kill();
    onShutdown.close();
  }
}
