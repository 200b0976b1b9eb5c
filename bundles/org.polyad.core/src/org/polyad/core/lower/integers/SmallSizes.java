package org.polyad.core.lower.integers;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * The caller's integers, which are taken not to be negative numbers in disguise, and the tests on
 * entry that make sure of it where a rewrite has rested on that.
 *
 * <pre>
 * x[i * ld + j] with unsigned i &lt; n      n * ld must stay below 2^31
 * for (size_t i = lo; i &lt; hi; i++)       lo must stay below 2^63
 * </pre>
 */
public final class SmallSizes {
  private final KnownIntegers facts;
  private final Set<String> doubted;
  private final List<Variable> sizes = new ArrayList<>();
  private final Set<Variable> marks = new HashSet<>();
  private final Map<Type, Map<List<Variable>, Double>> bounds = new EnumMap<>(Type.class);
  private final Map<Expr, Require> others = new LinkedHashMap<>();

  /** Nothing is taken for granted of the variables whose names are {@code doubted}. */
  public SmallSizes(KnownIntegers facts, Set<String> doubted) {
    this.facts = facts;
    this.doubted = doubted;
  }

  /** Notes a variable from the caller. */
  public void add(Variable variable) {
    if (variable.isScalar() && !variable.type().isReal() && !doubted.contains(variable.name())) {
      sizes.add(variable);
    }
  }

  boolean contains(Variable variable) {
    return sizes.contains(variable);
  }

  /** Notes a comparison. What is compared with a mark such as SIZE_MAX may well hold it. */
  public void noteComparison(Expr one, Expr other) {
    long mark = facts.constant(other).orElse(0);
    if (mark < 0 || mark >= Integer.MAX_VALUE) {
      Exprs.loads(facts.expand(one)).stream()
          .map(Load::variable)
          .filter(variable -> Signs.wraps(variable.type()))
          .forEach(marks::add);
    }
  }

  /** Notes that arithmetic in an unsigned type was taken to be that of a signed expression. */
  void relyOn(Expr signed, Type type) {
    boolean narrow = type == Type.UINT;
    Map<List<Variable>, Double> bound =
        bounds.computeIfAbsent(narrow ? Type.INT : Type.LONG, key -> new LinkedHashMap<>());
    magnitude(signed, narrow, false)
        .forEach(
            (factors, weight) -> {
              if (factors.stream()
                      .anyMatch(
                          factor ->
                              Signs.wraps(factor.type()) && (narrow || factor.type() != Type.UINT))
                  || factors.size() > 1) {
                bound.merge(factors, weight, Math::max);
              }
            });
  }

  /** Whether a check reads only the caller's integers, and so has been put on entry. */
  public boolean checkOnEntry(Require check) {
    Expr condition = facts.expand(check.condition());
    if (Exprs.reads(
            condition, variable -> !contains(variable) || !facts.isStable(Exprs.load(variable)))
        || Exprs.contains(condition, KnownIntegers::mayTrap)) {
      return false;
    }
    others.putIfAbsent(condition, new Require(condition, check.message(), check.span()));
    return true;
  }

  /**
   * An upper bound, as weights of products of the caller's integers. A counter that nothing scales
   * counts with its lowest value: on its way to wrapping around it would leave any array.
   */
  private Map<List<Variable>, Double> magnitude(Expr expr, boolean narrow, boolean scaled) {
    Function<Expr, Map<List<Variable>, Double>> of = part -> magnitude(part, narrow, scaled);
    return switch (expr) {
      case IntConst constant -> Map.of(List.of(), Math.abs((double) constant.value()));
      case Load load when contains(load.variable()) -> Map.of(List.of(load.variable()), 1.0);
      case Load load -> {
        Optional<KnownIntegers.Range> range = facts.range(load.variable());
        Stream<Expr> sources =
            range.isPresent()
                ? Stream.concat(
                    range.get().lows().stream(),
                    scaled && narrow ? range.get().highs().stream() : Stream.empty())
                : facts.origin(load.variable()).filter(value -> Signs.wraps(load.type())).stream();
        yield sources
            .map(of)
            .reduce(Map.of(List.of(), 1.0), (one, other) -> merged(one, other, Math::max));
      }
      case Cast cast when !cast.operand().type().isReal() -> of.apply(cast.operand());
      case Unary unary -> of.apply(unary.operand());
      case Binary capped
          when capped.op() == BinaryOp.MIN
              && capped.right() instanceof IntConst cap
              && cap.value() > Integer.MAX_VALUE ->
          of.apply(capped.left());
      case Select select ->
          merged(of.apply(select.whenTrue()), of.apply(select.whenFalse()), Math::max);
      case Binary binary ->
          switch (binary.op()) {
            case ADD, SUBTRACT ->
                merged(of.apply(binary.left()), of.apply(binary.right()), Double::sum);
            case MIN, MAX -> merged(of.apply(binary.left()), of.apply(binary.right()), Math::max);
            case MULTIPLY ->
                product(
                    magnitude(
                        binary.left(), narrow, scaled || !(binary.right() instanceof IntConst)),
                    magnitude(
                        binary.right(), narrow, scaled || !(binary.left() instanceof IntConst)));
            case SHIFT_LEFT ->
                product(
                    of.apply(binary.left()),
                    Map.of(List.of(), Math.pow(2, facts.constant(binary.right()).orElse(0))));
            case DIVIDE, FLOOR_DIVIDE, SHIFT_RIGHT -> of.apply(binary.left());
            case REMAINDER, BIT_AND -> of.apply(binary.right());
            case BIT_OR, BIT_XOR ->
                merged(of.apply(binary.left()), of.apply(binary.right()), Math::max);
            default -> Map.of(List.of(), 1.0);
          };
      default -> Map.of(List.of(), 1.0);
    };
  }

