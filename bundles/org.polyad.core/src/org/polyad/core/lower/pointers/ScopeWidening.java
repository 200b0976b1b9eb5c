package org.polyad.core.lower.pointers;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.integers.KnownIntegers;
import org.polyad.core.source.Rejection;
import org.polyad.core.tidy.Freshen;

/** Gives each variable one declaration, in a block that holds all of its uses. */
public final class ScopeWidening {
  private final KnownIntegers facts;
  private final Set<Variable> escaped = new LinkedHashSet<>();
  private final Set<Variable> locals;

  private ScopeWidening(List<Stmt> body, KnownIntegers facts) {
    this.facts = facts;
    this.locals = Stmts.declared(body);
  }

  /**
   * Moves declarations out of branches and of blocks that a jump leaves. None has to leave a loop,
   * as nothing that is declared in one is used after its iteration.
   */
  public static List<Stmt> widen(List<Stmt> body, KnownIntegers facts) {
    List<Stmt> result = body;
    while (true) {
      ScopeWidening scopes = new ScopeWidening(result, facts);
      scopes.findEscaped(result, new HashSet<>());
      if (scopes.escaped.isEmpty()) {
        return Freshen.apply(result, List.of());
      }
      for (Variable variable : scopes.escaped) {
        result = scopes.hoist(result, variable);
      }
    }
  }

  private void findEscaped(List<Stmt> block, Set<Variable> visible) {
    List<Variable> added = new ArrayList<>();
    for (Stmt stmt : block) {
      used(stmt)
          .filter(variable -> locals.contains(variable) && !visible.contains(variable))
          .forEach(escaped::add);
      Optional<Variable> own =
          stmt instanceof Declare declare
              ? Optional.of(declare.variable())
              : stmt instanceof For loop ? Optional.of(loop.counter()) : Optional.empty();
      own.filter(visible::add).ifPresent(added::add);
      Stmts.blocks(stmt).forEach(inner -> findEscaped(inner, visible));
    }
    added.forEach(visible::remove);
  }

  private static Stream<Variable> used(Stmt stmt) {
    return Stream.concat(
            Stmts.targets(stmt).stream(),
            Stmts.operands(stmt).stream().flatMap(operand -> Exprs.loads(operand).stream()))
        .map(Load::variable);
  }

  private static boolean declares(Stmt stmt, Variable variable) {
    return stmt instanceof Declare declare && declare.variable().equals(variable);
  }

  private static boolean mentions(Stmt stmt, Variable variable) {
    return declares(stmt, variable)
        || used(stmt).anyMatch(variable::equals)
        || Stmts.blocks(stmt).stream().anyMatch(block -> mentions(block, variable));
  }

  private static boolean mentions(List<Stmt> block, Variable variable) {
    return block.stream().anyMatch(stmt -> mentions(stmt, variable));
  }

  private List<Stmt> hoist(List<Stmt> block, Variable variable) {
    int[] positions =
        IntStream.range(0, block.size())
            .filter(at -> mentions(block.get(at), variable))
            .limit(2)
            .toArray();
    if (positions.length == 0) {
      return block;
    }
    List<Stmt> result = new ArrayList<>(block);
    Stmt first = block.get(positions[0]);
    if (positions.length == 1
        && used(first).noneMatch(variable::equals)
        && Stmts.blocks(first).stream().filter(inner -> mentions(inner, variable)).count() == 1) {
      result.set(positions[0], Stmts.mapBlocks(first, inner -> hoist(inner, variable)));
      return result;
    }
    List<Stmt> ahead = new ArrayList<>();
    Set<Variable> moved = new LinkedHashSet<>();
    variable.knownExtents().forEach(extent -> prepare(extent, first, variable, ahead, moved));
    ahead.add(new Declare(variable, variable.span()));
    result =
        new ArrayList<>(
            Stmts.rewrite(
                block.subList(positions[0], block.size()),
                stmt ->
                    declares(stmt, variable)
                            || moved.stream()
                                .anyMatch(
                                    size ->
                                        declares(stmt, size)
                                            || Stmts.targets(stmt).contains(Exprs.load(size)))
                        ? List.of()
                        : List.of(stmt)));
    result.addAll(0, ahead);
    result.addAll(0, block.subList(0, positions[0]));
    return result;
  }

  /** Computes ahead of a statement what it would compute for the extent of an array. */
  private void prepare(
      Expr extent, Stmt passed, Variable array, List<Stmt> ahead, Set<Variable> moved) {
    Set<Variable> changed = Stmts.changing(List.of(passed));
    if (Exprs.contains(extent, KnownIntegers::mayTrap)) {
      throw unknownSize(array);
    }
    for (Load load : Exprs.loads(extent)) {
      Variable size = load.variable();
      if (changed.contains(size) && !moved.contains(size)) {
        Expr value =
            Stmts.all(List.of(passed)).stream()
                .filter(
                    stmt ->
                        facts.isStable(load)
                            && stmt instanceof Assign assign
                            && assign.target().equals(load))
                .map(stmt -> ((Assign) stmt).value())
                .findFirst()
                .orElseThrow(() -> unknownSize(array));
        prepare(value, passed, array, ahead, moved);
        moved.add(size);
        ahead.addAll(
            List.of(new Declare(size, array.span()), new Assign(load, value, array.span())));
      }
    }
  }

  private static Rejection unknownSize(Variable array) {
    return Rejection.at(
        array.span(),
        array.name()
            + " is used outside the block that allocates it, and its size is not known before that block",
        "compute the size into a variable before the block");
  }
}
