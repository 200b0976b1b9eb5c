package org.polyad.core.derive.rules;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.polyad.core.algebra.Reals;
import org.polyad.core.analysis.Activity;
import org.polyad.core.analysis.Carriers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/**
 * Tells a value that is at rest along a direction from one whose tangent merely passes through
 * zero, as that of x * x does at 0. The root of the first has the tangent zero. That of the second
 * has none, and taking it for zero would give 0.5 * r * r no curvature at r = 0. So in the tangent
 * of an adjoint it becomes NaN.
 *
 * <p>A value's motion is a number that is zero only if the value is at rest. For one that is linear
 * in the inputs it is the size of the tangent. Any other local scalar has a variable for it, and
 * all else counts as moving.
 *
 * <p>The value's gradient must be at rest too. That of a * b is not, at 0 and along a, though the
 * product stays 0. So a factor of zero stills a product only if it is constant in all directions.
 */
public final class Motion {
  /** Taking a product apart doubles its factors' motions. */
  private static final int LARGEST_PRODUCT = 24;

  private final Activity activity;
  private final Set<Variable> doubted;
  private final Set<Variable> curved = new HashSet<>();
  private final Map<Variable, Variable> motions = new HashMap<>();

  /** For each local scalar, a number that is zero only while it depends on no input. */
  private final Map<Variable, Variable> dependences = new HashMap<>();

  private Motion(List<Stmt> body, Activity activity) {
    this.activity = activity;
    this.doubted = Overflows.reached(body, Motion::matters);
    List<Stmt> active = Stmts.all(body).stream().filter(activity::isActive).toList();
    for (int known = -1; known < curved.size(); ) {
      known = curved.size();
      active.stream()
          .filter(this::curves)
          .forEach(stmt -> Stmts.targets(stmt).forEach(target -> curved.add(target.variable())));
    }
    Set<Variable> scalars = new LinkedHashSet<>(Stmts.declared(body));
    scalars.removeIf(local -> !local.isScalar() || !activity.isActive(local));
    Stmts.all(body).stream()
        .filter(stmt -> !(stmt instanceof Assign || stmt instanceof Increment))
        .forEach(stmt -> Stmts.targets(stmt).forEach(target -> scalars.remove(target.variable())));
    for (Variable local : scalars) {
      dependences.put(local, local.twin(local.name() + "_depends"));
      if (curved.contains(local)) {
        motions.put(local, local.twin(local.name() + "_motion"));
      }
    }
  }

  /** Nothing if no slope in the body can be infinite at a finite value. */
  public static Optional<Motion> of(List<Stmt> body, Activity activity) {
    return Stmts.all(body).stream()
            .filter(activity::isActive)
            .flatMap(stmt -> Stmts.operands(stmt).stream())
            .anyMatch(operand -> Exprs.contains(operand, Motion::matters))
        ? Optional.of(new Motion(body, activity))
        : Optional.empty();
  }

  /** Whether an operation's tangent may depend on more than those of its operands. */
  public static boolean matters(Expr node) {
    return Partials.isSingular(node) && Partials.isSteep(node)
        || node instanceof Call call && call.function() == MathFunction.HYPOT;
  }

  /** Whether a {@link #doubt} can reach the tangent of an expression. */
  public boolean doubts(Expr expr) {
    return Exprs.contains(expr, Motion::matters) || Exprs.reads(expr, doubted::contains);
  }

  private boolean curves(Stmt stmt) {
    return !(stmt instanceof Assign || stmt instanceof Increment)
        || !isLinear(Stmts.operands(stmt).getFirst(), new Varied(activity, stmt));
  }

  /** On the side of each choice that is taken. */
  private boolean isLinear(Expr expr, Varied varied) {
    List<Integer> moving = varied.operands(expr);
    boolean own =
        switch (expr) {
          case Load load -> !varied.test(load) || !curved.contains(load.variable());
          case Call call -> moving.isEmpty() || Carriers.asChoice(call).isPresent();
          case Binary binary when Reals.divides(binary) -> !moving.contains(1);
          case Binary binary when isProduct(binary) -> moving.size() <= 1;
          default -> true;
        };
    return own && moving.stream().allMatch(at -> isLinear(Carriers.operands(expr).get(at), varied));
  }

  private static boolean isProduct(Binary binary) {
    return binary.op() == BinaryOp.MULTIPLY || binary.op() == BinaryOp.SCALE;
  }

