package fsmith.format;

import fsmith.format.text.Json;
import fsmith.model.Activation;
import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Kind;
import fsmith.model.Network;
import fsmith.model.Ports;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A network's shape and weights in JSON. */
final class NetworkJson {
  private NetworkJson() {}

  static void write(Network network, Map<String, Object> json) {
    json.put("outputs_of", name(network.kind()));
    json.put("predicts", network.predicts());
    json.put("order", name(network.order()));
    json.put("activation", name(network.activation()));
    Bus inputs = network.ports().inputs();
    json.put(
        "symbols", network.symbols().stream().map(each -> PortsJson.value(inputs, each)).toList());
    json.put("hidden", network.hidden().stream());
    json.put("readout", network.readout().stream());
  }

  static Network read(Json json, Ports ports) {
    List<Cube> symbols =
        json.get("symbols").list().stream()
            .map(each -> PortsJson.concrete(ports.inputs(), each))
            .toList();
    Network.Order order = named(json.get("order"), Network.Order.values());
    Kind kind = named(json.get("outputs_of"), Kind.values());
    boolean predicts = json.flag("predicts");
    json.expect(!predicts || kind == Kind.ACCEPTOR, "an acceptor, as the network predicts");
    int units = Math.max(1, json.get("readout").list().size() - 1);
    return new Network(
        ports,
        kind,
        predicts,
        order,
        named(json.get("activation"), Activation.values()),
        symbols,
        matrix(json.get("hidden"), order.features(symbols.size(), units), units),
        matrix(
            json.get("readout"),
            units + 1,
            predicts ? symbols.size() + 1 : ports.outputs().width()));
  }

  private static String name(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }

  private static <E extends Enum<E>> E named(Json json, E[] values) {
    List<String> names = Arrays.stream(values).map(NetworkJson::name).toList();
    json.expect(names.contains(json.text()), "one of " + String.join(", ", names));
    return values[names.indexOf(json.text())];
  }

  private static List<List<Double>> matrix(Json json, int rows, int columns) {
    json.expect(json.list().size() == rows, rows + " rows");
    for (Json row : json.list()) {
      row.expect(row.list().size() == columns, columns + " weights");
    }
    return json.list().stream().map(row -> row.list().stream().map(Json::real).toList()).toList();
  }
}
