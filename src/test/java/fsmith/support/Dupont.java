package fsmith.support;

import fsmith.model.Examples;
import fsmith.model.Machine;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One of the fifteen languages of Dupont's benchmark (1994), by its definition.
 *
 * @param states those of its minimal complete acceptor
 * @param length the words up to which make a sample that fixes it
 */
public record Dupont(int number, String letters, int states, int length, Predicate<String> has) {
  public static List<Dupont> all() {
    return List.of(
        regular(1, 2, 2, "a*"),
        regular(2, 3, 3, "(ab)*"),
        new Dupont(
            3, "ab", 5, 6, word -> !word.matches(".*(?<!b)b(bb)*(?!b).*(?<!a)a(aa)*(?!a).*")),
        new Dupont(4, "ab", 4, 4, word -> !word.contains("aaa")),
        new Dupont(5, "ab", 4, 4, word -> count(word, 'a') % 2 == 0 && count(word, 'b') % 2 == 0),
        new Dupont(6, "ab", 3, 3, word -> (count(word, 'a') - count(word, 'b')) % 3 == 0),
        regular(7, 5, 5, "a*b*a*b*"),
        regular(8, 3, 4, "a*b"),
        regular(9, 5, 4, "(a*|c*)b"),
        regular(10, 6, 6, "(aa)*(bbb)*"),
        new Dupont(11, "ab", 4, 4, word -> count(word, 'a') % 2 == 0 && count(word, 'b') % 2 == 1),
        regular(12, 4, 5, "a(aa)*b"),
        new Dupont(13, "ab", 2, 2, word -> count(word, 'a') % 2 == 0),
        regular(14, 4, 5, "(aa)*ba*"),
        regular(15, 5, 5, "bc*b|ac*a"));
  }

  private static Dupont regular(int number, int states, int length, String regex) {
    String letters = regex.contains("c") ? "abc" : "ab";
    return new Dupont(number, letters, states, length, Pattern.compile(regex).asMatchPredicate());
  }

  private static long count(String word, char letter) {
    return word.chars().filter(each -> each == letter).count();
  }

  /** The words on which a result is tested. */
  public List<String> tests() {
    return Words.upTo(letters, letters.length() == 2 ? 9 : 7);
  }

  public List<String> complete() {
    return Words.upTo(letters, length);
  }

  /** As many accepted test words as rejected ones, where there are, drawn by length first. */
  public List<String> sparse(Random random, int each) {
    Set<String> sample = new LinkedHashSet<>();
    for (List<String> side : tests().stream().collect(Collectors.partitioningBy(has)).values()) {
      List<List<String>> lengths =
          List.copyOf(side.stream().collect(Collectors.groupingBy(String::length)).values());
      for (int draw = 0; draw < each; draw++) {
        List<String> words = lengths.get(random.nextInt(lengths.size()));
        sample.add(words.get(random.nextInt(words.size())));
      }
    }
    return List.copyOf(sample);
  }

  public Examples labelled(List<String> words) {
    return Words.labelled(letters, words, has);
  }

  /** Whether a machine is right on all tests and no larger, which makes it the language's. */
  public boolean isIdentifiedBy(Machine machine) {
    return machine.size() == states
        && tests().stream().allMatch(word -> Words.accepts(machine, word) == has.test(word));
  }

  @Override
  public String toString() {
    return "L" + number;
  }
}
