package fsmith.picture;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.Design;
import fsmith.Fsmith;
import fsmith.model.Specification;
import fsmith.support.Run;
import fsmith.support.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The report's page, driven by a script in real browsers. */
class ReportTest {
  private static final String NAME =
      "</script><img src=x onerror=document.title='run'>{{7*7}}&amp;";
  private static final String HELPERS =
      """
      const all = query => [...document.querySelectorAll(query)];
      const row = (place, name) => [...all(place + ' tr').find(each => each.firstChild.textContent === name).querySelectorAll('td')];
      const titles = (place, name) => row(place, name).map(cell => cell.title).join(' ');
      """;

  @TempDir Path folder;

  private Path report(Object... source) {
    Run.fsmith(
        Stream.concat(Arrays.stream(source), Stream.of("--name", "d", "--out", folder, "--report"))
            .toArray());
    return folder.resolve("d.html");
  }

  /** The list that a script returns, once the page has loaded. */
  private String browse(String browser, Path page, String script) throws IOException {
    String driver =
        "<script>%s const seen = (() => {%s})().join(';'); add(document.body, 'output', seen); window.dump?.(`<` + `output>${seen}</` + `output>\\n`);</script>"
            .formatted(HELPERS, script);
    Path driven =
        Run.file(
            folder, "driven.html", Files.readString(page).replace("</body>", driver + "</body>"));
    Path profile = Files.createDirectories(folder.resolve("profile"));
    List<Object> command =
        new ArrayList<>(List.of(browser, "--headless", "--window-size=1200,800"));
    if (browser.equals("firefox")) {
      Run.file(
          profile,
          "user.js",
          """
          user_pref("browser.dom.window.dump.enabled", true);
          user_pref("network.dns.disabled", true);
          user_pref("network.captive-portal-service.enabled", false);
          user_pref("network.connectivity-service.enabled", false);
          """);
      command.addAll(
          List.of(
              "--offline",
              "--no-remote",
              "--profile",
              profile,
              "--screenshot",
              folder.resolve("page.png")));
    } else {
      command.addAll(
          List.of(
              "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --dump-dom"
                  .split(" ")));
      command.add("--user-data-dir=" + profile);
      command.addAll(
          System.getProperty("user.name").equals("root") ? List.of("--no-sandbox") : List.of());
    }
    command.add(driven.toUri());
    Matcher found =
        Pattern.compile("(?s)<output[^>]*>(.*?)</output>")
            .matcher(Run.program(folder, command.toArray()).out());
    return found.find() ? found.group(1) : "the script did not finish";
  }

  @ParameterizedTest
  @ValueSource(strings = {"chromium", "firefox"})
  void aLargeMachineIsSteppedByButtonsThatStayAndItsStatesAreFound(String browser)
      throws IOException {
    Random random = new Random(50);
    Source source = Source.random(random, 50, List.of("0", "1"), List.of("0", "1"));
    Path page =
        report(
            "generate",
            Run.file(folder, "a.trace", source.walks(random, 500, 40)),
            "--simulate",
            "icarus");
    int[] inputs = random.ints(30, 0, 2).toArray();
    String seen =
        browse(
            browser,
            page,
            """
            const buttons = all('#moves button');
            const places = () => buttons.map(each => each.getBoundingClientRect().x + ' ' + each.getBoundingClientRect().y).join();
            const before = places();
            buttons[1].focus();
            for (const input of %s) buttons[input].click();
            const steps = row('#run', 'in').map((cell, place) => cell.title + '/' + row('#run', 'out')[place].title).join(' ');
            const widths = new Set(row('#run', 'state').map(cell => Math.round(cell.getBoundingClientRect().width / 2)));
            const stay = places() === before && document.activeElement === buttons[1];
            const found = ['near', 'whole'].map(view => {
              find(view).click();
              find('search').value = data.states[37].name;
              find('search').dispatchEvent(new Event('input'));
              const chosen = picture().querySelector('.chosen');
              const [box, frame] = [chosen, find('diagram')].map(each => each.getBoundingClientRect());
              return chosen.querySelector('text').textContent === data.states[37].name && chosen.querySelector('text').getBoundingClientRect().height > 9
                && box.left > frame.left && box.right < frame.right && box.top > frame.top && box.bottom < frame.bottom;
            });
            return [steps, widths.size, stay, found, all('#table tr').length, all('#examples table').length, all('.verdict.good').length];
            """
                .formatted(Arrays.toString(inputs)));
    assertThat(seen).isEqualTo(source.run(inputs).strip() + ";1;true;true,true;3;20;2");
  }

