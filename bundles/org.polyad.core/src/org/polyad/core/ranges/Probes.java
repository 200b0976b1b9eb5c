package org.polyad.core.ranges;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;

/**
 * Puts code that looks at subscripts into the block that uses them. It stands outside as many loops
 * as can be told from their ends.
 *
 * <pre>
 * for (e = a; e &lt; b; e++)             if (a &lt; b) look(column, a, b - 1);
 *   s += x[column[e]];       becomes   for (e = a; e &lt; b; e++) { look(x, column[e]); s += ...; }
 * </pre>
 */
final class Probes {
  private final Accesses accesses;
  private final Function<Access, Optional<List<Interval>>> sides;
  private final Function<Visit, List<Stmt>> look;

  /** Some statements, and the visits that they leave to the place just before them. */
  private record Part(List<Stmt> code, List<Visit> early) {}

  private Probes(
      Accesses accesses,
      Function<Access, Optional<List<Interval>>> sides,
      Function<Visit, List<Stmt>> look) {
    this.accesses = accesses;
    this.sides = sides;
    this.look = look;
  }

  /**
   * @param accesses those of the block
   * @param sides nothing for an access that is of no interest
   */
  static List<Stmt> insert(
      List<Stmt> block,
      Accesses accesses,
      Function<Access, Optional<List<Interval>>> sides,
      Function<Visit, List<Stmt>> look) {
    Probes probes = new Probes(accesses, sides, look);
    return block.stream().flatMap(stmt -> probes.closed(probes.statement(stmt)).stream()).toList();
  }

  private List<Stmt> closed(Part part) {
    return Stmts.concat(looks(part.early()), part.code());
  }

  /** Two arrays may need the same look. */
  private List<Stmt> looks(List<Visit> visits) {
    Set<List<Object>> made = new HashSet<>();
    return Visit.nests(
        visits,
        visit -> {
          List<Stmt> code = look.apply(visit);
          return made.add(List.of(visit.heads(), code)) ? code : List.of();
        });
  }

  /** Each visit moves up as far as it can, where it may meet its like. */
  private Part block(List<Stmt> block) {
    Set<Variable> changing = Stmts.changing(block);
    Map<Variable, Integer> readyAt = new HashMap<>();
    int checkedAt = 0;
    List<Part> parts = new ArrayList<>();
    List<Visit> early = new ArrayList<>();
    for (Stmt stmt : block) {
      Part part = statement(stmt);
      parts.add(new Part(part.code(), new ArrayList<>()));
      for (Visit visit : part.early()) {
        List<Variable> read =
            visit
                .operands()
                .flatMap(operand -> Exprs.loads(operand).stream())
                .map(Load::variable)
                .toList();
        int place =
            read.stream()
                .mapToInt(variable -> readyAt.getOrDefault(variable, 0))
                .reduce(visit.operands().allMatch(Integers::isHarmless) ? 0 : checkedAt, Math::max);
        (place > 0 || read.stream().anyMatch(changing::contains) ? parts.get(place).early() : early)
            .add(visit);
      }
      Stmts.changing(List.of(stmt)).forEach(variable -> readyAt.put(variable, parts.size()));
      if (Stmts.all(List.of(stmt)).stream()
          .anyMatch(inner -> inner instanceof Require || inner instanceof Invoke)) {
        checkedAt = parts.size();
      }
    }
    return new Part(parts.stream().flatMap(part -> closed(part).stream()).toList(), early);
  }

  private Part statement(Stmt stmt) {
    List<Visit> early = new ArrayList<>();

    Set<Load> always = new HashSet<>();
    for (Access access : accesses.of(stmt)) {
      Optional<Visit> visit =
          visit(access).filter(any -> access.anywhere() || !always.contains(access.load()));
      visit.ifPresent(early::add);
      if (visit.isPresent() && access.guards().isEmpty()) {
        always.add(access.load());
      }
    }
    Stmt result =
        switch (stmt) {
          case For loop ->
              loop.withBody(
                  leave(
                      block(loop.body()),
                      early,
                      visit -> Optional.of(visit.within(loop, false)).filter(all -> !all.loops())));
          case If branch -> branch(branch, early);
          case While loop ->
              Stmts.mapBlocks(loop, body -> Stmts.concat(closed(block(body)), looks(early)));
          default -> Stmts.mapBlocks(stmt, body -> closed(block(body)));
        };
    return new Part(List.of(result), early);
  }

  /** What both arms visit needs no test, and what the test visits, no second look. */
  private Stmt branch(If branch, List<Visit> early) {
    Part yes = block(branch.whenTrue());
    Part no = block(branch.whenFalse());
    List<Visit> both = yes.early().stream().filter(no.early()::contains).toList();
    early.addAll(both);
    List<Visit> made = List.copyOf(early);
    UnaryOperator<Part> rest =
        part ->
            new Part(
                part.code(), part.early().stream().filter(visit -> !made.contains(visit)).toList());
    return new If(
        branch.condition(),
        arm(rest.apply(yes), branch.condition(), early),
        arm(rest.apply(no), Integers.not(branch.condition()), early),
        branch.span());
  }

  /** A test of reals is not made twice, since the two might be rounded differently. */
  private List<Stmt> arm(Part block, Expr condition, List<Visit> early) {
    boolean whole = !Exprs.contains(condition, part -> part.type().isReal());
    return leave(block, early, visit -> Optional.of(visit.under(condition)).filter(any -> whole));
  }

  /** Adds to {@code early} the visits that can leave a block, and keeps the others at its start. */
  private List<Stmt> leave(Part part, List<Visit> early, Function<Visit, Optional<Visit>> outside) {
    List<Visit> inside = new ArrayList<>();
    part.early()
        .forEach(
            visit -> outside.apply(visit).ifPresentOrElse(early::add, () -> inside.add(visit)));
    return closed(new Part(part.code(), inside));
  }

  private Optional<Visit> visit(Access access) {
    return sides
        .apply(access)
        .map(
            found -> {
              Visit visit = new Visit(access.variable(), List.of(), found);
              for (Expr condition : Sides.conditions(access).reversed()) {
                visit = visit.under(condition);
              }
              return visit;
            });
  }
}
