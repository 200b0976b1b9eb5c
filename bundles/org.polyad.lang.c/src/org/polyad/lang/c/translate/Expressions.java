package org.polyad.lang.c.translate;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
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
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.common.BuildValues;
import org.polyad.lang.c.common.OperatorTable;
import org.polyad.lang.c.syntax.GenericSelection;
import org.polyad.lang.c.syntax.Literals;
import org.polyad.lang.c.syntax.SourceSize;
import org.polyad.lang.c.syntax.Syntax;
import org.polyad.lang.c.syntax.Uses;

/** Turns an expression into a value without side effects, and adds its effects as statements. */
final class Expressions {
  private final Frame frame;
  private final Assignments assignments;
  private int depth;

  Expressions(Frame frame) {
    this.frame = frame;
    this.assignments = new Assignments(frame);
  }

  /** Without the parentheses and the uses of {@code _Generic} around it. */
  IASTExpression bare(IASTExpression source) {
    return GenericSelection.resolve(source, new Typing(frame));
  }

  /** Evaluates for the effects alone. */
  void discard(IASTExpression source) {
    switch (bare(source)) {
      case IASTExpressionList list -> List.of(list.getExpressions()).forEach(this::discard);
      case IASTCastExpression cast
          when frame.types.of(cast.getTypeId()) instanceof DataType.Nothing ->
          discard(cast.getOperand());
      case IASTBinaryExpression binary when Uses.isAssignment(binary.getOperator()) ->
          assignments.assign(binary, false);
      case IASTUnaryExpression unary when Uses.isStep(unary.getOperator()) ->
          assignments.step(unary, false);
      case IASTFunctionCallExpression call -> new Calls(frame, call, false).lower();
      case IASTConditionalExpression choice when choice.getPositiveResultExpression() != null ->
          frame.branch(
              condition(choice.getLogicalConditionExpression()),
              () -> discard(choice.getPositiveResultExpression()),
              () -> discard(choice.getNegativeResultExpression()),
              frame.span(choice));
      case IASTExpression other -> designate(other);
    }
  }

  Term value(IASTExpression source) {
    return designate(source).read();
  }

  Expr integer(IASTExpression source) {
    return value(source).integer(frame.span(source));
  }

  Expr condition(IASTExpression source) {
    return frame.truth(value(source), frame.span(source));
  }

  Place place(IASTExpression source) {
    return switch (designate(source)) {
      case Term.Object object -> object.place();
      case Term.Value(Operand.Whole whole) -> whole.place();
      default ->
          throw Rejection.at(
              frame.span(source), "a variable, an element or a member is needed here");
    };
  }

  /** The type, without any of the effects. */
  DataType typeOf(IASTExpression source) {
    Term term = frame.capture(() -> designate(source)).value();
    return term instanceof Term.Value(Address.Text text)
        ? new DataType.ArrayOf(
            DataType.of(Type.CHAR), Optional.of(Exprs.integer(text.characters().length() + 1L)))
        : term.type();
  }

  /** Evaluates, but reads no object that the whole expression stands for. */
  private Term designate(IASTExpression source) {
    try {
      if (++depth > SourceSize.OPERANDS) {
        throw SourceSize.tooManyOperands(frame.span(source));
      }
      return dispatch(source);
    } finally {
      depth--;
    }
  }

  private Term dispatch(IASTExpression source) {
    return switch (source) {
      case IASTLiteralExpression literal
          when literal.getKind() == IASTLiteralExpression.lk_string_literal ->
          new Term.Value(
              new Address.Text(
                  Initializers.characters(Syntax.string(literal), frame.span(literal))));
      case IASTLiteralExpression literal -> Term.of(number(literal));
      case IASTIdExpression name ->
          frame.names.get(name.getName().resolveBinding()) instanceof Supplier<Place> local
              ? new Term.Object(local.get())
              : frame.translation.residents.named(name.getName(), frame);
      case IASTUnaryExpression unary -> unary(unary);
      case IASTBinaryExpression binary -> binary(binary);
      case IASTConditionalExpression choice -> choose(choice);
      case IASTArraySubscriptExpression element -> element(element);
      case IASTFieldReference member -> member(member);
      case IASTFunctionCallExpression call when GenericSelection.isSelection(call) ->
          designate(bare(call));
      case IASTFunctionCallExpression call -> new Calls(frame, call, true).lower();
      case IASTCastExpression cast -> {
        DataType type = frame.types.of(cast.getTypeId());
        yield frame.convert(value(cast.getOperand()), type, frame.span(cast));
      }
      case IASTTypeIdExpression query -> aboutType(query);
      case IASTTypeIdInitializerExpression literal ->
          new Term.Object(frame.statements.compoundLiteral(literal));
      case IASTExpressionList list -> {
        List<IASTExpression> parts = List.of(list.getExpressions());
        parts.subList(0, parts.size() - 1).forEach(this::discard);
        yield value(parts.getLast());
      }
      case IGNUASTCompoundStatementExpression block ->
          frame
              .statements
              .upToValue(block.getCompoundStatement())
              .map(this::value)
              .orElse(Term.NONE);
      default -> throw unsupported(source);
    };
  }

