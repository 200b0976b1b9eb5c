package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.lower.integers.KnownIntegers;
import org.polyad.core.lower.integers.Signs;
import org.polyad.core.lower.loops.Ends;
import org.polyad.core.lower.loops.LoopTest;
import org.polyad.core.source.Span;
import org.polyad.lang.c.common.OperatorTable;
import org.polyad.lang.c.memory.Numeric;
import org.polyad.lang.c.memory.Value;
import org.polyad.lang.c.syntax.Literals;
import org.polyad.lang.c.syntax.Syntax;
import org.polyad.lang.c.syntax.Uses;

/**
 * How a loop counts, provided that its body leaves the bounds alone.
 *
 * @param variable the user's, which holds the first value
 * @param stride signed, and not zero if it is constant
 * @param inCondition whether the step is part of the condition, as in {@code i-- > 0}
 * @param prelude what the bounds need to have run, which changes only its own variables
 * @param rest the parts of the condition that are no bounds
 * @param leaves whether anything but one bound can end it
 * @param mayTurn whether a negative step could also end it, by wrapping around
 */
record Counting(
    Step step,
    Variable variable,
    Expr stride,
    boolean inCondition,
    List<Stmt> prelude,
    Ends ends,
    List<IASTExpression> rest,
    boolean leaves,
    boolean mayTurn) {
  /**
   * How far back the assignment of the first value is looked for, and how large a value is taken
   * from it.
   */
  private static final int LOOK_BACK = 16;

  static Optional<Counting> of(Lowering lowering, Loops.Source source) {
    if (source.condition().isEmpty()) {
      return Optional.empty();
    }
    IASTExpression condition = Syntax.withoutParentheses(source.condition().get());
    Optional<Step> inner =
        Step.of(
                condition instanceof IASTBinaryExpression test
                        && OperatorTable.plain(test).filter(BinaryOp::isComparison).isPresent()
                    ? test.getOperand1()
                    : condition)
            .filter(step -> step.amount().isEmpty());
    return inner
        .flatMap(step -> of(lowering, source, step, true))
        .or(
            () ->
                source.steps().stream()
                    .flatMap(step -> Step.of(step).stream())
                    .flatMap(step -> of(lowering, source, step, false).stream())
                    .findFirst());
  }

  private static Optional<Counting> of(
      Lowering lowering, Loops.Source source, Step step, boolean inCondition) {
    IASTExpression condition = source.condition().orElseThrow();
    List<IASTNode> others = new ArrayList<>(source.body());
    source.steps().stream().filter(other -> other != step.whole()).forEach(others::add);
    step.amount().ifPresent(others::add);
    if (!inCondition) {
      others.add(condition);
    }
    Optional<Variable> found =
        lowering
            .frame()
            .value(step.binding())
            .map(lowering.accesses::privateScalar)
            .orElseGet(() -> lowering.globals.counter(step.variable().getName()))
            .filter(scalar -> !scalar.type().isReal() && scalar.type() != Type.BOOL);
    if (found.isEmpty() || !Uses.in(others).leaves(step.binding())) {
      return Optional.empty();
    }
    Variable variable = found.get();
    List<IASTExpression> tests = new ArrayList<>(Syntax.conjuncts(condition));
    boolean leaves = tests.size() > 1 || Syntax.leavesLoop(source.whole());
    Optional<Expr> stride =
        stride(lowering, step, variable).filter(amount -> amount instanceof IntConst || !leaves);
    if (stride.isEmpty()) {
      return Optional.empty();
    }
    Expr first = first(lowering, variable);
    if (inCondition && !step.isPostfix()) {
      first =
          Exprs.cast(
              variable.type(),
              Exprs.binary(step.up() ? BinaryOp.ADD : BinaryOp.SUBTRACT, first, Integers.ONE));
    }
    boolean up = stride.get() instanceof IntConst constant ? constant.value() > 0 : step.up();
    LoopTest bounds =
        new LoopTest(
            lowering.facts,
            lowering.signs,
            variable,
            first,
            up,
            Exprs.is(stride.get(), up ? 1 : -1),
            leaves);
    List<Stmt> prelude = new ArrayList<>();
    List<IASTExpression> rest = new ArrayList<>();
    Optional<Ends> ends = Optional.empty();
    boolean wraps = Signs.wraps(variable.type());
    for (IASTExpression test : tests) {
      Piece<Expr> piece =
          lowering.code.capture(
              () ->
                  inCondition
                      ? withoutStep(lowering, test, step)
                      : lowering.expressions.condition(test));
      // C may never evaluate a later test, and must evaluate those before it that have effects.
      boolean movable =
          test == tests.getFirst()
              ? isSelfContained(piece.statements(), variable)
              : piece.statements().isEmpty()
                  && !Exprs.contains(piece.value(), KnownIntegers::mayTrap)
                  && rest.stream().allMatch(Syntax::isPure);
      // A step that may be negative can come to an end from either side.
      boolean eitherWay =
          piece.value() instanceof Binary comparison
              && comparison.op() == BinaryOp.NOT_EQUAL
              && !isForward(lowering, step, stride.get());
      Optional<Ends> own = movable && !eitherWay ? bounds.of(piece.value()) : Optional.empty();
      wraps |=
          own.isPresent()
              && Exprs.children(piece.value()).stream().anyMatch(side -> Signs.wraps(side.type()));
      if (own.isPresent()) {
        prelude.addAll(piece.statements());
        ends = Optional.of(ends.map(known -> known.and(own.get(), up)).orElse(own.get()));
      } else {
        rest.add(test);
      }
    }
    boolean mayTurn = wraps && !isForward(lowering, step, stride.get());
    return ends.map(
        known ->
            new Counting(
                step, variable, stride.get(), inCondition, prelude, known, rest, leaves, mayTurn));
  }

  /** Whether the variable surely moves in the direction that the loop is taken to have. */
  private static boolean isForward(Lowering lowering, Step step, Expr stride) {
    return stride instanceof IntConst
        || lowering.facts.isNatural(step.up() ? stride : Literals.negated(stride));
  }

  private static Optional<Expr> stride(Lowering lowering, Step step, Variable variable) {
    Piece<Value> piece =
        lowering.code.capture(
            () -> step.amount().map(lowering.expressions::value).orElse(new Numeric(Integers.ONE)));
    if (!piece.statements().isEmpty()
        || !(piece.value() instanceof Numeric(Expr amount))
        || amount.type().isReal()
        || Exprs.reads(amount, variable::equals)) {
      return Optional.empty();
    }
    OptionalLong constant = lowering.facts.constant(amount);
    if (constant.isPresent()) {
      long value = constant.getAsLong();
      return value == 0 || value != (int) value
          ? Optional.empty()
          : Optional.of(Exprs.integer(step.up() ? value : -value));
    }
    Expr signed = lowering.signs.index(amount);
    return Exprs.contains(amount, KnownIntegers::mayTrap)
        ? Optional.empty()
        : Optional.of(step.up() ? signed : Literals.negated(signed));
  }

  /** What the variable was just given, or else the variable. */
  private static Expr first(Lowering lowering, Variable variable) {
    List<Stmt> block = lowering.code.current();
    for (int at = block.size() - 1;
        at >= Math.max(0, block.size() - LOOK_BACK)
            && (block.get(at) instanceof Assign || block.get(at) instanceof Declare);
        at--) {
      if (block.get(at) instanceof Assign assign && assign.target().variable().equals(variable)) {
        return Exprs.size(assign.value()) > LOOK_BACK
                || lowering.code.mayChange(block.subList(at, block.size()), List.of(assign.value()))
            ? Exprs.load(variable)
            : assign.value();
      }
    }
    return Exprs.load(variable);
  }

  /** The test of a condition such as {@code i-- > 0}, on the variable itself. */
  private static Expr withoutStep(Lowering lowering, IASTExpression condition, Step step) {
    Span span = lowering.span(condition);
    Value value = lowering.expressions.value(step.variable());
    return lowering.operators.truth(
        Syntax.withoutParentheses(condition) instanceof IASTBinaryExpression test
            ? lowering.operators.binary(
                OperatorTable.plain(test).orElseThrow(),
                value,
                lowering.expressions.value(test.getOperand2()),
                span)
            : value,
        span);
  }

  private static boolean isSelfContained(List<Stmt> block, Variable counter) {
    return Stmts.declared(block).containsAll(Stmts.written(block))
        && !Stmts.read(block).contains(counter)
        && Stmts.all(block).stream().noneMatch(stmt -> stmt instanceof Invoke);
  }

  /** The stride without its sign. */
  Expr size() {
    if (stride instanceof IntConst constant) {
      return Exprs.integer(Math.abs(constant.value()));
    }
    return isUp() ? stride : Literals.negated(stride);
  }

  boolean isUp() {
    return stride instanceof IntConst constant ? constant.value() > 0 : step.up();
  }
}
