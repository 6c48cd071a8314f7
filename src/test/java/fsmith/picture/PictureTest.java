package fsmith.picture;

import static org.assertj.core.api.Assertions.assertThat;

import fsmith.support.Run;
import java.awt.geom.Rectangle2D;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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

  @Test
  void anOpenTransitionEndsAtAQuestionMark() throws Exception {
    Document svg = drawn(Run.file(folder, "a.kiss2", ".i 1\n.o 1\n0 a a 0\n1 a * 1\n"));
    assertThat(all(svg, "text")).anyMatch(text -> text.getTextContent().equals("?"));
  }
}
