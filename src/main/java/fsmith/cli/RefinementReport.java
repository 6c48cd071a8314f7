package fsmith.cli;

import fsmith.Refinement;
import fsmith.Summary;

/**
 * How the questions ended and how hard their result was tested, as text and as JSON.
 *
 * @param oracle its name, or empty if the user was asked
 */
record RefinementReport(Refinement refinement, String oracle) {
  void print(Console console) {
    Refinement.Ending ending = refinement.ending();
    boolean passed =
        ending == Refinement.Ending.SETTLED || ending == Refinement.Ending.NO_RIVAL_FOUND;
    if (oracle.isEmpty() || ending != Refinement.Ending.NO_RIVAL_FOUND) {
      console.line(
          switch (ending) {
            case SETTLED -> "settled: no other machine of this size, or with one state more, fits";
            case NO_RIVAL_FOUND ->
                "no other machine was found, but the search for one was cut short";
            case STOPPED -> "stopped before one machine was left";
            case BUDGET_SPENT -> "stopped: the budget is spent";
            case OUT_OF_TIME -> "stopped: the time limit is reached";
          });
    }
    if (!oracle.isEmpty() && passed) {
      console.line(
          "it passes the conformance test against "
              + oracle
              + ": "
              + Summary.count(refinement.tested(), "cycle")
              + (refinement.proof().isPresent() ? "" : "; that is a test, and no proof"));
    }
    refinement
        .proof()
        .ifPresent(proof -> {
          console.line("proven: " + oracle + " implements it from reset");
          console.line("left open: " + String.join("; ", proof.open()));
        });
    console.line(
        Summary.count(refinement.questions(), "question")
            + (oracle.isEmpty()
                ? ""
                : " and "
                    + Summary.count(refinement.counterexamples(), "counterexample")
                    + ", in "
                    + Summary.count(refinement.lines(), "line"))
            + (refinement.questions() + refinement.counterexamples() == 0
                ? ""
                : "; the answers are in " + refinement.answers()));
    console.field("ending", ending);
    console.field("questions", refinement.questions());
    console.field("counterexamples", refinement.counterexamples());
    console.field("lines", refinement.lines());
    console.field("tested_cycles", refinement.tested());
    console.field("proven_equal", refinement.proof().isPresent());
    console.field("answers", refinement.answers().toString());
  }
}
