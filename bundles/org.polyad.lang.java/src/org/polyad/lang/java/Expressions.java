package org.polyad.lang.java;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.jdt.core.dom.ASTNode;
import org.eclipse.jdt.core.dom.ArrayAccess;
import org.eclipse.jdt.core.dom.Assignment;
import org.eclipse.jdt.core.dom.CastExpression;
import org.eclipse.jdt.core.dom.ConditionalExpression;
import org.eclipse.jdt.core.dom.Expression;
import org.eclipse.jdt.core.dom.FieldAccess;
import org.eclipse.jdt.core.dom.IVariableBinding;
import org.eclipse.jdt.core.dom.IfStatement;
import org.eclipse.jdt.core.dom.InfixExpression;
import org.eclipse.jdt.core.dom.MethodInvocation;
import org.eclipse.jdt.core.dom.Name;
import org.eclipse.jdt.core.dom.NullLiteral;
import org.eclipse.jdt.core.dom.ParenthesizedExpression;
import org.eclipse.jdt.core.dom.PostfixExpression;
import org.eclipse.jdt.core.dom.PrefixExpression;
import org.eclipse.jdt.core.dom.QualifiedName;
import org.eclipse.jdt.core.dom.SimpleName;
import org.eclipse.jdt.core.dom.SwitchExpression;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/**
 * Lowers numbers and truth values. Side effects become statements, in Java's order: left to right.
 */
record Expressions(Lowering code) {
  Expr value(Expression expression) {
    Object constant = expression.resolveConstantExpressionValue();
    return switch (constant == null ? "" : constant) {
      case Boolean truth -> truth ? Exprs.TRUE : Exprs.FALSE;
      case Double real -> Exprs.constant(real, Type.DOUBLE);
      case Float real -> Exprs.constant(real, Type.FLOAT);
      case Long whole -> new Expr.IntConst(whole, Type.LONG);
      case Number whole -> Exprs.integer(whole.intValue());
      case Character letter -> Exprs.integer(letter);
      default ->
          Exprs.cast(
              Trees.scalarType(expression),
              code.deeper(
                  expression,
                  () ->
                      code.frame()
                          .flatMap(frame -> new Values(frame).number(expression))
                          .orElseGet(() -> computed(expression))));
    };
  }

  /** Each as it was when its turn came. */
  List<Expr> values(List<Expression> expressions) {
    List<Expr> values = new ArrayList<>();
    for (Expression expression : expressions) {
      Piece<Expr> next = code.capture(() -> value(expression));
      if (!next.statements().isEmpty()) {
        values.replaceAll(
            earlier -> code.keep(earlier, next.statements(), Sources.span(expression)));
      }
      code.addAll(next.statements());
      values.add(next.value());
    }
    return values;
  }

  /** For its side effects alone. */
  void run(Expression expression) {
    if (code.frame().filter(frame -> new Values(frame).run(expression)).isPresent()) {
      return;
    }
    switch (expression) {
      case MethodInvocation call -> new Calls(code, call).run();
      case PostfixExpression step ->
          update(
              step.getOperand(),
              step.getOperator().toString().substring(1),
              () -> Exprs.integer(1),
              step);
      default -> {
        if (Trees.typeOf(expression).isArray()) {
          new References(code).assign(expression);
        } else {
          value(expression);
        }
      }
    }
  }

  private Expr computed(Expression expression) {
    return switch (expression) {
      case ParenthesizedExpression group -> value(group.getExpression());
      case QualifiedName name when Trees.typeOf(name.getQualifier()).isArray() ->
          length(name.getQualifier());
      case FieldAccess access when Trees.typeOf(access.getExpression()).isArray() ->
          length(access.getExpression());
      case Name name
          when name.resolveBinding() instanceof IVariableBinding field && field.isField() ->
          new Fields(code).value(name, field);
      case Name name -> place(name);
      case ArrayAccess access -> place(access);
      case CastExpression cast -> value(cast.getExpression());
      case InfixExpression chain -> chain(chain);
      case PrefixExpression prefixed -> prefixed(prefixed);
      case PostfixExpression step -> {
        Expr.Load place = fixed(place(step.getOperand()), Sources.span(step));
        Expr old = code.stable("old", place, Sources.span(step));
        code.assign(
            place,
            Arithmetic.apply(step.getOperator().toString().substring(1), place, Exprs.integer(1)),
            Sources.span(step));
        yield old;
      }
      case Assignment assignment ->
          update(
              assignment.getLeftHandSide(),
              assignment.getOperator().toString().replaceFirst("=$", ""),
              () -> value(assignment.getRightHandSide()),
              assignment);
      case ConditionalExpression choice -> {
        Type type = Trees.scalarType(choice);
        yield code.choose(
            value(choice.getExpression()),
            code.capture(() -> Exprs.cast(type, value(choice.getThenExpression()))),
            code.capture(() -> Exprs.cast(type, value(choice.getElseExpression()))),
            Sources.span(choice));
      }
      case SwitchExpression choice -> new Switches(code).value(choice);
      case MethodInvocation call -> new Calls(code, call).value();
      default -> throw object(expression);
    };
  }

