package org.polyad.lang.java;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Linear;
import org.polyad.core.algebra.Reals;
import org.polyad.core.algebra.Subscripting;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * Decides whether a {@link Range} fits its type. Where that fails only for sizes near the type's
 * limit, as for i + n, it says that it does, and collects a test that comes before the loops. The
 * sizes are the lengths of arrays, and the parameters that bound a loop or make up a subscript.
 */
final class Limits {
  /** No virtual machine allocates a longer array. */
  private static final long LONGEST = Integer.MAX_VALUE - 2;

  /** Beyond these, arithmetic may well be meant to wrap around, and must not be refused. */
  private static final long SMALL_FACTOR = 4;

  private static final long SMALL_TERM = 1 << 20;

  private final Set<Variable> lengths = new HashSet<>();
  private final Set<Variable> sizes = new HashSet<>();
  private final Map<Variable, Integer> writes = new HashMap<>();

  /** For each sum of multiples of sizes, the most that it may be. */
  private final Map<Map<Expr, Long>, Double> ceilings = new LinkedHashMap<>();

  Limits(Procedure procedure) {
    procedure.globals().stream()
        .filter(Global.Length.class::isInstance)
        .forEach(length -> lengths.add(length.variable()));
    List<Stmt> all = Stmts.all(procedure.body());
    all.forEach(
        stmt ->
            Stmts.targets(stmt)
                .forEach(target -> writes.merge(target.variable(), 1, Integer::sum)));
    all.stream().flatMap(Limits::positions).forEach(this::noteSizes);
    for (Stmt stmt : all.reversed()) {
      if (stmt instanceof Stmt.Assign assign && sizes.contains(assign.target().variable())) {
        noteSizes(assign.value());
      }
    }
    sizes.removeIf(variable -> !variable.isScalar() || writes.containsKey(variable));
  }

  private static Stream<Expr> positions(Stmt stmt) {
    return stmt instanceof Stmt.For loop
        ? Stream.of(loop.first(), loop.last())
        : Subscripting.of(stmt);
  }

  /** What is tested, masked or reduced by a remainder may be any number, such as a hash's seed. */
  private void noteSizes(Expr position) {
    List<Expr> parts = Exprs.children(position);
    switch (position) {
      case Load load -> sizes.add(load.variable());
      case Expr.Select select -> parts.subList(1, parts.size()).forEach(this::noteSizes);
      case Expr.Binary binary -> {
        switch (binary.op()) {
          case REMAINDER, FLOOR_MODULO -> noteSizes(binary.right());
          case ADD, SUBTRACT, MULTIPLY, DIVIDE, FLOOR_DIVIDE, MIN, MAX ->
              parts.forEach(this::noteSizes);
          default -> {}
        }
      }
      default ->
          parts.stream().filter(part -> part.type().isExactInteger()).forEach(this::noteSizes);
    }
  }

  /** Makes a size of a variable that only names the length of a row. */
  boolean admitsSize(Load target, Expr value) {
    boolean names =
        value instanceof Load length
            && lengths.contains(length.variable())
            && !length.variable().isScalar()
            && writes.getOrDefault(target.variable(), 0) == 1;
    if (names) {
      lengths.add(target.variable());
    }
    return names;
  }

  /** Of a parameter, a length or an element. */
  Range ofGiven(Load load) {
    if (lengths.contains(load.variable())) {
      return load.variable().isScalar() ? Range.exactly(load) : Range.between(0, LONGEST);
    }
    return sizes.contains(load.variable()) ? Range.exactly(load) : Range.ofType(load.type());
  }

  boolean fit(Range range, Type type) {
    return fit(range, type, SMALL_FACTOR);
  }

  /** The bounds of a loop are never meant to wrap around. */
  boolean fitAsBounds(Range range, Type type) {
    return fit(range, type, SMALL_TERM);
  }

  private boolean fit(Range range, Type type, long largestFactor) {
    if (range.isUnknown()) {
      return false;
    }
    double most = type == Type.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
    Map<Linear, Double> doubtful = new LinkedHashMap<>();
    range.highs().forEach(high -> doubtful.put(high, most));
    range.lows().forEach(low -> doubtful.putIfAbsent(low.times(-1), most + 1));
    doubtful.entrySet().removeIf(end -> greatest(end.getKey()) <= end.getValue());
    boolean testable =
        doubtful.keySet().stream()
            .allMatch(
                end ->
                    Math.abs(end.constant()) <= SMALL_TERM
                        && end.terms().values().stream()
                            .allMatch(factor -> Math.abs(factor) <= largestFactor));
    if (testable) {
      doubtful.forEach(
          (end, limit) -> ceilings.merge(end.terms(), limit - end.constant(), Math::min));
    }
    return testable;
  }

  /** Whatever the sizes are. */
  private double greatest(Linear form) {
    double sum = form.constant();
    for (Map.Entry<Expr, Long> term : form.terms().entrySet()) {
      boolean length = Exprs.reads(term.getKey(), lengths::contains);
      double most = term.getKey().type() == Type.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
      double least = length ? 0 : -most - 1;
      sum += term.getValue() * (term.getValue() < 0 ? least : length ? LONGEST : most);
    }
    return sum;
  }

  /** What has been collected since the last time, in arithmetic that cannot wrap around. */
  List<Stmt> test(Span span) {
    if (ceilings.isEmpty()) {
      return List.of();
    }
    Expr holds =
        Integers.all(
            ceilings.entrySet().stream()
                .map(ceiling -> atMost(ceiling.getKey(), ceiling.getValue()))
                .toList());
    String names =
        Exprs.loads(holds).stream()
            .map(size -> size.variable().name())
            .distinct()
            .collect(Collectors.joining(" or "));
    ceilings.clear();
    return List.of(new Stmt.Require(holds, "integer arithmetic on " + names + " overflows", span));
  }

  private static Expr atMost(Map<Expr, Long> terms, double ceiling) {
    boolean falls = terms.values().stream().allMatch(factor -> factor < 0);
    int sign = falls ? -1 : 1;
    Expr sum =
        terms.entrySet().stream()
            .map(
                term ->
                    Reals.times(
                        Exprs.constant(sign * term.getValue(), Type.DOUBLE),
                        Exprs.cast(Type.DOUBLE, term.getKey())))
            .reduce(Reals::plus)
            .orElseThrow();
    return Exprs.binary(
        falls ? BinaryOp.GREATER_EQUAL : BinaryOp.LESS_EQUAL,
        sum,
        Exprs.constant(sign * ceiling, Type.DOUBLE));
  }
}
