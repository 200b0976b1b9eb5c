package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Argument;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.External;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.integers.Sums;
import org.polyad.core.source.Span;

/**
 * What pieces of a function read and change outside themselves. It takes the finished body, since
 * only that shows where pointers lead and what calls without a body can reach.
 */
final class Effects {
  private static final String READ = "read";

  /** Whatever the functions without a body keep in globals that the source does not name. */
  private static final String HIDDEN = "hidden";

  /** Updates by one of these give the same in any order. */
  static final Set<BinaryOp> COMMUTING =
      Set.of(BinaryOp.ADD, BinaryOp.MULTIPLY, BinaryOp.BIT_AND, BinaryOp.BIT_OR, BinaryOp.BIT_XOR);

  private final Lowering lowering;
  private final Map<Variable, Intent> withinReach = new LinkedHashMap<>();

  /** A variable for each state of such functions that has a say in what the function computes. */
  private final Map<String, Variable> states = new HashMap<>();

  /**
   * One read or change.
   *
   * @param subscripts empty where any element may be meant
   * @param kind the same for two that commute, and absent for a change that commutes with nothing
   * @param callee the function without a body that makes it, other than through an argument
   */
  record Access(
      Variable variable,
      List<Expr> subscripts,
      Optional<Object> kind,
      Span span,
      Optional<External> callee) {
    /** Equal to every other access of this kind to this element. */
    Access anywhere() {
      return new Access(variable, subscripts, kind, Span.NONE, callee);
    }

    boolean changes() {
      return !kind.equals(Optional.of(READ));
    }
  }

  /** Only the calls that {@code count} can show a state. */
  Effects(Lowering lowering, List<Stmt> body, Predicate<Invoke> count) {
    this.lowering = lowering;
    for (Stmt stmt : Stmts.all(body)) {
      if (stmt instanceof Invoke call) {
        for (Argument argument : call.arguments()) {
          if (argument instanceof Argument.Unseen(Argument.Address reached)) {
            withinReach.merge(
                reached.start().variable(),
                reached.intent(),
                (old, next) -> old == Intent.IN ? next : old);
          }
        }
        if (!Stmts.targets(call).isEmpty() && count.test(call)) {
          statesOf(call.callee())
              .forEach(
                  state -> states.putIfAbsent(state, Variable.scalar(state, Type.INT, Span.NONE)));
        }
      }
    }
  }

  private List<String> statesOf(External callee) {
    if (!callee.touchesGlobals()) {
      return lowering.externals.privateState(callee).stream().toList();
    }
    return callee.hasDerivative() ? List.of(HIDDEN) : List.of(HIDDEN, "rand", "drand48");
  }

  /** What an access is to, in words. */
  String subject(Access access) {
    return states.containsValue(access.variable())
        ? "the state behind " + access.callee().orElseThrow().name()
        : lowering.memory.nameOf(access.variable());
  }

  /** Whether statements may change anything that they do not declare. */
  static boolean escape(List<Stmt> statements) {
    return !Stmts.declared(statements).containsAll(Stmts.written(statements))
        || Stmts.all(statements).stream().anyMatch(Invoke.class::isInstance);
  }

  /** Those of some statements, and of values that are read after them. */
  List<Access> of(List<Stmt> statements, List<Expr> values) {
    List<Access> found = new ArrayList<>();
    values.forEach(value -> addReads(value, found));
    Stmts.walk(statements, stmt -> add(stmt, found));
    Set<Variable> own = new HashSet<>();
    Stmts.declared(statements).forEach(local -> own.addAll(lowering.memory.behind(local)));
    found.removeIf(access -> own.contains(access.variable()));
    return found;
  }

  /** Whether it can matter which of two accesses to one variable comes first. */
  boolean conflict(Access one, Access other) {
    return (one.kind().isEmpty() || !one.kind().equals(other.kind()))
        && IntStream.range(0, Math.min(one.subscripts().size(), other.subscripts().size()))
            .mapToObj(at -> List.of(one.subscripts().get(at), other.subscripts().get(at)))
            .noneMatch(pair -> isBelow(pair) || isBelow(pair.reversed()));
  }

  private boolean isBelow(List<Expr> pair) {
    return pair.stream().allMatch(lowering.facts::isStable)
        && lowering.facts.isNatural(Sums.shifted(Sums.minus(pair.getLast(), pair.getFirst()), -1));
  }

  private void add(Stmt stmt, List<Access> found) {
    List<Expr> operands = new ArrayList<>(Stmts.operands(stmt));
    switch (stmt) {
      case Increment add -> add(add.target(), true, Optional.of(BinaryOp.ADD), found);
      case Assign(Load target, Binary update, Span span)
          when COMMUTING.contains(update.op()) && update.left().equals(target) -> {
        operands.set(0, update.right());
        add(target, true, Optional.of(update.op()), found);
      }
      case Assign assign ->
          add(
              assign.target(),
              true,
              Optional.<Object>of(assign.value())
                  .filter(value -> Exprs.loads(assign.value()).isEmpty()),
              found);
      case Invoke call -> {
        operands.clear();
        addCall(call, found);
      }
      default -> {}
    }
    operands.forEach(operand -> addReads(operand, found));
  }

  private void addCall(Invoke call, List<Access> found) {
    for (Argument argument : call.arguments()) {
      if (argument instanceof Argument.Value(Expr value)) {
        addReads(value, found);
      } else if (argument
          instanceof Argument.Address(Load start, Optional<Expr> count, Intent intent)) {
        start.subscripts().forEach(subscript -> addReads(subscript, found));
        if (count.filter(Integers.ZERO::equals).isEmpty()) {
          add(
              new Load(start.variable(), start.subscripts(), Span.NONE),
              false,
              kind(intent),
              found);
        }
      }
    }
    External callee = call.callee();
    Map<Variable, Intent> unseen =
        new LinkedHashMap<>(callee.touchesGlobals() ? withinReach : Map.of());
    // A function's given derivatives repeat the call, so it cannot be one that moves a state on.
    statesOf(callee).stream()
        .filter(states::containsKey)
        .forEach(
            state ->
                unseen.put(states.get(state), callee.hasDerivative() ? Intent.IN : Intent.INOUT));
    unseen.forEach(
        (variable, intent) ->
            found.add(
                new Access(variable, List.of(), kind(intent), Span.NONE, Optional.of(callee))));
  }

  private static Optional<Object> kind(Intent intent) {
    return intent == Intent.IN ? Optional.of(READ) : Optional.empty();
  }

  private void addReads(Expr value, List<Access> found) {
    Exprs.loads(value).forEach(load -> add(load, true, Optional.of(READ), found));
  }

  private void add(Load place, boolean single, Optional<Object> kind, List<Access> found) {
    for (Variable variable : lowering.memory.queries().targets(place.variable())) {
      boolean known = single && variable.equals(place.variable());
      found.add(
          new Access(
              variable,
              known ? place.subscripts() : List.of(),
              kind,
              place.span(),
              Optional.empty()));
    }
  }
}
