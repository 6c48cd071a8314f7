package fsmith.model;

/** What a learner made as small as it could. */
public enum Objective {
  /** The number of states. */
  STATES,
  /** The bits that describe the states and their guards together. */
  DESCRIPTION,
  /** The number of states, among the machines that keep what was known beforehand. */
  STATES_BESIDE_PRIOR
}
