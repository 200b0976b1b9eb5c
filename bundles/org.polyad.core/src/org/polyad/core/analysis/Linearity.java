package org.polyad.core.analysis;

import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.ir.Variable;

/**
 * In which variables the dependents are linear: if all of a variable's values are changed, and no
 * other input, they change in proportion. So {@code x * y} is linear in each, but {@code x[0] *
 * x[1]} is not linear in x, nor is anything that branches on x.
 */
public final class Linearity {
  /** Bounds the memory, which would otherwise go with the square of the number of variables. */
  private static final int SUBJECTS_AT_ONCE = 2048;

  /** The subjects, by number, on which a value depends, and those on which it does not linearly. */
  private record Degrees(BitSet depends, BitSet curved) {
    static final Degrees CONSTANT = new Degrees(new BitSet(), new BitSet());

    Degrees plus(Degrees other) {
      return new Degrees(union(depends, other.depends), union(curved, other.curved));
    }

    Degrees times(Degrees other) {
      BitSet both = (BitSet) depends.clone();
      both.and(other.depends);
      return plus(other).plus(new Degrees(both, both));
    }

    Degrees bent() {
      return new Degrees(depends, depends);
    }

    private static BitSet union(BitSet one, BitSet other) {
      BitSet all = (BitSet) one.clone();
      all.or(other);
      return all;
    }
  }

  /** What a block has changed, over what held before it. */
  private record State(Map<Variable, Degrees> changed, Optional<State> before) {
    State inner() {
      return new State(new HashMap<>(), Optional.of(this));
    }

    Degrees get(Variable variable) {
      return changed.containsKey(variable)
          ? changed.getOrDefault(variable, Degrees.CONSTANT)
          : before.map(state -> state.get(variable)).orElse(Degrees.CONSTANT);
    }

    /** Says whether that was news. */
    boolean add(Variable variable, Degrees more) {
      Degrees old = get(variable);
      Degrees sum = old.plus(more);
      changed.put(variable, sum);
      return !sum.equals(old);
    }
  }

  private final Map<Variable, Integer> numbers = new HashMap<>();

  /** A loop remembers its fixed point; otherwise the work would double with each level. */
  private final Map<Stmt, Map<Variable, Degrees>> fixedPoints = new IdentityHashMap<>();

  private Linearity(List<List<Variable>> subjects) {
    for (int number = 0; number < subjects.size(); number++) {
      for (Variable part : subjects.get(number)) {
        numbers.put(part, number);
      }
    }
  }

  /**
   * The variables in which a normalised body is not shown to be linear.
   *
   * @param subjects each is one variable of the source, in the parts that it has been split into
   */
  public static Set<Variable> nonlinear(
      List<Stmt> body, List<List<Variable>> subjects, Predicate<Variable> dependent) {
    return Stream.iterate(0, from -> from < subjects.size(), from -> from + SUBJECTS_AT_ONCE)
        .map(from -> subjects.subList(from, Math.min(subjects.size(), from + SUBJECTS_AT_ONCE)))
        .flatMap(
            some ->
                new Linearity(some).curved(body, dependent).flatMap(at -> some.get(at).stream()))
        .collect(Collectors.toSet());
  }

  private Stream<Integer> curved(List<Stmt> body, Predicate<Variable> dependent) {
    State end = run(body, new State(new HashMap<>(), Optional.empty()), Degrees.CONSTANT);
    return end.changed().keySet().stream()
        .filter(dependent)
        .map(end::get)
        .reduce(Degrees.CONSTANT, Degrees::plus)
        .curved()
        .stream()
        .boxed();
  }

