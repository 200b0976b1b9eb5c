package org.polyad.core.derive.forward;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.polyad.core.algebra.Magnitudes;
import org.polyad.core.algebra.Reals;
import org.polyad.core.analysis.Activity;
import org.polyad.core.analysis.Carriers;
import org.polyad.core.derive.block.BlockJacobians;
import org.polyad.core.derive.block.BlockTangent;
import org.polyad.core.derive.rules.Calls;
import org.polyad.core.derive.rules.Chain;
import org.polyad.core.derive.rules.Derivatives;
import org.polyad.core.derive.rules.Motion;
import org.polyad.core.derive.rules.Overflows;
import org.polyad.core.derive.rules.Partials;
import org.polyad.core.derive.rules.Varied;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmt.Push;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.Vouched;
import org.polyad.core.tidy.Subexpressions;

/** Puts the tangent of each statement in front of it. */
public final class Tangent {
  private final Activity activity;
  private final Derivatives derivatives;
  private final BlockJacobians jacobians;
  private final Set<Variable> overflowing;

  /** Present in the tangent of an adjoint that has singular points. */
  private final Optional<Motion> motion;

  /** Gives the code for a marked loop, from the tangent of its iterations. */
  private final BiFunction<While, Stmt, List<Stmt>> solvers;

  public Tangent(
      Activity activity,
      Derivatives derivatives,
      BlockJacobians jacobians,
      Set<Variable> overflowing,
      Optional<Motion> motion,
      BiFunction<While, Stmt, List<Stmt>> solvers) {
    this.motion = motion;
    this.solvers = solvers;
    this.overflowing = overflowing;
    this.jacobians = jacobians;
    this.activity = activity;
    this.derivatives = derivatives;
  }

  /** The tangent of a block statement by statement, and of each loop's iterations as they run. */
  public static List<Stmt> following(List<Stmt> block, Activity activity, Derivatives derivatives) {
    return following(block, activity, derivatives, Overflows.reached(block));
  }

  /** Likewise, where some variables may hold a number that has overflowed. */
  public static List<Stmt> following(
      List<Stmt> block, Activity activity, Derivatives derivatives, Set<Variable> overflowing) {
    return new Tangent(
            activity,
            derivatives,
            new BlockJacobians(),
            overflowing,
            Optional.empty(),
            (loop, followed) -> List.of(followed))
        .block(block);
  }

  public List<Stmt> block(List<Stmt> block) {
    return jacobians
        .pieces(
            block,
            this::statement,
            jacobian -> BlockTangent.of(jacobian, derivatives, this::statement))
        .stream()
        .flatMap(piece -> piece.get().stream())
        .toList();
  }

  private List<Stmt> statement(Stmt stmt) {
    if (Gauges.isAssignedBy(stmt)) {
      return new Gauges(derivatives).tangent(stmt);
    }
    return Stmts.concat(
        motion.map(known -> known.before(stmt, part -> of(part, stmt))).orElse(List.of()),
        withTangent(stmt));
  }

  private List<Stmt> withTangent(Stmt stmt) {
    return switch (stmt) {
      case Declare declare when derivatives.has(declare.variable()) ->
          List.of(stmt, new Declare(derivatives.of(declare.variable()), stmt.span()));
      case Assign assign
          when activity.isUseful(stmt) && derivatives.has(assign.target().variable()) ->
          Subexpressions.share(
              List.of(
                  new Assign(
                      derivatives.of(assign.target()), of(assign.value(), stmt), stmt.span()),
                  stmt));
      case Increment add when activity.isActive(stmt) ->
          Subexpressions.share(
              List.of(
                  new Increment(
                      derivatives.of(add.target()),
                      of(add.value(), stmt),
                      add.atomic(),
                      stmt.span()),
                  stmt));
      case Push push when derivatives.has(push.tape()) ->
          List.of(new Push(derivatives.of(push.tape()), of(push.value(), stmt), stmt.span()), stmt);
      case Pop pop when derivatives.has(pop.tape()) ->
          List.of(
              new Pop(derivatives.of(pop.tape()), derivatives.of(pop.target()), stmt.span()), stmt);
      case Pop pop when derivatives.has(pop.target().variable()) ->
          List.of(
              new Assign(
                  derivatives.of(pop.target()), Reals.zero(pop.target().type()), stmt.span()),
              stmt);
      case Invoke invoke when Calls.touchesDerivatives(invoke, activity, derivatives) ->
          new Calls(derivatives).tangent(invoke, activity, value -> of(value, stmt));
      // A tangent is read, assigned and incremented just where its variable is.
      case For loop when loop.execution() instanceof Execution.Independent(Vouched vouched) ->
          List.of(
              loop.withBody(block(loop.body()))
                  .run(
                      new Execution.Independent(
                          vouched
                              .without(SolverCopies.arraysIn(loop.body())::contains)
                              .of(
                                  variable ->
                                      Stream.concat(
                                          Stream.of(variable), derivatives.ifAny(variable))))));
      case While loop when loop.fixedPoint() ->
          solvers.apply(loop, Stmts.mapBlocks(loop, this::block));
      default -> List.of(Stmts.mapBlocks(stmt, this::block));
    };
  }

