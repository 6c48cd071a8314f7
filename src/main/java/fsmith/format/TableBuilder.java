package fsmith.format;

import static fsmith.model.Diagnostic.quote;

import fsmith.model.BadInputException;
import fsmith.model.Cube;
import fsmith.model.CubeIndex;
import fsmith.model.Diagnostic;
import fsmith.model.Kind;
import fsmith.model.Machine;
import fsmith.model.Output;
import fsmith.model.Ports;
import fsmith.model.Position;
import fsmith.model.Regions;
import fsmith.model.State;
import fsmith.model.Transition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Makes a machine of a file's rows, which may overlap as long as they agree. */
final class TableBuilder {
  /** What a state does on some inputs. {@code next} is a state's number, or open. */
  record Row(Cube guard, int next, Cube output, boolean guessed, Position where) {}

  private final Ports ports;
  private final Map<String, Integer> numbers = new LinkedHashMap<>();
  private final List<List<Row>> rows = new ArrayList<>();

  TableBuilder(Ports ports, String reset) {
    this.ports = ports;
    state(reset);
  }

  /** The number of a state, which is added if it is new. */
  int state(String name) {
    Integer known = numbers.putIfAbsent(name, rows.size());
    if (known == null) {
      rows.add(new ArrayList<>());
    }
    return known == null ? rows.size() - 1 : known;
  }

  int size() {
    return rows.size();
  }

  void add(int state, Row row) {
    rows.get(state).add(row);
  }

  /**
   * The machine.
   *
   * @param names what to call the states that are not called by their keys
   * @param outputs the states' own outputs
   */
  Machine build(Kind kind, Map<String, String> names, Map<String, Cube> outputs) {
    List<State> states = new ArrayList<>();
    for (String key : numbers.keySet()) {
      Output own = Output.of(outputs.getOrDefault(key, ports.outputs().free()));
      List<Transition> transitions = new ArrayList<>();
      pieces(rows.get(states.size()))
          .forEach((guard, inside) -> transitions.add(combined(key, guard, own, inside)));
      transitions.sort(Comparator.comparing(Transition::guard));
      states.add(new State(names.getOrDefault(key, key), own, transitions));
    }
    return new Machine(kind, ports, states);
  }

  /** Disjoint guards, each with the rows that apply to it. */
  private Map<Cube, List<Row>> pieces(List<Row> own) {
    Map<Cube, List<Row>> byGuard = new TreeMap<>();
    for (Row row : own) {
      for (Cube legal : ports.inputs().legal(row.guard)) {
        byGuard.computeIfAbsent(legal, unseen -> new ArrayList<>()).add(row);
      }
    }
    List<Cube> guards = List.copyOf(byGuard.keySet());
    CubeIndex index = new CubeIndex(guards);
    List<Cube> tangled =
        guards.stream().filter(guard -> index.overlapping(guard).size() > 1).toList();
    Map<Cube, List<Row>> pieces = new HashMap<>(byGuard);
    tangled.forEach(pieces::remove);
    for (Regions.Region region : Regions.cut(ports.inputs().free(), tangled)) {
      for (int place : region.inside()) {
        pieces
            .computeIfAbsent(region.cube(), unseen -> new ArrayList<>())
            .addAll(byGuard.getOrDefault(tangled.get(place), List.of()));
      }
    }
    return new TreeMap<>(pieces);
  }

  private Transition combined(String state, Cube guard, Output own, List<Row> inside) {
    inside.sort(Comparator.comparing(row -> row.where.line()));
    int next = Transition.OPEN;
    Cube output = own.value();
    for (Row row : inside) {
      boolean elsewhere =
          next != Transition.OPEN && row.next != Transition.OPEN && next != row.next;
      if (elsewhere || !output.overlaps(row.output)) {
        Row other = inside.stream().filter(each -> clash(each, row)).findFirst().orElse(row);
        throw new BadInputException(
            Diagnostic.error(
                    row.where,
                    "the table is non-deterministic: state "
                        + quote(state)
                        + " has two "
                        + (elsewhere ? "next states" : "outputs")
                        + " on input "
                        + ports.inputs().format(guard))
                .note(other.where, "the other one is here")
                .help("correct or remove one of the two"));
      }
      next = Math.max(next, row.next);
      output = output.intersect(row.output);
    }
    return new Transition(guard, next, Output.of(output), inside.stream().allMatch(Row::guessed));
  }

  private static boolean clash(Row first, Row second) {
    return !first.output.overlaps(second.output)
        || (first.next != second.next && Math.min(first.next, second.next) != Transition.OPEN);
  }
}