  @Test
  void wideInputsAreTypedAndRegisteredOutputsComeLate() throws IOException {
    Path page = report("generate", "--pattern", "GET", "--alphabet", "data[8]", "--registered");
    String seen =
        browse(
            "chromium",
            page,
            """
            for (const text of ["'G'", '0x45', '300', '84', '00000000']) {
              const field = all('#typed input')[0];
              field.value = text;
              field.dispatchEvent(new Event('input'));
              find('typed').requestSubmit();
            }
            return [titles('#run', data.signals[1].name), find('origin').textContent];
            """);
    assertThat(seen).isEqualTo("* 0 0 1;The model comes from the pattern 'GET'.");
  }

  @Test
  void aCircuitsRegistersAreShownAndLongWaitsLeftOut() throws IOException {
    String trace = "0/0{3} 1/0 0/1{500} 0/0{5}\n1/0 0/1{20} 1/1 0/1{479} 0/0{9} 1/0 0/1{500} 0/0\n";
    Path page = report("generate", Run.file(folder, "a.trace", trace));
    String seen =
        browse(
            "chromium",
            page,
            """
            const numbers = row('#examples', 'cycle').map(cell => cell.textContent);
            const counts = row('#examples', data.signals.at(-1).name).map(cell => Number(cell.title));
            return [numbers.slice(5, 10).join(' ').replace(/[^ -~]/, '_'), Math.abs(counts[8] - counts[6])];
            """);
    assertThat(seen).isEqualTo("5 6 _ 501 502;495");
  }

  @Test
  void namesStayTextAndGuessesAreMarked() throws IOException {
    Path examples =
        Run.file(
            folder,
            "<img src=y>.trace",
            ".inputs \"" + NAME + "\"\n\"" + NAME + "\"/0 \"" + NAME + "\"/1 b/0");
    Path page = folder.resolve("page.html");
    Run.fsmith("generate", examples, "--name", NAME, "--out", folder, "--report", page);
    String seen =
        browse(
            "chromium",
            page,
            """
            for (const input of [0, 1, 1, 0, 0, 1]) all('#moves button')[input].click();
            return [document.images.length, document.title === 'run', all('#examples th')[1].textContent.length,
              all('#guesses td').length > 0, all('#run .filled').length > 0];
            """);
    assertThat(seen).isEqualTo("0;false;" + NAME.length() + ";true;true");
  }

  @Test
  void aFailureLooksUnlikeAPass() {
    Design design = new Fsmith().infer(Specification.ofPatterns("11")).design("d");
    design.report(folder.resolve("d.html"), List.of("icarus: PASS", "verilator: FAIL"), false);
    assertThat(folder.resolve("d.html"))
        .content()
        .contains("verdict good\">icarus", "verdict bad\">verilator");
  }

  @Test
  void noOldVerdictStaysWhenASimulatorIsMissing() throws IOException {
    Path page = report("generate", "--pattern", "11", "--simulate", "icarus");
    assertThat(page).content().contains("PASS");
    Run run =
        Run.program(
            folder,
            "env",
            "PATH=" + folder,
            Path.of(System.getProperty("java.home"), "bin", "java"),
            "-cp",
            Path.of("target/fsmith/lib").toAbsolutePath() + "/*",
            "fsmith.cli.Main",
            "generate",
            "--pattern",
            "101",
            "--name",
            "d",
            "--report",
            "--simulate",
            "icarus");
    assertThat(run.status()).isEqualTo(3);
    assertThat(page).content().doesNotContain("PASS").contains("this module is unchecked", "101");
  }

  @Test
  void aPageThatFsmithDidNotWriteIsKept() {
    Path page = Run.file(folder, "d.html", "mine");
    Object[] command = {
      "generate", "--pattern", "a^n b^n", "--name", "d", "--out", folder, "--report"
    };
    assertThat(Run.fsmith(command).status()).isEqualTo(2);
    assertThat(page).hasContent("mine");
    assertThat(page.toFile().delete()).isTrue();
    assertThat(List.of(Run.fsmith(command).status(), Run.fsmith(command).status())).containsOnly(0);
  }
}
