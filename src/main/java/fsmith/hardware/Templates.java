package fsmith.hardware;

import com.hubspot.jinjava.Jinjava;
import com.hubspot.jinjava.JinjavaConfig;
import com.hubspot.jinjava.interpret.RenderResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/**
 * Renders the bundled Jinja templates strictly: values are never interpreted, and warnings fail.
 */
final class Templates {
  private static final Jinjava JINJAVA =
      new Jinjava(
          JinjavaConfig.newBuilder()
              .withNestedInterpretationEnabled(false)
              .withFailOnUnknownTokens(true)
              .withTrimBlocks(true)
              .withLstripBlocks(true)
              .build());

  private Templates() {}

  static void load() {
    JINJAVA.renderForResult(
        "{% for a in b %}{{ a.c | length }}{% endfor %}", Map.of("b", List.of(Map.of("c", ""))));
  }

  static String render(String name, Map<String, ?> variables) {
    try {
      String template =
          IOUtils.resourceToString(
              "fsmith/templates/" + name, StandardCharsets.UTF_8, Templates.class.getClassLoader());
      RenderResult result = JINJAVA.renderForResult(template, variables);
      if (!result.getErrors().isEmpty()) {
        throw new IllegalStateException("template " + name + ": " + result.getErrors().get(0));
      }
      return result.getOutput();
    } catch (IOException missing) {
      throw new UncheckedIOException(missing);
    }
  }
}
