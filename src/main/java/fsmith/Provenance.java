package fsmith;

import fsmith.model.Machine;
import fsmith.model.Mismatch;
import fsmith.model.Objective;
import fsmith.model.Search;
import fsmith.model.Unseen;
import java.util.List;
import java.util.Optional;

/**
 * How a machine came about.
 *
 * @param unseen the rule for its guesses, unless they came with a stored machine
 * @param overruled the observations that were taken for noise, in the order of their files
 * @param equivalents larger machines that do all that it defines, and may take less logic
 * @param sources the names of its files, or its patterns
 * @param search what it looks for, if it is a circuit that was compiled from patterns
 */
public record Provenance(
    Objective objective,
    Optional<Unseen> unseen,
    List<Mismatch> overruled,
    List<Machine> equivalents,
    List<String> sources,
    Optional<Search> search) {
  /** One whose sources are not known yet. */
  public Provenance(
      Objective objective,
      Optional<Unseen> unseen,
      List<Mismatch> overruled,
      List<Machine> equivalents) {
    this(objective, unseen, overruled, equivalents, List.of(), Optional.empty());
  }
}
