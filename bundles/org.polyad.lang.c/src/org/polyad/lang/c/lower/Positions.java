package org.polyad.lang.c.lower;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTLiteralExpression;
import org.polyad.core.ir.Argument;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.common.BuildValues;

/** Lets {@link BuildValues} be printed, and refuses a function that computes with them. */
final class Positions {
  private final Lowering lowering;
  private final Map<Variable, Rejection> numbers = new HashMap<>();
  private final Map<String, Rejection> texts = new HashMap<>();

  Positions(Lowering lowering) {
    this.lowering = lowering;
  }

  /** A variable in place of such a number, so that nothing folds it away. */
  Expr number(IASTLiteralExpression literal, Expr value) {
    Optional<Rejection> refusal =
        BuildValues.ofNumber(literal, value, () -> lowering.span(literal));
    if (refusal.isEmpty()) {
      return value;
    }
    Span span = lowering.span(literal);
    Load copy = lowering.code.declare("position", value.type(), span);
    lowering.code.add(new Assign(copy, value, span));
    numbers.put(copy.variable(), refusal.get());
    return copy;
  }

  void noteText(IASTLiteralExpression literal, String spelling) {
    BuildValues.ofText(literal, () -> lowering.span(literal))
        .ifPresent(refusal -> texts.put(spelling, refusal));
  }

  /** Whether a string that was noted differs from build to build. */
  boolean differs(String spelling) {
    return texts.containsKey(spelling);
  }

  /**
   * Follows those values through local variables, and refuses where one goes anywhere but into a
   * call.
   */
  void check(List<Stmt> body) {
    if (numbers.isEmpty() && texts.isEmpty()) {
      return;
    }
    Set<Variable> locals = Stmts.declared(body);
    int known = -1;
    while (known < numbers.size()) {
      known = numbers.size();
      for (Stmt stmt : Stmts.all(body)) {
        Optional<Rejection> source = sources(stmt).findFirst();
        if (source.isPresent()) {
          List<Variable> reached = reached(stmt);
          if (!(stmt instanceof Invoke || stmt instanceof Assign && locals.containsAll(reached))) {
            throw source.get();
          }
          reached.forEach(variable -> numbers.putIfAbsent(variable, source.get()));
        }
      }
    }
  }

  private Stream<Rejection> sources(Stmt stmt) {
    Stream<Argument> arguments =
        stmt instanceof Invoke call ? call.arguments().stream() : Stream.empty();
    return Stream.concat(
        Stmts.readBy(stmt).stream().filter(numbers::containsKey).map(numbers::get),
        arguments.flatMap(
            argument ->
                argument instanceof Argument.Verbatim(String text)
                    ? Stream.ofNullable(texts.get(text))
                    : Stream.empty()));
  }

  /** A logger is not taken to put its line numbers into the program's globals. */
  private static List<Variable> reached(Stmt stmt) {
    Stmt seen =
        stmt instanceof Invoke call
            ? new Invoke(
                call.callee(), UnseenEffects.passed(call).toList(), call.result(), call.span())
            : stmt;
    return Stmts.targets(seen).stream().map(Load::variable).toList();
  }
}
