package org.polyad.lang.java;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.eclipse.jdt.core.dom.ASTMatcher;
import org.eclipse.jdt.core.dom.ArrayAccess;
import org.eclipse.jdt.core.dom.ArrayCreation;
import org.eclipse.jdt.core.dom.ArrayInitializer;
import org.eclipse.jdt.core.dom.Assignment;
import org.eclipse.jdt.core.dom.CastExpression;
import org.eclipse.jdt.core.dom.ClassInstanceCreation;
import org.eclipse.jdt.core.dom.ConditionalExpression;
import org.eclipse.jdt.core.dom.Expression;
import org.eclipse.jdt.core.dom.FieldAccess;
import org.eclipse.jdt.core.dom.IVariableBinding;
import org.eclipse.jdt.core.dom.InfixExpression;
import org.eclipse.jdt.core.dom.MethodInvocation;
import org.eclipse.jdt.core.dom.Name;
import org.eclipse.jdt.core.dom.NullLiteral;
import org.eclipse.jdt.core.dom.ParenthesizedExpression;
import org.eclipse.jdt.core.dom.PostfixExpression;
import org.eclipse.jdt.core.dom.PrefixExpression;
import org.eclipse.jdt.core.dom.QualifiedName;
import org.eclipse.jdt.core.dom.Statement;
import org.eclipse.jdt.core.dom.SwitchExpression;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Type;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.source.Span;

/** Translates the expressions of a whole program that give references, or that touch memory. */
record Values(Frame frame) {
  private Lowering code() {
    return frame.code();
  }

  /** Converted to a type, as by an assignment. */
  Operand of(Expression expression, DataType type) {
    if (Trees.bare(expression) instanceof NullLiteral
        && type instanceof DataType.PointerTo pointer) {
      return new Address.Null(pointer);
    }
    return converted(
        type instanceof DataType.Scalar
            ? Operand.of(new Expressions(code()).value(expression))
            : reference(expression),
        type);
  }

  static Operand converted(Operand value, DataType type) {
    return type instanceof DataType.Scalar(Type number)
        ? Operand.of(Exprs.cast(number, value.number()))
        : value;
  }

  /** Each as it was when its turn came. */
  List<Operand> inOrder(List<Supplier<Operand>> parts, Span span) {
    List<Operand> values = new ArrayList<>();
    for (Supplier<Operand> part : parts) {
      Piece<Operand> next = code().capture(part);
      values.replaceAll(earlier -> frame.keep(earlier, next.statements(), span));
      code().addAll(next.statements());
      values.add(next.value());
    }
    return values;
  }

  /** Nothing for a number that a kernel would compute in the same way. */
  Optional<Expr> number(Expression expression) {
    return switch (expression) {
      case QualifiedName name when Trees.typeOf(name.getQualifier()).isArray() ->
          Optional.of(new Expr.Length(reference(name.getQualifier())));
      case FieldAccess access when Trees.typeOf(access.getExpression()).isArray() ->
          Optional.of(new Expr.Length(reference(access.getExpression())));
      case InfixExpression test when DataTypes.isReference(test.getLeftOperand()) ->
          Optional.of(comparison(test));
      case MethodInvocation call -> new Invocations(frame, call).value().map(Operand::number);
      default ->
          (isInMemory(expression)
                  ? Optional.of(place(expression).value())
                  : Trees.targetOf(expression)
                      .filter(Values::isInMemory)
                      .map(target -> update(expression, target, true)))
              .map(Operand::number);
    };
  }

  /** For its side effects alone. False if a kernel would have the same. */
  boolean run(Expression expression) {
    Optional<Expression> target =
        Trees.targetOf(expression)
            .filter(changed -> isInMemory(changed) || DataTypes.isReference(changed));
    if (target.isPresent()) {
      update(expression, target.get(), false);
    } else if (expression instanceof MethodInvocation call) {
      new Invocations(frame, call).value();
    } else if (DataTypes.isReference(expression)) {
      reference(expression);
    } else {
      return false;
    }
    return true;
  }

  Address reference(Expression expression) {
    DataType type = DataTypes.of(expression);
    if (expression.resolveConstantExpressionValue() instanceof String text) {
      return JdkCalls.string(text);
    }
    Span span = Sources.span(expression);
    return (Address)
        code()
            .deeper(
                expression,
                () ->
                    switch (expression) {
                      case ParenthesizedExpression group -> reference(group.getExpression());
                      case CastExpression cast -> of(cast.getExpression(), type);
                      case Assignment assignment ->
                          update(assignment, Trees.bare(assignment.getLeftHandSide()), true);
                      case ArrayCreation creation -> new NewArrays(frame).created(creation);
                      case ArrayInitializer list ->
                          new NewArrays(frame)
                              .holding(
                                  Sources.nodes(list.expressions(), Expression.class),
                                  (DataType.PointerTo) type,
                                  span);
                      case MethodInvocation call ->
                          new Invocations(frame, call).value().orElseThrow();
                      case ClassInstanceCreation creation ->
                          new JdkCalls(frame).construct(creation);
                      case InfixExpression chain -> new JdkCalls(frame).concatenate(chain);
                      case ConditionalExpression choice ->
                          either(choice, frame.temporary("chosen", type, span));
                      case SwitchExpression choice -> {
                        Place chosen = frame.temporary("chosen", type, span);
                        frame.expect(choice, chosen);
                        new Switches(code())
                            .lower(
                                choice,
                                choice.getExpression(),
                                Sources.nodes(choice.statements(), Statement.class));
                        yield chosen.value();
                      }
                      default -> place(expression).value();
                    });
  }