  private Expr of(Expr expr, Stmt stmt) {
    Varied varied = new Varied(activity, stmt);
    return Magnitudes.areExtreme(List.of(expr))
        ? byPaths(expr, varied, chain -> chain.finish(expr.type()), expr)
        : of(expr, varied);
  }

  /**
   * Takes each tangent to the result in a {@link Chain} of its own.
   *
   * @param rest takes one from this part to the whole
   */
  private Expr byPaths(Expr part, Varied varied, Function<Chain, Expr> rest, Expr whole) {
    Optional<Select> choice = Carriers.asChoice(part);
    if (!varied.test(part)) {
      return Reals.zero(whole.type());
    } else if (choice.isPresent()) {
      return new Select(
          choice.get().condition(),
          byPaths(choice.get().whenTrue(), varied, rest, whole),
          byPaths(choice.get().whenFalse(), varied, rest, whole));
    } else if (!isArithmetic(part)) {
      return rest.apply(Chain.through(whole, of(part, varied)));
    }
    Expr sum = Reals.zero(whole.type());
    Expr factor = Partials.sharedFactor(part, value -> value);
    for (int operand : varied.operands(part)) {
      Expr slope = Partials.slope(part, operand, value -> value);
      Function<Chain, Expr> longer =
          chain ->
              rest.apply(
                  chain
                      .times(slope, tangent -> term(part, operand, tangent, varied))
                      .times(factor, tangent -> Reals.times(factor, tangent))
                      .as(part.type()));
      sum = Reals.plus(sum, byPaths(Carriers.operands(part).get(operand), varied, longer, whole));
    }
    return sum;
  }

  /** Whether it is plain arithmetic, through which terms may go one by one. */
  private static boolean isArithmetic(Expr expr) {
    return !(expr instanceof Load
        || expr instanceof Call
        || expr instanceof Binary binary && binary.op().isGuarded());
  }

  private Expr of(Expr expr, Varied varied) {
    Expr sum = Reals.zero(expr.type());
    if (!varied.test(expr)) {
      return sum;
    }
    if (expr instanceof Load load) {
      return derivatives.of(load);
    }
    Optional<Select> choice = Carriers.asChoice(expr);
    if (choice.isPresent()) {
      return new Select(
          choice.get().condition(),
          of(choice.get().whenTrue(), varied),
          of(choice.get().whenFalse(), varied));
    }
    if (expr instanceof Binary guarded && guarded.op().isGuarded()) {
      return ofGuarded(guarded, varied);
    }
    for (int operand : varied.operands(expr)) {
      Expr tangent = Exprs.cast(expr.type(), of(Carriers.operands(expr).get(operand), varied));
      sum = Reals.plus(sum, term(expr, operand, tangent, varied));
    }
    Expr whole = Partials.apply(expr, sum, Partials.sharedFactor(expr, value -> value), false);
    return motion.isPresent() && expr instanceof Call call && Motion.matters(call)
        ? Reals.plus(whole, motion.get().doubt(call, varied, part -> of(part, varied)))
        : whole;
  }

  /** An operand's tangent times the slope in it. */
  private Expr term(Expr expr, int operand, Expr tangent, Varied varied) {
    Expr slope = Partials.slope(expr, operand, value -> value);
    if (masks(expr, operand, varied)) {
      return Reals.scale(slope, tangent);
    }
    return saturates(expr, operand)
        ? Reals.negate(Reals.scale(Reals.negate(slope), tangent))
        : Partials.apply(expr, tangent, slope, false);
  }

  /**
   * Zero still wins in each term. A seed that is zero only by chance, like a residual, has a
   * tangent that is not, and so the first term keeps the curvature there.
   */
  private Expr ofGuarded(Binary product, Varied varied) {
    Expr none = Reals.zero(product.type());
    if (product.op() == BinaryOp.OVER) {
      Expr lost =
          varied.test(product.right()) ? Reals.scale(product, of(product.right(), varied)) : none;
      return Reals.scale(
          Reals.minus(of(product.left(), varied), lost), Reals.inverse(product.right()));
    }
    return Reals.plus(
        varied.test(product.left())
            ? Reals.scale(of(product.left(), varied), product.right())
            : none,
        varied.test(product.right())
            ? Reals.scale(product.left(), of(product.right(), varied))
            : none);
  }

  /** A seed or a weight of zero also discards the NaN that {@link Motion} gives a tangent. */
  private boolean masks(Expr expr, int operand, Varied varied) {
    if (motion.isEmpty()
        || !(expr instanceof Binary product && product.op() == BinaryOp.MULTIPLY)) {
      return false;
    }
    Expr weight = operand == 0 ? product.right() : product.left();
    Expr weighted = operand == 0 ? product.left() : product.right();
    return !varied.test(weight)
        && Magnitudes.exponent(weight).isEmpty()
        && motion.get().doubts(weighted);
  }

  /** As {@link Overflows#dividesByCall}, also where a variable holds the call's result. */
  private boolean saturates(Expr expr, int operand) {
    return Overflows.dividesByCall(expr, operand)
        || operand == 1
            && expr instanceof Binary quotient
            && quotient.op() == BinaryOp.DIVIDE
            && Exprs.reads(quotient.right(), overflowing::contains);
  }
}
