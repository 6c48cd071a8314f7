package fsmith.learn;

import fsmith.model.Bus;
import fsmith.model.Cube;
import fsmith.model.Regions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/**
 * The input values, grouped into letters. Two values share a letter when every input pattern of the
 * examples treats them alike, so a machine loses nothing by treating them alike too. Values that no
 * pattern matches have no letter. The numbering does not depend on the order of the examples.
 */
public final class Alphabet {
  private final List<List<Cube>> letters = new ArrayList<>();
  private final Map<Cube, int[]> lettersOfPattern = new HashMap<>();

  public Alphabet(Bus inputs, Collection<Cube> patterns) {
    TreeSet<Cube> legal = new TreeSet<>();
    patterns.forEach(pattern -> legal.addAll(inputs.legal(pattern)));
    List<Cube> cubes = List.copyOf(legal);

    Map<List<Integer>, List<Cube>> groups = new LinkedHashMap<>();
    if (cubes.stream().allMatch(Cube::isConcrete)) {
      cubes.forEach(cube -> groups.put(List.of(groups.size()), List.of(cube)));
    } else {
      for (Regions.Region region : Regions.cut(inputs.free(), cubes)) {
        if (!region.inside().isEmpty()) {
          groups.computeIfAbsent(region.inside(), unseen -> new ArrayList<>()).add(region.cube());
        }
      }
    }

    Map<Cube, List<Integer>> lettersOfCube = new HashMap<>();
    groups.forEach(
        (inside, guards) -> {
          for (int cube : inside) {
            lettersOfCube.computeIfAbsent(cubes.get(cube), unseen -> new ArrayList<>()).add(size());
          }
          letters.add(guards);
        });
    for (Cube pattern : patterns) {
      IntList own = new IntList();
      for (Cube cube : inputs.legal(pattern)) {
        lettersOfCube.getOrDefault(cube, List.of()).forEach(own::add);
      }
      lettersOfPattern.put(pattern, own.toArray());
    }
  }

  public int size() {
    return letters.size();
  }

  /** Adds a letter that no input value has, and returns it. */
  int addSilent() {
    letters.add(List.of());
    return size() - 1;
  }

  /** Disjoint cubes for the values of a letter. */
  public List<Cube> guards(int letter) {
    return letters.get(letter);
  }

  /** The letters that one of the patterns stands for. The array is shared, and must not change. */
  public int[] letters(Cube pattern) {
    int[] own = lettersOfPattern.get(pattern);
    if (own == null) {
      throw new IllegalStateException(pattern + " is not among the alphabet's patterns");
    }
    return own;
  }
}
