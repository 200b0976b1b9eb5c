package org.polyad.core.lower.pointers;

import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Exit;
import org.polyad.core.ir.Stmt.Exitable;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.ir.Variable;

/** Follows the selectors through a block, and finds what they may hold before each statement. */
final class SelectorFlow {
  private final PointerModel model;
  private final Map<Stmt, Targets> before = new IdentityHashMap<>();
  private Map<Label, Targets> exits = new HashMap<>();

  SelectorFlow(PointerModel model, List<Stmt> block, Targets start) {
    this.model = model;
    run(block, start);
  }

  /** For a loop, at the start of any iteration. */
  Targets before(Stmt stmt) {
    return before.getOrDefault(stmt, Targets.UNREACHABLE);
  }

  private Targets run(List<Stmt> block, Targets start) {
    Targets state = start;
    for (Stmt stmt : block) {
      if (!state.isReachable()) {
        break;
      }
      before.merge(stmt, state, Targets::join);
      state = run(stmt, state);
    }
    return state;
  }

  private Targets run(Stmt stmt, Targets state) {
    return switch (stmt) {
      case Assign assign when !selectors(assign.target(), state).isEmpty() ->
          Targets.of(state.cases().stream().flatMap(known -> assign(assign, known)));
      case If branch ->
          branch(branch.whenTrue(), where(branch.condition(), true, state))
              .join(branch(branch.whenFalse(), where(branch.condition(), false, state)));
      case Require require -> where(require.condition(), true, state);
      case For loop -> repeat(loop, loop.body());
      case While loop -> where(loop.condition(), false, repeat(loop, loop.body()));
      case Exitable block -> {
        Targets end =
            branch(block.body(), state)
                .join(exits.getOrDefault(block.label(), Targets.UNREACHABLE));
        exits.remove(block.label());
        yield end;
      }
      case Exit exit -> {
        exits.merge(exit.label(), state, Targets::join);
        yield Targets.UNREACHABLE;
      }
      default -> state;
    };
  }

  private Targets repeat(Stmt loop, List<Stmt> body) {
    Targets head;
    do {
      head = before(loop);
      before.put(loop, head.join(scope(body, head)));
    } while (!before(loop).equals(head));
    return head;
  }

  private Targets branch(List<Stmt> block, Targets start) {
    return model.endsObjectsWithBranches() ? scope(block, start) : run(block, start);
  }

  /** Runs a block whose locals end with it, on whichever way it is left. */
  private Targets scope(List<Stmt> block, Targets start) {
    Set<Variable> locals = Stmts.declared(block);
    Set<Integer> objects =
        locals.stream()
            .flatMap(local -> model.objectsOf(local).stream())
            .collect(Collectors.toSet());
    UnaryOperator<Targets> leave = state -> state.map(known -> known.without(locals, objects));
    Map<Label, Targets> outer = exits;
    exits = new HashMap<>();
    Targets end = run(block, start);
    exits.forEach((label, state) -> outer.merge(label, leave.apply(state), Targets::join));
    exits = outer;
    return leave.apply(end);
  }

  private Stream<Targets.Case> assign(Assign assign, Targets.Case known) {
    Set<Integer> values = bases(assign.value(), known);
    List<Variable> targets = selectors(assign.target(), known);
    if (targets.size() == 1 && targets.getFirst().isScalar() && !values.isEmpty()) {
      return values.stream().map(value -> known.with(targets.getFirst(), Set.of(value)));
    }
    Targets.Case changed = known;
    for (Variable target : targets) {
      changed = changed.adding(target, values);
    }
    return Stream.of(changed);
  }

  /** The selectors that a load may name. */
  List<Variable> selectors(Load load, Targets state) {
    return state.cases().stream().flatMap(known -> selectors(load, known).stream()).toList();
  }

  private List<Variable> selectors(Load load, Targets.Case known) {
    if (!model.isPlaceholder(load.variable())) {
      return model.isSelector(load.variable()) ? List.of(load.variable()) : List.of();
    }
    return bases(load.subscripts().getFirst(), known).stream()
        .flatMap(base -> model.selectorAt(load.variable(), Math.abs(base)).stream())
        .toList();
  }