  /** A position on which builds disagree may be an argument, as of a logger, and nothing else. */
  private Expr number(IASTLiteralExpression literal) {
    Expr value = Literals.number(literal, () -> frame.span(literal));
    if (!(literal.getParent() instanceof IASTFunctionCallExpression)) {
      BuildValues.ofNumber(literal, value, () -> frame.span(literal))
          .ifPresent(
              refusal -> {
                throw refusal;
              });
    }
    return value;
  }

  private Rejection unsupported(IASTExpression source) {
    return Rejection.at(
        frame.span(source),
        "this kind of expression is not supported",
        "rewrite it in standard C99");
  }

  private Term aboutType(IASTTypeIdExpression query) {
    DataType type = frame.types.of(query.getTypeId());
    return switch (query.getOperator()) {
      case IASTTypeIdExpression.op_sizeof -> Term.of(Sizes.of(type));
      case IASTTypeIdExpression.op_alignof ->
          Term.of(
              new IntConst(
                  Sizes.layout(type).orElseThrow(() -> unsupported(query)).alignment(),
                  Type.ULONG));
      case IASTTypeIdExpression.op_typeof ->
          new Term.Object(new Address.Null(type.pointer()).pointee());
      default -> throw unsupported(query);
    };
  }

  private Term unary(IASTUnaryExpression unary) {
    IASTExpression operand = unary.getOperand();
    Span span = frame.span(unary);
    return switch (unary.getOperator()) {
      case IASTUnaryExpression.op_bracketedPrimary -> designate(operand);
      case IASTUnaryExpression.op_plus ->
          signed(
              value(operand),
              number -> Exprs.cast(Exprs.common(number.type(), Type.INT), number),
              span);
      case IASTUnaryExpression.op_minus -> negated(value(operand), span);
      case IASTUnaryExpression.op_tilde -> complement(value(operand), frame.span(operand));
      case IASTUnaryExpression.op_not -> Term.of(Integers.not(condition(operand)));
      case IASTUnaryExpression.op_star -> new Term.Object(value(operand).address(span).pointee());
      case IASTUnaryExpression.op_amper -> new Term.Value(place(operand).address());
      case IASTUnaryExpression.op_sizeof -> Term.of(Sizes.of(typeOf(operand)));
      default -> {
        if (!Uses.isStep(unary.getOperator())) {
          throw unsupported(unary);
        }
        yield assignments.step(unary, true);
      }
    };
  }

  private Term negated(Term value, Span span) {
    return WideIntegers.isWide(value.type())
        ? new WideIntegers(frame, span).apply(BinaryOp.SUBTRACT, Term.of(Integers.ZERO), value)
        : signed(value, Literals::negated, span);
  }

  private Term complement(Term value, Span span) {
    return WideIntegers.isWide(value.type())
        ? new WideIntegers(frame, span).apply(BinaryOp.BIT_XOR, Term.of(Exprs.integer(-1)), value)
        : Term.of(Exprs.unary(UnaryOp.COMPLEMENT, value.integer(span)));
  }

  private static Term signed(Term value, UnaryOperator<Expr> sign, Span span) {
    return value instanceof Term.Pair pair
        ? new Term.Pair(sign.apply(pair.real()), sign.apply(pair.imaginary()))
        : Term.of(sign.apply(value.number(span)));
  }

