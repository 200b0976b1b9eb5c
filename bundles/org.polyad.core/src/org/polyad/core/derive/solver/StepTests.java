package org.polyad.core.derive.solver;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Simplifier;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.ir.Variable;

/**
 * Reads the tests in a solver. Some ask whether it has converged. The others are limits, switches
 * and alarms, and a loop that they end has solved nothing.
 */
final class StepTests {
  private final SolverStep step;
  private final Influence influence;
  private final Influence smooth;
  private final Map<Variable, List<Stmt>> writes = new HashMap<>();
  private final Set<Variable> locals;
  private final Set<Variable> counters = new HashSet<>();

  /** The reals that the loop hands on, apart from those that only count. */
  private final Set<Variable> state = new HashSet<>();

  StepTests(SolverStep step) {
    this.step = step;
    this.influence = Influence.of(step.body());
    this.smooth = Influence.smooth(step.body());
    this.locals = Stmts.declared(step.body());
    for (Stmt stmt : Stmts.all(step.body())) {
      Stmts.targets(stmt)
          .forEach(
              target ->
                  writes.computeIfAbsent(target.variable(), key -> new ArrayList<>()).add(stmt));
    }
    for (Variable variable : step.written()) {
      if (counts(variable)) {
        counters.add(variable);
      } else if (variable.type().isReal()) {
        state.add(variable);
      }
    }
    // A counter that bears on the state bears on every test, and tells nothing of one.
    state.stream().filter(this::recurs).map(influence::sources).forEach(counters::removeAll);
  }

  /** Whether a variable's new values depend smoothly on its old ones. */
  boolean recurs(Variable variable) {
    return smooth.sources(variable).contains(variable);
  }

  List<Stmt> writesTo(Variable variable) {
    return writes.getOrDefault(variable, List.of());
  }

  private boolean counts(Variable variable) {
    return variable.type().isReal()
        ? writesTo(variable).stream()
                .allMatch(
                    write ->
                        write instanceof Increment add
                            && !Exprs.reads(add.value(), writes::containsKey))
            && variable.isScalar()
        : influence.sources(variable).contains(variable)
            && writesTo(variable).stream()
                .noneMatch(write -> write instanceof Assign set && set.value() instanceof IntConst);
  }

  SolverStep step() {
    return step;
  }

  Influence influence() {
    return influence;
  }

  Set<Variable> state() {
    return state;
  }

  /** Whether a value follows the state from one iteration to the next. */
  boolean moves(Expr value) {
    return !Collections.disjoint(influence.sources(value), state);
  }

  /** Puts what a local truth value stands for in its place. */
  Expr expanded(Expr test) {
    return Simplifier.simplify(
        Exprs.mapLoads(
            test,
            load ->
                !load.type().isReal()
                        && !step.flags().contains(load.variable())
                        && definition(load).filter(StepTests::isTruthValue).isPresent()
                    ? expanded(definition(load).orElseThrow())
                    : load));
  }

  private static boolean isTruthValue(Expr value) {
    return (value instanceof Cast cast ? cast.operand() : value).type() == Type.BOOL;
  }

  /** The value of a local scalar that is assigned once, and not from itself. */
  Optional<Expr> definition(Load load) {
    Variable local = load.variable();
    return local.isScalar()
            && locals.contains(local)
            && writesTo(local).size() == 1
            && writesTo(local).getFirst() instanceof Assign assign
            && !Exprs.reads(
                assign.value(),
                read -> read.equals(local) || locals.contains(read) && isLater(read, assign))
        ? Optional.of(assign.value())
        : Optional.empty();
  }

  private boolean isLater(Variable local, Stmt than) {
    List<Stmt> all = Stmts.all(step.body());
    return writesTo(local).stream().anyMatch(write -> all.indexOf(write) > all.indexOf(than));
  }

  /** A part of a test that holds no and, or and not, and the outcome that lets the loop go on. */
  record Clause(Expr test, boolean goesOn) {}

  /** A test for going on, in which some clauses have the outcome that the loop needs for that. */
  Expr assuming(Expr goesOn, Predicate<Clause> granted) {
    return Simplifier.simplify(assuming(expanded(goesOn), true, granted));
  }

  private static Expr assuming(Expr test, boolean wanted, Predicate<Clause> granted) {
    return switch (test) {
      case Unary not when not.op() == UnaryOp.NOT ->
          new Unary(UnaryOp.NOT, assuming(not.operand(), !wanted, granted));
      case Binary both when both.op() == BinaryOp.AND || both.op() == BinaryOp.OR ->
          Exprs.mapChildren(both, part -> assuming(part, wanted, granted));
      case Binary equality
          when Exprs.is(equality.right(), 0)
              && (equality.op() == BinaryOp.EQUAL || equality.op() == BinaryOp.NOT_EQUAL)
              && equality.left() instanceof Cast cast
              && cast.operand().type() == Type.BOOL ->
          assuming(
              equality.op() == BinaryOp.EQUAL
                  ? new Unary(UnaryOp.NOT, cast.operand())
                  : cast.operand(),
              wanted,
              granted);
      case IntConst known -> test;
      default -> !granted.test(new Clause(test, wanted)) ? test : wanted ? Exprs.TRUE : Exprs.FALSE;
    };
  }

