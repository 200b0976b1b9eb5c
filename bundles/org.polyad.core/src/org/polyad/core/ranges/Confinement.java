package org.polyad.core.ranges;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.polyad.core.algebra.Bounds;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Solver;
import org.polyad.core.source.Span;

/** Makes an extent bind: the function fails before it uses a subscript outside it. */
public final class Confinement {
  /** A number of elements. Writes must keep to it, and perhaps reads. */
  public record Count(Expr elements, boolean bindsReads) {}

  private static final String COMPLAINT = " is used outside its extent";

  private Confinement() {}

  /** Whether it is one of these checks, which code that repeats the subscripts must keep. */
  public static boolean wrote(Require check) {
    return check.message().endsWith(COMPLAINT);
  }

  /**
   * Confines the leading subscripts of some arrays.
   *
   * @param limits for each of them, as many extents as are to be enforced
   */
  public static Procedure toExtents(
      Procedure procedure, Map<Variable, List<Expr>> limits, Solver solver) {
    return apply(
        procedure,
        limits,
        access ->
            Sides.all(access)
                .map(all -> all.subList(0, limitsOf(limits, access.variable()).size())),
        solver);
  }

  /** Confines some contiguous arrays to a number of elements. */
  public static Procedure toCounts(
      Procedure procedure, Map<Variable, Count> counts, Solver solver) {
    Map<Variable, List<Expr>> limits = new HashMap<>();
    counts.forEach((array, count) -> limits.put(array, List.of(count.elements())));
    return apply(
        procedure,
        limits,
        access ->
            Sides.flat(access)
                .filter(
                    any ->
                        access.writes()
                            || Objects.requireNonNull(counts.get(access.variable())).bindsReads()),
        solver);
  }

  private static Procedure apply(
      Procedure procedure,
      Map<Variable, List<Expr>> limits,
      Function<Access, Optional<List<Interval>>> sides,
      Solver solver) {
    if (limits.isEmpty()) {
      return procedure;
    }
    Accesses accesses = new Accesses(procedure.body());
    Function<Access, Optional<List<Interval>>> unproven =
        access ->
            limits.containsKey(access.variable())
                ? sides
                    .apply(access)
                    .filter(
                        found ->
                            !isProven(
                                access,
                                found,
                                limitsOf(limits, access.variable()),
                                accesses,
                                solver))
                : Optional.empty();
    List<Stmt> body =
        Probes.insert(
            procedure.body(),
            accesses,
            unproven,
            visit -> {
              Expr inside = isInside(visit.sides(), limitsOf(limits, visit.array()));
              return Exprs.is(inside, 1)
                  ? List.of()
                  : List.of(new Require(inside, visit.array().name() + COMPLAINT, Span.NONE));
            });
    return procedure.withBody(body);
  }

  private static List<Expr> limitsOf(Map<Variable, List<Expr>> limits, Variable array) {
    return limits.getOrDefault(array, List.of());
  }

  private static boolean isProven(
      Access access, List<Interval> sides, List<Expr> limits, Accesses accesses, Solver solver) {
    return isEvident(access, sides, limits, accesses)
        || !Exprs.contains(
                access.load(),
                part ->
                    part != access.load()
                        && part instanceof Load load
                        && !load.variable().isScalar())
            && solver.holdsAt(accesses, access, isInside(sides, limits));
  }

  /** Whether interval arithmetic shows that a block keeps to some rows of an array. */
  public static boolean isEvident(Variable array, Expr rows, Accesses accesses) {
    return accesses.to(array).stream()
        .allMatch(
            access ->
                Sides.unbounded(access)
                    .filter(sides -> isEvident(access, sides, List.of(rows), accesses))
                    .isPresent());
  }

  /** Likewise for some sides of one access, and their extents. */
  static boolean isEvident(
      Access access, List<Interval> sides, List<Expr> limits, Accesses accesses) {
    Bounds bounds = new Bounds(Frame.countedLoops(access.site().frames()), accesses::isInvariant);
    Predicate<Expr> negative =
        value ->
            bounds
                .upper(value)
                .filter(most -> most instanceof IntConst known && known.value() < 0)
                .isPresent();
    return IntStream.range(0, sides.size())
        .allMatch(
            at ->
                negative.test(Integers.minus(Exprs.integer(-1), sides.get(at).low()))
                    && negative.test(
                        Integers.minus(sides.get(at).high(), Sides.signed(limits.get(at)))));
  }

  /** The opposite of {@link #isInside}, for one side. */
  static Expr isOutside(Interval side, Expr limit) {
    return Integers.apply(
        BinaryOp.OR,
        Integers.apply(BinaryOp.LESS, side.low(), Integers.ZERO),
        Integers.apply(BinaryOp.GREATER_EQUAL, side.high(), Sides.signed(limit)));
  }

  static Expr isInside(List<Interval> sides, List<Expr> limits) {
    List<Expr> tests = new ArrayList<>();
    for (int at = 0; at < sides.size(); at++) {
      tests.add(Integers.apply(BinaryOp.GREATER_EQUAL, sides.get(at).low(), Integers.ZERO));
      tests.add(Integers.apply(BinaryOp.LESS, sides.get(at).high(), Sides.signed(limits.get(at))));
    }
    return Integers.all(tests);
  }
}
