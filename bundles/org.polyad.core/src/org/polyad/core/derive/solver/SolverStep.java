package org.polyad.core.derive.solver;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * One iteration of a fixed-point loop in which no exit is taken. At the solution the loop itself
 * would leave before it updates anything, and so would have the identity as its derivative.
 *
 * @param body holds the loop's own simple statements, for which the analyses have their answers
 * @param exits the blocks that were left out, each of which raises a flag
 * @param tests what must hold in each iteration for the loop to go on
 * @param flags the integers that those tests want to be zero
 */
record SolverStep(
    While loop, List<Stmt> body, List<List<Stmt>> exits, List<Expr> tests, Set<Variable> flags) {
  static SolverStep of(While loop) {
    Set<Variable> flags = new LinkedHashSet<>();
    List<Expr> tests = new ArrayList<>(List.of(loop.condition()));
    for (int known = 0; known < tests.size(); ) {
      known = tests.size();
      tests.stream().flatMap(SolverStep::conjuncts).flatMap(SolverStep::flag).forEach(flags::add);
      tests.subList(1, known).clear();
      addTests(loop.body(), flags, tests);
    }
    flags.retainAll(Stmts.written(loop.body()));
    List<List<Stmt>> exits = new ArrayList<>();
    List<Stmt> body = new ArrayList<>();
    flags.forEach(
        flag ->
            body.add(new Assign(Exprs.load(flag), Exprs.constant(0, flag.type()), loop.span())));
    body.addAll(
        Stmts.rewrite(
            loop.body(),
            stmt -> {
              Optional<Fork> fork = Fork.of(stmt, flags);
              fork.map(Fork::leaving).ifPresent(exits::add);
              return fork.map(Fork::staying).orElse(List.of(stmt));
            }));
    return new SolverStep(loop, body, exits, tests, flags);
  }

  /** A branch with one block that leaves the loop. */
  record Fork(Expr goesOn, List<Stmt> staying, List<Stmt> leaving, boolean leavesIfTrue) {
    static Optional<Fork> of(Stmt stmt, Set<Variable> flags) {
      if (!(stmt instanceof If(Expr test, List<Stmt> yes, List<Stmt> no, Span span))
          || raises(yes, flags) == raises(no, flags)) {
        return Optional.empty();
      }
      return Optional.of(
          raises(yes, flags)
              ? new Fork(Integers.not(test), no, yes, true)
              : new Fork(test, yes, no, false));
    }
  }

  /** Those of the exits to which each iteration comes, unless it has left before. */
  private static void addTests(List<Stmt> block, Set<Variable> flags, List<Expr> tests) {
    for (Stmt stmt : block) {
      Fork.of(stmt, flags)
          .ifPresent(
              fork -> {
                tests.add(fork.goesOn());
                addTests(fork.staying(), flags, tests);
              });
    }
  }

  private static Stream<Expr> conjuncts(Expr test) {
    return test instanceof Binary both && both.op() == BinaryOp.AND
        ? Stream.concat(conjuncts(both.left()), conjuncts(both.right()))
        : Stream.of(test);
  }

  private static Stream<Variable> flag(Expr test) {
    Expr zero =
        switch (test) {
          case Unary not when not.op() == UnaryOp.NOT -> not.operand();
          case Binary equal when equal.op() == BinaryOp.EQUAL && Exprs.is(equal.right(), 0) ->
              equal.left();
          default -> Exprs.TRUE;
        };
    Expr plain = zero instanceof Cast cast ? cast.operand() : zero;
    return plain instanceof Load load && load.variable().isScalar() && !load.type().isReal()
        ? Stream.of(load.variable())
        : Stream.empty();
  }

  /** Whether a block surely sets a flag. */
  private static boolean raises(List<Stmt> block, Set<Variable> flags) {
    return block.stream()
        .anyMatch(
            stmt ->
                stmt instanceof Assign assign
                        && flags.contains(assign.target().variable())
                        && assign.value() instanceof IntConst value
                        && value.value() != 0
                    || stmt instanceof If branch
                        && raises(branch.whenTrue(), flags)
                        && raises(branch.whenFalse(), flags));
  }

  /** What the loop writes and does not declare. */
  Set<Variable> written() {
    Set<Variable> written = Stmts.written(loop.body());
    written.removeAll(Stmts.declared(loop.body()));
    return written;
  }

  /** What the tests watch, apart from the flags that no longer change. */
  Set<Variable> watched() {
    Set<Variable> watched = new LinkedHashSet<>();
    tests.forEach(test -> Exprs.loads(test).forEach(load -> watched.add(load.variable())));
    watched.retainAll(Stmts.written(body.subList(flags.size(), body.size())));
    return watched;
  }
}
