package fsmith.format;

import static fsmith.model.Diagnostic.quote;

import fsmith.format.DotGraph.Element;
import fsmith.model.BadInputException;
import fsmith.model.Cube;
import fsmith.model.Diagnostic;
import fsmith.model.Examples;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Ports;
import fsmith.model.Position;
import fsmith.model.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Reads a DOT graph as a machine. Edges with outputs make it Mealy; failing that, states with
 * outputs make it Moore, and otherwise it is an acceptor, which rejects where it has no edge.
 */
final class DotReader {
  private static final String NO_OUTPUT = "none";

  /** One input of an edge, and its output if it has one. */
  private record Move(Element edge, String input, String output) {}

  private final DotGraph graph;
  private final Position file;
  private final List<Element> states = new ArrayList<>();
  private final List<Move> moves = new ArrayList<>();

  private final boolean partial;

  private DotReader(DotGraph graph, String file, boolean partial) {
    this.partial = partial;
    this.graph = graph;
    this.file = Position.of(file);
    graph.nodes.values().stream().filter(node -> !isMarker(node.from())).forEach(states::add);
    graph.edges.stream().filter(edge -> !isMarker(edge.from())).forEach(this::addMoves);
  }

  /** A partial acceptor says nothing where it has no edge, nor of a dashed state. */
  static Machine read(DotGraph graph, String file, boolean partial, Consumer<Diagnostic> warnings) {
    return new DotReader(graph, file, partial).machine(warnings);
  }

  /** Whether a node is only there for an arrow to the reset state to start from. */
  private boolean isMarker(String name) {
    Element node = graph.nodes.get(name);
    boolean unseen =
        node != null
            && (node.get("shape").matches("(?i)none|point|plaintext")
                || node.get("style").startsWith("invis"));
    return name.startsWith("__start")
        || (unseen && graph.edges.stream().noneMatch(edge -> edge.to().equals(name)));
  }

  private void addMoves(Element edge) {
    String html = edge.get("html");
    String[] sides =
        html.isEmpty()
            ? edge.get("label").split("/", 2)
            : html.substring(1, html.length() - 1)
                .split(html.matches("(?is).*<br.*") ? "(?i)<br\\s*/?>" : "/", 2);
    if (sides.length == 1 && sides[0].isBlank()) {
      throw new BadInputException(edge.where(), "this edge has no label", "label it input/output");
    }
    String output = sides.length == 1 ? "" : sides[1].isBlank() ? NO_OUTPUT : sides[1].strip();
    for (String input : html.isEmpty() ? List.of(sides[0]) : List.of(sides[0].split(" \\| "))) {
      moves.add(new Move(edge, input.strip(), output));
    }
  }

  private Kind kind() {
    if (moves.stream().anyMatch(move -> !move.output.isEmpty())) {
      return Kind.MEALY;
    }
    List<String> labels = states.stream().map(DotReader::label).toList();
    boolean paired = labels.stream().allMatch(label -> label.matches("(?s).+[|/].+"));
    boolean repeated = new HashSet<>(labels).size() < labels.size() && !labels.contains("");
    return paired || (repeated && states.stream().noneMatch(DotReader::accepts))
        ? Kind.MOORE
        : Kind.ACCEPTOR;
  }

  private static boolean accepts(Element state) {
    return state.get("shape").toLowerCase(Locale.ROOT).startsWith("double")
        || state.get("peripheries").equals("2");
  }

  private String verdict(Element state) {
    return partial && state.get("style").equals("dashed") ? "*" : accepts(state) ? "1" : "0";
  }

  private static String label(Element state) {
    return state
        .attributes()
        .getOrDefault("label", state.from())
        .replaceAll("^\\s*\\{|}\\s*$", "")
        .strip();
  }

