package fsmith.picture;

import fsmith.format.machine.Arrows;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Ports;
import fsmith.model.State;
import fsmith.model.Transition;
import fsmith.model.UnavailableException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.eclipse.elk.graph.ElkBendPoint;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkLabel;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkShape;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/**
 * A state diagram as SVG. Transitions between the same states share an arrow. Guesses are dashed,
 * what is left open leads to a question mark, and an accepting state has a double border. An arrow
 * that would be very long ends at the name of its state instead, which keeps both the picture and
 * the time for its layout small.
 */
public final class Diagram {
  /** Larger diagrams are refused, as their layout is slow and they cannot be read. */
  public static final int MOST_ARROWS = 1_000;

  /** The width of a character and the height of a line, in pixels. */
  private static final double CHARACTER = 7.3;

  private static final double LINE = 14;

  /** Larger labels show more, and spread the states apart. */
  private static final int LONGEST_LINE = 40;

  private static final int MOST_LINES = 6;

  /** So many labels of an arrow are always shown, and so keep their order. */
  private static final int FEW_LABELS = 3;

  /** An arrow across more columns ends at a name. More draws more arrows whole, and more slowly. */
  private static final int MOST_COLUMNS_CROSSED = 16;

  /** Its end is {@link Transition#OPEN} if it may lead anywhere. */
  record Arrow(int from, int to, boolean guessed) {}

  private final Machine machine;
  private final ElkNode graph = ElkGraphUtil.createGraph();
  private final Map<Arrow, ElkNode> stubs = new HashMap<>();
  private final StringBuilder svg = new StringBuilder();

  /** The transitions as they are read, and the labels of each arrow. */
  final List<Arrows.Arrow> rows;

  final Map<Arrow, List<String>> arrows;

  Diagram(Machine machine) {
    this.machine = machine;
    rows = Arrows.of(machine, machine.states().stream().map(State::transitions).toList());
    arrows = arrows(rows);
  }

  /** Whether it is small enough to be drawn. */
  boolean isDrawable() {
    return machine.size() <= MOST_ARROWS && arrows.size() <= MOST_ARROWS;
  }

  public static String of(Machine machine) {
    return Optional.of(machine)
        .filter(_ -> machine.size() <= MOST_ARROWS)
        .map(Diagram::new)
        .filter(Diagram::isDrawable)
        .orElseThrow(() ->
            new UnavailableException(
                "the diagram would have more than " + MOST_ARROWS + " arrows, which is the limit",
                "write the machine as .dot or .json"))
        .draw();
  }

  /** A transition as a line of a label. */
  static String label(Machine machine, Transition transition) {
    Ports ports = machine.ports();
    String input = ports.inputs().width() == 0 ? "" : ports.inputs().format(transition.guard());
    return machine.kind() == Kind.MEALY
        ? input + "/" + ports.outputs().format(transition.output().value())
        : input;
  }

  /** Of the many labels of an arrow, those with the rarest outputs come first. */
  private static Map<Arrow, List<String>> arrows(List<Arrows.Arrow> rows) {
    Map<Arrow, List<Arrows.Arrow>> shared = new LinkedHashMap<>();
    Map<String, Integer> uses = new HashMap<>();
    for (Arrows.Arrow each : rows) {
      shared
          .computeIfAbsent(
              new Arrow(each.from(), each.next(), each.guessed()), _ -> new ArrayList<>())
          .add(each);
      uses.merge(each.output(), 1, Integer::sum);
    }
    Map<Arrow, List<String>> arrows = new LinkedHashMap<>();
    shared.forEach((arrow, all) -> {
      if (all.size() > FEW_LABELS) {
        all.sort(Comparator.comparing(each -> uses.getOrDefault(each.output(), 0)));
      }
      arrows.put(arrow, all.stream().map(Arrows.Arrow::label).toList());
    });
    return arrows;
  }

  String draw() {
    ElkNode start = ElkGraphUtil.createNode(graph);
    start.setDimensions(6, 6);
    List<ElkNode> nodes = new ArrayList<>();
    for (State state : machine.states()) {
      ElkNode node = ElkGraphUtil.createNode(graph);
      node.setDimensions(
          Math.max(44, width(caption(state)) + 26), 22 + LINE * caption(state).size());
      nodes.add(node);
    }
    ElkEdge reset = ElkGraphUtil.createSimpleEdge(start, nodes.get(Machine.RESET));
    int[] columns = columns(arrows.keySet());
    Map<Arrow, ElkEdge> edges = new LinkedHashMap<>();
    arrows.forEach((arrow, labels) -> {
      ElkNode end = nodes.get(Math.max(0, arrow.to));
      if (arrow.to == Transition.OPEN
          || Math.abs(columns[arrow.from] - columns[arrow.to]) > MOST_COLUMNS_CROSSED) {
        end = ElkGraphUtil.createNode(graph);
        end.setDimensions(width(name(arrow.to)) + 6, LINE);
        stubs.put(arrow, end);
      }
      ElkEdge edge = ElkGraphUtil.createSimpleEdge(nodes.get(arrow.from), end);
      List<String> lines = shortened(labels);
      ElkGraphUtil.createLabel("label", edge).setDimensions(width(lines) + 4, LINE * lines.size());
      edges.put(arrow, edge);
    });
    LayeredLayout.arrange(graph);
    open();
    add("<circle cx='%.1f' cy='%.1f' r='3' fill='#222'/>", start.getX() + 3, start.getY() + 3);
    path(reset, false);
    arrows.forEach(
        (arrow, labels) -> arrow(arrow, labels, Objects.requireNonNull(edges.get(arrow))));
    for (int state = 0; state < nodes.size(); state++) {
      state(state, nodes.get(state));
    }
    return svg.append("</svg>\n").toString();
  }

