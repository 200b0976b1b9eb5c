package org.polyad.core.derive.solver;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * Moves a step off the kinks on which it lands because its residual is exactly zero.
 *
 * <pre>
 * d = f / slope                               d = f / slope
 * x -= copysign(fmin(fabs(d), most), d)  to   if (d == 0) d += tiny
 *                                             x -= copysign(fmin(fabs(d), most), d)
 * </pre>
 *
 * <p>Such a step is smooth as a whole. But each kink has its convention, and together they would
 * make it the identity. Beside them, all take the same side.
 *
 * <p>A choice between an element and its own new value is a tie too: see {@link Incumbents}.
 */
final class Ties {
  private final List<Stmt> body;
  private final StepTests tests;
  private final Set<Variable> residuals = new HashSet<>();
  private final Incumbents incumbents;

  /**
   * @param body of a step that takes no exit and skips no update
   */
  Ties(List<Stmt> body, StepTests tests) {
    this.body = body;
    this.tests = tests;
    this.incumbents = new Incumbents(body, tests);
    Set<Variable> steering = new HashSet<>();
    Influence smooth = Influence.smooth(body);
    for (Variable variable : tests.state()) {
      if (smooth.sources(variable).contains(variable)) {
        steering.addAll(tests.influence().sources(variable));
      }
    }
    Set<Variable> kinked = new HashSet<>();
    for (Stmt stmt : Stmts.all(body)) {
      if (!(stmt instanceof While)
          && Stmts.written(List.of(stmt)).stream().anyMatch(steering::contains)) {
        Stmts.operands(stmt).stream()
            .flatMap(Ties::atKinks)
            .forEach(value -> kinked.addAll(smooth.sources(value)));
      }
    }
    kinked.retainAll(Stmts.written(body));
    kinked.stream().filter(this::isResidual).forEach(residuals::add);
  }

  /** Far below any ordinary number, and its square is one still. */
  static double nudge(Type type) {
    return type == Type.FLOAT ? 1e-18 : 1e-30;
  }

  boolean exist() {
    return !residuals.isEmpty() || incumbents.exist();
  }

  /** Whether a variable is computed smoothly, and the step rests when it is zero. */
  private boolean isResidual(Variable variable) {
    Set<Load> resting = Stillness.restingAtZero(variable, body, tests);
    return resting.stream().anyMatch(place -> tests.recurs(place.variable()))
        && resting.stream().noneMatch(place -> place.variable().equals(variable))
        && tests.writesTo(variable).stream()
            .flatMap(stmt -> Stmts.operands(stmt).stream())
            .noneMatch(Ties::mayRestAtZero);
  }

  /** As a choice of zero does, which is no cancellation. */
  private static boolean mayRestAtZero(Expr value) {
    return value instanceof Binary binary
            && (binary.op() == BinaryOp.MULTIPLY || binary.op() == BinaryOp.DIVIDE)
        ? mayRestAtZero(binary.left())
            || binary.op() == BinaryOp.MULTIPLY && mayRestAtZero(binary.right())
        : value instanceof Select || value.type().isReal() && !kinkOf(value).isEmpty();
  }

  /** The values at whose zeros some part of an expression has a kink or a jump. */
  private static Stream<Expr> atKinks(Expr expr) {
    return Stream.concat(
        Exprs.children(expr).stream().flatMap(Ties::atKinks), kinkOf(expr).stream());
  }

  private static List<Expr> kinkOf(Expr operation) {
    List<Expr> operands = Exprs.children(operation);
    boolean withZero = operands.stream().anyMatch(operand -> Exprs.is(operand, 0));
    boolean kinked =
        switch (operation) {
          case Call call ->
              switch (call.function()) {
                case FABS, MAGNITUDE, COPYSIGN, SIGNBIT, SQRT, CBRT, HYPOT -> true;
                case FMAX, FMIN, FMAXIMUM, FMINIMUM, FDIM -> withZero;
                default -> false;
              };
          case Binary order -> order.op().isComparison() && withZero;
          default -> false;
        };
    return operands.stream()
        .filter(operand -> kinked && operand.type().isReal())
        .map(operand -> operand instanceof Unary minus ? minus.operand() : operand)
        .toList();
  }

  /** The step, which never leaves a residual at zero. */
  List<Stmt> broken() {
    Span span = tests.step().loop().span();
    List<Stmt> code = new ArrayList<>();
    tests.step().written().stream()
        .filter(carried -> residuals.contains(carried) && carried.isScalar())
        .forEach(carried -> code.add(nudged(Exprs.load(carried), span)));
    code.addAll(nudged(incumbents.yielding(body)));
    return code;
  }

