package org.polyad.core.derive.solver;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * Finds the places that a step may leave as they were, if some of its branches go a given way. A
 * place is a scalar, or an element with one name for all counters.
 */
final class Stillness {
  private static final Load ANY = Exprs.load(Variable.scalar("any", Type.LONG, Span.NONE));

  private static final Set<MathFunction> ZERO_AT_ZERO =
      Set.of(
          MathFunction.FABS,
          MathFunction.MAGNITUDE,
          MathFunction.COPYSIGN,
          MathFunction.SQRT,
          MathFunction.CBRT,
          MathFunction.POW,
          MathFunction.LOG1P,
          MathFunction.EXPM1,
          MathFunction.TANH,
          MathFunction.ATAN,
          MathFunction.ASINH);

  /** What a place holds. */
  private sealed interface Value {}

  /** What some place held when the step began. */
  private record Old(Load place) implements Value {}

  /** All that is known of another value. */
  private enum Other implements Value {
    ZERO,
    CONSTANT,
    NEW
  }

  private final StepTests tests;
  private final Set<Variable> counters;
  private final Map<Stmt, Boolean> outcomes;
  private final Set<Variable> zeros;
  private final boolean innerLoopsRun;
  private Map<Load, Value> values = new HashMap<>();

  /**
   * @param outcomes of some branches. Any other whose test follows the state may go either way.
   * @param zeros the variables that count as zero
   * @param innerLoopsRun whether each unmarked while loop runs a whole iteration at least
   */
  Stillness(
      StepTests tests,
      List<Stmt> body,
      Map<Stmt, Boolean> outcomes,
      Set<Variable> zeros,
      boolean innerLoopsRun) {
    this.tests = tests;
    this.outcomes = outcomes;
    this.zeros = zeros;
    this.innerLoopsRun = innerLoopsRun;
    this.counters =
        Stmts.all(body).stream()
            .flatMap(stmt -> stmt instanceof For loop ? Stream.of(loop.counter()) : Stream.empty())
            .collect(Collectors.toSet());
    run(body, false);
  }

  /** The places of the state that a step leaves alone because a variable is zero. */
  static Set<Load> restingAtZero(Variable zero, List<Stmt> body, StepTests tests) {
    return new Stillness(tests, body, Map.of(), Set.of(zero), true)
        .skippedAgainst(new Stillness(tests, body, Map.of(), Set.of(), true));
  }

  /** The variables of the state that a step writes, and yet may leave as they were. */
  static Set<Variable> resting(List<Stmt> body, StepTests tests) {
    Stillness step = new Stillness(tests, body, Map.of(), Set.of(), true);
    return step.values.keySet().stream()
        .filter(step::isStill)
        .map(Load::variable)
        .filter(tests.state()::contains)
        .collect(Collectors.toSet());
  }

  /** The places of the state that this step leaves alone, and that another changes. */
  Set<Load> skippedAgainst(Stillness other) {
    return other.values.keySet().stream()
        .filter(place -> tests.state().contains(place.variable()))
        .filter(place -> isStill(place) && !other.isStill(place))
        .collect(Collectors.toSet());
  }

  private boolean isStill(Load place) {
    return valueAt(values, place).equals(new Old(place));
  }

  private static Value valueAt(Map<Load, Value> known, Load place) {
    return known.getOrDefault(place, new Old(place));
  }

  private Load placeOf(Load load) {
    return (Load) Exprs.mapLoads(load, part -> counters.contains(part.variable()) ? ANY : part);
  }

  private void run(List<Stmt> block, boolean inWhile) {
    for (Stmt stmt : block) {
      switch (stmt) {
        case Assign assign -> values.put(placeOf(assign.target()), of(assign.value()));
        case Increment add ->
            values.put(
                placeOf(add.target()),
                sum(valueAt(values, placeOf(add.target())), of(add.value())));
        case Declare(Variable local, Span span) when local.isScalar() ->
            values.put(Exprs.load(local), Other.ZERO);
        case If branch when outcomes.containsKey(branch) ->
            run(
                Boolean.TRUE.equals(outcomes.get(branch)) ? branch.whenTrue() : branch.whenFalse(),
                inWhile);
        case If branch ->
            either(
                branch.whenTrue(),
                branch.whenFalse(),
                inWhile,
                tests.moves(branch.condition()) && !(inWhile && innerLoopsRun));
        case For loop -> run(loop.body(), inWhile);
        case While loop when loop.fixedPoint() -> Stmts.walk(loop.body(), this::overwrite);
        case While loop ->
            either(loop.body(), List.of(), true, !innerLoopsRun && mayNotStart(loop));
        default -> overwrite(stmt);
      }
    }
  }

