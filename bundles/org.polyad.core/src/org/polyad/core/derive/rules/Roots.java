package org.polyad.core.derive.rules;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/**
 * Takes the derivative of a root's power or cosine past the root, where that is zero. The chain
 * rule would multiply zero by infinity there. No value changes.
 *
 * <pre>
 * r = sqrt(v); y = k * r * r;   becomes   r_radicand = v; r = sqrt(v);
 *                                         y = r == 0 ? k * r_radicand : k * r * r;
 * </pre>
 */
public final class Roots {
  private record Root(int degree, Expr radicand) {}

  private final Squares squares;
  private final boolean twice;

  /** The scalars that hold nothing but one root, each with a variable for its radicand. */
  private final Map<Variable, Root> named = new HashMap<>();

  private final List<Variable> used = new ArrayList<>();

  private Roots(List<Stmt> body, boolean twice) {
    this.squares = new Squares(body);
    this.twice = twice;
    Map<Variable, Integer> writes = new HashMap<>();
    List<Stmt> all = Stmts.all(body);
    all.forEach(
        stmt ->
            Stmts.targets(stmt).forEach(load -> writes.merge(load.variable(), 1, Integer::sum)));
    Set<Variable> locals = Stmts.declared(body);
    for (Stmt stmt : all) {
      if (stmt instanceof Assign(Load target, Call value, var span)
          && target.variable().isScalar()
          && locals.contains(target.variable())
          && writes.getOrDefault(target.variable(), 0) == 1) {
        Load radicand = target.in(target.variable().twin(target.variable().name() + "_radicand"));
        root(value)
            .ifPresent(root -> named.put(target.variable(), new Root(root.degree(), radicand)));
      }
    }
  }

  /** A first derivative needs no help with the root of a sum of squares, whose gradient is zero. */
  public static List<Stmt> bypass(List<Stmt> body, boolean twice) {
    boolean any =
        Stmts.all(body).stream()
            .flatMap(stmt -> Stmts.operands(stmt).stream())
            .anyMatch(operand -> Exprs.contains(operand, Motion::matters));
    if (!any) {
      return body;
    }
    Roots roots = new Roots(body, twice);
    List<Stmt> changed =
        Stmts.rewrite(body, stmt -> List.of(Stmts.mapOperands(stmt, roots::bypassed)));
    return Stmts.rewrite(changed, roots::withRadicand);
  }

  private Optional<Root> root(Expr expr) {
    if (expr instanceof Load load) {
      return Optional.ofNullable(named.get(load.variable()));
    }
    return (expr instanceof Call call ? asRoot(call) : Optional.<Root>empty())
        .filter(
            found ->
                !Reals.staysAboveZero(found.radicand())
                    && (twice || !squares.include(found.radicand())));
  }

  /** The radicand need be right only near zero, and to the second order. */
  private static Optional<Root> asRoot(Call call) {
    Expr first = call.arguments().getFirst();
    Expr last = call.arguments().getLast();
    Expr one = Exprs.constant(1, call.type());
    return switch (call.function()) {
      case SQRT -> Optional.of(new Root(2, first));
      case CBRT -> Optional.of(new Root(3, first));
      case POW -> Exprs.is(last, 0.5) ? Optional.of(new Root(2, first)) : Optional.empty();
      case HYPOT ->
          Optional.of(new Root(2, Reals.plus(Reals.times(first, first), Reals.times(last, last))));
      case ACOS -> Optional.of(new Root(2, series(Reals.minus(one, first), 2, 3)));
      case ACOSH -> Optional.of(new Root(2, series(Reals.minus(first, one), 2, -3)));
      default -> Optional.empty();
    };
  }

  /** The sum of slope * x and x * x / divisor. */
  private static Expr series(Expr x, double slope, double divisor) {
    return Reals.plus(
        Reals.times(Exprs.constant(slope, x.type()), x),
        Reals.over(Reals.times(x, x), Exprs.constant(divisor, x.type())));
  }

