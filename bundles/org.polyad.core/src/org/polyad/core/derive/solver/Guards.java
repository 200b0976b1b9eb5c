package org.polyad.core.derive.solver;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Reals;
import org.polyad.core.analysis.Carriers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/**
 * Takes the update of a solver out of a branch that skips it at the solution, where the step would
 * otherwise be the identity.
 *
 * <pre>
 * if (fabs(f) &gt; tol) x -= f / slope      to      x -= f / slope
 * </pre>
 *
 * <p>A branch that holds an element at a bound also skips its update. It stays, since that element
 * does not follow the equation. So does an {@link Extremum}, which {@link Ties} sees to.
 *
 * @param body of the step, with its own simple statements
 * @param forced whether a branch was taken out
 * @param doubts why the updates of some variables may still be skipped at the solution
 */
record Guards(List<Stmt> body, boolean forced, Map<Variable, String> doubts) {
  static Guards of(SolverStep step, StepTests tests) {
    Search search = new Search(step.body(), tests);
    search.inBlock(step.body());
    search.inInnerLoops();
    List<Stmt> body = search.force(step.body());
    search.inOneSidedUpdates(body);
    return new Guards(body, !search.outcomes.isEmpty(), search.doubts);
  }

  /** The same loop, with a branch for each choice that skips an update. */
  static While withBranches(While loop) {
    StepTests tests = new StepTests(SolverStep.of(loop));
    While split =
        (While) Stmts.mapBlocks(loop, body -> Stmts.rewrite(body, stmt -> split(stmt, tests)));
    SolverStep step = SolverStep.of(split);
    Guards guards = of(step, new StepTests(step));
    return guards.forced() || !guards.doubts().isEmpty() ? split : loop;
  }

  /** A statement with a choice that follows the state, as a branch. */
  static List<Stmt> split(Stmt stmt, StepTests tests) {
    Optional<Expr> test =
        stmt instanceof Assign || stmt instanceof Increment
            ? choiceIn(Stmts.operands(stmt).getFirst(), tests)
            : Optional.empty();
    if (test.isEmpty()) {
      return List.of(stmt);
    }
    Function<Boolean, List<Stmt>> arm =
        outcome ->
            split(Stmts.mapOperands(stmt, value -> chosen(value, test.get(), outcome)), tests);
    return List.of(new If(test.get(), arm.apply(true), arm.apply(false), stmt.span()));
  }

  /** Only the one choice of a value, which is surely made; so a statement is not multiplied. */
  private static Optional<Expr> choiceIn(Expr value, StepTests tests) {
    if (!value.type().isReal()) {
      return Optional.empty();
    }
    if (value instanceof Select choice) {
      return Optional.of(choice.condition()).filter(tests::moves);
    }
    List<Expr> found =
        Exprs.children(value).stream()
            .flatMap(part -> choiceIn(part, tests).stream())
            .distinct()
            .toList();
    return found.size() == 1 ? Optional.of(found.getFirst()) : Optional.empty();
  }

  private static Expr chosen(Expr value, Expr test, boolean outcome) {
    return value instanceof Select choice && choice.condition().equals(test)
        ? chosen(outcome ? choice.whenTrue() : choice.whenFalse(), test, outcome)
        : Exprs.mapChildren(value, part -> chosen(part, test, outcome));
  }

  /** Tries each branch both ways. */
  private static final class Search {
    private final List<Stmt> body;
    private final StepTests tests;
    private final Map<Stmt, Boolean> outcomes = new IdentityHashMap<>();
    private final Map<Variable, String> doubts = new HashMap<>();

    Search(List<Stmt> body, StepTests tests) {
      this.body = body;
      this.tests = tests;
    }

    void inBlock(List<Stmt> block) {
      for (Stmt stmt : block) {
        if (stmt instanceof If branch
            && tests.moves(branch.condition())
            && Extremum.in(branch).isEmpty()) {
          examine(branch);
        }
        if (!(stmt instanceof While)) {
          Stmts.blocks(stmt).forEach(this::inBlock);
        }
      }
    }

    void inInnerLoops() {
      new Stillness(tests, body, outcomes, Set.of(), false)
          .skippedAgainst(new Stillness(tests, body, outcomes, Set.of(), true))
          .forEach(
              place ->
                  doubts.put(
                      place.variable(),
                      "only an unmarked loop inside it updates "
                          + place.variable().name()
                          + ", and may not run at the solution"));
    }

