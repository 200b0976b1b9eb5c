package org.polyad.core.tidy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.algebra.Magnitudes;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * Computes a costly value once where the statements for one line of the source need it several
 * times.
 */
public final class Subexpressions {
  private static final int WORTH_A_NAME = 4;

  private Subexpressions() {}

  public static List<Stmt> share(List<Stmt> group) {
    List<Stmt> result = new ArrayList<>(group);
    for (Optional<Expr> next = largestRepeated(result);
        next.isPresent();
        next = largestRepeated(result)) {
      Expr value = next.get();
      String name =
          switch (value) {
            case Call call -> call.function().spelling() + "_value";
            case Binary quotient when quotient.op() == BinaryOp.DIVIDE ->
                Exprs.is(quotient.left(), 1) ? "inverse" : "quotient";
            default -> "value";
          };
      Variable shared = Variable.scalar(name, value.type(), Span.NONE);
      result =
          new ArrayList<>(
              Stmts.rewrite(
                  result,
                  stmt ->
                      List.of(
                          Stmts.mapOperands(
                              stmt,
                              operand ->
                                  Exprs.replace(operand, Map.of(value, Exprs.load(shared)))))));
      result.addAll(0, Stmts.define(shared, value, group.getFirst().span()));
    }
    return result.stream().map(stmt -> Stmts.mapBlocks(stmt, Subexpressions::share)).toList();
  }

  /**
   * As {@link #share}, and a divisor that is used several times becomes a factor if its inverse
   * cannot overflow.
   */
  public static List<Stmt> shareAndInvert(List<Stmt> group) {
    Map<Expr, Set<Expr>> quotients = new HashMap<>();
    Stmts.walk(
        group,
        stmt ->
            Stmts.operands(stmt)
                .forEach(
                    operand ->
                        Exprs.walk(
                            operand,
                            part -> {
                              if (part instanceof Binary quotient
                                  && quotient.op() == BinaryOp.DIVIDE
                                  && part.type().isReal()
                                  && !(quotient.right() instanceof RealConst)
                                  && Magnitudes.hasSafeInverse(quotient.right())) {
                                quotients
                                    .computeIfAbsent(quotient.right(), key -> new HashSet<>())
                                    .add(part);
                              }
                            })));
    quotients.values().removeIf(uses -> uses.size() < 2);
    return share(
        quotients.isEmpty()
            ? group
            : Stmts.rewrite(
                group,
                stmt ->
                    List.of(
                        Stmts.mapOperands(stmt, operand -> invert(operand, quotients.keySet())))));
  }

  /**
   * Only on the way to a derivative: a test or a step function must see the very quotient that the
   * original saw.
   */
  private static Expr invert(Expr expr, Set<Expr> divisors) {
    if (!expr.type().isReal() || expr instanceof Call) {
      return expr;
    }
    if (expr instanceof Binary quotient
        && quotient.op() == BinaryOp.DIVIDE
        && divisors.contains(quotient.right())
        && !Exprs.is(quotient.left(), 1)) {
      return new Binary(
          BinaryOp.MULTIPLY,
          invert(quotient.left(), divisors),
          new Binary(BinaryOp.DIVIDE, Exprs.constant(1, expr.type()), quotient.right()));
    }
    return Exprs.mapChildren(expr, child -> invert(child, divisors));
  }

  /**
   * Only a value that is surely computed, and whose operands the group leaves alone until its last
   * statement, may move to the front.
   */
  private static Optional<Expr> largestRepeated(List<Stmt> group) {
    if (group.isEmpty()) {
      return Optional.empty();
    }
    Set<Variable> changed =
        Stmts.written(
            Stmts.blocks(group.getLast()).isEmpty() ? group.subList(0, group.size() - 1) : group);
    changed.addAll(Stmts.declared(group));
    Map<Expr, Integer> counts = new HashMap<>();
    Stmts.walk(
        group,
        stmt ->
            Stmts.operands(stmt)
                .forEach(
                    operand -> Exprs.walk(operand, part -> counts.merge(part, 1, Integer::sum))));
    return group.stream()
        .flatMap(stmt -> Stmts.operands(stmt).stream())
        .flatMap(Subexpressions::surelyComputed)
        .filter(
            part ->
                part.type().isReal()
                    && counts.getOrDefault(part, 0) > 1
                    && Reals.cost(part) >= WORTH_A_NAME
                    && !Exprs.reads(part, changed::contains))
        .max(Comparator.comparingInt(Reals::cost));
  }

  /** The parts of an expression that no test within it can skip. */
  public static Stream<Expr> surelyComputed(Expr expr) {
    boolean lazy =
        expr instanceof Select
            || expr instanceof Binary binary
                && (binary.op() == BinaryOp.AND || binary.op() == BinaryOp.OR);
    return Stream.concat(
        Stream.of(expr),
        Exprs.children(expr).stream()
            .limit(lazy ? 1 : Long.MAX_VALUE)
            .flatMap(Subexpressions::surelyComputed));
  }
}