  private Operand either(ConditionalExpression choice, Place chosen) {
    Span span = Sources.span(choice);
    Expr condition = new Expressions(code()).value(choice.getExpression());
    code()
        .add(
            new Stmt.If(
                condition,
                code().block(() -> frame.set(chosen, choice.getThenExpression(), span)),
                code().block(() -> frame.set(chosen, choice.getElseExpression(), span)),
                span));
    return chosen.value();
  }

  private Expr comparison(InfixExpression test) {
    Expression left = test.getLeftOperand();
    DataType type = DataTypes.of(Trees.typeOf(left).isNullType() ? test.getRightOperand() : left);
    if (test.hasExtendedOperands()) {
      throw Sources.error(
          test, "this compares more than two operands", "put the first comparison in parentheses");
    }
    List<Operand> sides =
        inOrder(
            List.of(() -> of(left, type), () -> of(test.getRightOperand(), type)),
            Sources.span(test));
    return new Expr.Relation(
        test.getOperator() == InfixExpression.Operator.EQUALS ? BinaryOp.EQUAL : BinaryOp.NOT_EQUAL,
        (Address) sides.getFirst(),
        (Address) sides.getLast());
  }

  private static boolean isInMemory(Expression expression) {
    return expression instanceof ArrayAccess
        || expression instanceof Name name
            && name.resolveBinding() instanceof IVariableBinding field
            && field.isField();
  }

  private Place place(Expression expression) {
    return switch (expression) {
      case ArrayAccess access -> {
        List<Operand> parts =
            inOrder(
                List.of(
                    () -> reference(access.getArray()),
                    () -> of(access.getIndex(), DataType.of(Type.INT))),
                Sources.span(access));
        yield new Address.Moved((Address) parts.getFirst(), parts.getLast().number()).pointee();
      }
      case Name name
          when name.resolveBinding() instanceof IVariableBinding field && field.isField() ->
          frame.program().fields().place(name, field);
      case Name name -> frame.reference(name).orElseThrow(() -> Expressions.object(name));
      default -> throw Expressions.object(expression);
    };
  }

  /** The same element, with its array and its subscript changed. */
  private static Place moved(Place place, UnaryOperator<Operand> change) {
    return place instanceof Place.Pointee(Address.Moved(Address array, Expr index))
        ? new Address.Moved((Address) change.apply(array), change.apply(Operand.of(index)).number())
            .pointee()
        : place;
  }

  /** An assignment, ++ or --. Its value is kept only if it is used. */
  private Operand update(Expression whole, Expression target, boolean used) {
    Span span = Sources.span(whole);
    String operator =
        switch (whole) {
          case Assignment assignment -> assignment.getOperator().toString().replaceFirst("=$", "");
          case PostfixExpression step -> step.getOperator().toString().substring(1);
          default -> ((PrefixExpression) whole).getOperator().toString().substring(1);
        };
    Place first = place(target);
    Piece<Operand> right =
        code()
            .capture(
                () ->
                    !(whole instanceof Assignment assignment)
                        ? Operand.of(Exprs.integer(1))
                        : operator.isEmpty()
                            ? of(assignment.getRightHandSide(), first.type())
                            : first.type() instanceof DataType.Scalar
                                ? Operand.of(
                                    new Expressions(code()).value(assignment.getRightHandSide()))
                                : new JdkCalls(frame).argument(assignment.getRightHandSide()));
    Place place = moved(first, part -> frame.keep(part, right.statements(), span));
    boolean givesOld = used && whole instanceof PostfixExpression;
    Operand old =
        operator.isEmpty()
            ? place.value()
            : givesOld
                ? frame.freeze("old", place.value(), span)
                : frame.keep(place.value(), right.statements(), span);
    if (place.type().isReal()
        && !right.statements().isEmpty()
        && (operator.matches("[-+]")
            || whole instanceof Assignment assignment
                && Trees.all(assignment.getRightHandSide(), Expression.class).stream()
                    .anyMatch(part -> part.subtreeMatch(new ASTMatcher(), target)))) {
      frame.program().split(span);
    }
    code().addAll(right.statements());
    Operand value =
        operator.isEmpty()
            ? right.value()
            : old instanceof Address
                ? new JdkCalls(frame).join(List.of(old, right.value()), span)
                : converted(
                    Operand.of(Arithmetic.apply(operator, old.number(), right.value().number())),
                    place.type());
    Operand stored = used && !givesOld ? frame.freeze("stored", value, span) : value;
    code().add(place.set(stored, span));
    return givesOld ? old : stored;
  }
}
