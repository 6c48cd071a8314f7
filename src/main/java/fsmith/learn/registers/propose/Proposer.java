package fsmith.learn.registers.propose;

import java.util.List;
/** A way to invent signals of one kind. */
public interface Proposer {
  /** The proposers in groups. A later group is costlier, and is asked only if need be. */
  List<List<Proposer>> ALL =
      List.of(
          List.of(new Counts(), new Moduli(), new WordTerms(), new DelayLines()),
          List.of(new Flags(), new LoadedRegisters(), new Folds(), new Memories()),
          List.of(new ParityMaps(), new LatchedOperands(), new HiddenMachines()));

  /** Its few best proposals for what a tree leaves open, the best first. */
  List<Proposal> propose(Residual residual);
}