  /** The control is what decides whether the block runs. */
  private State run(List<Stmt> block, State state, Degrees control) {
    for (Stmt stmt : block) {
      switch (stmt) {
        case Stmt.Declare declare -> state.changed().put(declare.variable(), Degrees.CONSTANT);
        case Stmt.Assign assign when assign.target().variable().isScalar() ->
            state
                .changed()
                .put(assign.target().variable(), of(assign.value(), state).plus(control));
        case Stmt.Assign assign -> add(assign.target(), assign.value(), state, control);
        case Stmt.Increment sum -> add(sum.target(), sum.value(), state, control);
        case Stmt.Push push -> add(Exprs.load(push.tape()), push.value(), state, control);
        case Stmt.Pop pop -> add(pop.target(), Exprs.load(pop.tape()), state, control);
        case Stmt.If branch -> branch(branch, state, control);
        case Stmt.For loop -> repeat(loop, loop.body(), state, control);
        case Stmt.While loop -> repeat(loop, loop.body(), state, control);
        default -> {
          Degrees opaque = bent(Stmts.operands(stmt), state).plus(control);
          Stmts.targets(stmt).forEach(target -> state.add(target.variable(), opaque));
        }
      }
    }
    return state;
  }

  private void add(Load target, Expr value, State state, Degrees control) {
    state.add(
        target.variable(), of(value, state).plus(bent(target.subscripts(), state)).plus(control));
  }

  private void branch(Stmt.If branch, State state, Degrees control) {
    Degrees test = of(branch.condition(), state).bent().plus(control);
    State one = run(branch.whenTrue(), state.inner(), test);
    State other = run(branch.whenFalse(), state.inner(), test);
    Stream.concat(one.changed().keySet().stream(), other.changed().keySet().stream())
        .distinct()
        .forEach(
            variable -> state.changed().put(variable, one.get(variable).plus(other.get(variable))));
  }

  private void repeat(Stmt loop, List<Stmt> body, State state, Degrees control) {
    State head = state.inner();
    fixedPoints.getOrDefault(loop, Map.of()).forEach(head::add);
    boolean grew = true;
    while (grew) {
      grew = false;
      Degrees trips = bent(Stmts.operands(loop), head).plus(control);
      for (Map.Entry<Variable, Degrees> change :
          run(body, head.inner(), trips).changed().entrySet()) {
        grew |= head.add(change.getKey(), change.getValue());
      }
    }
    fixedPoints.put(loop, head.changed());
    state.changed().putAll(head.changed());
  }

  private Degrees of(Expr expr, State state) {
    List<Expr> parts = Exprs.children(expr);
    return switch (expr) {
      case Load load ->
          state
              .get(load.variable())
              .plus(own(load.variable()))
              .plus(bent(load.subscripts(), state));
      case Expr.Unary unary when unary.op() == UnaryOp.NEGATE -> of(unary.operand(), state);
      case Expr.Cast cast when cast.type().isReal() -> of(cast.operand(), state);
      case Expr.Select select ->
          of(select.condition(), state)
              .bent()
              .plus(of(select.whenTrue(), state))
              .plus(of(select.whenFalse(), state));
      case Expr.Binary binary ->
          combine(binary.op(), of(binary.left(), state), of(binary.right(), state));
      case Expr.Call call when call.function() == MathFunction.FMA ->
          of(parts.get(0), state).times(of(parts.get(1), state)).plus(of(parts.get(2), state));
      case Expr.Call call when call.function() == MathFunction.LDEXP ->
          of(parts.get(0), state).times(of(parts.get(1), state));
      default -> bent(parts, state);
    };
  }

  private static Degrees combine(BinaryOp op, Degrees left, Degrees right) {
    return switch (op) {
      case ADD, SUBTRACT -> left.plus(right);
      case MULTIPLY, SCALE -> left.times(right);
      case DIVIDE -> left.plus(right.bent());
      default -> left.plus(right).bent();
    };
  }

  private Degrees own(Variable variable) {
    BitSet itself = new BitSet();
    if (numbers.containsKey(variable)) {
      itself.set(numbers.getOrDefault(variable, 0));
    }
    return new Degrees(itself, new BitSet());
  }

  private Degrees bent(List<Expr> exprs, State state) {
    return exprs.stream()
        .map(expr -> of(expr, state))
        .reduce(Degrees.CONSTANT, Degrees::plus)
        .bent();
  }
}
