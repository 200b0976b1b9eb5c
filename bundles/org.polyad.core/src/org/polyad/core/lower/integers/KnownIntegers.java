package org.polyad.core.lower.integers;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.polyad.core.algebra.Constants;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Linear;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Variable;

/**
 * What is known about integer variables. A variable is <em>stable</em> if it keeps one value while
 * it is in scope, so that an expression of stable variables may be evaluated later than it is
 * written.
 */
public final class KnownIntegers {
  /** Keeps chains of definitions from growing exponentially. */
  private static final int LARGEST_DEFINITION = 64;

  private static final int PROOF_DEPTH = 8;

  private final Map<Variable, Integer> stable = new HashMap<>();
  private final Map<Variable, Expr> origins = new HashMap<>();
  private final Map<Variable, Expr> definitions = new HashMap<>();
  private final Map<Variable, Range> ranges = new HashMap<>();

  /** Stable expressions that a counter is never below, and others that it is never above. */
  public record Range(List<Expr> lows, List<Expr> highs) {}

  public void addStable(Variable variable) {
    stable.putIfAbsent(variable, stable.size());
  }

  /** Notes the only value that a variable is ever given. */
  public void define(Variable variable, Expr value) {
    addStable(variable);
    if (!variable.type().isReal()) {
      origins.put(variable, value);
      if (isStable(value) && Exprs.size(expand(value)) <= LARGEST_DEFINITION) {
        definitions.put(variable, expand(value));
      }
    }
  }

  /** Whether evaluating this operation where C would not might stop the program. */
  public static boolean mayTrap(Expr expr) {
    return expr instanceof Load load && load.variable().rank() > 0
        || expr instanceof Binary binary
            && !binary.type().isReal()
            && (binary.op() == BinaryOp.DIVIDE || binary.op() == BinaryOp.REMAINDER)
            && Constants.value(binary.right()).isEmpty();
  }

  /** The value that a stable variable was given, which may since have changed. */
  public Optional<Expr> origin(Variable variable) {
    return Optional.ofNullable(origins.get(variable));
  }

  Optional<Expr> definition(Variable variable) {
    return Optional.ofNullable(definitions.get(variable));
  }

  public void addRange(Variable counter, List<Expr> lows, List<Expr> highs) {
    ranges.put(
        counter,
        new Range(
            lows.stream().filter(this::isStable).map(this::expand).toList(),
            highs.stream().filter(this::isStable).map(this::expand).toList()));
  }

  Optional<Range> range(Variable counter) {
    return Optional.ofNullable(ranges.get(counter));
  }

  public boolean isStable(Expr expr) {
    return !Exprs.contains(
        expr,
        part ->
            part instanceof Expr.OfMemory
                || part instanceof Load load && !stable.containsKey(load.variable()));
  }

  /** Replaces variables by their stable definitions. */
  public Expr expand(Expr expr) {
    return Exprs.substitute(expr, definitions);
  }

  public OptionalLong constant(Expr expr) {
    return expr.type().isReal() || !isStable(expr)
        ? Constants.value(expr)
        : Constants.value(expand(expr));
  }

  /** Whether the ranges of the counters prove that a signed expression is not negative. */
  public boolean isNatural(Expr expr) {
    return isNatural(Sums.linear(expand(expr)), PROOF_DEPTH);
  }

  /** Whether {@code 0 <= index < extent} is proven. */
  public boolean isWithin(Expr index, Expr extent) {
    return isNatural(index) && isNatural(Sums.shifted(Sums.minus(extent, index), -1));
  }

  private boolean isNatural(Linear goal, int depth) {
    if (goal.isConstant() || depth == 0 || !goal.isSmall()) {
      return goal.isConstant() && goal.constant() >= 0;
    }
    // Innermost first, since its bounds may cancel the others.
    Expr atom = Collections.max(goal.terms().keySet(), Comparator.comparingInt(this::rank));
    long factor = goal.terms().getOrDefault(atom, 0L);
    boolean rising = factor > 0;
    Predicate<Expr> holdsAt =
        bound -> isNatural(goal.without(atom).plus(Sums.linear(bound).times(factor)), depth - 1);
    return switch (atom) {
      case IntConst huge -> rising == huge.value() > 0 && holdsAt.test(Integers.ZERO);
      case Load load when ranges.containsKey(load.variable()) -> {
        Range range = ranges.get(load.variable());
        yield (rising ? range.lows() : range.highs()).stream().anyMatch(holdsAt);
      }
      case Binary extreme when isExtreme(extreme) ->
          rising == (extreme.op() == BinaryOp.MAX)
              ? holdsAt.test(extreme.left()) || holdsAt.test(extreme.right())
              : holdsAt.test(extreme.left()) && holdsAt.test(extreme.right());
      case Binary binary
          when binary.type().isExactInteger()
              && (binary.op() == BinaryOp.MULTIPLY || binary.op() == BinaryOp.DIVIDE) ->
          rising
              && isNatural(Sums.linear(binary.left()), depth - 1)
              && isNatural(Sums.linear(binary.right()), depth - 1)
              && holdsAt.test(Integers.ZERO);
      default -> false;
    };
  }

  private static boolean isExtreme(Binary binary) {
    return binary.type().isExactInteger()
        && (binary.op() == BinaryOp.MIN || binary.op() == BinaryOp.MAX);
  }

  private int rank(Expr atom) {
    if (atom instanceof Load load) {
      return ranges.containsKey(load.variable()) ? stable.getOrDefault(load.variable(), 0) : -1;
    }
    return atom instanceof Binary binary && isExtreme(binary) ? Integer.MAX_VALUE : -1;
  }
}
