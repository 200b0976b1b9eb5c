package org.polyad.lang.c.lower;

import java.util.List;
import java.util.Optional;
import org.eclipse.cdt.core.dom.ast.IASTArraySubscriptExpression;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTCastExpression;
import org.eclipse.cdt.core.dom.ast.IASTConditionalExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpressionList;
import org.eclipse.cdt.core.dom.ast.IASTFieldReference;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTLiteralExpression;
import org.eclipse.cdt.core.dom.ast.IASTTypeIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTTypeIdInitializerExpression;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.eclipse.cdt.core.dom.ast.gnu.IGNUASTCompoundStatementExpression;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.lower.integers.Sums;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.common.OperatorTable;
import org.polyad.lang.c.memory.Address;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Numeric;
import org.polyad.lang.c.memory.Place;
import org.polyad.lang.c.memory.Pointer;
import org.polyad.lang.c.memory.Storage;
import org.polyad.lang.c.memory.Value;
import org.polyad.lang.c.syntax.GenericSelection;
import org.polyad.lang.c.syntax.Literals;
import org.polyad.lang.c.syntax.SourceSize;
import org.polyad.lang.c.syntax.Syntax;
import org.polyad.lang.c.syntax.Uses;

/** Turns an expression into a value without side effects, and adds its effects as statements. */
final class Expressions {
  private final Lowering lowering;
  private final Assignments assignments;
  private final Conditionals conditionals;
  private int depth;

  Expressions(Lowering lowering) {
    this.lowering = lowering;
    this.assignments = new Assignments(lowering);
    this.conditionals = new Conditionals(lowering);
  }

  /** Without the parentheses and the uses of {@code _Generic} around it. */
  IASTExpression bare(IASTExpression source) {
    return GenericSelection.resolve(source, new Typing(lowering));
  }

  /** Evaluates for the effects alone. */
  void discard(IASTExpression source) {
    switch (bare(source)) {
      case IASTExpressionList list -> List.of(list.getExpressions()).forEach(this::discard);
      case IASTCastExpression cast
          when lowering.types.of(cast.getTypeId()) instanceof CType.Nothing ->
          discard(cast.getOperand());
      case IASTBinaryExpression binary when Uses.isAssignment(binary.getOperator()) ->
          assignments.statement(binary);
      case IASTUnaryExpression unary when Uses.isStep(unary.getOperator()) ->
          assignments.step(unary);
      case IASTFunctionCallExpression call -> lowering.calls.call(call, false);
      case IASTConditionalExpression choice when choice.getPositiveResultExpression() != null ->
          lowering.code.branch(
              condition(choice.getLogicalConditionExpression()),
              () -> discard(choice.getPositiveResultExpression()),
              () -> discard(choice.getNegativeResultExpression()),
              lowering.span(choice));
      case IASTExpression other -> designate(other);
    }
  }

  Value value(IASTExpression source) {
    Value value = designate(source);
    return value instanceof Place ? lowering.accesses.read(value, lowering.span(source)) : value;
  }

  Expr number(IASTExpression source) {
    return Operators.number(value(source), lowering.span(source));
  }

  Expr condition(IASTExpression source) {
    return lowering.operators.truth(value(source), lowering.span(source));
  }

  /** An integer that is in bounds, as a signed one. */
  Expr index(IASTExpression source) {
    return lowering.signs.index(Operators.integer(value(source), lowering.span(source)));
  }

  long constant(IASTExpression source) {
    return lowering
        .facts
        .constant(number(source))
        .orElseThrow(
            () -> Rejection.at(lowering.span(source), "an integer constant is needed here"));
  }

  Place place(IASTExpression source) {
    if (designate(source) instanceof Place place) {
      return place;
    }
    throw Rejection.at(lowering.span(source), "a variable, an element or a member is needed here");
  }

  /** The type, without any of the effects. */
  CType typeOf(IASTExpression source) {
    Value value = lowering.code.capture(() -> designate(source)).value();
    // A string stands for its address here, but is an array to C.
    IASTExpression bare = Syntax.withoutParentheses(source);
    boolean isString =
        value instanceof Pointer
            && (bare instanceof IASTLiteralExpression
                || bare instanceof IASTIdExpression name
                    && Globals.FUNCTION_NAMES.contains(name.getName().toString()));
    return isString
        ? new CType.ArrayOf(new CType.Scalar(Type.CHAR), Optional.empty())
        : value.type();
  }

  /** Evaluates, but reads no object that the whole expression stands for. */
  private Value designate(IASTExpression source) {
    lowering.code.count(false, () -> lowering.span(source));
    depth++;
    try {
      if (depth > SourceSize.OPERANDS) {
        throw SourceSize.tooManyOperands(lowering.span(source));
      }
      return dispatch(source);
    } finally {
      depth--;
    }
  }

  private Value dispatch(IASTExpression source) {
    return switch (source) {
      case IASTLiteralExpression literal
          when literal.getKind() == IASTLiteralExpression.lk_string_literal -> {
        String spelling = Syntax.string(literal);
        lowering.positions.noteText(literal, spelling);
        yield text(spelling);
      }
      case IASTLiteralExpression literal ->
          new Numeric(
              lowering.positions.number(
                  literal, Literals.number(literal, () -> lowering.span(source))));
      case IASTIdExpression name ->
          lowering
              .frame()
              .value(name.getName().resolveBinding())
              .orElseGet(() -> lowering.globals.value(name.getName()));
      case IASTUnaryExpression unary -> unary(unary);
      case IASTBinaryExpression binary -> binary(binary);
      case IASTConditionalExpression choice -> conditionals.choose(choice);
      case IASTArraySubscriptExpression element -> element(element);
      case IASTFieldReference member -> member(member);
      case IASTFunctionCallExpression call when GenericSelection.isSelection(call) ->
          designate(bare(call));
      case IASTFunctionCallExpression call -> lowering.calls.call(call, true);
      case IASTCastExpression cast -> cast(cast);
      case IASTTypeIdExpression query -> aboutType(query);
      case IASTTypeIdInitializerExpression literal ->
          lowering.declarations.compoundLiteral(literal);
      case IASTExpressionList list -> {
        List<IASTExpression> parts = List.of(list.getExpressions());
        parts.subList(0, parts.size() - 1).forEach(this::discard);
        yield value(parts.getLast());
      }
      case IGNUASTCompoundStatementExpression block ->
          lowering
              .statements
              .upToValue(block.getCompoundStatement())
              .map(this::value)
              .orElse(Value.NONE);
      default -> throw unsupported(source);
    };
  }

