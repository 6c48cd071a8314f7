package fsmith.format;

import fsmith.format.pattern.PatternText;
import fsmith.format.text.Json;
import fsmith.model.BadInputException;
import fsmith.model.Counting;
import fsmith.model.Kind;
import fsmith.model.Library;
import fsmith.model.Machine;
import fsmith.model.Model;
import fsmith.model.Network;
import fsmith.model.Ports;
import fsmith.model.Unbiased;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The envelope of a stored model: format, version, kind and ports. */
final class ModelJson {
  private static final String FORMAT = "fsmith";
  private static final int VERSION = 1;
  private static final List<String> KINDS =
      List.of("mealy", "moore", "acceptor", "library", "unbiased", "counting", "network");

  private ModelJson() {}

  static String write(Model model) {
    return write(model, false);
  }

  /** A growing model has observations that may be nowhere else, and is marked so. */
  static String write(Model model, boolean growing) {
    Map<String, Object> json =
        envelope(kind(model), growing && !(model instanceof Library), model.ports());
    if (model instanceof Machine machine) {
      json.put("states", MachineJson.write(machine));
    } else if (model instanceof Library library) {
      LibraryJson.write(library, json);
    } else if (model instanceof Unbiased unbiased) {
      UnbiasedJson.write(unbiased, json);
    } else if (model instanceof Network network) {
      NetworkJson.write(network, json);
    } else if (model instanceof Counting counting) {
      json.put("expression", counting.text());
    }
    return JsonText.of(json);
  }

  private static String kind(Model model) {
    return model instanceof Machine machine
        ? machine.kind().name()
        : model.getClass().getSimpleName();
  }

  private static Map<String, Object> envelope(String kind, boolean marked, Ports ports) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("format", FORMAT);
    json.put("version", VERSION);
    json.put("kind", kind.toLowerCase(Locale.ROOT));
    if (marked) {
      json.put("library", true);
    }
    PortsJson.write(ports, json);
    return json;
  }

  static Model read(Json json) {
    if (!json.find("format").map(Json::raw).orElse("").equals(FORMAT)) {
      throw json.error("this JSON is not an fsmith model");
    }
    Json version = json.get("version");
    if (version.number(1, Integer.MAX_VALUE) > VERSION) {
      throw new BadInputException(
          version.where(),
          "the model has format version " + version.raw() + "; this fsmith reads up to " + VERSION,
          "open it with a newer fsmith");
    }
    Json kind = json.get("kind");
    kind.expect(KINDS.contains(kind.text()), "one of " + String.join(", ", KINDS));
    Ports ports = PortsJson.read(json);
    if (List.of("acceptor", "unbiased", "counting").contains(kind.text())) {
      json.get("outputs").expect(ports.outputs().width() == 1, "one output bit");
    }
    return switch (kind.text()) {
      case "library" -> LibraryJson.read(json, ports);
      case "unbiased" -> UnbiasedJson.read(json, ports);
      case "network" -> NetworkJson.read(json, ports);
      case "counting" -> counting(json, ports);
      default ->
          MachineJson.read(
              json.get("states"), Kind.valueOf(kind.text().toUpperCase(Locale.ROOT)), ports);
    };
  }

  private static Counting counting(Json json, Ports ports) {
    json.get("inputs").expect(ports.inputs().ports().size() == 1, "one input");
    Json text = json.get("expression");
    return PatternText.counting(text.text(), ports, text.where());
  }
}
