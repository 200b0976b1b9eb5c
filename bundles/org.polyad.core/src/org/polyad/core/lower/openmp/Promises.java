package org.polyad.core.lower.openmp;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Exitable;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.Vouched;

/**
 * Lists the variables that an author's word on a loop covers: those that the loop writes and that
 * all its threads share.
 */
final class Promises {
  private final Marks marks;

  /** What some construct around the present statement keeps a copy of for each thread. */
  private Set<Variable> copies = Set.of();

  private Optional<Mark.Promise> promise = Optional.empty();

  /** How many loops stand between that promise and the present statement. */
  private int depth;

  Promises(Marks marks) {
    this.marks = marks;
  }

  List<Stmt> block(List<Stmt> block) {
    return block.stream().map(this::statement).toList();
  }

  private Stmt statement(Stmt stmt) {
    Set<Variable> outerCopies = copies;
    Optional<Mark.Promise> outerPromise = promise;
    Optional<Mark.Scope> scope = marks.of(stmt, Mark.Scope.class);
    Optional<Mark.Promise> given = marks.of(stmt, Mark.Promise.class);
    if (scope.isPresent() || given.isPresent()) {
      copies = copiesIn(stmt);
      copies.addAll(outerCopies);
      promise = given.or(() -> outerPromise);
    }
    int outerDepth = depth;
    depth = given.isPresent() ? 0 : depth + (stmt instanceof For || stmt instanceof While ? 1 : 0);
    Stmt result = Stmts.mapBlocks(stmt, this::block);
    depth = outerDepth;
    if (result instanceof For loop && promise.isPresent()) {
      result = vouching(loop, promise.get());
    }
    copies = outerCopies;
    promise = outerPromise;
    return scope.isPresent() ? withScratchInLoops(result, scope.get().unset()) : result;
  }

  private Set<Variable> copiesIn(Stmt construct) {
    Set<Variable> found = Stmts.declared(List.of(construct));
    for (Stmt stmt : Stmts.all(List.of(construct))) {
      marks
          .of(stmt, Mark.Scope.class)
          .ifPresent(
              scope -> {
                found.addAll(scope.carried());
                found.addAll(scope.exempt());
                found.addAll(marks.reduced((Exitable) stmt).keySet());
              });
    }
    return found;
  }

  /** A loop that its author has marked in another way keeps that mark. */
  private Stmt vouching(For loop, Mark.Promise word) {
    if (depth >= word.loops().size()
        || !word.loops().get(depth).equals(loop.span())
        || !(loop.execution() instanceof Execution.InOrder)
        || !word.sums() && !marks.isTrusted()) {
      return loop;
    }
    Set<Variable> covered = Stmts.written(loop.body());
    covered.removeAll(copies);
    covered.removeAll(word.exempt());
    Optional<Set<Variable>> summed = summed(loop, word);
    summed.ifPresent(sums -> sums.retainAll(covered));
    Vouched vouched = summed.map(sums -> new Vouched(covered, sums)).orElse(Vouched.NOTHING);
    For trusted = loop.run(new Execution.Independent(vouched));
    if (Exprs.TRUE.equals(word.condition())) {
      return trusted;
    }
    // A second version pays only where analysis cannot find out the same.
    return hasIndirectSubscript(loop, vouched)
        ? new If(word.condition(), List.of(trusted), List.of(loop), loop.span())
        : loop;
  }

