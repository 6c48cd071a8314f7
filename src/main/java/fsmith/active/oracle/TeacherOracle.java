package fsmith.active.oracle;

import fsmith.Oracle;
import fsmith.Question;
import fsmith.Refinement;
import fsmith.Teacher;
import fsmith.model.BadInputException;
import fsmith.model.Cube;
import fsmith.model.Examples;
import fsmith.model.Ports;
import fsmith.model.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A teacher as an oracle. At each reset it is asked the whole run that was posed. */
public final class TeacherOracle implements Oracle {
  private final Teacher teacher;
  private final AnswerFile file;
  private Ports ports;
  private @Nullable Question question;
  private Iterator<Cube> outputs = Collections.emptyIterator();

  public TeacherOracle(Teacher teacher, AnswerFile file) {
    this.teacher = teacher;
    this.file = file;
    this.ports = file.examples().ports();
  }

  /** Says why the next run is asked. */
  public void pose(Question next) {
    question = next;
  }

  @Override
  public Ports ports() {
    return ports;
  }

  @Override
  public void reset() {
    outputs = ask(Objects.requireNonNull(question)).iterator();
  }

  @Override
  public Cube step(Cube input) {
    return outputs.next();
  }

  private List<Cube> ask(Question posed) {
    List<Cube> inputs = posed.ambiguity().witness();
    List<String> given =
        teacher.answer(posed).orElseThrow(() -> new Answers.Exhausted(Refinement.Ending.STOPPED));
    if (given.size() > inputs.size()) {
      throw new BadInputException(
          "there are " + given.size() + " outputs for " + inputs.size() + " inputs",
          "give one for each input, or just the last");
    }
    List<String> all = new ArrayList<>(Collections.nCopies(inputs.size() - given.size(), "*"));
    all.addAll(given);
    // Reading it against the machine keeps a slip from changing the type of a port.
    Examples read = file.parse(inputs.getFirst(), all).examples(posed.machine());
    if (read.steps() != inputs.size()) {
      throw new BadInputException("an output is not one value", "give one word for each");
    }
    ports = ports.withOutputs(read.ports().outputs());
    return read.traces().getFirst().steps().stream().map(Step::output).toList();
  }
}