  private static Map<List<Variable>, Double> merged(
      Map<List<Variable>, Double> one,
      Map<List<Variable>, Double> other,
      BinaryOperator<Double> weights) {
    Map<List<Variable>, Double> result = new LinkedHashMap<>(one);
    other.forEach((factors, weight) -> result.merge(factors, weight, weights));
    return result;
  }

  private Map<List<Variable>, Double> product(
      Map<List<Variable>, Double> one, Map<List<Variable>, Double> other) {
    Map<List<Variable>, Double> result = new LinkedHashMap<>();
    one.forEach(
        (left, first) ->
            other.forEach(
                (right, second) ->
                    result.merge(
                        Stream.concat(left.stream(), right.stream())
                            .sorted(Comparator.comparingInt(sizes::indexOf))
                            .toList(),
                        first * second,
                        Double::sum)));
    return result;
  }

  private List<Variable> reliedOn(Stream<Map<List<Variable>, Double>> some) {
    Set<Variable> used =
        some.flatMap(bound -> bound.keySet().stream())
            .flatMap(List::stream)
            .collect(Collectors.toSet());
    return sizes.stream().filter(used::contains).toList();
  }

  /** The names of those that were relied on, although the body changes them or looks for a mark. */
  public List<String> misjudged(List<Stmt> body) {
    Set<Variable> written = Stmts.written(body);
    return reliedOn(bounds.values().stream()).stream()
        .filter(size -> marks.contains(size) || written.contains(size))
        .map(Variable::name)
        .toList();
  }

  /** Mostly there are none. */
  public List<Stmt> checks(Span span) {
    List<Stmt> checks = new ArrayList<>(others.values());
    bounds.forEach(
        (type, bound) -> {
          if (!bound.isEmpty()) {
            String names =
                reliedOn(Stream.of(bound)).stream()
                    .map(Variable::name)
                    .collect(Collectors.joining(", "));
            checks.add(
                new Require(
                    fits(bound, type),
                    "unsigned arithmetic on "
                        + names
                        + " may wrap around; use a signed 64-bit type",
                    span));
          }
        });
    return checks;
  }

  /** In reals, where no product overflows. */
  private static Expr fits(Map<List<Variable>, Double> bound, Type type) {
    List<Expr> terms = new ArrayList<>();
    bound.forEach(
        (factors, weight) ->
            terms.add(
                Stream.concat(
                        weight == 1
                            ? Stream.empty()
                            : Stream.of(Exprs.constant(weight, Type.DOUBLE)),
                        factors.stream().map(SmallSizes::absolute))
                    .reduce((one, other) -> Exprs.binary(BinaryOp.MULTIPLY, one, other))
                    .orElseThrow()));
    return Exprs.binary(
        BinaryOp.LESS,
        terms.stream().reduce((one, other) -> Exprs.binary(BinaryOp.ADD, one, other)).orElseThrow(),
        Exprs.constant(type == Type.INT ? 0x1p31 : 9e18, Type.DOUBLE));
  }

  private static Expr absolute(Variable size) {
    Expr value = Exprs.cast(Type.DOUBLE, Exprs.load(size));
    return size.type().isUnsigned()
        ? value
        : Exprs.call(MathFunction.FABS, Type.DOUBLE, List.of(value));
  }
}
