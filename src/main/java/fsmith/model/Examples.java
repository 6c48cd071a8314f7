package fsmith.model;

import java.util.List;

/** Traces on common ports, and the kind of machine that they ask for. */
public record Examples(Kind kind, Ports ports, List<Trace> traces) {
  public Examples {
    traces = List.copyOf(traces);
  }

  /** Other traces on the same ports. */
  public Examples with(List<Trace> others) {
    return new Examples(kind, ports, others);
  }

  /** Whether no trace starts in an unknown state. */
  public boolean isFromReset() {
    return traces.stream().allMatch(Trace::isFromReset);
  }

  /** How many outputs there are to predict: one for each word, or for each step of a trace. */
  public long observations() {
    return kind == Kind.ACCEPTOR ? traces.size() : steps();
  }

  /** How many steps the traces have together. */
  public long steps() {
    return traces.stream().mapToLong(Trace::length).sum();
  }

  /** The same with each repeat taken once. */
  public long writtenSteps() {
    return traces.stream().mapToLong(trace -> trace.written().size()).sum();
  }
}