  static Rejection object(Expression expression) {
    return Sources.error(
        expression,
        "Polyad does not follow objects",
        "pass the numbers and arrays that this stands for as parameters");
  }

  private Expr length(Expression array) {
    References references = new References(code);
    return references.length(references.array(array, "array"));
  }

  private Expr.Load place(Expression expression) {
    Span span = Sources.span(expression);
    if (Trees.bare(expression) instanceof ArrayAccess access) {
      // Each subscript of a[i][j] is needed only here, so none is copied unless a later one changes
      // it.
      List<Expression> subscripts = new ArrayList<>();
      Expression base = access;
      while (base instanceof ArrayAccess inner) {
        subscripts.addFirst(inner.getIndex());
        base = Trees.bare(inner.getArray());
      }
      ArrayValue array = new References(code).array(base, "array");
      return new Expr.Load(
          array.variable(),
          Stream.concat(array.leading().stream(), values(subscripts).stream()).toList(),
          span);
    }
    Optional<Variable> local =
        Trees.bare(expression) instanceof SimpleName name
            ? code.scalar(name.resolveBinding())
            : Optional.empty();
    return new Expr.Load(
        local.orElseThrow(
            () ->
                Sources.error(
                    expression,
                    "Polyad does not follow changes to a field",
                    "use a local variable, or an array parameter")),
        List.of(),
        span);
  }

  /** The same element, even after it is written, as a[a[0]] may not be. */
  private Expr.Load fixed(Expr.Load place, Span span) {
    return place.at(
        place.subscripts().stream()
            .map(
                subscript ->
                    Exprs.reads(subscript, read -> code.handles().mayShare(read, place.variable()))
                        ? code.stable("at", subscript, span)
                        : subscript)
            .toList());
  }

  /** The operator is empty for a plain assignment. */
  private Expr update(Expression target, String operator, Supplier<Expr> right, ASTNode whole) {
    Span span = Sources.span(whole);
    Expr.Load first = fixed(place(target), span);
    Piece<Expr> value = code.capture(right);
    Expr.Load place =
        first.at(
            first.subscripts().stream()
                .map(subscript -> code.keep(subscript, value.statements(), span))
                .toList());
    Expr stored =
        operator.isEmpty()
            ? value.value()
            : Arithmetic.apply(operator, code.keep(place, value.statements(), span), value.value());
    code.addAll(value.statements());
    code.assign(place, stored, span);
    return place;
  }

  private Expr prefixed(PrefixExpression prefixed) {
    String operator = prefixed.getOperator().toString();
    return switch (operator) {
      case "+" -> value(prefixed.getOperand());
      case "-" -> Exprs.unary(UnaryOp.NEGATE, value(prefixed.getOperand()));
      case "~" -> Exprs.unary(UnaryOp.COMPLEMENT, value(prefixed.getOperand()));
      case "!" -> Exprs.unary(UnaryOp.NOT, value(prefixed.getOperand()));
      default ->
          update(prefixed.getOperand(), operator.substring(1), () -> Exprs.integer(1), prefixed);
    };
  }

  private Expr chain(InfixExpression chain) {
    String operator = chain.getOperator().toString();
    Span span = Sources.span(chain);
    if (isNullCheck(chain)) {
      return Exprs.FALSE;
    }
    Expression first = chain.getLeftOperand();
    Expression second = chain.getRightOperand();
    if (operator.matches("[=!]=")
        && !chain.hasExtendedOperands()
        && (Trees.typeOf(first).isArray() || Trees.typeOf(second).isArray())) {
      References references = new References(code);
      return Arithmetic.apply(
          operator, references.identity(first, second), references.identity(second, first));
    }
    Expr left = value(first);
    for (Expression operand :
        Stream.concat(
                Stream.of(second),
                Sources.nodes(chain.extendedOperands(), Expression.class).stream())
            .toList()) {
      Piece<Expr> right = code.capture(() -> value(operand));
      if ("&&".equals(operator) || "||".equals(operator)) {
        left = code.logic(BinaryOp.of(operator), left, right, span);
      } else {
        left = Arithmetic.apply(operator, code.keep(left, right.statements(), span), right.value());
        code.addAll(right.statements());
      }
    }
    return left;
  }

  /**
   * In {@code if (x == null || ...) throw}. Generated code fails anyway, where it uses the array.
   */
  private boolean isNullCheck(InfixExpression test) {
    return "==".equals(test.getOperator().toString())
        && test.getLeftOperand() instanceof SimpleName name
        && !new References(code).mayHoldNull(name)
        && test.getRightOperand() instanceof NullLiteral
        && Trees.around(
                test,
                node ->
                    !(node instanceof InfixExpression either
                        && "||".equals(either.getOperator().toString())))
            instanceof IfStatement check
        && Statements.thrownBy(check.getThenStatement()).isPresent();
  }
}