  /** What a call comes to, in terms of the radicand of its first argument. */
  private static Optional<Expr> past(Call call, Root root) {
    Expr one = Exprs.constant(1, call.type());
    boolean square = root.degree() == 2;
    return switch (call.function()) {
      case POW ->
          Optional.of(root.radicand())
              .filter(any -> Exprs.is(call.arguments().getLast(), root.degree()));
      case COS, COSH ->
          Optional.of(call.function() == MathFunction.COS ? -0.5 : 0.5)
              .filter(any -> square)
              .map(slope -> Reals.plus(one, series(root.radicand(), slope, 24)));
      default -> Optional.empty();
    };
  }

  private Expr bypassed(Expr expr) {
    if (!expr.type().isReal()) {
      return expr;
    }
    List<Expr> factors = factors(expr).toList();
    Expr whole = insideFactors(expr);
    if (expr instanceof Call call) {
      Expr argument = call.arguments().getFirst();
      return root(argument)
          .flatMap(root -> past(call, root))
          .map(atZero -> choice(argument, atZero, whole))
          .orElse(whole);
    }
    for (Expr factor : factors) {
      Optional<Root> root =
          root(factor).filter(it -> Collections.frequency(factors, factor) % it.degree() == 0);
      if (root.isPresent()) {
        List<Expr> left =
            new ArrayList<>(
                Collections.nCopies(root.get().degree(), Exprs.constant(1, factor.type())));
        left.set(0, root.get().radicand());
        Expr past =
            mapFactors(
                expr, each -> each.equals(factor) && !left.isEmpty() ? left.removeFirst() : each);
        return choice(factor, bypassed(past), whole);
      }
    }
    return whole;
  }

  /** Sees to the parts of a product, but not to the smaller products that it is made of. */
  private Expr insideFactors(Expr expr) {
    List<Expr> own = scaling(expr);
    return Exprs.mapChildren(
        expr,
        part ->
            own.contains(part) && !scaling(part).isEmpty() ? insideFactors(part) : bypassed(part));
  }

  /** The operands to which a value is proportional. */
  private static List<Expr> scaling(Expr expr) {
    return switch (expr) {
      case Binary quotient when quotient.op() == BinaryOp.DIVIDE -> List.of(quotient.left());
      case Binary product when product.op() == BinaryOp.MULTIPLY -> Exprs.children(expr);
      case Expr.Unary minus -> Exprs.children(expr);
      case Expr.Cast cast when cast.operand().type().isReal() -> Exprs.children(expr);
      default -> List.of();
    };
  }

  private static Stream<Expr> factors(Expr expr) {
    List<Expr> own = scaling(expr);
    return own.isEmpty() ? Stream.of(expr) : own.stream().flatMap(Roots::factors);
  }

  private static Expr mapFactors(Expr expr, UnaryOperator<Expr> change) {
    if (expr instanceof Binary quotient && quotient.op() == BinaryOp.DIVIDE) {
      return new Binary(BinaryOp.DIVIDE, mapFactors(quotient.left(), change), quotient.right());
    }
    return scaling(expr).isEmpty()
        ? change.apply(expr)
        : Exprs.mapChildren(expr, factor -> mapFactors(factor, change));
  }

  private Expr choice(Expr root, Expr atZero, Expr otherwise) {
    if (root instanceof Load load) {
      used.add(load.variable());
    }
    return new Select(new Binary(BinaryOp.EQUAL, root, Reals.zero(root.type())), atZero, otherwise);
  }

  private List<Stmt> withRadicand(Stmt stmt) {
    if (stmt instanceof Declare declare && used.contains(declare.variable())) {
      return List.of(new Declare(radicandOf(declare.variable()).variable(), stmt.span()), stmt);
    }
    if (stmt instanceof Assign(Load target, Call value, var span)
        && used.contains(target.variable())) {
      Expr radicand = asRoot(value).orElseThrow().radicand();
      return List.of(new Assign(radicandOf(target.variable()), radicand, span), stmt);
    }
    return List.of(stmt);
  }

  private Load radicandOf(Variable root) {
    return (Load) root(Exprs.load(root)).orElseThrow().radicand();
  }
}
