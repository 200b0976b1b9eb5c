package org.polyad.core.inspect;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.source.Span;

/**
 * Passes hand a statement's span on to all that they make of it. So once each statement has a span
 * object of its own, that object tells which statement of the original a statement of the adjoint
 * stands for, even in inlined calls.
 */
final class Origins {
  private static final Pattern LABEL =
      Pattern.compile("(?:^|[{};]|\\*/)\\s*([A-Za-z_]\\w*)\\s*:\\s*$");
  private static final int LONGEST_LABEL = 80;

  private Origins() {}

  static List<Stmt> mark(List<Stmt> block) {
    return Stmts.rewrite(
        block,
        stmt ->
            List.of(
                withSpan(
                    stmt,
                    new Span(stmt.span().file(), stmt.span().offset(), stmt.span().length()))));
  }

  private static Stmt withSpan(Stmt stmt, Span span) {
    return switch (stmt) {
      case Assign assign -> new Assign(assign.target(), assign.value(), span);
      case Increment add -> new Increment(add.target(), add.value(), add.atomic(), span);
      case Invoke call -> new Invoke(call.callee(), call.arguments(), call.result(), span);
      case For loop ->
          new For(
              loop.counter(),
              loop.first(),
              loop.last(),
              loop.step(),
              loop.body(),
              loop.execution(),
              span);
      case While loop -> new While(loop.condition(), loop.body(), loop.execution(), span);
      case If branch -> new If(branch.condition(), branch.whenTrue(), branch.whenFalse(), span);
      default -> stmt;
    };
  }

  @SuppressWarnings("PMD.CompareObjectsWithEquals") // Identity is the point.
  static boolean same(Span one, Span other) {
    return one == other;
  }

  /** The label that the user wrote before a statement. The IR does not keep it. */
  static Optional<String> label(Span span) {
    String text = span.file().text();
    int end = Math.min(span.offset(), text.length());
    int start = Math.max(text.lastIndexOf('\n', end - 1) + 1, end - LONGEST_LABEL);
    Matcher label = LABEL.matcher(text.substring(start, end));
    return label.find() && !"default".equals(label.group(1))
        ? Optional.of(label.group(1))
        : Optional.empty();
  }
}