  /** The clauses of a test for going on. */
  List<Clause> clauses(Expr goesOn) {
    List<Clause> found = new ArrayList<>();
    assuming(goesOn, found::add);
    return found;
  }

  boolean readsFlag(Clause clause) {
    return Exprs.reads(clause.test(), step.flags()::contains);
  }

  /** Whether a clause stops the loop when something that follows the state has become small. */
  boolean showsConvergence(Clause clause) {
    Expr test = clause.test();
    if (!moves(test)
        || !Collections.disjoint(influence.sources(test), counters)
        || Exprs.reads(test, this::isSwitched)
        || !(test instanceof Binary order && order.op().isComparison())) {
      return test instanceof Load load && isVerdict(load.variable());
    }
    if (!order.left().type().isReal()) {
      return Exprs.loads(test).stream().map(Load::variable).allMatch(this::isVerdict);
    }
    BinaryOp atExit = clause.goesOn() ? order.op().opposite() : order.op();
    return switch (atExit) {
      case LESS, LESS_EQUAL -> moves(order.left());
      case GREATER, GREATER_EQUAL -> moves(order.right());
      default -> atExit == BinaryOp.EQUAL;
    };
  }

  /** Whether an integer only sums up tests of the state, as a count of changed elements does. */
  private boolean isVerdict(Variable integer) {
    Set<Variable> sources = influence.sources(integer);
    return !Collections.disjoint(sources, state)
        && Collections.disjoint(sources, counters)
        && !isSwitched(integer);
  }

  /** Whether something that the loop does not change picks the value of a tested scalar. */
  private boolean isSwitched(Variable tested) {
    List<Expr> choices = new ArrayList<>();
    for (Stmt stmt : Stmts.all(step.body())) {
      if (!tested.isScalar() || !Stmts.written(List.of(stmt)).contains(tested)) {
        continue;
      }
      if (stmt instanceof If branch) {
        choices.add(branch.condition());
      } else if (stmt instanceof Assign assign) {
        Exprs.walk(
            assign.value(),
            part -> {
              if (part instanceof Select choice) {
                choices.add(choice.condition());
              } else if (part.type() == Type.BOOL) {
                choices.add(part);
              }
            });
      }
    }
    return choices.stream()
        .flatMap(choice -> clauses(choice).stream())
        .anyMatch(
            clause ->
                !Exprs.reads(
                    clause.test(), read -> writes.containsKey(read) || locals.contains(read)));
  }

  /** The clauses that show convergence, in all tests that may end the loop. */
  List<Clause> convergence() {
    List<Expr> tests = new ArrayList<>(List.of(step.loop().condition()));
    for (Stmt stmt : Stmts.all(step.loop().body())) {
      SolverStep.Fork.of(stmt, step.flags()).map(SolverStep.Fork::goesOn).ifPresent(tests::add);
      flagged(stmt).ifPresent(tests::add);
    }
    return tests.stream()
        .flatMap(test -> clauses(test).stream())
        .filter(clause -> !readsFlag(clause) && showsConvergence(clause))
        .toList();
  }

  /** For a statement that computes a flag, the test under which the loop goes on. */
  Optional<Expr> flagged(Stmt stmt) {
    Optional<Expr> value =
        switch (stmt) {
          case Assign assign when !(assign.value() instanceof IntConst) ->
              Optional.of(assign.value());
          case Increment add -> Optional.of(add.value());
          default -> Optional.empty();
        };
    return value
        .filter(any -> step.flags().contains(Stmts.targets(stmt).getFirst().variable()))
        .map(raised -> Integers.not(Exprs.cast(Type.BOOL, raised)));
  }

  /** Whether a value cannot be negative because it is a norm, a distance or a square. */
  boolean isMagnitude(Expr value) {
    return isMagnitude(value, Set.of());
  }

  /** A variable that is met again within its own definition is a running sum or maximum. */
  private boolean isMagnitude(Expr value, Set<Variable> open) {
    return switch (value) {
      case Call call ->
          switch (call.function()) {
            case FABS, HYPOT -> true;
            case SQRT, FMAX -> areMagnitudes(call.arguments(), open);
            default -> false;
          };
      case Binary binary ->
          switch (binary.op()) {
            case MULTIPLY, ADD ->
                binary.op() == BinaryOp.MULTIPLY && binary.left().equals(binary.right())
                    || areMagnitudes(Exprs.children(binary), open);
            case DIVIDE -> isMagnitude(binary.left(), open);
            default -> false;
          };
      case Cast cast -> isMagnitude(cast.operand(), open);
      case Load load when !open.contains(load.variable()) -> {
        Set<Variable> deeper = new HashSet<>(open);
        deeper.add(load.variable());
        yield areMagnitudes(
            writesTo(load.variable()).stream()
                .flatMap(write -> Stmts.operands(write).stream().limit(1))
                .toList(),
            deeper);
      }
      default -> false;
    };
  }

  private boolean areMagnitudes(List<Expr> parts, Set<Variable> open) {
    List<Expr> moving =
        parts.stream()
            .filter(
                part ->
                    moves(part) && !(part instanceof Load load && open.contains(load.variable())))
            .toList();
    return !moving.isEmpty() && moving.stream().allMatch(part -> isMagnitude(part, open));
  }
}
