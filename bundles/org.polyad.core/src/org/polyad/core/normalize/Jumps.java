package org.polyad.core.normalize;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Exit;
import org.polyad.core.ir.Stmt.Exitable;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/** Replaces exits by branches, and by flags where a branch alone cannot skip the right code. */
public final class Jumps {
  private final Map<Label, Variable> flags = new HashMap<>();
  private final Set<Label> raised = new HashSet<>();
  private final Map<Stmt, Set<Label>> exits = new IdentityHashMap<>();

  private Jumps() {}

  public static List<Stmt> structure(List<Stmt> block) {
    return new Jumps().block(block, Set.of());
  }

  /**
   * Reaching the end of the block does the same as an exit to one of the labels that are {@code
   * next}.
   */
  private List<Stmt> block(List<Stmt> block, Set<Label> next) {
    List<Stmt> result = new ArrayList<>();
    for (int at = 0; at < block.size(); at++) {
      Stmt stmt = block.get(at);
      List<Stmt> rest = block.subList(at + 1, block.size());
      if (stmt instanceof Exit exit) {
        if (!next.contains(exit.label())) {
          raised.add(exit.label());
          result.add(new Assign(Exprs.load(flag(exit.label())), Exprs.TRUE, exit.span()));
        }
        break;
      }
      if (stmt instanceof If branch
          && (alwaysExits(branch.whenTrue()) || alwaysExits(branch.whenFalse()))) {
        result.add(
            Stmts.mapBlocks(
                branch,
                inner -> block(alwaysExits(inner) ? inner : Stmts.concat(inner, rest), next)));
        break;
      }
      result.addAll(statement(stmt, rest.isEmpty() ? next : Set.of()));
      if (!exitsOf(stmt).isEmpty() && !rest.isEmpty()) {
        result.add(
            new If(noneTaken(exitsOf(stmt)), block(rest, next), List.of(), rest.getFirst().span()));
        break;
      }
    }
    return result;
  }

  private List<Stmt> statement(Stmt stmt, Set<Label> next) {
    Set<Label> leaving = exitsOf(stmt);
    return switch (stmt) {
      case Exitable exitable -> {
        Set<Label> inner = new HashSet<>(next);
        inner.add(exitable.label());
        List<Stmt> body = block(exitable.body(), inner);
        yield raised.contains(exitable.label())
            ? Stmts.concat(List.of(new Declare(flag(exitable.label()), stmt.span())), body)
            : body;
      }
      case If branch -> List.of(Stmts.mapBlocks(branch, inner -> block(inner, next)));
      case While loop ->
          List.of(
              new While(
                  Integers.apply(BinaryOp.AND, noneTaken(leaving), loop.condition()),
                  block(loop.body(), Set.of()),
                  loop.execution(),
                  loop.span()));
      case For loop when !leaving.isEmpty() ->
          uncounted(loop, noneTaken(leaving), block(loop.body(), Set.of()));
      default -> List.of(Stmts.mapBlocks(stmt, inner -> block(inner, Set.of())));
    };
  }

  /** A loop that is left early must not cost the time, or the storage, of its full range. */
  static List<Stmt> uncounted(For loop, Expr goesOn, List<Stmt> body) {
    Load counter = Exprs.load(loop.counter());
    Expr inRange =
        Exprs.binary(
            loop.step() > 0 ? BinaryOp.LESS_EQUAL : BinaryOp.GREATER_EQUAL, counter, loop.last());
    Stmt advance = new Increment(counter, new IntConst(loop.step(), counter.type()), loop.span());
    While repeat =
        new While(
            Exprs.binary(BinaryOp.AND, goesOn, inRange),
            Stmts.concat(body, List.of(advance)),
            loop.execution() instanceof Execution.Independent
                ? Execution.IN_ORDER
                : loop.execution(),
            loop.span());
    return Stmts.concat(Stmts.define(loop.counter(), loop.first(), loop.span()), List.of(repeat));
  }

  private static boolean alwaysExits(List<Stmt> block) {
    return !block.isEmpty()
        && (block.getLast() instanceof Exit
            || block.getLast() instanceof If branch
                && alwaysExits(branch.whenTrue())
                && alwaysExits(branch.whenFalse()));
  }

  /** The labels outside a statement to which it may exit. */
  private Set<Label> exitsOf(Stmt stmt) {
    return Optional.ofNullable(exits.get(stmt))
        .orElseGet(
            () -> {
              Set<Label> found = new LinkedHashSet<>();
              Stmts.blocks(stmt)
                  .forEach(inner -> inner.forEach(child -> found.addAll(exitsOf(child))));
              if (stmt instanceof Exit exit) {
                found.add(exit.label());
              } else if (stmt instanceof Exitable exitable) {
                found.remove(exitable.label());
              }
              exits.put(stmt, found);
              return found;
            });
  }

  private Expr noneTaken(Set<Label> labels) {
    raised.addAll(labels);
    return Integers.all(
        labels.stream().map(label -> Integers.not(Exprs.load(flag(label)))).toList());
  }

  private Variable flag(Label label) {
    return flags.computeIfAbsent(label, key -> Variable.scalar(label.name(), Type.BOOL, Span.NONE));
  }
}
