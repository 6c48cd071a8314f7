package fsmith.syntax;

import fsmith.model.Statement;
import fsmith.model.Statement.Assignment;
import fsmith.model.Statement.Branch;
import fsmith.model.Statement.Choice;
import fsmith.model.Statement.Comment;
import fsmith.model.Term;
import fsmith.model.Term.Literal;
import fsmith.rtl.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes statements as indented lines, by the patterns of a {@link Syntax}. */
public final class StatementPrinter {
  /** With the template's own indent, lines then end by column 100. */
  private static final int LONGEST_LINE = 90;

  private static final String INDENT = "  ";

  private final Syntax syntax;
  private final String assign;
  private final TermPrinter terms;
  private final Function<Term.Signal, String> targets;
  private final List<Term.Constant> parameters;

  /** A case statement cannot have a parameter as a label. {@code assign} is a pattern's key. */
  public StatementPrinter(
      Syntax syntax,
      TermPrinter terms,
      Function<Term.Signal, String> targets,
      List<Term.Constant> parameters,
      String assign) {
    this.assign = assign;
    this.syntax = syntax;
    this.terms = terms;
    this.targets = targets;
    this.parameters = parameters;
  }

  public List<String> lines(List<? extends Statement> body) {
    List<String> lines = new ArrayList<>();
    add(body, "", lines);
    return lines.stream().flatMap(line -> wrapped(line).stream()).toList();
  }

  /** A line in pieces, broken where the fewest brackets are open. */
  public static List<String> wrapped(String line) {
    List<String> lines = new ArrayList<>();
    String indent = " ".repeat(line.length() - line.stripLeading().length()) + INDENT + INDENT;
    int start = 0;
    int depth = 0;
    int best = -1;
    int bestDepth = 0;
    for (int at = 0; at < line.length(); at++) {
      char character = line.charAt(at);
      depth += character == '(' ? 1 : character == ')' ? -1 : 0;
      if (character == TermPrinter.BREAK && (best < 0 || depth <= bestDepth)) {
        best = at;
        bestDepth = depth;
      }
      if (best >= 0 && at - start + (start == 0 ? 0 : indent.length()) >= LONGEST_LINE) {
        lines.add((start == 0 ? "" : indent) + line.substring(start, best).stripTrailing());
        start = best + 1;
        at = best;
        depth = bestDepth;
        best = -1;
      }
    }
    lines.add((start == 0 ? "" : indent) + line.substring(start));
    lines.replaceAll(each -> each.replace(String.valueOf(TermPrinter.BREAK), ""));
    return lines;
  }

  private void add(List<? extends Statement> body, String indent, List<String> lines) {
    for (Statement statement : body) {
      if (statement instanceof Assignment assignment) {
        lines.add(indent + assignment(assignment));
      } else if (statement instanceof Comment comment) {
        lines.add(indent + syntax.of("comment", Syntax.comment(comment.text())));
      } else if (statement instanceof Choice choice) {
        Selection.of(choice)
            .filter(found ->
                found.labels().stream().flatMap(List::stream).noneMatch(parameters::contains))
            .ifPresentOrElse(
                found -> addCase(choice.branches(), found, indent, lines),
                () -> addChain(choice.branches(), indent, lines));
      }
    }
  }

  private String assignment(Assignment assignment) {
    Term.Signal target = assignment.target();
    return syntax.of(assign, targets.apply(target), terms.value(assignment.value(), target));
  }

  private Optional<String> oneLine(Branch branch) {
    return branch.body().size() == 1 && branch.body().getFirst() instanceof Assignment only
        ? Optional.of(assignment(only))
        : Optional.empty();
  }

  private String remark(Branch branch) {
    return branch.remark().isEmpty()
        ? ""
        : INDENT + syntax.of("comment", Syntax.comment(branch.remark()));
  }

  private void addChain(List<Branch> branches, String indent, List<String> lines) {
    List<String> keys = new ArrayList<>();
    List<String> conditions = new ArrayList<>();
    List<String> brief = new ArrayList<>();
    for (Branch branch : branches) {
      boolean rest = keys.size() == branches.size() - 1 && branch.condition().equals(Literal.TRUE);
      String key = keys.isEmpty() ? "if" : rest ? "else" : "else_if";
      String condition = key.equals("else") ? "" : terms.condition(branch.condition());
      keys.add(key);
      conditions.add(condition);
      oneLine(branch)
          .filter(_ -> syntax.has(key + ".short"))
          .map(only -> indent + syntax.of(key + ".short", condition, only))
          .filter(line -> line.length() <= LONGEST_LINE)
          .ifPresent(line -> brief.add(line + remark(branch)));
    }
    if (brief.size() == branches.size()) {
      lines.addAll(brief);
      return;
    }
    for (int place = 0; place < branches.size(); place++) {
      Branch branch = branches.get(place);
      lines.add(indent + syntax.of(keys.get(place), conditions.get(place)) + remark(branch));
      add(branch.body(), indent + INDENT, lines);
    }
    lines.add(indent + syntax.of("end_if"));
  }

  private void addCase(List<Branch> branches, Selection found, String outer, List<String> lines) {
    String indent = outer + INDENT;
    String others = syntax.of("when.others");
    String separator = syntax.of("when.separator") + " " + TermPrinter.BREAK;
    lines.add(outer + syntax.of("case", terms.plain(found.subject())));
    for (int place = 0; place < branches.size(); place++) {
      Branch branch = branches.get(place);
      List<Term> own = found.labels().get(place);
      String labels =
          own.isEmpty()
              ? others
              : own.stream().map(terms::label).collect(Collectors.joining(separator));
      Optional<String> only = oneLine(branch);
      lines.add(
          indent
              + only.map(line -> syntax.of("when.short", labels, line))
                  .orElseGet(() -> syntax.of("when", labels))
              + remark(branch));
      if (only.isEmpty()) {
        add(branch.body(), indent + INDENT, lines);
      }
      if (only.isEmpty() && syntax.has("end_when")) {
        lines.add(indent + syntax.of("end_when"));
      }
    }
    if (!found.labels().get(branches.size() - 1).isEmpty()) {
      lines.add(indent + syntax.of("when.short", others, syntax.of("when.nothing")));
    }
    lines.add(outer + syntax.of("end_case"));
  }
}
