package org.polyad.core.normalize;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.algebra.Simplifier;
import org.polyad.core.algebra.Subscripting;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.model.Accesses;

/**
 * A body that has one name for each size, where the source has it both in 64 bits and as an int, as
 * when a caller's size_t meets a helper's int.
 *
 * @param assumptions that the sizes fit an int
 */
record NarrowSizes(List<Stmt> body, List<Expr> assumptions) {
  static NarrowSizes of(List<Stmt> body) {
    Accesses accesses = new Accesses(body);
    List<Expr> indices =
        Stmts.all(body).stream()
            .flatMap(
                stmt ->
                    stmt instanceof For loop
                        ? Stream.of(loop.first(), loop.last())
                        : Subscripting.of(stmt))
            .toList();
    Set<Expr> narrowed = new LinkedHashSet<>();
    indices.forEach(
        index ->
            Exprs.walk(
                index,
                part -> {
                  if (part instanceof Cast(Type type, Expr wide)
                      && type == Type.INT
                      && wide.type().bytes() > Integer.BYTES
                      && isPolynomial(wide)
                      && accesses.isStable(wide)) {
                    narrowed.add(part);
                  }
                }));
    Set<Load> sizes =
        narrowed.stream()
            .flatMap(cast -> Exprs.loads(cast).stream())
            .filter(size -> size.type().bytes() > Integer.BYTES)
            .collect(Collectors.toCollection(LinkedHashSet::new));
    boolean mixed =
        narrowed.stream().anyMatch(cast -> !(((Cast) cast).operand() instanceof Load))
            || indices.stream().anyMatch(index -> readsWide(index, sizes, narrowed));
    if (!mixed
        || Stmts.all(body).stream()
            .flatMap(Subscripting::of)
            .noneMatch(subscript -> Exprs.contains(subscript, NarrowSizes::isProduct))) {
      return new NarrowSizes(body, List.of());
    }
    List<Expr> assumptions =
        Stream.concat(sizes.stream(), narrowed.stream().map(cast -> ((Cast) cast).operand()))
            .distinct()
            .map(
                wide ->
                    Exprs.binary(
                        BinaryOp.EQUAL, new Cast(wide.type(), new Cast(Type.INT, wide)), wide))
            .toList();
    UnaryOperator<Expr> rename = expr -> renamed(expr, sizes, narrowed);
    return new NarrowSizes(
        Simplifier.simplify(Stmts.rewrite(body, stmt -> List.of(Stmts.mapOperands(stmt, rename)))),
        assumptions);
  }

  private static boolean isProduct(Expr part) {
    return part instanceof Binary binary
        && binary.op() == BinaryOp.MULTIPLY
        && !(binary.left() instanceof IntConst);
  }

  /** Of integers of at least 32 bits, so that its lowest 32 are those of the same on ints. */
  private static boolean isPolynomial(Expr expr) {
    return !Exprs.contains(
        expr,
        part ->
            part.type().isReal()
                || part.type().bytes() < Integer.BYTES
                || !(part instanceof Load
                    || part instanceof IntConst
                    || part instanceof Cast
                    || part instanceof Binary binary && binary.op().isRing()));
  }

  private static boolean readsWide(Expr expr, Set<Load> sizes, Set<Expr> narrowed) {
    return !narrowed.contains(expr)
        && (expr instanceof Load load && sizes.contains(load)
            || Exprs.children(expr).stream().anyMatch(child -> readsWide(child, sizes, narrowed)));
  }

  private static Expr renamed(Expr expr, Set<Load> sizes, Set<Expr> narrowed) {
    if (narrowed.contains(expr)) {
      return inInts(expr);
    }
    if (expr instanceof Cast(Type type, Load size)
        && type.isExactInteger()
        && sizes.contains(size)
        && type.bytes() == size.type().bytes()) {
      return Exprs.cast(type, inInts(size));
    }
    return expr instanceof Load size && sizes.contains(size) && size.type().isExactInteger()
        ? Exprs.cast(size.type(), inInts(size))
        : Exprs.mapChildren(expr, child -> renamed(child, sizes, narrowed));
  }

  private static Expr inInts(Expr polynomial) {
    return switch (polynomial) {
      case Cast cast -> inInts(cast.operand());
      case Binary ring -> new Binary(ring.op(), inInts(ring.left()), inInts(ring.right()));
      default -> Exprs.cast(Type.INT, polynomial);
    };
  }
}
