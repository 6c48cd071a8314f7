package fsmith.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What a detector looks for in a stream. Each output bit is high where a match of at least one
 * symbol ends.
 *
 * @param ports with one symbol in each cycle, and a bit for each output
 */
public record Search(Ports ports, List<Alternative> alternatives, Options options) {
  /**
   * One pattern.
   *
   * @param output its place among the outputs
   * @param text how it was written, or empty
   */
  public record Alternative(Expression expression, int output, String text) {}

  /**
   * How the stream comes, and what counts as a match.
   *
   * @param lanes the symbols in each cycle, the earliest in the lowest bits
   * @param masked whether a further input says which lanes have a symbol
   * @param errors how many symbols of a match may be wrong
   * @param overlapping if not, an output forgets all symbols up to the end of each of its matches
   * @param moore whether the outputs come one cycle later
   */
  public record Options(int lanes, boolean masked, int errors, boolean overlapping, boolean moore) {
    public static final Options PLAIN = new Options(1, false, 0, true, false);

    private static final int MOST_LANES = 64;
    private static final int MOST_ERRORS = 64;

    public Options {
      if (lanes < 1 || lanes > MOST_LANES) {
        throw new BadInputException(
            "there are to be " + lanes + " lanes", "choose 1 to " + MOST_LANES);
      } else if (errors < 0 || errors > MOST_ERRORS) {
        throw new BadInputException(
            "a match is to have " + errors + " errors", "choose 0 to " + MOST_ERRORS);
      }
    }

    /** Whether only a circuit can obey them, and no flat machine is built. */
    public boolean needCircuit() {
      return lanes > 1 || masked || errors > 0;
    }
  }

  /** The name of the mask, after that of the input. */
  private static final String MASK = "_keep";

  /** The input port that carries one symbol. */
  public Port symbol() {
    return ports.inputs().ports().getFirst();
  }

  /** The ports of its circuit. */
  public Ports wired() {
    if (options.lanes == 1 && !options.masked) {
      return UnusedCodes.named(ports).withPulses(true);
    }
    List<Port> inputs =
        new ArrayList<>(List.of(Port.bits(symbol().name(), symbol().width() * options.lanes)));
    if (options.masked) {
      inputs.add(Port.bits(symbol().name() + MASK, options.lanes));
    }
    List<Port> outputs =
        ports.outputs().ports().stream()
            .map(port -> Port.bits(port.name(), options.lanes))
            .toList();
    return ports.withInputs(new Bus(inputs)).withOutputs(new Bus(outputs)).withPulses(true);
  }

  /** How many symbols its patterns are written with. */
  public long size() {
    return alternatives.stream().mapToLong(each -> each.expression.size()).sum();
  }

  /** One expression for each output. */
  public List<Expression> expressions() {
    Map<Integer, List<Expression>> groups =
        alternatives.stream()
            .collect(
                Collectors.groupingBy(
                    Alternative::output,
                    TreeMap::new,
                    Collectors.mapping(Alternative::expression, Collectors.toList())));
    return groups.values().stream()
        .map(own -> own.size() == 1 ? own.getFirst() : new Expression.Choice(own))
        .toList();
  }

  /** Its patterns, with each choice at the top of one taken apart. */
  public List<Alternative> branches() {
    List<Alternative> branches = new ArrayList<>();
    alternatives.forEach(each -> addBranches(each, branches));
    return branches;
  }

  private static void addBranches(Alternative whole, List<Alternative> branches) {
    if (whole.expression instanceof Expression.Choice choice) {
      choice
          .parts()
          .forEach(part -> addBranches(new Alternative(part, whole.output, ""), branches));
    } else {
      branches.add(whole);
    }
  }
}
