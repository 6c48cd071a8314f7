package fsmith.picture;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.support.Run;
import fsmith.support.Source;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

class PictureTest {
  private static final String NAME =
      "</script><img src=x onerror=document.title='run'>{{7*7}}&amp;";

  @TempDir Path folder;

  private Document drawn(Object... source) throws Exception {
    Path svg = folder.resolve("m.svg");
    Run.fsmith(Stream.concat(Stream.of("infer", "-o", svg), Arrays.stream(source)).toArray());
    return DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(svg.toFile());
  }

  private static List<Element> all(Document svg, String tag) {
    NodeList nodes = svg.getElementsByTagName(tag);
    return IntStream.range(0, nodes.getLength())
        .mapToObj(place -> (Element) nodes.item(place))
        .toList();
  }

  /** The page's body after some script has run in it. */
  private String browse(Path page, String script) throws IOException {
    Path driven =
        Run.file(
            folder,
            "driven.html",
            Files.readString(page).replace("</body>", "<script>" + script + "</script></body>"));
    List<Object> command =
        new ArrayList<>(
            List.of(
                "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --dump-dom"
                    .split(" ")));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    command.addAll(List.of("--user-data-dir=" + folder.resolve("profile"), driven.toUri()));
    Matcher found =
        Pattern.compile("(?s)<output[^>]*>(.*?)</output>")
            .matcher(Run.program(folder, command.toArray()).out());
    return found.find() ? found.group(1) : "the script did not finish";
  }

  @Test
  void theReadmesDiagramIsCurrent() throws Exception {
    drawn("--pattern", "1011");
    assertThat(Path.of("docs/detector.svg")).hasSameTextualContentAs(folder.resolve("m.svg"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"1011", "1.{5}", "1{60}"})
  void statesLieApartAndEachArrowStartsAtItsState(String pattern) throws Exception {
    Document svg = drawn("--pattern", pattern);
    List<Rectangle2D> boxes = new ArrayList<>();
    for (Element box : all(svg, "rect").stream().filter(each -> each.hasAttribute("rx")).toList()) {
      double[] at =
          Stream.of("x", "y", "width", "height")
              .map(box::getAttribute)
              .mapToDouble(Double::parseDouble)
              .toArray();
      Rectangle2D own = new Rectangle2D.Double(at[0] - 1, at[1] - 1, at[2] + 2, at[3] + 2);
      assertThat(boxes).noneMatch(own::intersects);
      boxes.add(own);
    }
    List<Element> arrows =
        all(svg, "g").stream().filter(each -> each.getAttribute("class").equals("arrow")).toList();
    assertThat(arrows).hasSize(2 * boxes.size());
    for (Element arrow : arrows) {
      String[] way =
          ((Element) arrow.getElementsByTagName("path").item(0)).getAttribute("d").split("[A-Z ]");
      int from = Integer.parseInt(arrow.getAttribute("id").split("arrow|-")[1]);
      assertThat(boxes.get(from).contains(Double.parseDouble(way[1]), Double.parseDouble(way[2])))
          .isTrue();
    }
  }

  @Test
  void guessesAreDashedAndNamesStayText() throws Exception {
    Document svg = drawn(Run.file(folder, "a.trace", "\"" + NAME + "\"/0 \"" + NAME + "\"/1 b/0"));
    assertThat(all(svg, "title")).anyMatch(title -> title.getTextContent().contains(NAME));
    assertThat(all(svg, "img")).isEmpty();
    assertThat(all(svg, "path")).anyMatch(path -> path.hasAttribute("stroke-dasharray"));
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 50})
  void clickingInputsStepsTheMachine(int states) throws IOException {
    Random random = new Random(states);
    Source source = Source.random(random, states, List.of("0", "1"), List.of("0", "1"));
    Path examples = Run.file(folder, "a.trace", source.walks(random, 10 * states, 40));
    Run.fsmith(
        "generate", "--report", examples, "--name", "d", "--out", folder, "--simulate", "icarus");
    int[] inputs = random.ints(30, 0, 2).toArray();
    String seen =
        browse(
            folder.resolve("d.html"),
            "for (const i of "
                + Arrays.toString(inputs)
                + ") document.querySelectorAll('#moves button')[i].click();const rows ="
                + " [...document.querySelectorAll('#run tr')].map(r =>"
                + " [...r.querySelectorAll('td')]);add(document.body, 'output', rows[0].map((c, i)"
                + " => c.title + '/' + rows[1][i].title).join(' ') + ';' +"
                + " (document.querySelector('.state.now text').textContent ==="
                + " find('now').textContent) + ';' + document.querySelectorAll('#examples"
                + " table').length + ';' + document.body.innerText.includes('icarus: PASS'));");
    assertThat(seen).isEqualTo(source.run(inputs).strip() + ";true;20;true");
  }

  @Test
  void namesStayTextInTheReport() throws IOException {
    Path examples =
        Run.file(
            folder,
            "<img src=y>.trace",
            ".inputs \"" + NAME + "\"\n\"" + NAME + "\"/0 \"" + NAME + "\"/1 b/0");
    Path page = folder.resolve("page.html");
    Run.fsmith("generate", examples, "--name", NAME, "--out", folder, "--report", page);
    String seen =
        browse(
            page,
            "add(document.body, 'output', [document.images.length, document.title === 'run',"
                + " document.querySelector('#examples th').textContent.length,"
                + " document.querySelectorAll('#guesses td').length > 0].join());");
    assertThat(seen).isEqualTo("0,false," + NAME.length() + ",true");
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
