package org.polyad.lang.c.common;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTBreakStatement;
import org.eclipse.cdt.core.dom.ast.IASTCaseStatement;
import org.eclipse.cdt.core.dom.ast.IASTCompoundStatement;
import org.eclipse.cdt.core.dom.ast.IASTContinueStatement;
import org.eclipse.cdt.core.dom.ast.IASTDeclarationStatement;
import org.eclipse.cdt.core.dom.ast.IASTDefaultStatement;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTGotoStatement;
import org.eclipse.cdt.core.dom.ast.IASTReturnStatement;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IASTSwitchStatement;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Exit;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.lower.code.Exits;
import org.polyad.core.source.Span;
import org.polyad.lang.c.syntax.Syntax;

/**
 * Lowers one switch to branches. A part that is also reached from the part above it runs for that
 * part's values too.
 */
final class Switch {
  /** With more groups than this, their tests follow each other instead of nesting. */
  private static final int LONGEST_CHAIN = 32;

  private final ControlFlow function;
  private final Span span;
  private final Expr selector;
  private final List<Part> parts = new ArrayList<>();

  /** Some labels, and the statements up to the next label. */
  private record Part(List<IASTStatement> labels, List<IASTStatement> body) {
    boolean isDefault() {
      return labels.stream().anyMatch(IASTDefaultStatement.class::isInstance);
    }
  }

  Switch(ControlFlow function, IASTSwitchStatement source) {
    this.function = function;
    this.span = function.span(source);
    Expr value = function.integer(source.getControllerExpression());
    this.selector =
        function
            .code()
            .stable(
                "choice",
                Exprs.cast(Exprs.common(value.type(), Type.INT), value),
                function.span(source.getControllerExpression()));
    for (IASTStatement statement : Syntax.statements(source.getBody())) {
      add(statement);
    }
  }

  private void add(IASTStatement statement) {
    if (statement instanceof IASTCaseStatement || statement instanceof IASTDefaultStatement) {
      if (parts.isEmpty() || !parts.getLast().body().isEmpty()) {
        parts.add(new Part(new ArrayList<>(), new ArrayList<>()));
      }
      parts.getLast().labels().add(statement);
    } else if (statement instanceof IASTCompoundStatement block
        && block.getStatements().length > 0
        && block.getStatements()[0] instanceof IASTCaseStatement) {
      Syntax.statements(block).forEach(this::add);
    } else if (!parts.isEmpty()) {
      parts.getLast().body().add(statement);
    } else if (statement instanceof IASTDeclarationStatement) {
      function.sequence(List.of(statement));
    }
  }

  void lower() {
    List<List<Part>> groups = new ArrayList<>();
    for (Part part : parts) {
      if (groups.isEmpty() || !fallsThrough(groups.getLast().getLast().body())) {
        groups.add(new ArrayList<>());
      }
      groups.getLast().add(part);
    }
    groups.sort(Comparator.comparing(group -> group.stream().anyMatch(Part::isDefault)));
    Label done = new Label("switched");
    function.targets().breaks().push(done);
    List<Stmt> body =
        function
            .code()
            .block(
                () -> {
                  if (groups.size() <= LONGEST_CHAIN) {
                    chain(groups, done);
                  } else {
                    groups.forEach(
                        group ->
                            function.code().when(chooses(group), () -> group(group, done), span));
                  }
                });
    function.targets().breaks().pop();
    function.code().addAll(body);
  }

  private static boolean fallsThrough(List<IASTStatement> body) {
    return body.isEmpty()
        || (body.getLast() instanceof IASTCompoundStatement block
            ? fallsThrough(Syntax.statements(block))
            : !(body.getLast() instanceof IASTBreakStatement
                || body.getLast() instanceof IASTContinueStatement
                || body.getLast() instanceof IASTReturnStatement
                || body.getLast() instanceof IASTGotoStatement));
  }

  private void chain(List<List<Part>> groups, Label done) {
    if (!groups.isEmpty()) {
      List<Part> group = groups.getFirst();
      function
          .code()
          .branch(
              group.stream().anyMatch(Part::isDefault) ? Exprs.TRUE : chooses(group),
              () -> group(group, done),
              () -> chain(groups.subList(1, groups.size()), done),
              span);
    }
  }

  private void group(List<Part> group, Label done) {
    List<Stmt> body =
        function
            .code()
            .block(
                () -> {
                  for (int at = 0; at < group.size(); at++) {
                    Part part = group.get(at);
                    function
                        .code()
                        .when(
                            at == group.size() - 1 ? Exprs.TRUE : chooses(group.subList(0, at + 1)),
                            () -> function.sequence(part.body()),
                            span);
                  }
                });
    // Each group is a block of its own to leave, so it needs a label of its own.
    Label own = new Label(done.name());
    function
        .code()
        .addAll(
            Exits.catching(
                own,
                Stmts.rewrite(
                    body,
                    stmt ->
                        List.of(
                            stmt instanceof Exit exit && exit.label().equals(done)
                                ? new Exit(own, exit.span())
                                : stmt)),
                span));
  }

  /** Whether the switch jumps to one of these parts. */
  private Expr chooses(List<Part> chosen) {
    if (chosen.stream().anyMatch(Part::isDefault)) {
      return Exprs.unary(
          UnaryOp.NOT, chooses(parts.stream().filter(part -> !chosen.contains(part)).toList()));
    }
    return chosen.stream()
        .flatMap(part -> part.labels().stream())
        .map(label -> matches(((IASTCaseStatement) label).getExpression()))
        .reduce((left, right) -> Exprs.binary(BinaryOp.OR, left, right))
        .orElse(Exprs.FALSE);
  }

  private Expr matches(IASTExpression label) {
    if (label instanceof IASTBinaryExpression range
        && range.getOperator() == IASTBinaryExpression.op_ellipses) {
      return Exprs.binary(
          BinaryOp.AND,
          compare(BinaryOp.GREATER_EQUAL, range.getOperand1()),
          compare(BinaryOp.LESS_EQUAL, range.getOperand2()));
    }
    return compare(BinaryOp.EQUAL, label);
  }

  private Expr compare(BinaryOp op, IASTExpression constant) {
    Expr value = Exprs.cast(selector.type(), Exprs.integer(function.constant(constant)));
    return function.compare(op, selector, value, span);
  }
}
