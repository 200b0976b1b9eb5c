package org.polyad.core.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.Argument;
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
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmt.Push;

/** Where in an expression a derivative can pass. */
public final class Carriers {
  private Carriers() {}

  /** The operands in which the slope is not always zero. */
  public static List<Expr> operands(Expr expr) {
    if (!expr.type().isReal() || expr instanceof Load) {
      return List.of();
    }
    List<Expr> children =
        Exprs.children(expr).stream().filter(child -> child.type().isReal()).toList();
    return !(expr instanceof Call call)
        ? children
        : switch (call.function()) {
          case FLOOR, CEIL, TRUNC, ROUND, RINT, NEARBYINT, LOGB, CONSTANT -> List.of();
          case COPYSIGN, NEXTAFTER -> children.subList(0, 1);
          default -> children;
        };
  }

  /** The loads on whose values an expression depends smoothly. */
  public static List<Load> loads(Expr expr) {
    List<Load> found = new ArrayList<>();
    collect(expr, true, found);
    return found;
  }

  /** Those of the loads that no choice within the expression can discard. */
  static List<Load> sureLoads(Expr expr) {
    List<Load> found = new ArrayList<>();
    collect(expr, false, found);
    return found;
  }

  private static void collect(Expr expr, boolean throughChoices, List<Load> found) {
    if (expr instanceof Load load && load.type().isReal()) {
      found.add(load);
    } else if (throughChoices || asChoice(expr).isEmpty()) {
      operands(expr).forEach(operand -> collect(operand, throughChoices, found));
    }
  }

  /** The loads through which a derivative can enter a statement. */
  public static List<Load> inputs(Stmt stmt) {
    return switch (stmt) {
      case Assign assign -> loads(assign.value());
      case Increment increment -> loads(increment.value());
      case Push push -> loads(push.value());
      case Pop pop -> loads(Exprs.load(pop.tape()));
      case Invoke invoke when invoke.callee().hasDerivative() ->
          invoke.arguments().stream()
              .flatMap(
                  argument ->
                      switch (argument) {
                        case Argument.Value value -> loads(value.value()).stream();
                        case Argument.Address address -> loads(address.start()).stream();
                        case Argument.Verbatim text -> Stream.<Load>empty();
                        case Argument.Unseen unseen -> Stream.<Load>empty();
                      })
              .toList();
      default -> List.of();
    };
  }

  /**
   * An operation that passes one value on and discards another, written as a choice. Ties go to the
   * first argument.
   */
  public static Optional<Select> asChoice(Expr expr) {
    if (!(expr instanceof Call call)) {
      return expr instanceof Select select ? Optional.of(select) : Optional.empty();
    }
    Expr first = call.arguments().getFirst();
    Expr second = call.arguments().getLast();
    return switch (call.function()) {
      case FMAX, FMAXIMUM -> Optional.of(extremum(BinaryOp.GREATER_EQUAL, first, second));
      case FMIN, FMINIMUM -> Optional.of(extremum(BinaryOp.LESS_EQUAL, first, second));
      case MAGNITUDE ->
          Optional.of(
              new Select(
                  new Binary(BinaryOp.LESS, first, Reals.zero(expr.type())),
                  Reals.negate(first),
                  first));
      case FDIM ->
          Optional.of(
              new Select(
                  new Binary(BinaryOp.GREATER, first, second),
                  new Binary(BinaryOp.SUBTRACT, first, second),
                  Reals.zero(expr.type())));
      default -> Optional.empty();
    };
  }

  private static Select extremum(BinaryOp wins, Expr first, Expr second) {
    Expr test = new Binary(wins, first, second);
    boolean number = second instanceof RealConst real && !Double.isNaN(real.value());
    return new Select(
        number
            ? test
            : new Binary(BinaryOp.OR, test, new Call(MathFunction.ISNAN, List.of(second))),
        first,
        second);
  }
}