  private Rejection unsupported(IASTExpression source) {
    return Rejection.at(
        lowering.span(source),
        "this kind of expression is not supported",
        "rewrite it in standard C99");
  }

  /** A pointer to a string. */
  Pointer text(String spelling) {
    Optional<String> characters =
        Literals.characters(spelling).filter(any -> !lowering.positions.differs(spelling));
    return new Pointer(
        Address.of(lowering.memory.base(new Storage.Text(spelling, characters))),
        new CType.Scalar(Type.CHAR));
  }

  private Value cast(IASTCastExpression cast) {
    CType type = lowering.types.of(cast.getTypeId());
    if (type instanceof CType.Nothing) {
      discard(cast.getOperand());
      return Value.NONE;
    }
    return lowering.operators.convert(value(cast.getOperand()), type, lowering.span(cast));
  }

  private Value aboutType(IASTTypeIdExpression query) {
    CType type = lowering.types.of(query.getTypeId());
    return switch (query.getOperator()) {
      case IASTTypeIdExpression.op_sizeof -> size(type, lowering.span(query));
      case IASTTypeIdExpression.op_alignof ->
          new Numeric(new IntConst(type.alignment(lowering.span(query)), Type.ULONG));
      case IASTTypeIdExpression.op_typeof -> new Place(Address.NULL, type);
      default -> throw unsupported(query);
    };
  }

  private static Value size(CType type, Span span) {
    return new Numeric(
        Exprs.cast(Type.ULONG, Sums.times(type.count(span), Exprs.integer(type.leafBytes(span)))));
  }

  private Value unary(IASTUnaryExpression unary) {
    IASTExpression operand = unary.getOperand();
    if (unary.getOperator() == IASTUnaryExpression.op_bracketedPrimary) {
      return designate(operand);
    }
    Span span = lowering.span(unary);
    return switch (unary.getOperator()) {
      case IASTUnaryExpression.op_plus -> {
        Expr number = number(operand);
        yield new Numeric(Exprs.cast(Exprs.common(number.type(), Type.INT), number));
      }
      case IASTUnaryExpression.op_minus -> new Numeric(Literals.negated(number(operand)));
      case IASTUnaryExpression.op_tilde ->
          new Numeric(Exprs.unary(UnaryOp.COMPLEMENT, Operators.integer(value(operand), span)));
      case IASTUnaryExpression.op_not -> new Numeric(Exprs.unary(UnaryOp.NOT, condition(operand)));
      case IASTUnaryExpression.op_star -> Operators.pointer(value(operand), span).pointee();
      case IASTUnaryExpression.op_amper ->
          lowering.unions.addressable(place(operand), span).pointer(span);
      case IASTUnaryExpression.op_sizeof -> size(typeOf(operand), span);
      default ->
          Uses.isStep(unary.getOperator()) ? assignments.stepped(unary) : throwUnsupported(unary);
    };
  }

  private Value throwUnsupported(IASTExpression source) {
    throw unsupported(source);
  }

  private Value binary(IASTBinaryExpression binary) {
    if (Uses.isAssignment(binary.getOperator())) {
      return lowering.accesses.read(assignments.assign(binary, true), lowering.span(binary));
    }
    BinaryOp op = OperatorTable.plain(binary).orElseThrow(() -> unsupported(binary));
    if (op == BinaryOp.AND || op == BinaryOp.OR) {
      return new Numeric(conditionals.logic(op, binary));
    }
    List<Value> operands =
        lowering.order.evaluate(
            binary, List.of(binary.getOperand1(), binary.getOperand2()), this::value);
    return lowering.operators.binary(
        op, operands.getFirst(), operands.getLast(), lowering.span(binary));
  }

  private Value element(IASTArraySubscriptExpression element) {
    Span span = lowering.span(element);
    List<Value> operands =
        lowering.order.evaluate(
            element,
            List.of(element.getArrayExpression(), (IASTExpression) element.getArgument()),
            part -> {
              Value value = designate(part);
              return value.type() instanceof CType.ArrayOf && part == element.getArrayExpression()
                  ? value
                  : lowering.accesses.read(value, lowering.span(part));
            });
    if (operands.getFirst() instanceof Place array && array.type() instanceof CType.ArrayOf) {
      return array.element(
          lowering.operators.distance(BinaryOp.ADD, operands.getLast(), span), span);
    }
    if (operands.stream().noneMatch(Pointer.class::isInstance)) {
      throw Rejection.at(span, "only an array or a pointer can have a subscript");
    }
    return ((Pointer)
            lowering.operators.binary(BinaryOp.ADD, operands.getFirst(), operands.getLast(), span))
        .pointee();
  }

  private Value member(IASTFieldReference member) {
    Span span = lowering.span(member);
    Place owner =
        member.isPointerDereference()
            ? Operators.pointer(value(member.getFieldOwner()), span).pointee()
            : place(member.getFieldOwner());
    return lowering.accesses.member(owner, member.getFieldName().toString(), span);
  }
}