    /** As in x -= fmax(0, f), which rests for one sign of f just as under a branch. */
    void inOneSidedUpdates(List<Stmt> step) {
      Set<Expr> parts = new LinkedHashSet<>();
      for (Stmt stmt : Stmts.all(step)) {
        Stmts.operands(stmt).forEach(operand -> Exprs.walk(operand, parts::add));
      }
      parts.removeIf(part -> !isOneSided(part));
      for (Expr part : parts) {
        UnaryOperator<Expr> zeroed = value -> without(value, part);
        List<Stmt> resting = Stmts.rewrite(step, stmt -> List.of(Stmts.mapOperands(stmt, zeroed)));
        new Stillness(tests, resting, Map.of(), Set.of(), true)
            .skippedAgainst(new Stillness(tests, step, Map.of(), Set.of(), true)).stream()
                .map(Load::variable)
                .forEach(
                    variable ->
                        doubts.putIfAbsent(
                            variable,
                            "it updates " + variable.name() + " only for one sign of a residual"));
      }
    }

    private static Expr without(Expr value, Expr part) {
      return value.equals(part)
          ? Reals.zero(part.type())
          : Exprs.mapChildren(value, child -> without(child, part));
    }

    private boolean isOneSided(Expr value) {
      return value instanceof Call call
          && (call.function() == MathFunction.FMAX || call.function() == MathFunction.FMIN)
          && call.arguments().stream().anyMatch(argument -> Exprs.is(argument, 0))
          && tests.moves(call);
    }

    private Stillness with(
        Map<Stmt, Boolean> others, If branch, boolean outcome, Set<Variable> zeros) {
      Map<Stmt, Boolean> all = new IdentityHashMap<>(others);
      all.put(branch, outcome);
      return new Stillness(tests, body, all, zeros, true);
    }

    /** Two loops may update different elements under one name, so each of their guards counts. */
    private Set<Load> skipped(If branch, boolean outcome) {
      Set<Load> places = new HashSet<>();
      for (Map<Stmt, Boolean> others : List.<Map<Stmt, Boolean>>of(outcomes, Map.of())) {
        with(others, branch, outcome, Set.of())
            .skippedAgainst(with(others, branch, !outcome, Set.of()))
            .stream()
            .filter(place -> others.equals(outcomes) || !place.variable().isScalar())
            .forEach(places::add);
      }
      return places;
    }

    private void examine(If branch) {
      Set<Load> ifTrue = skipped(branch, true);
      Set<Load> ifFalse = skipped(branch, false);
      if (ifTrue.isEmpty() && ifFalse.isEmpty()) {
        return;
      }
      boolean updates = ifTrue.isEmpty();
      Expr test = updates ? branch.condition() : Integers.not(branch.condition());
      List<StepTests.Clause> clauses =
          tests.clauses(test).stream().filter(clause -> tests.moves(clause.test())).toList();
      boolean oneSided = ifTrue.isEmpty() || ifFalse.isEmpty();
      List<Stmt> update = updates ? branch.whenTrue() : branch.whenFalse();
      Set<Load> places = updates ? ifFalse : ifTrue;
      if (oneSided
          && !isTolerance(test, clauses, update)
          && clauses.stream()
              .allMatch(clause -> isBound(clause, branch, updates, places, update))) {
        return;
      }
      if (oneSided
          && clauses.stream().allMatch(Search::isOfReals)
          && clauses.stream().noneMatch(Search::isSignTest)
          && clauses.stream().noneMatch(clause -> isContest(clause, clauses, places))
          && Exprs.is(tests.assuming(test, clause -> tests.moves(clause.test())), 1)) {
        outcomes.put(branch, updates);
        return;
      }
      Stream.concat(ifTrue.stream(), ifFalse.stream())
          .forEach(
              place ->
                  doubts.putIfAbsent(
                      place.variable(),
                      "the branch at line "
                          + branch.span().line()
                          + " may skip the update of "
                          + place.variable().name()
                          + " at the solution"));
    }

    private static boolean isOfReals(StepTests.Clause clause) {
      return clause.test() instanceof Binary order && order.left().type().isReal();
    }

    /** An update that is made only for one sign of a residual may rest far from its zero. */
    private static boolean isSignTest(StepTests.Clause clause) {
      return clause.test() instanceof Binary order
          && order.op() != BinaryOp.EQUAL
          && order.op() != BinaryOp.NOT_EQUAL
          && (Exprs.is(order.left(), 0) || Exprs.is(order.right(), 0));
    }