  private String reset() {
    List<String> marked = new ArrayList<>();
    graph.edges.stream()
        .filter(edge -> isMarker(edge.from()))
        .forEach(edge -> marked.add(edge.to()));
    if (marked.isEmpty()) {
      states.stream()
          .filter(
              state ->
                  state.get("color").equalsIgnoreCase("red")
                      || state.get("initial").equalsIgnoreCase("true"))
          .forEach(state -> marked.add(state.from()));
    }
    if (new HashSet<>(marked).size() != 1 || isMarker(marked.get(0))) {
      throw new BadInputException(
          file,
          marked.isEmpty()
              ? "no state is marked as the start"
              : "several states are marked as the start",
          "add one edge such as '__start0 -> s0'");
    }
    return marked.get(0);
  }

  /** The labels as steps, so that their values are typed as those of traces are. */
  private Examples typed(Kind kind, Consumer<Diagnostic> warnings) {
    Draft draft = new Draft(file.file());
    boolean series = !moves.isEmpty() && moves.stream().allMatch(move -> move.input.isEmpty());
    draft.inputs = series ? List.of() : null;
    for (Move move : moves) {
      if ((kind == Kind.MEALY && move.output.isEmpty()) || (move.input.isEmpty() && !series)) {
        throw new BadInputException(
            move.edge.where(),
            "the label " + quote(move.edge.get("label")) + " is not input/output, as others are",
            "complete it");
      }
      add(
          draft,
          series ? "*" : move.input,
          kind == Kind.MEALY ? move.output : "*",
          move.edge.where());
    }
    for (Element state : kind == Kind.MEALY ? List.<Element>of() : states) {
      String[] parts = label(state).split("[|/]", 2);
      add(
          draft,
          "*",
          kind == Kind.MOORE ? parts[parts.length - 1].strip() : verdict(state),
          state.where());
    }
    draft.endTrace();
    return Typing.resolve(List.of(draft), null, warnings);
  }

  private static void add(Draft draft, String input, String output, Position where) {
    draft.add(draft.spell(input, output, where), where.line(), where.column());
  }

  private Machine machine(Consumer<Diagnostic> warnings) {
    String reset = reset();
    Kind kind = kind();
    Examples typed = typed(kind, warnings);
    Ports ports = typed.ports();
    Iterator<Step> steps = typed.traces().get(0).steps().iterator();
    TableBuilder table = new TableBuilder(ports, reset);
    for (Move move : moves) {
      Step step = steps.next();
      Element edge = move.edge;
      boolean dashed = edge.get("style").equals("dashed");
      table.add(
          table.state(edge.from()),
          new TableBuilder.Row(
              step.input(), table.state(edge.to()), step.output(), dashed, edge.where()));
    }
    Map<String, Cube> outputs = new HashMap<>();
    Map<String, String> names = new HashMap<>();
    for (Element state : states) {
      if (partial) {
        table.state(state.from());
      }
      outputs.put(
          state.from(), kind == Kind.MEALY ? ports.outputs().free() : steps.next().output());
      names.put(state.from(), label(state).split("[|/]", 2)[0].strip());
    }
    boolean distinct =
        new HashSet<>(names.values()).size() == states.size() && !names.containsValue("");
    Map<String, String> called = distinct ? names : Map.of();
    Machine machine = table.build(kind, called, outputs);
    return kind == Kind.ACCEPTOR && !partial
        ? rejectingElsewhere(machine, table, called, outputs)
        : machine;
  }

  private Machine rejectingElsewhere(
      Machine drawn, TableBuilder table, Map<String, String> names, Map<String, Cube> outputs) {
    String dead = "rejected";
    while (graph.nodes.containsKey(dead) || names.containsValue(dead)) {
      dead += "_";
    }
    outputs.put(dead, Cube.of(1, 0));
    Cube any = drawn.ports().inputs().free();
    for (int state = 0; state < table.size(); state++) {
      for (Cube guard : state < drawn.size() ? drawn.openInputs(state, any) : List.of(any)) {
        table.add(state, new TableBuilder.Row(guard, table.state(dead), Cube.free(1), false, file));
      }
    }
    return table.build(Kind.ACCEPTOR, names, outputs);
  }
}
