package fsmith.learn.registers.propose;

import fsmith.learn.registers.fit.Tree;
import java.util.List;

/** A way to invent signals of one kind. */
public interface Proposer {
  /**
   * The proposers in groups, of which a later one is asked only if the earlier ones gain little.
   */
  static List<List<Proposer>> groups(Tree tree) {
    return Residual.lacksTerms(tree)
        ? List.of(
            List.of(
                new BitRules(),
                new WordTerms(),
                new DelayLines(),
                new SerialWords(),
                new Memories(),
                new AddressedRegisters(),
                new WeightedCounts()),
            List.of(
                new Folds(),
                new ParityMaps(),
                new LatchedOperands(),
                new LinearForms(),
                new Results(),
                new Tables()),
            List.of(new Counts(), new Moduli(), new Flags(), new LoadedRegisters()))
        : List.of(
            List.of(
                new Counts(),
                new WeightedCounts(),
                new Moduli(),
                new WordTerms(),
                new DelayLines(),
                new InputEdges()),
            List.of(
                new Flags(),
                new LoadedRegisters(),
                new AddressedRegisters(),
                new SaturatingCounts(),
                new Phases()),
            List.of(
                new ParityMaps(),
                new LatchedOperands(),
                new Memories(),
                new Results(),
                new SeededFeedback(),
                new Accumulators(),
                new LinearForms(),
                new Tables()));
  }

  /** Its few best proposals for what a tree leaves open, the best first. */
  List<Proposal> propose(Residual residual);
}
