package fsmith.format.trace;

import fsmith.model.Cube;
import fsmith.model.Model;
import fsmith.model.Port;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Labels such as {@code A} that stand on an input bus and again on an output are data that flows.
 * Each becomes a word of random bits that follow from its text, so that no arithmetic relates two.
 */
final class DataLabels {
  /** The width of a bus for which no file gives one. */
  private static final int USUAL_WIDTH = 8;

  private DataLabels() {}

  /** Rewrites the buses of some drafts that carry data. A model's symbols stay symbols. */
  static void resolve(List<ExampleDraft> drafts, @Nullable Model model) {
    Map<String, Set<String>> inputs = labels(drafts, draft -> draft.declared.inputs);
    Map<String, Set<String>> outputs = labels(drafts, draft -> draft.declared.outputs);
    Set<String> sent = inputs.values().stream().flatMap(Set::stream).collect(Collectors.toSet());
    outputs.values().removeIf(own -> !sent.containsAll(own));
    inputs
        .values()
        .removeIf(
            own -> outputs.values().stream().allMatch(other -> Collections.disjoint(own, other)));
    Set<String> buses = new TreeSet<>(inputs.keySet());
    buses.addAll(outputs.keySet());
    List<Port> fixed =
        model == null
            ? List.of()
            : Stream.of(model.ports().inputs(), model.ports().outputs())
                .flatMap(bus -> bus.ports().stream())
                .filter(port -> buses.contains(port.name()))
                .toList();
    if (buses.isEmpty() || fixed.stream().anyMatch(port -> port.type() == Port.Type.SYMBOLS)) {
      return;
    }
    Map<String, Integer> widths = new HashMap<>();
    for (ExampleDraft draft : drafts) {
      draft.labelled.forEach(
          (name, bus) -> widths.merge(name, buses.contains(name) ? bus.width() : 0, Math::max));
    }
    fixed.forEach(port -> widths.put(port.name(), port.width()));
    int usual =
        widths.values().stream()
            .filter(width -> width > 0)
            .max(Integer::compare)
            .orElse(USUAL_WIDTH);
    widths.replaceAll((_, width) -> width > 0 ? width : usual);
    widths.keySet().retainAll(buses);
    for (ExampleDraft draft : drafts) {
      draft.declared.inputs = rewritten(draft, draft.declared.inputs, draft.inputs, widths);
      draft.declared.outputs = rewritten(draft, draft.declared.outputs, draft.outputs, widths);
      draft.labelled.keySet().removeAll(buses);
    }
    drafts
        .getFirst()
        .remarks
        .add(
            "data: the labels on "
                + String.join(", ", buses)
                + " stand for any values; --radix symbols takes them as symbols");
  }

  /** The labels of each port that has some in some file, and nothing else but 0 in any. */
  private static Map<String, Set<String>> labels(
      List<ExampleDraft> drafts, Function<ExampleDraft, @Nullable List<PortDeclaration>> side) {
    Map<String, Set<String>> labels = new HashMap<>();
    Set<String> others = new HashSet<>();
    for (ExampleDraft draft : drafts) {
      for (PortDeclaration port :
          Objects.requireNonNullElse(side.apply(draft), List.<PortDeclaration>of())) {
        ExampleDraft.LabelledBus bus = draft.labelled.get(port.name());
        if (bus == null) {
          others.add(port.name());
        } else {
          labels.computeIfAbsent(port.name(), _ -> new HashSet<>()).addAll(bus.labels().values());
        }
      }
    }
    labels.keySet().removeAll(others);
    labels.values().removeIf(Set::isEmpty);
    return labels;
  }

  private static @Nullable List<PortDeclaration> rewritten(
      ExampleDraft draft,
      @Nullable List<PortDeclaration> ports,
      List<ExampleDraft.Value> values,
      Map<String, Integer> widths) {
    if (ports == null) {
      return null;
    }
    List<PortDeclaration> changed = new ArrayList<>(ports);
    for (int index = 0; index < ports.size(); index++) {
      int place = index;
      PortDeclaration port = ports.get(place);
      ExampleDraft.LabelledBus bus = draft.labelled.get(port.name());
      Integer width = widths.get(port.name());
      if (bus != null && width != null) {
        changed.set(place, new PortDeclaration(port.name(), Port.Type.BITS, width, port.where()));
        values.replaceAll(value -> {
          List<String> fields = new ArrayList<>(value.fields());
          String label = bus.labels().get(fields.get(place));
          fields.set(
              place,
              label != null
                  ? bits(label, width)
                  : fields.get(place).matches("0+") ? "0".repeat(width) : "*");
          return new ExampleDraft.Value(fields, value.where());
        });
      }
    }
    return changed;
  }

  /** Labels that differ in their last character alone differ in their lowest bits. */
  private static String bits(String label, int width) {
    SplittableRandom random = new SplittableRandom(label.hashCode());
    StringBuilder bits = new StringBuilder();
    random.ints(Math.max(0, width - Byte.SIZE), 0, 2).forEach(bits::append);
    int low = Math.min(width, Byte.SIZE);
    int code = label.hashCode() % ((1 << low) - 1) + 1;
    // This polynomial permutes the values of any width, and keeps 0.
    return bits.append(Cube.of(low, (long) code * (6 * code + 157) & ((1 << low) - 1))).toString();
  }
}