    /**
     * Whether a clause lets only a larger or only a smaller value replace an element, and no other
     * clause sees to the other side. What it turns down may be one of several candidates.
     */
    private boolean isContest(
        StepTests.Clause clause, List<StepTests.Clause> all, Set<Load> places) {
      List<Expr> sides = movingSides(clause);
      Set<Variable> skipped = places.stream().map(Load::variable).collect(Collectors.toSet());
      return clause.test() instanceof Binary order
          && order.op() != BinaryOp.EQUAL
          && order.op() != BinaryOp.NOT_EQUAL
          && sides.stream().noneMatch(tests::isMagnitude)
          && all.stream().filter(other -> movingSides(other).equals(sides)).count() == 1
          && sides.stream().anyMatch(side -> hasTerm(side, skipped));
    }

    /** Whether a test asks for an update on both sides of a target, as a norm's would. */
    private boolean isTolerance(Expr test, List<StepTests.Clause> clauses, List<Stmt> update) {
      List<Expr> limits =
          clauses.stream()
              .flatMap(clause -> Exprs.children(clause.test()).stream())
              .filter(side -> !tests.moves(side))
              .toList();
      if (clauses.size() != 2
          || limits.size() != 2
          || !movingSides(clauses.getFirst()).equals(movingSides(clauses.getLast()))
          || !Exprs.is(tests.assuming(test, clauses.getFirst()::equals), 1)) {
        return false;
      }
      if (limits.getFirst() instanceof RealConst one
          && limits.getLast() instanceof RealConst other) {
        return Math.abs(one.value() - other.value()) < Terms.MISS * Math.abs(one.value());
      }
      return limits.getFirst() instanceof Binary one
          && limits.getLast() instanceof Binary other
          && Set.of(BinaryOp.ADD, BinaryOp.SUBTRACT).equals(EnumSet.of(one.op(), other.op()))
          && Exprs.children(one).equals(Exprs.children(other))
          && !usesThreshold(update, one.right());
    }

    private List<Expr> movingSides(StepTests.Clause clause) {
      return Exprs.children(clause.test()).stream().filter(tests::moves).toList();
    }

    /** Whether a sum has an element of some variables for a term. */
    private boolean hasTerm(Expr sum, Set<Variable> variables) {
      return switch (sum) {
        case Binary both when both.op() == BinaryOp.ADD || both.op() == BinaryOp.SUBTRACT ->
            Exprs.children(both).stream().anyMatch(term -> hasTerm(term, variables));
        case Load load ->
            variables.contains(load.variable())
                || tests.definition(load).filter(value -> hasTerm(value, variables)).isPresent();
        default -> false;
      };
    }

    /** Whether a clause holds the state within a range, and does not ask how far it has to go. */
    private boolean isBound(
        StepTests.Clause clause, If branch, boolean updates, Set<Load> places, List<Stmt> update) {
      if (!isOfReals(clause)) {
        return clause.test() instanceof Call;
      }
      List<Expr> sides = Exprs.children(clause.test());
      Optional<Expr> threshold = sides.stream().filter(side -> !tests.moves(side)).findFirst();
      if (threshold.isEmpty()) {
        return false;
      }
      Expr tested = sides.get(1 - sides.indexOf(threshold.get()));
      if (tests.isMagnitude(tested)) {
        return !tests.showsConvergence(clause) || usesThreshold(update, threshold.get());
      }
      return !(tested instanceof Load residual)
          ? !(tested instanceof Binary gap
              && gap.op() == BinaryOp.SUBTRACT
              && !Exprs.is(threshold.get(), 0))
          : tests.state().contains(residual.variable())
                  && places.stream().anyMatch(place -> place.variable().equals(residual.variable()))
              || Collections.disjoint(
                  places,
                  with(outcomes, branch, updates, Set.of(residual.variable()))
                      .skippedAgainst(with(outcomes, branch, updates, Set.of())));
    }

    /** As a limiter does, which cuts a value down to it. */
    private static boolean usesThreshold(List<Stmt> update, Expr threshold) {
      return !Exprs.is(threshold, 0)
          && Stmts.all(update).stream()
              .flatMap(
                  stmt ->
                      Carriers.inputs(stmt).isEmpty() && Stmts.targets(stmt).isEmpty()
                          ? Stream.empty()
                          : Stmts.operands(stmt).stream())
              .anyMatch(value -> value.type().isReal() && Exprs.contains(value, threshold::equals));
    }

    List<Stmt> force(List<Stmt> block) {
      List<Stmt> code = new ArrayList<>();
      for (Stmt stmt : block) {
        if (outcomes.containsKey(stmt)) {
          code.addAll(
              force(Stmts.blocks(stmt).get(Boolean.TRUE.equals(outcomes.get(stmt)) ? 0 : 1)));
        } else {
          code.add(Stmts.mapBlocks(stmt, this::force));
        }
      }
      return code;
    }
  }
}
