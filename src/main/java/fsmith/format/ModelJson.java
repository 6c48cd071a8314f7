package fsmith.format;

import fsmith.format.text.Json;
import fsmith.model.BadInputException;
import fsmith.model.Kind;
import fsmith.model.Library;
import fsmith.model.Machine;
import fsmith.model.Model;
import fsmith.model.Ports;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The envelope of a stored model: format, version, kind and ports. */
final class ModelJson {
  private static final String FORMAT = "fsmith";
  private static final int VERSION = 1;

  private ModelJson() {}

  static String write(Machine machine) {
    Map<String, Object> json = envelope(machine.kind().name(), machine.ports());
    json.put("states", MachineJson.write(machine));
    return JsonText.of(json);
  }

  static String write(Library library) {
    Map<String, Object> json = envelope("library", library.ports());
    LibraryJson.write(library, json);
    return JsonText.of(json);
  }

  private static Map<String, Object> envelope(String kind, Ports ports) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("format", FORMAT);
    json.put("version", VERSION);
    json.put("kind", kind.toLowerCase(Locale.ROOT));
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
    if (kind.text().equals("library")) {
      return LibraryJson.read(json, PortsJson.read(json));
    }
    kind.expect(
        List.of("mealy", "moore", "acceptor").contains(kind.text()),
        "'mealy', 'moore', 'acceptor' or 'library'");
    Kind known = Kind.valueOf(kind.text().toUpperCase(Locale.ROOT));
    Ports ports = PortsJson.read(json);
    json.get("outputs")
        .expect(known != Kind.ACCEPTOR || ports.outputs().width() == 1, "one output bit");
    return MachineJson.read(json.get("states"), known, ports);
  }
}