  /** The selectors that hold an object after it has ended. */
  Set<Variable> holders(int base) {
    return before.values().stream()
        .flatMap(state -> state.cases().stream())
        .flatMap(known -> known.bases().entrySet().stream())
        .filter(held -> held.getValue().contains(-base))
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }

  /** The values that the base of an address may have, in order. */
  Set<Integer> bases(Expr base, Targets state) {
    Set<Integer> values = new TreeSet<>();
    state.cases().forEach(known -> values.addAll(bases(base, known)));
    return values;
  }

  Set<Integer> bases(Expr base, Targets.Case known) {
    Set<Integer> values = new TreeSet<>();
    switch (base) {
      case IntConst constant -> values.add((int) constant.value());
      case Select select -> {
        Optional<Boolean> truth = truth(select.condition(), known);
        values.addAll(truth.orElse(true) ? bases(select.whenTrue(), known) : Set.of());
        values.addAll(truth.orElse(false) ? Set.of() : bases(select.whenFalse(), known));
      }
      case Load load when model.isSelector(load.variable()) ->
          values.addAll(known.of(load.variable()));
      case Load load ->
          bases(load.subscripts().getFirst(), known)
              .forEach(owner -> values.addAll(follow(load.variable(), owner, known)));
      default -> throw new IllegalStateException("not a base: " + base);
    }
    return values;
  }

  /** Finds nothing where the access is wrong: that is reported when it is resolved. */
  private Set<Integer> follow(Variable placeholder, int owner, Targets.Case known) {
    if (model.sparesObject(placeholder)) {
      return Set.of(owner);
    }
    return model
        .selectorAt(placeholder, Math.abs(owner))
        .map(known::of)
        .or(() -> model.baseAt(placeholder, Math.abs(owner)).map(Set::of))
        .orElse(Set.of());
  }

  /** The cases in which a condition may have this outcome. */
  Targets where(Expr condition, boolean outcome, Targets state) {
    List<Targets.Case> kept =
        state.cases().stream()
            .filter(known -> truth(condition, known).orElse(outcome) == outcome)
            .toList();
    return kept.size() == state.cases().size() ? state : new Targets(new LinkedHashSet<>(kept));
  }

  private Optional<Boolean> truth(Expr condition, Targets.Case known) {
    return switch (condition) {
      case IntConst constant -> Optional.of(constant.value() != 0);
      case Unary not when not.op() == UnaryOp.NOT ->
          truth(not.operand(), known).map(value -> !value);
      case Binary logic when logic.op() == BinaryOp.AND || logic.op() == BinaryOp.OR -> {
        Optional<Boolean> decisive = Optional.of(logic.op() == BinaryOp.OR);
        Optional<Boolean> left = truth(logic.left(), known);
        Optional<Boolean> right = truth(logic.right(), known);
        yield left.equals(decisive) || right.equals(decisive)
            ? decisive
            : left.isPresent() ? right : left;
      }
      case Binary test when comparesBases(test) -> {
        Set<Integer> left = bases(test.left(), known);
        Set<Integer> right = bases(test.right(), known);
        boolean settled =
            left.size() == 1
                && right.size() == 1
                && Collections.min(left) >= 0
                && Collections.min(right) >= 0;
        yield settled
            ? Optional.of(left.equals(right) == (test.op() == BinaryOp.EQUAL))
            : Optional.empty();
      }
      case Load load when model.sparesObject(load.variable()) -> {
        Set<Expr> answers =
            bases(load.subscripts().getFirst(), known).stream()
                .map(base -> model.read(load, Math.abs(base)))
                .collect(Collectors.toSet());
        yield answers.equals(Set.of(Exprs.TRUE))
            ? Optional.of(true)
            : answers.equals(Set.of(Exprs.FALSE)) ? Optional.of(false) : Optional.empty();
      }
      default -> Optional.empty();
    };
  }

  boolean comparesBases(Binary test) {
    return (test.op() == BinaryOp.EQUAL || test.op() == BinaryOp.NOT_EQUAL)
        && isBase(test.left())
        && isBase(test.right());
  }

  private boolean isBase(Expr expr) {
    return expr instanceof IntConst constant && constant.type() == Type.INT
        || expr instanceof Load load && model.isSelector(load.variable());
  }
}