  /**
   * What keeps the motions up to date, to come before a statement and its tangent.
   *
   * @param tangents gives the tangent of a part of the statement
   */
  public List<Stmt> before(Stmt stmt, Function<Expr, Expr> tangents) {
    return Stmts.concat(
        update(motions, stmt, value -> of(value, new Varied(activity, stmt), tangents)),
        update(dependences, stmt, value -> dependence(value, new Varied(activity, stmt))));
  }

  private List<Stmt> update(Map<Variable, Variable> twins, Stmt stmt, UnaryOperator<Expr> measure) {
    if (stmt instanceof Declare declare) {
      return Optional.ofNullable(twins.get(declare.variable())).stream()
          .<Stmt>map(motion -> new Declare(motion, stmt.span()))
          .toList();
    }
    Optional<Variable> own =
        Stmts.targets(stmt).stream().findFirst().map(Load::variable).map(twins::get);
    if (own.isEmpty() || !activity.isUseful(stmt)) {
      return List.of();
    }
    Variable motion = own.get();
    Expr sum = measure.apply(Stmts.operands(stmt).getFirst());
    // A motion that feeds itself in a loop must not overflow.
    Expr value =
        Exprs.reads(sum, twins::containsValue)
            ? Exprs.call(MathFunction.FMIN, motion.type(), List.of(sum, Exprs.integer(1)))
            : sum;
    return List.of(
        stmt instanceof Increment add
            ? new Increment(Exprs.load(motion), value, add.atomic(), stmt.span())
            : new Assign(Exprs.load(motion), value, stmt.span()));
  }

  /** To be added to a call's tangent: NaN if it is at a singular point and moves, or else zero. */
  public Expr doubt(Call call, Varied varied, Function<Expr, Expr> tangents) {
    Expr sum = Reals.zero(call.type());
    for (int operand : varied.operands(call)) {
      Expr motion = of(call.arguments().get(operand), varied, tangents);
      Expr slope = Partials.steepest(call, operand);
      sum = Reals.plus(sum, Reals.scale(motion, new Binary(BinaryOp.SUBTRACT, slope, slope)));
    }
    return sum;
  }

  private Expr of(Expr expr, Varied varied, Function<Expr, Expr> tangents) {
    return varied.test(expr) && isLinear(expr, varied)
        ? new Call(MathFunction.FABS, List.of(tangents.apply(expr)))
        : combined(expr, varied, motions, part -> of(part, varied, tangents));
  }

  private Expr dependence(Expr expr, Varied varied) {
    return combined(expr, varied, dependences, part -> dependence(part, varied));
  }

  /** A motion or a dependence, from those of the parts. */
  private Expr combined(
      Expr expr, Varied varied, Map<Variable, Variable> twins, UnaryOperator<Expr> measure) {
    Optional<Select> choice = Carriers.asChoice(expr);
    Function<Expr, Expr> inner = part -> Exprs.cast(expr.type(), measure.apply(part));
    if (!varied.test(expr)) {
      return Reals.zero(expr.type());
    } else if (expr instanceof Load load) {
      return Optional.ofNullable(twins.get(load.variable()))
          .<Expr>map(load::in)
          .orElse(Exprs.constant(1, expr.type()));
    } else if (choice.isPresent()) {
      Select select = choice.get();
      return new Select(
          select.condition(), inner.apply(select.whenTrue()), inner.apply(select.whenFalse()));
    }
    return unlessStilled(
        expr,
        Carriers.operands(expr).stream().distinct().map(inner).reduce(Reals::plus).orElseThrow(),
        varied);
  }

  /** A factor that is a constant zero keeps the product there, as does such a dividend. */
  private Expr unlessStilled(Expr expr, Expr measure, Varied varied) {
    if (!(expr instanceof Binary binary) || Exprs.size(expr) > LARGEST_PRODUCT) {
      return measure;
    }
    List<Expr> operands = Carriers.operands(expr).stream().distinct().toList();
    int zeros = operands.size() < 2 ? 0 : isProduct(binary) ? 2 : Reals.divides(binary) ? 1 : 0;
    Expr none = Reals.zero(expr.type());
    Expr result = measure;
    for (Expr factor : operands.subList(0, zeros)) {
      Expr depends = dependence(factor, varied);
      if (!(factor instanceof RealConst || depends instanceof RealConst && !Exprs.is(depends, 0))) {
        Expr zero = new Binary(BinaryOp.EQUAL, factor, none);
        Expr constant =
            Exprs.is(depends, 0)
                ? zero
                : new Binary(BinaryOp.AND, zero, new Binary(BinaryOp.EQUAL, depends, none));
        result = new Select(constant, none, result);
      }
    }
    return result;
  }
}
