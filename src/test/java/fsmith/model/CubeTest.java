package fsmith.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CubeTest {
  private final Random random = new Random(1);

  private String pattern(int width, String characters) {
    StringBuilder bits = new StringBuilder();
    random.ints(width, 0, characters.length()).forEach(at -> bits.append(characters.charAt(at)));
    return bits.toString();
  }

  @Test
  void agreesWithTextAcrossWordBoundaries() {
    for (int round = 0; round < 3000; round++) {
      int width = 1 + random.nextInt(140);
      String first = pattern(width, "01" + "-".repeat(width / 4));
      String second = pattern(width, "01" + "-".repeat(width / 4));
      boolean overlaps =
          IntStream.range(0, width)
              .allMatch(at -> first.charAt(at) + second.charAt(at) != '0' + '1');
      assertThat(Cube.parse(first)).hasToString(first);
      assertThat(Cube.parse(first).value().toString(2))
          .isEqualTo(first.replace('-', '0').replaceFirst("^0+(?=.)", ""));
      assertThat(Cube.parse(first).overlaps(Cube.parse(second))).isEqualTo(overlaps);
      assertThat(Cube.parse(first).contains(Cube.parse(second)))
          .isEqualTo(second.matches(first.replace('-', '.')));
      assertThat(Cube.parse(first).compareTo(Cube.parse(second)))
          .isEqualTo(first.compareTo(second));
    }
  }

  @Test
  void regionsAndIndexAgreeWithEnumeration() {
    for (int round = 0; round < 200; round++) {
      List<Cube> cubes =
          Stream.generate(() -> Cube.parse(pattern(6, "0011-"))).limit(random.nextInt(40)).toList();
      List<Regions.Region> regions = Regions.cut(Cube.free(6), cubes);
      CubeIndex index = new CubeIndex(cubes);
      for (int number = 0; number < 64; number++) {
        Cube value = Cube.of(6, number);
        Cube query = Cube.parse(pattern(6, "01-"));
        assertThat(regions.stream().filter(region -> region.cube().contains(value)))
            .singleElement()
            .extracting(Regions.Region::inside)
            .isEqualTo(overlapping(cubes, value));
        assertThat(index.overlapping(query)).isEqualTo(overlapping(cubes, query));
      }
    }
  }

  private static List<Integer> overlapping(List<Cube> cubes, Cube query) {
    return IntStream.range(0, cubes.size())
        .filter(at -> cubes.get(at).overlaps(query))
        .boxed()
        .toList();
  }

  @Test
  void numbersReadBackAsTheyAreWritten() {
    Port port = Port.number("n", 5);
    assertThat(port.format(Cube.parse("01---"))).isEqualTo("8..15");
    assertThat(port.parse("3..5")).isEmpty();
    assertThat(port.parse("32")).isEmpty();
    for (int round = 0; round < 500; round++) {
      Cube value = Cube.parse(pattern(5, "01-"));
      assertThat(port.parse(port.format(value))).contains(value);
    }
  }
}