  private void overwrite(Stmt stmt) {
    Stmts.targets(stmt).forEach(target -> values.put(placeOf(target), Other.NEW));
  }

  private boolean mayNotStart(While loop) {
    return Exprs.loads(loop.condition()).stream()
        .anyMatch(
            load ->
                load.type().isReal()
                    && tests.moves(load)
                    && of(load) != Other.CONSTANT
                    && of(load) != Other.ZERO);
  }

  /** If the state picks the block, then the one that changes less counts. */
  private void either(List<Stmt> one, List<Stmt> other, boolean inWhile, boolean statePicks) {
    Map<Load, Value> start = new HashMap<>(values);
    run(one, inWhile);
    Map<Load, Value> first = values;
    values = start;
    run(other, inWhile);
    Set<Load> places = new HashSet<>(first.keySet());
    places.addAll(values.keySet());
    for (Load place : places) {
      values.put(place, join(valueAt(first, place), valueAt(values, place), place, statePicks));
    }
  }

  private Value join(Value one, Value other, Load place, boolean statePicks) {
    if (one.equals(other)) {
      return one;
    }
    Stream<Value> quiet =
        Stream.of(one, other).filter(value -> value == Other.ZERO || value instanceof Old);
    return statePicks
        ? quiet.min(Comparator.comparing(value -> !value.equals(new Old(place)))).orElse(Other.NEW)
        : Other.NEW;
  }

  private static Value sum(Value left, Value right) {
    return right == Other.ZERO ? left : left == Other.ZERO ? right : Other.NEW;
  }

  private Value of(Expr expr) {
    return switch (expr) {
      case Expr.OfMemory memory -> throw memory.inKernel();
      case RealConst real -> real.value() == 0 ? Other.ZERO : Other.CONSTANT;
      case IntConst whole -> whole.value() == 0 ? Other.ZERO : Other.CONSTANT;
      case Load load when zeros.contains(load.variable()) -> Other.ZERO;
      case Load load ->
          tests.moves(load) || values.containsKey(load)
              ? valueAt(values, placeOf(load))
              : Other.NEW;
      case Cast cast -> of(cast.operand());
      case Unary minus -> of(minus.operand()) == Other.ZERO ? Other.ZERO : Other.NEW;
      case Binary binary -> of(binary);
      case Select choice ->
          join(of(choice.whenTrue()), of(choice.whenFalse()), ANY, tests.moves(choice.condition()));
      case Call call
          when call.function() == MathFunction.FMAX || call.function() == MathFunction.FMIN ->
          call.arguments().stream()
              .filter(tests::moves)
              .map(this::of)
              .filter(value -> value != Other.NEW)
              .findFirst()
              .orElse(Other.NEW);
      case Call call when ZERO_AT_ZERO.contains(call.function()) ->
          of(call.arguments().getFirst()) == Other.ZERO ? Other.ZERO : Other.NEW;
      case Call call -> Other.NEW;
    };
  }

  private Value of(Binary binary) {
    Value left = of(binary.left());
    Value right = of(binary.right());
    return switch (binary.op()) {
      case ADD -> blend(binary).orElseGet(() -> sum(left, right));
      case SUBTRACT ->
          left instanceof Old && left.equals(right)
              ? Other.ZERO
              : right == Other.ZERO ? left : Other.NEW;
      case MULTIPLY -> left == Other.ZERO || right == Other.ZERO ? Other.ZERO : Other.NEW;
      case DIVIDE -> left == Other.ZERO ? left : Other.NEW;
      default -> Other.NEW;
    };
  }

  /** A relaxation between a place and a copy of it stays where it is. */
  private Optional<Value> blend(Binary sum) {
    List<Load> moving = Exprs.loads(sum).stream().filter(tests::moves).distinct().toList();
    List<Value> held = moving.stream().map(this::of).distinct().toList();
    return moving.size() > 1 && held.size() == 1 && held.getFirst() instanceof Old
        ? Optional.of(held.getFirst())
        : Optional.empty();
  }
}
