package fsmith.hardware;

import fsmith.hardware.TestSuite.Coverage;
import fsmith.hardware.Wiring.Pin;
import fsmith.model.Hardware;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A test suite as the variables that the testbench's template arranges. */
final class TestbenchView {
  private TestbenchView() {}

  static Map<String, Object> of(TestSuite suite, Wiring wiring) {
    int inputs = wiring.ports.inputs().width();
    int outputs = wiring.ports.outputs().width();
    Stimulus script = new Stimulus(suite, outputs, wiring.options.has(Hardware.Feature.REGISTERED));
    Coverage coverage = suite.coverage();
    Map<String, Object> view = wiring.variables();
    view.put("counting", coverage == Coverage.WORDS);
    view.put("patterns", coverage == Coverage.PATTERNS);
    view.put("random", coverage == Coverage.RANDOM);
    view.put("identifies", coverage == Coverage.NEXT_STATES);
    view.put("tours_all", coverage == Coverage.NEXT_STATES || coverage == Coverage.TRANSITIONS);
    view.put("examples", suite.examples());
    view.put("example_runs", suite.replays().size());
    view.put("runs", suite.replays().size() + suite.tests().size());
    view.put("transitions", suite.transitions());
    view.put("inputs", ports(wiring, wiring.inputs, inputs));
    view.put("outputs", ports(wiring, wiring.outputs, outputs));
    view.put("input_bits", inputs);
    view.put("output_bits", outputs);
    view.put("pulses", pulses(wiring));
    script.addTo(view, wiring.syntax);
    return view;
  }

  /** A mask of the output bits that are pulses, or nothing if none is. */
  private static String pulses(Wiring wiring) {
    StringBuilder mask = new StringBuilder();
    wiring.outputs.forEach(
        pin -> mask.append((pin.pulse() ? "1" : "0").repeat(pin.port().width())));
    return mask.indexOf("1") < 0 ? "" : wiring.syntax.of("binary", mask, mask.length());
  }

  private static List<Object> ports(Wiring wiring, List<Pin> pins, int width) {
    List<Object> ports = new ArrayList<>();
    int above = width;
    for (Pin pin : pins) {
      int low = above - pin.port().width();
      String bits = wiring.syntax.of(low == above - 1 ? "index" : "slice", "", above - 1, low);
      ports.add(Map.of("name", pin.name(), "bits", bits));
      above = low;
    }
    return ports;
  }
}