  private Term binary(IASTBinaryExpression binary) {
    if (Uses.isAssignment(binary.getOperator())) {
      return assignments.assign(binary, true);
    }
    BinaryOp op = OperatorTable.plain(binary).orElseThrow(() -> unsupported(binary));
    if (op == BinaryOp.AND || op == BinaryOp.OR) {
      return Term.of(logic(op, binary));
    }
    List<Term> operands =
        frame.unordered(binary, List.of(binary.getOperand1(), binary.getOperand2()), this::value);
    return new Operators(frame, frame.span(binary))
        .apply(op, operands.getFirst(), operands.getLast());
  }

  private Expr logic(BinaryOp op, IASTBinaryExpression binary) {
    Span span = frame.span(binary);
    Expr left = condition(binary.getOperand1());
    if (Sizes.constant(left).equals(OptionalLong.of(op == BinaryOp.AND ? 0 : 1))) {
      return left;
    }
    return frame.logic(op, left, frame.capture(() -> condition(binary.getOperand2())), span);
  }

  private Term choose(IASTConditionalExpression choice) {
    Span span = frame.span(choice);
    Term tested = value(choice.getLogicalConditionExpression());
    Term first =
        choice.getPositiveResultExpression() == null
            ? frame.pinned("tested", tested, span)
            : tested;
    Expr condition = frame.truth(first, span);
    List<Piece<Term>> arms =
        List.of(
            frame.capture(
                () ->
                    choice.getPositiveResultExpression() == null
                        ? first
                        : value(choice.getPositiveResultExpression())),
            frame.capture(() -> value(choice.getNegativeResultExpression())));
    DataType type = Operators.common(arms.getFirst().value(), arms.getLast().value());
    OptionalLong known = Sizes.constant(condition);
    if (known.isPresent()) {
      Piece<Term> arm = known.getAsLong() == 0 ? arms.getLast() : arms.getFirst();
      frame.addAll(arm.statements());
      return frame.convert(arm.value(), type, span);
    }
    if (type instanceof DataType.Scalar
        && arms.stream()
            .allMatch(
                arm -> arm.statements().isEmpty() && !WideIntegers.isWide(arm.value().type()))) {
      return Term.of(
          Exprs.select(
              condition,
              arms.getFirst().value().number(span),
              arms.getLast().value().number(span)));
    }
    Optional<Place> chosen =
        type instanceof DataType.Nothing
            ? Optional.empty()
            : Optional.of(frame.declare("chosen", type, span));
    Function<Piece<Term>, Runnable> taking =
        arm ->
            () -> {
              frame.addAll(arm.statements());
              chosen.ifPresent(place -> frame.write(place, arm.value(), span));
            };
    frame.branch(condition, taking.apply(arms.getFirst()), taking.apply(arms.getLast()), span);
    return chosen.map(place -> new Term.Object(place).read()).orElse(Term.NONE);
  }

  private Term element(IASTArraySubscriptExpression element) {
    Span span = frame.span(element);
    List<Term> operands =
        frame.unordered(
            element,
            List.of(element.getArrayExpression(), (IASTExpression) element.getArgument()),
            this::value);
    if (operands.stream().noneMatch(operand -> operand.type() instanceof DataType.PointerTo)) {
      throw Rejection.at(span, "only an array or a pointer can have a subscript");
    }
    return new Term.Object(
        new Operators(frame, span)
            .apply(BinaryOp.ADD, operands.getFirst(), operands.getLast())
            .address(span)
            .pointee());
  }

  private Term member(IASTFieldReference member) {
    Span span = frame.span(member);
    Place owner =
        member.isPointerDereference()
            ? value(member.getFieldOwner()).address(span).pointee()
            : place(member.getFieldOwner());
    String name = member.getFieldName().toString();
    return new Term.Object(
        owner
            .member(name)
            .orElseThrow(
                () ->
                    Rejection.at(
                        span,
                        switch (owner.type()) {
                          case DataType.Aggregate aggregate ->
                              aggregate.fields().isEmpty()
                                  ? "the members of " + aggregate + " are not known"
                                  : aggregate + " has no member " + name;
                          case DataType.Opaque opaque ->
                              "the members of " + opaque.name() + " are not known";
                          default -> "only a struct has members";
                        })));
  }
}
