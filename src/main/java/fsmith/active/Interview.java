package fsmith.active;

import fsmith.Inference;
import fsmith.Inquiry;
import fsmith.Question;
import fsmith.Refinement;
import fsmith.Settings;
import fsmith.Teacher;
import fsmith.active.oracle.AnswerFile;
import fsmith.active.oracle.Answers;
import fsmith.active.oracle.TeacherOracle;
import fsmith.learn.Budget;
import fsmith.model.Ambiguity;
import fsmith.model.BadInputException;
import fsmith.model.Cube;
import fsmith.pipeline.Certifier;
import fsmith.pipeline.Selector;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * Asks a teacher, whose every answer is precious: each question rules out as many rivals of the
 * smallest machine as it can, and is followed by a whole search. A teacher who gives only the last
 * output gets shortest questions.
 */
public final class Interview {
  /** The inputs in a question. More need fewer questions, which are harder to answer. */
  private static final int LENGTH = 20;

  private final Settings settings;
  private final Teacher teacher;
  private final TeacherOracle oracle;
  private final AnswerFile file;
  private final Answers answers;
  private final Set<List<Cube>> asked = new HashSet<>();
  private final SplittableRandom random;
  private Inference inference;
  private boolean givesAll;

  private Interview(Settings settings, Inquiry inquiry, Teacher teacher, AnswerFile file) {
    this.settings = settings;
    this.teacher = teacher;
    this.file = file;
    oracle = new TeacherOracle(teacher, file);
    answers = new Answers(file, oracle, inquiry, Budget.endless());
    random = new SplittableRandom(inquiry.seed());
    inference = new Selector(settings).search(file.examples());
  }

  public static Refinement run(Settings settings, Inquiry inquiry, Teacher teacher) {
    if (inquiry.examples().files().isEmpty()) {
      throw new BadInputException(
          "there are no examples to ask about",
          "give a file of them, or add --oracle or --oracle-command");
    }
    Oracles.requireTrust(settings);
    try (AnswerFile file = new AnswerFile(settings, inquiry, Optional.empty())) {
      Interview interview = new Interview(settings, inquiry, teacher, file);
      Refinement.Ending ending = interview.askAll();
      Answers answers = interview.answers;
      Inference last = interview.inference;
      return new Refinement(
          Certifier.questioned(
              last, ExperimentConfidence.constant(last.examples()).or(last::confidence), false),
          ending,
          answers.kept(),
          0,
          file.path(),
          answers.lines(),
          0,
          Optional.empty());
    }
  }

  private Refinement.Ending askAll() {
    try {
      while (true) {
        RivalQuestions rivals =
            new RivalQuestions(
                inference, givesAll, settings.unseen(), new Budget(settings.timeLimit()));
        Optional<Ambiguity> doubt = givesAll ? rivals.widest(LENGTH, random) : rivals.shortest();
        if (doubt.isEmpty()) {
          return rivals.isSettled() ? Refinement.Ending.SETTLED : Refinement.Ending.NO_RIVAL_FOUND;
        } else if (asked.contains(doubt.get().witness())) {
          return Refinement.Ending.STOPPED;
        }
        ask(doubt.get());
      }
    } catch (Answers.Exhausted exhausted) {
      return exhausted.ending();
    }
  }

  private void ask(Ambiguity doubt) {
    oracle.pose(new Question(answers.kept() + 1, inference.machine(), doubt));
    try {
      answers.play(doubt.witness());
      inference = new Selector(settings).search(answers.examples());
    } catch (BadInputException unusable) {
      answers.discard();
      teacher.rejected(unusable.diagnostic());
      return;
    }
    givesAll = answers.run().stream().noneMatch(step -> step.output().isFree());
    answers.restart();
    file.save();
    asked.add(doubt.witness());
  }
}