  private List<Stmt> nudged(List<Stmt> block) {
    List<Stmt> code = new ArrayList<>();
    for (Stmt stmt : block) {
      code.add(stmt instanceof While ? stmt : Stmts.mapBlocks(stmt, this::nudged));
      if ((stmt instanceof Assign || stmt instanceof Increment)
          && residuals.contains(Stmts.targets(stmt).getFirst().variable())
          && tests.moves(Stmts.operands(stmt).getFirst())) {
        code.add(nudged(Stmts.targets(stmt).getFirst(), stmt.span()));
      }
    }
    return code;
  }

  private static Stmt nudged(Load residual, Span span) {
    Type type = residual.type();
    return new If(
        Exprs.binary(BinaryOp.EQUAL, residual, Reals.zero(type)),
        List.of(new Increment(residual, Exprs.constant(nudge(type), type), span)),
        List.of(),
        span);
  }

  /** The same loop, with a variable for each residual that stands in a kink as an expression. */
  static While withNames(While loop) {
    StepTests before = new StepTests(SolverStep.of(loop));
    While named =
        (While) Stmts.mapBlocks(loop, body -> Stmts.rewrite(body, stmt -> named(stmt, before)));
    SolverStep step = SolverStep.of(named);
    StepTests tests = new StepTests(step);
    Set<Variable> added = Stmts.declared(named.body());
    added.removeAll(Stmts.declared(loop.body()));
    return !added.isEmpty()
            && new Ties(Guards.of(step, tests).body(), tests)
                .residuals.stream().anyMatch(added::contains)
        ? named
        : loop;
  }

  private static List<Stmt> named(Stmt stmt, StepTests tests) {
    if (!(stmt instanceof Assign || stmt instanceof Increment)) {
      return List.of(stmt);
    }
    Expr whole = Stmts.operands(stmt).getFirst();
    List<Expr> parts =
        atKinks(whole)
            .map(
                part ->
                    part instanceof Binary square && square.left().equals(square.right())
                        ? square.left()
                        : part)
            .filter(part -> !(part instanceof Load) && tests.moves(part) && !mayRestAtZero(part))
            .filter(part -> isSure(part, whole))
            .distinct()
            .sorted(Comparator.comparingInt(Exprs::size))
            .toList();
    List<Stmt> code = new ArrayList<>();
    List<Map.Entry<Expr, Load>> names = new ArrayList<>();
    for (Expr part : parts) {
      Load name = Exprs.load(Variable.scalar("residual", part.type(), Span.NONE));
      code.addAll(Stmts.define(name.variable(), withNames(part, names), stmt.span()));
      names.add(Map.entry(part, name));
    }
    code.add(names.isEmpty() ? stmt : Stmts.mapOperands(stmt, value -> withNames(value, names)));
    return code;
  }

  /** Whether a part is evaluated whichever way the choices in an expression go. */
  private static boolean isSure(Expr part, Expr whole) {
    boolean chooses =
        whole instanceof Select
            || whole instanceof Binary test
                && (test.op() == BinaryOp.AND || test.op() == BinaryOp.OR);
    return part.equals(whole)
        || Exprs.children(whole).stream()
            .limit(chooses ? 1 : Long.MAX_VALUE)
            .anyMatch(child -> isSure(part, child));
  }

  /** A comparison of two values becomes one of their named difference. */
  private static Expr withNames(Expr value, List<Map.Entry<Expr, Load>> names) {
    if (value instanceof Binary order
        && order.op().isComparison()
        && order.left().type().isReal()) {
      Expr zero = Reals.zero(order.left().type());
      Optional<Expr> test =
          nameOf(Terms.minus(order.left(), order.right()), names)
              .map(gap -> Exprs.binary(order.op(), gap, zero))
              .or(
                  () ->
                      nameOf(Terms.minus(order.right(), order.left()), names)
                          .map(gap -> Exprs.binary(order.op(), zero, gap)));
      if (test.isPresent()) {
        return test.get();
      }
    }
    return nameOf(value, names)
        .orElseGet(() -> Exprs.mapChildren(value, part -> withNames(part, names)));
  }

  private static Optional<Expr> nameOf(Expr value, List<Map.Entry<Expr, Load>> names) {
    return names.stream()
        .filter(name -> name.getKey().equals(value))
        .<Expr>map(Map.Entry::getValue)
        .findFirst();
  }
}
