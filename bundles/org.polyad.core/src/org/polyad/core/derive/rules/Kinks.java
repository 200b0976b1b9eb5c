package org.polyad.core.derive.rules;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Reals;
import org.polyad.core.analysis.Carriers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/**
 * Gives a smooth function of fabs its curvature at zero, as Huber's loss has at a zero residual.
 * There the slope of fabs is 0, whose square is not the 1 that either side gives. So where |x|
 * meets itself, a Hessian takes it for {@link MathFunction#MAGNITUDE}: a choice between x and -x,
 * through which at zero only a seed of zero passes. The gradient is the same, and that seed's
 * tangent gets through.
 */
public final class Kinks {
  private final Set<Variable> kinked = new HashSet<>();

  /** Those of them that go on to an operation that curves. */
  private final Set<Variable> curving = new HashSet<>();

  private final Squares squares;

  private Kinks(List<Stmt> body) {
    this.squares = new Squares(body);
    List<Stmt> all = Stmts.all(body);
    for (int known = -1; known < kinked.size(); ) {
      known = kinked.size();
      all.stream()
          .filter(stmt -> Stmts.operands(stmt).stream().anyMatch(this::isKinked))
          .forEach(stmt -> Stmts.targets(stmt).forEach(target -> kinked.add(target.variable())));
    }
  }

  /** Before the first derivative. */
  public static List<Stmt> mark(List<Stmt> body) {
    Kinks kinks = new Kinks(body);
    List<Stmt> marked = body;
    for (int known = -1; known < kinks.curving.size(); ) {
      known = kinks.curving.size();
      marked = Stmts.rewrite(body, stmt -> List.of(kinks.mark(stmt)));
    }
    return marked;
  }

  private Stmt mark(Stmt stmt) {
    boolean feeds = Stmts.targets(stmt).stream().map(Load::variable).anyMatch(curving::contains);
    return Stmts.mapOperands(stmt, operand -> mark(operand, feeds));
  }

  /** It {@code feeds} if its value goes on to an operation that curves. */
  private Expr mark(Expr original, boolean feeds) {
    if (feeds && original instanceof Load load && kinked.contains(load.variable())) {
      curving.add(load.variable());
    }
    boolean inside = original.type().isReal() && (feeds || curves(original));
    Expr expr = Exprs.mapChildren(original, child -> mark(child, inside));
    if (!(expr instanceof Call call && hasKink(call))) {
      return expr;
    }
    // A sum of squares only touches the kink, and keeps its own curvature there.
    Expr argument = call.arguments().getFirst();
    boolean touches = squares.include(argument);
    if (!feeds && !touches) {
      return expr;
    }
    Expr size = touches ? argument : new Call(MathFunction.MAGNITUDE, List.of(argument));
    return call.function() == MathFunction.FABS
        ? size
        : Reals.times(
            size,
            new Call(
                MathFunction.COPYSIGN,
                List.of(Exprs.constant(1, call.type()), call.arguments().getLast())));
  }

  private static boolean hasKink(Call call) {
    return call.function() == MathFunction.FABS
        || call.function() == MathFunction.COPYSIGN
            && !(call.arguments().getFirst() instanceof Expr.RealConst);
  }

  /** After the second. */
  public static List<Stmt> unmark(List<Stmt> body) {
    return Stmts.rewrite(body, stmt -> List.of(Stmts.mapOperands(stmt, Kinks::unmark)));
  }

  /**
   * The seed that goes on to the choice that an operation is.
   *
   * @param values as for {@link Partials#slope}
   * @param naming computes an expression once
   */
  public static Expr passed(
      Expr node, Expr given, UnaryOperator<Expr> values, UnaryOperator<Expr> naming) {
    if (!(node instanceof Call call && call.function() == MathFunction.MAGNITUDE)) {
      return given;
    }
    Expr seed = naming.apply(given);
    Expr stopped =
        Exprs.binary(
            BinaryOp.AND,
            Exprs.binary(BinaryOp.EQUAL, values.apply(call.arguments().getFirst()), Integers.ZERO),
            Exprs.binary(BinaryOp.NOT_EQUAL, seed, Integers.ZERO));
    return naming.apply(new Select(stopped, Reals.zero(seed.type()), seed));
  }

  private boolean isKinked(Expr expr) {
    return expr instanceof Call call && hasKink(call)
        || expr instanceof Load load && kinked.contains(load.variable())
        || Carriers.operands(expr).stream().anyMatch(this::isKinked);
  }

  private boolean curves(Expr node) {
    return switch (node) {
      case Binary binary when Reals.divides(binary) -> isKinked(binary.right());
      case Binary binary when binary.op() == BinaryOp.MULTIPLY ->
          isKinked(binary.left()) && isKinked(binary.right());
      case Call call when !hasKink(call) ->
          Carriers.asChoice(call).isEmpty()
              && Carriers.operands(call).stream().anyMatch(this::isKinked);
      default -> false;
    };
  }

  private static Expr unmark(Expr original) {
    Expr expr = Exprs.mapChildren(original, Kinks::unmark);
    return expr instanceof Call call && call.function() == MathFunction.MAGNITUDE
        ? new Call(MathFunction.FABS, call.arguments())
        : expr;
  }
}
