package org.polyad.core.derive.solver;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * At the solution of {@code u = fmin(u, next)} the two are equal, and the step would be the
 * identity. There u gives way by a few roundings, so that next wins.
 *
 * <pre>
 * c = d[j] + w                  d[i] += way; c = d[j] + w
 * if (c &lt; d[i]) d[i] = c   to   if (c &lt; d[i]) d[i] = c
 *                               if (d[i] is as it was raised) d[i] -= way
 * </pre>
 *
 * <p>It does so before the candidate is computed, so an edge of length zero to itself does not win.
 * It takes that back, or the candidates that are computed from it would lose in turn.
 */
final class Incumbents {
  private final StepTests tests;

  /** The variables that may win a choice against their own new values. */
  private final Set<Variable> resting;

  /** For the statement that compares or copies them, the elements that give way. */
  private final Map<Stmt, Set<Extremum>> readers = new IdentityHashMap<>();

  /**
   * @param body of a step that takes no exit and skips no update
   */
  Incumbents(List<Stmt> body, StepTests tests) {
    this.tests = tests;
    this.resting = Stillness.resting(body, tests);
    Stmts.walk(body, stmt -> Extremum.in(stmt).forEach(choice -> note(choice, stmt)));
  }

  boolean exist() {
    return !readers.isEmpty();
  }

  private void note(Extremum choice, Stmt stmt) {
    Load kept = choice.kept();
    Set<Variable> written = Stmts.written(List.of(stmt));
    Predicate<Variable> feeds =
        state ->
            resting.contains(state)
                && (written.contains(state)
                    || !Collections.disjoint(written, tests.influence().nearest(state)));
    if (resting.contains(kept.variable()) && feeds.test(kept.variable())) {
      if (!written.contains(kept.variable()) || isTarget(kept, stmt)) {
        add(stmt, choice);
        return;
      }
    } else if (kept.variable().isScalar()) {
      for (Stmt write : tests.writesTo(kept.variable())) {
        if (write instanceof Assign(Load copy, Load source, Span span)
            && feeds.test(source.variable())) {
          add(write, new Extremum(source, choice.least()));
          return;
        }
      }
    }
    if (isTarget(kept, stmt) && resting.stream().anyMatch(feeds)) {
      add(stmt, choice);
    }
  }

  private void add(Stmt reader, Extremum choice) {
    readers.computeIfAbsent(reader, key -> new LinkedHashSet<>()).add(choice);
  }

  private static boolean isTarget(Load element, Stmt stmt) {
    return Stmts.all(List.of(stmt)).stream().anyMatch(one -> Stmts.targets(one).contains(element));
  }

  /** A block of the step, in which they give way. */
  List<Stmt> yielding(List<Stmt> block) {
    List<List<Stmt>> code = new ArrayList<>();
    block.forEach(stmt -> code.add(new ArrayList<>(List.of(inside(stmt)))));
    for (int at = 0; at < block.size(); at++) {
      for (Extremum choice : readers.getOrDefault(block.get(at), Set.of())) {
        Load kept = choice.kept();
        int first = at;
        while (first > 0 && !kept.variable().isScalar() && leaves(block.get(first - 1), kept)) {
          first--;
        }
        // A copy is compared later.
        int last = Extremum.in(block.get(at)).isEmpty() ? block.size() - 1 : at;
        Span span = block.get(at).span();
        Load way = Terms.frozen("way", kept.type());
        Load raised = Terms.frozen("given_way", kept.type());
        code.get(first).addAll(0, givingWay(choice, way, raised, span));
        for (Load holder : holders(kept, block.subList(at, last + 1))) {
          Stmt back = new Increment(holder, Reals.negate(way), span);
          Expr won = Exprs.binary(BinaryOp.EQUAL, holder, raised);
          code.get(last).add(new If(won, List.of(back), List.of(), span));
        }
      }
    }
    return code.stream().flatMap(List::stream).toList();
  }

  /** Other iterations of a parallel loop may read an element while it gives way. */
  private Stmt inside(Stmt stmt) {
    if (stmt instanceof While
        || Stmts.all(List.of(stmt)).stream().noneMatch(readers::containsKey)) {
      return stmt;
    }
    Stmt changed = Stmts.mapBlocks(stmt, this::yielding);
    return changed instanceof For loop && loop.execution() instanceof Execution.Independent
        ? loop.run(Execution.IN_ORDER)
        : changed;
  }

  private static boolean leaves(Stmt stmt, Load element) {
    return !Exprs.reads(element, Stmts.changing(List.of(stmt))::contains);
  }

  private static List<Stmt> givingWay(Extremum choice, Load way, Load raised, Span span) {
    Load kept = choice.kept();
    Type type = kept.type();
    Expr size =
        Terms.sum(
            Terms.times(Terms.roundings(type), Terms.abs(kept)),
            Exprs.constant(Ties.nudge(type), type));
    Expr signed = choice.least() ? size : Reals.negate(size);
    return Stream.of(
            Stmts.define(
                way.variable(), Exprs.select(Terms.isFinite(kept), signed, Reals.zero(type)), span),
            List.<Stmt>of(new Increment(kept, way, span)),
            Stmts.define(raised.variable(), kept, span))
        .flatMap(List::stream)
        .toList();
  }

  /** The places in which some statements may leave an element's value. */
  private static List<Load> holders(Load kept, List<Stmt> code) {
    Set<Variable> changed = Stmts.changing(code);
    return Stream.concat(
            Stream.of(kept),
            code.stream().filter(Assign.class::isInstance).map(Stmts::targets).map(List::getFirst))
        .filter(place -> place.type() == kept.type())
        .filter(
            place ->
                place.subscripts().stream().noneMatch(at -> Exprs.reads(at, changed::contains)))
        .distinct()
        .toList();
  }
}