  /** About where the layout puts each state: right of all earlier ones that it is joined to. */
  private int[] columns(Set<Arrow> arrows) {
    int[] columns = new int[machine.size()];
    for (Arrow arrow :
        arrows.stream()
            .filter(each -> each.to != Transition.OPEN)
            .sorted(Comparator.comparingInt(each -> Math.max(each.from, each.to)))
            .toList()) {
      int earlier = Math.min(arrow.from, arrow.to);
      int later = Math.max(arrow.from, arrow.to);
      columns[later] = Math.max(columns[later], columns[earlier] + (earlier < later ? 1 : 0));
    }
    return columns;
  }

  private List<String> name(int state) {
    return List.of(state == Transition.OPEN ? "?" : cut(machine.state(state).name()));
  }

  private void open() {
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%1$.0f' height='%2$.0f' viewBox='0 0 %1$.0f"
            + " %2$.0f' font-family='monospace' font-size='12' text-anchor='middle'>",
        graph.getWidth(), graph.getHeight());
    add(
        "<marker id='head' viewBox='0 0 8 8' refX='8' refY='4' markerWidth='8' markerHeight='8'"
            + " markerUnits='userSpaceOnUse' orient='auto'><path d='M0 1L8 4L0 7z'"
            + " fill='#444'/></marker>");
    add("<rect width='100%%' height='100%%' fill='white'/>");
  }

  private void state(int number, ElkNode node) {
    State state = machine.state(number);
    boolean acceptor = machine.kind() == Kind.ACCEPTOR;
    add("<g id='state%d' class='state'><title>%s</title>", number, Markup.escaped(state.name()));
    int borders = acceptor && state.accepts() ? 2 : 1;
    for (int inset = 0; inset < 3 * borders; inset += 3) {
      add(
          "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' rx='%d' fill='#eef3fb'"
              + " stroke='#234'%s/>",
          node.getX() + inset,
          node.getY() + inset,
          node.getWidth() - 2 * inset,
          node.getHeight() - 2 * inset,
          12 - inset,
          dashes(acceptor && state.output().isFilled()));
    }
    text(caption(state), node);
    add("</g>");
  }

  private void arrow(Arrow arrow, List<String> labels, ElkEdge edge) {
    add(
        "<g id='arrow%d-%s%s' class='arrow'><title>%s</title>",
        arrow.from,
        arrow.to == Transition.OPEN ? "open" : arrow.to,
        arrow.guessed ? "-guessed" : "",
        String.join("\n", labels.stream().map(Markup::escaped).toList()));
    path(edge, arrow.guessed);
    ElkLabel label = edge.getLabels().getFirst();
    text(shortened(labels), label);
    Optional.ofNullable(stubs.get(arrow)).ifPresent(stub -> text(name(arrow.to), stub));
    add("</g>");
  }

  /** ELK gives the control points of cubic curves, of which the last may be short of some. */
  private void path(ElkEdge edge, boolean dashed) {
    ElkEdgeSection section = edge.getSections().getFirst();
    List<String> points = new ArrayList<>();
    for (ElkBendPoint bend : section.getBendPoints()) {
      points.add(point(bend.getX(), bend.getY()));
    }
    points.add(point(section.getEndX(), section.getEndY()));
    StringBuilder way = new StringBuilder("M" + point(section.getStartX(), section.getStartY()));
    for (int from = 0; from < points.size(); from += 3) {
      List<String> curve = points.subList(from, Math.min(points.size(), from + 3));
      way.append("LQC".charAt(curve.size() - 1)).append(String.join(" ", curve));
    }
    add("<path d='%s' fill='none' stroke='#444' marker-end='url(#head)'%s/>", way, dashes(dashed));
  }

  private static String point(double x, double y) {
    return Math.round(10 * x) / 10.0 + " " + Math.round(10 * y) / 10.0;
  }

  private static String dashes(boolean dashed) {
    return dashed ? " stroke-dasharray='5 4'" : "";
  }

  private void text(List<String> lines, ElkShape box) {
    double top = box.getY() + (box.getHeight() - LINE * lines.size()) / 2;
    for (int line = 0; line < lines.size(); line++) {
      add(
          "<text x='%.1f' y='%.1f'>%s</text>",
          box.getX() + box.getWidth() / 2,
          top + LINE * (line + 0.8),
          Markup.escaped(lines.get(line)));
    }
  }

  private List<String> caption(State state) {
    String output = machine.ports().outputs().format(state.output().value());
    return machine.kind() == Kind.MOORE
        ? List.of(cut(state.name()), cut("/" + output))
        : List.of(cut(state.name()));
  }

  /** Short labels share a line, and the rest of many is left to the tooltip. */
  private static List<String> shortened(List<String> labels) {
    String joined = String.join(", ", labels);
    if (joined.length() <= LONGEST_LINE / 3) {
      return List.of(joined);
    }
    List<String> lines =
        new ArrayList<>(labels.stream().limit(MOST_LINES).map(Diagram::cut).toList());
    if (labels.size() > MOST_LINES) {
      lines.set(MOST_LINES - 1, "and " + (labels.size() - MOST_LINES + 1) + " more");
    }
    return List.copyOf(lines);
  }

  private static String cut(String line) {
    return line.length() <= LONGEST_LINE ? line : line.substring(0, LONGEST_LINE - 1) + "…";
  }

  /** Ideographs and the like take two columns. */
  private static double width(List<String> lines) {
    return CHARACTER
        * lines.stream()
            .mapToInt(line -> line.codePoints().map(each -> each < 0x2E80 ? 1 : 2).sum())
            .max()
            .orElse(0);
  }

  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format.replace('\'', '"'), values)).append('\n');
  }
}