  /**
   * The variables to which iterations may add together. Nothing if they can signal to each other,
   * since one may then read what another has written, in any variable.
   */
  private Optional<Set<Variable>> summed(For loop, Mark.Promise word) {
    Set<Variable> summed = new HashSet<>();
    Set<Variable> watched = new HashSet<>();
    for (Stmt stmt : Stmts.all(loop.body())) {
      if (!word.sums() && marks.maySynchronise(stmt)) {
        return Optional.empty();
      }
      if (word.sums() && adds(stmt)) {
        summed.add(Stmts.targets(stmt).getFirst().variable());
      }
      if (marks.of(stmt, Mark.Exclusive.class).isPresent()) {
        List<Stmt> block = ((Exitable) stmt).body();
        Set<Variable> outer = Stmts.written(block);
        outer.removeAll(Stmts.declared(block));
        if (outer.isEmpty()
            || Stmts.all(block).stream()
                .anyMatch(
                    inner ->
                        !(inner instanceof Increment)
                            && Stmts.targets(inner).stream()
                                .anyMatch(target -> outer.contains(target.variable())))) {
          return Optional.empty();
        }
        summed.addAll(outer);
        watched.addAll(Stmts.read(block));
      }
    }
    return Optional.of(summed).filter(sums -> Collections.disjoint(sums, watched));
  }

  private static boolean adds(Stmt stmt) {
    return stmt instanceof Increment
        || stmt instanceof Assign assign
            && assign.value() instanceof Binary sum
            && (sum.op() == BinaryOp.ADD || sum.op() == BinaryOp.SUBTRACT)
            && Exprs.loads(sum).contains(assign.target());
  }

  private static boolean hasIndirectSubscript(For loop, Vouched vouched) {
    Set<Variable> data = new HashSet<>();
    Predicate<Expr> indirect =
        value -> Exprs.reads(value, read -> read.rank() > 0 || data.contains(read));
    for (Stmt stmt : Stmts.all(loop.body())) {
      for (Load target : Stmts.targets(stmt)) {
        if (vouched.lists(target.variable()) && target.subscripts().stream().anyMatch(indirect)) {
          return true;
        }
      }
      if (Stmts.operands(stmt).stream().anyMatch(indirect)) {
        Stmts.targets(stmt).forEach(target -> data.add(target.variable()));
        if (stmt instanceof For inner) {
          data.add(inner.counter());
        }
      }
    }
    return false;
  }

  /**
   * Declares a private copy in the one independent loop that uses it. Any iteration may be the
   * first of its thread, so none can count on what another has left there. That is not so for a
   * loop that runs again, since a static schedule gives each thread the same iterations.
   */
  private static Stmt withScratchInLoops(Stmt scope, Set<Variable> unset) {
    Stmt result = scope;
    for (Variable copy : unset) {
      Optional<For> home = home(result, copy, uses(List.of(result), copy));
      if (home.isPresent()) {
        result = moved(result, copy, home.get());
      }
    }
    return result;
  }

  private static Optional<For> home(Stmt stmt, Variable copy, long all) {
    boolean independent =
        stmt instanceof For loop && loop.execution() instanceof Execution.Independent;
    if (!independent && (stmt instanceof For || stmt instanceof While)) {
      return Optional.empty();
    }
    return Stmts.blocks(stmt).stream()
        .filter(block -> all > 0 && uses(block, copy) == all)
        .findFirst()
        .flatMap(
            block ->
                block.stream()
                    .flatMap(inner -> home(inner, copy, all).stream())
                    .findFirst()
                    .or(() -> independent ? Optional.of((For) stmt) : Optional.empty()));
  }

  private static Stmt moved(Stmt stmt, Variable copy, For home) {
    if (stmt == home) {
      return home.withBody(Stmts.concat(List.of(new Declare(copy, home.span())), home.body()));
    }
    return Stmts.mapBlocks(
        stmt,
        block ->
            block.stream()
                .filter(inner -> !(inner instanceof Declare old && old.variable().equals(copy)))
                .map(inner -> moved(inner, copy, home))
                .toList());
  }

  private static long uses(List<Stmt> block, Variable variable) {
    return Stmts.all(block).stream()
        .filter(
            stmt ->
                Stmts.readBy(stmt).contains(variable)
                    || Stmts.targets(stmt).stream().map(Load::variable).anyMatch(variable::equals))
        .count();
  }
}
