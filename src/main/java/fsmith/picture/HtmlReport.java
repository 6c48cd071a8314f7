package fsmith.picture;

import fsmith.format.machine.Arrows;
import fsmith.format.text.JsonText;
import fsmith.model.Bus;
import fsmith.model.Circuit;
import fsmith.model.Counting;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Machine;
import fsmith.model.Model;
import fsmith.model.State;
import fsmith.model.Transition;
import fsmith.template.Stamp;
import fsmith.template.Templates;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One self-contained HTML page on a model. Its script draws the waveforms and the neighbours of a
 * state, and steps a flat machine.
 *
 * @param machine the model's, with the names that its states have in the module
 * @param late whether the module's outputs are registered
 */
public record HtmlReport(
    String name, Machine machine, Model model, Examples examples, boolean late) {
  /** Higher limits show more, and make the page larger and slower to open. */
  private static final int MOST_EXAMPLES = 20;

  private static final int MOST_GUESSES = 200;
  private static final int MOST_TRANSITIONS = 20_000;

  /** With more input values than this, they are typed and have no buttons. */
  private static final int MOST_BUTTONS = 32;

  /**
   * The page.
   *
   * @param origin says what the model came from
   * @param findings the lines of the summary, of which the first is the headline
   * @param results lines on simulation and synthesis
   */
  public String page(String origin, List<String> findings, List<String> results) {
    Waveforms waveforms = new Waveforms(machine, model, late);
    boolean flat = !(model instanceof Circuit) && machine.transitions().size() <= MOST_TRANSITIONS;
    boolean steps = flat && !(model instanceof Counting);
    Optional<Diagram> diagram = Optional.of(machine).filter(_ -> flat).map(Diagram::new);
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("signals", waveforms.signals());
    data.put(
        "examples", examples.traces().stream().limit(MOST_EXAMPLES).map(waveforms::of).toList());
    data.put("states", diagram.map(this::states).orElse(List.of()));
    data.put("arrows", diagram.map(HtmlReport::arrows).orElse(List.of()));
    data.put("letters", letters());
    data.put("steps", steps);
    data.put("late", late);

    List<List<String>> guesses = guesses();
    Map<Boolean, List<String>> lines =
        findings.stream()
            .skip(1)
            .map(String::strip)
            .collect(Collectors.partitioningBy(line -> line.startsWith("confidence: ")));
    Map<String, Object> view = new HashMap<>();
    view.put("name", Markup.escaped(name));
    view.put("headline", Markup.escaped(findings.getFirst()));
    view.put("origin", Markup.escaped(origin));
    view.put("findings", escaped(lines.getOrDefault(false, List.of())));
    view.put(
        "verdicts",
        Stream.concat(lines.getOrDefault(true, List.of()).stream(), results.stream())
            .map(line -> List.of(tone(line), Markup.escaped(line)))
            .toList());
    view.put("simulated", !results.isEmpty());
    view.put("late", late);
    view.put("states", flat);
    view.put("steps", steps);
    view.put("remark", remark(flat));
    view.put("diagram", diagram.filter(Diagram::isDrawable).map(Diagram::draw).orElse(""));
    view.put("guesses", guesses.stream().limit(MOST_GUESSES).map(HtmlReport::escaped).toList());
    view.put("more_guesses", Math.max(0, guesses.size() - MOST_GUESSES));
    view.put("examples", examples.traces().size());
    view.put("more_examples", Math.max(0, examples.traces().size() - MOST_EXAMPLES));
    // No text in the data may end its element.
    view.put("data", JsonText.of(data).replace("<", "\\u003c"));
    return Stamp.stampedPage(Templates.render("report.html.j2", view));
  }

  private String remark(boolean flat) {
    if (model instanceof Circuit) {
      return examples.traces().isEmpty()
          ? ""
          : "The waveforms show the circuit's registers in italics, below its ports.";
    }
    return !flat
        ? "The machine is too large to draw."
        : model instanceof Counting
            ? "This is the shape of the expression. The counters reject some of its words."
            : "";
  }

  private static String tone(String line) {
    if (line.matches("(?s)(\\w+: FAIL|confidence: low).*")) {
      return "bad";
    }
    return line.matches("(?s)(\\w+: PASS|confidence: high).*")
        ? "good"
        : line.matches("(?s)\\w+: (untested|not run).*") ? "unsure" : "";
  }

  private static List<String> escaped(List<String> lines) {
    return lines.stream().map(Markup::escaped).toList();
  }

  private List<List<String>> guesses() {
    List<List<String>> guesses = new ArrayList<>();
    for (State state : machine.states()) {
      for (Transition each : state.transitions()) {
        if (each.guessed()) {
          String next = each.next() == Transition.OPEN ? "?" : machine.state(each.next()).name();
          guesses.add(List.of(state.name(), Diagram.label(machine, each), next));
        }
      }
    }
    return guesses;
  }

  /** Each value of the inputs, if they have few. */
  private List<Object> letters() {
    Bus inputs = machine.ports().inputs();
    List<Object> letters = new ArrayList<>();
    for (Cube value : inputs.values(MOST_BUTTONS)) {
      List<String> fields = inputs.split(value).stream().map(Cube::toString).toList();
      letters.add(
          new TreeMap<>(
              Map.of(
                  "label",
                  inputs.width() == 0 ? "clock" : inputs.format(value),
                  "fields",
                  fields)));
    }
    return letters;
  }

  private static List<Object> arrows(Diagram diagram) {
    List<Object> arrows = new ArrayList<>();
    diagram.arrows.forEach((arrow, labels) ->
        arrows.add(
            new TreeMap<>(
                Map.of(
                    "from",
                    arrow.from(),
                    "next",
                    arrow.to(),
                    "guessed",
                    arrow.guessed(),
                    "labels",
                    labels))));
    return arrows;
  }

  /** Its rows are for reading, and its moves for stepping. */
  private Map<String, Object> state(int number, List<Arrows.Arrow> arrows) {
    State state = machine.state(number);
    Bus outputs = machine.ports().outputs();
    Set<List<Object>> filled = new HashSet<>();
    List<Object> moves = new ArrayList<>();
    for (Transition each : state.transitions()) {
      List<Cube> driven = outputs.split(each.output().value());
      List<Cube> given = outputs.split(each.output().given());
      Map<String, Object> move = new LinkedHashMap<>();
      move.put("guard", each.guard().toString());
      move.put("values", outputs.fields(each.output().value()));
      move.put(
          "filled",
          IntStream.range(0, driven.size())
              .mapToObj(port -> !driven.get(port).equals(given.get(port)))
              .toList());
      move.put("next", each.next());
      move.put("guessed", each.guessed());
      moves.add(move);
      if (each.output().isFilled()) {
        filled.add(
            List.of(each.next(), each.guessed(), Arrows.output(outputs, each.output().value())));
      }
    }
    String own = Arrows.output(outputs, state.output().value());
    List<Object> rows = new ArrayList<>();
    for (Arrows.Arrow arrow : arrows) {
      String output = machine.kind().hasStateOutputs() ? own : arrow.output();
      boolean guess = filled.contains(List.<Object>of(arrow.next(), arrow.guessed(), output));
      rows.add(
          new TreeMap<>(
              Map.of(
                  "input",
                  arrow.input(),
                  "output",
                  output,
                  "filled",
                  guess,
                  "next",
                  arrow.next(),
                  "guessed",
                  arrow.guessed())));
    }
    return new TreeMap<>(Map.of("name", state.name(), "rows", rows, "moves", moves));
  }

  private List<Map<String, Object>> states(Diagram diagram) {
    Map<Integer, List<Arrows.Arrow>> arrows =
        diagram.rows.stream().collect(Collectors.groupingBy(Arrows.Arrow::from));
    return IntStream.range(0, machine.size())
        .mapToObj(state -> state(state, arrows.getOrDefault(state, List.of())))
        .toList();
  }
}
