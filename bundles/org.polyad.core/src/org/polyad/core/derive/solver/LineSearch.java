package org.polyad.core.derive.solver;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * A loop in a solver's step that shortens that step until it improves on the state. Nothing
 * improves on the solution, so there it would end with a step that hardly moves, or never end. One
 * that runs out starts again, and takes its first trial.
 *
 * @param length what it multiplies by a constant
 */
record LineSearch(While loop, Variable length) {
  /** The share of its first length at which a search has run out, whatever its own limit is. */
  private static final double SHORTEST = 1e-9;

  /** Those of a step that takes no exit and skips no update. */
  static List<LineSearch> in(List<Stmt> step, StepTests tests) {
    List<LineSearch> found = new ArrayList<>();
    for (Stmt stmt : Stmts.all(step)) {
      if (stmt instanceof While loop && !loop.fixedPoint() && tests.moves(loop.condition())) {
        outlasting(loop).stream()
            .map(length -> new LineSearch(loop, length))
            .filter(search -> search.shrinks() && search.scalesUpdate(step, tests))
            .findFirst()
            .ifPresent(found::add);
      }
    }
    return found;
  }

  /** The step, in which some searches start again. */
  static List<Stmt> restarting(List<Stmt> step, List<LineSearch> searches, StepTests tests) {
    List<Stmt> code = step;
    for (LineSearch search : searches) {
      code = search.replacedIn(code, search.code(tests));
    }
    return code;
  }

  private List<Stmt> replacedIn(List<Stmt> step, List<Stmt> code) {
    return Stmts.rewrite(step, stmt -> stmt == loop ? code : List.of(stmt));
  }

  private boolean shrinks() {
    return Stmts.all(loop.body()).stream()
        .filter(stmt -> Stmts.targets(stmt).stream().anyMatch(one -> one.variable().equals(length)))
        .allMatch(
            write -> write instanceof Assign assign && isShorter(assign.value(), assign.target()));
  }

  private static boolean isShorter(Expr value, Load old) {
    if (!(value instanceof Binary scaled && Exprs.children(scaled).contains(old))) {
      return false;
    }
    boolean first = scaled.left().equals(old);
    return (first ? scaled.right() : scaled.left()) instanceof RealConst factor
        && (scaled.op() == BinaryOp.MULTIPLY && factor.value() > 0 && factor.value() < 1
            || scaled.op() == BinaryOp.DIVIDE && first && factor.value() > 1);
  }

  /** Then the solution does not depend on the length, as it may on that of another loop. */
  private boolean scalesUpdate(List<Stmt> step, StepTests tests) {
    return Stillness.restingAtZero(length, replacedIn(step, loop.body()), tests).stream()
        .anyMatch(place -> tests.recurs(place.variable()));
  }

  /**
   * The length must be a factor, whose slope does not matter, and not the update itself. Nothing
   * else may go from one trial to the next.
   */
  boolean canRestart(StepTests tests) {
    Influence smooth = Influence.smooth(loop.body());
    List<Stmt> writes = tests.writesTo(length);
    return length.isScalar()
        && writes.stream().allMatch(Assign.class::isInstance)
        && writes.stream()
            .map(write -> Stmts.operands(write).getFirst())
            .anyMatch(
                start ->
                    start instanceof Expr.Call limit && limit.function() == MathFunction.FMIN
                        || !tests.moves(start)
                            && !Exprs.is(start, 0)
                            && !Exprs.reads(start, length::equals))
        && outlasting(loop).stream()
            .filter(one -> !one.equals(length) && smooth.sources(one).contains(one))
            .allMatch(one -> isReset(one, loop));
  }

  private static Set<Variable> outlasting(While loop) {
    Set<Variable> written = Stmts.written(loop.body());
    written.removeAll(Stmts.declared(loop.body()));
    return written;
  }

  /** Whether a variable is a count, or a sum that each trial starts anew. */
  private static boolean isReset(Variable variable, While loop) {
    return variable.isScalar()
        && (!variable.type().isReal()
            || loop.body().stream()
                .filter(stmt -> Stmts.written(List.of(stmt)).contains(variable))
                .limit(1)
                .allMatch(
                    stmt -> stmt instanceof Assign && !Stmts.readBy(stmt).contains(variable)));
  }

  private List<Stmt> code(StepTests tests) {
    Span span = loop.span();
    Load first = Terms.frozen("first_" + length.name(), length.type());
    Load again = Terms.frozen("again", Type.BOOL);
    Load tried = Terms.frozen("tried", Type.BOOL);
    List<Stmt> code = new ArrayList<>(Stmts.define(first.variable(), Exprs.load(length), span));
    code.add(new Declare(again.variable(), span));
    List<Stmt> restart = new ArrayList<>(List.of(new Assign(Exprs.load(length), first, span)));
    for (Variable count : outlasting(loop)) {
      if (count.isScalar() && !count.type().isReal()) {
        Load start = Terms.frozen("first_" + count.name(), count.type());
        code.addAll(Stmts.define(start.variable(), Exprs.load(count), span));
        restart.add(new Assign(Exprs.load(count), start, span));
      }
    }
    Expr isLong =
        Terms.exceeds(Terms.abs(Exprs.load(length)), Terms.times(SHORTEST, Terms.abs(first)));
    Expr mayGoOn =
        Integers.all(
            List.of(isLong, tests.assuming(loop.condition(), one -> !isLimit(one, tests))));
    Expr goesOn =
        Exprs.select(again, Integers.not(tried), Integers.all(List.of(isLong, loop.condition())));
    Variable pass = Variable.scalar("pass", Type.INT, Span.NONE);
    List<Stmt> search =
        List.of(
            new Declare(tried.variable(), span),
            new If(again, restart, List.of(), span),
            new While(
                goesOn,
                Stmts.concat(loop.body(), List.of(new Assign(tried, Exprs.TRUE, span))),
                span),
            new Assign(again, Integers.all(List.of(tried, Integers.not(mayGoOn))), span));
    Expr runs =
        Integers.apply(
            BinaryOp.OR, Exprs.binary(BinaryOp.EQUAL, Exprs.load(pass), Integers.ZERO), again);
    code.add(
        Integers.loop(
            pass,
            Integers.ZERO,
            Exprs.integer(1),
            List.of(new If(runs, search, List.of(), span)),
            span));
    return code;
  }

  /** Whether a clause only asks for the length, or for the number of trials. */
  private boolean isLimit(StepTests.Clause clause, StepTests tests) {
    return Exprs.loads(clause.test()).stream()
        .allMatch(
            load ->
                load.variable().equals(length)
                    || !tests.moves(load)
                    || !load.type().isReal()
                        && tests.writesTo(load.variable()).stream()
                            .anyMatch(Increment.class::isInstance));
  }
}
