package org.polyad.core.emit.c;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmt.Push;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;
import org.polyad.core.usage.Lifetimes;
import org.polyad.core.usage.Usage;

/**
 * Finds the arrays that an iteration fills only to put them on a tape, or takes off one whole.
 * Those live on the tape itself, and the loops that would copy them are left out.
 */
final class TapeBlocks {
  private final Map<Variable, Block> blocks = new HashMap<>();
  private final Set<Stmt> copying = Collections.newSetFromMap(new IdentityHashMap<>());

  /** Where an array lives, and whether it is being put there. */
  record Block(Variable tape, boolean pushed) {}

  TapeBlocks(List<Stmt> body) {
    Stmts.walk(body, stmt -> Stmts.blocks(stmt).forEach(this::search));
  }

  Optional<Block> of(Variable array) {
    return Optional.ofNullable(blocks.get(array));
  }

  boolean isLeftOut(Stmt loop) {
    return copying.contains(loop);
  }

  private void search(List<Stmt> block) {
    for (int at = 0; at < block.size(); at++) {
      List<For> nest = new ArrayList<>();
      Stmt inner = block.get(at);
      while (inner instanceof For loop && loop.body().size() == 1) {
        nest.add(loop);
        inner = loop.body().getFirst();
      }
      List<Stmt> before = block.subList(0, at);
      List<Stmt> after = block.subList(at + 1, block.size());
      if (inner instanceof Push(Variable tape, Load element, Span span)
          && sweeps(nest, element, 1)) {
        note(block.get(at), element.variable(), new Block(tape, true), before, after);
      } else if (inner instanceof Pop(Variable tape, Load element, Span span)
          && sweeps(nest, element, -1)) {
        note(block.get(at), element.variable(), new Block(tape, false), before, after);
      }
    }
  }

  private void note(Stmt loop, Variable array, Block block, List<Stmt> before, List<Stmt> after) {
    Set<Variable> idle = Usage.mentioned(block.pushed() ? after : before);
    boolean declaredHere =
        before.stream()
            .anyMatch(stmt -> stmt instanceof Declare declare && declare.variable().equals(array));
    if (declaredHere
        && array.use() == Variable.Use.STORE
        && Lifetimes.onHeap(array)
        && !idle.contains(array)
        && !Stmts.changing(Stmts.concat(before, after)).contains(block.tape())) {
      blocks.put(array, block);
      copying.add(loop);
    }
  }

  /** Whether the loops come to all elements in the order of memory, or in the opposite one. */
  private static boolean sweeps(List<For> nest, Load element, long step) {
    List<Expr> extents = element.variable().knownExtents();
    return !nest.isEmpty()
        && nest.size() == extents.size()
        && IntStream.range(0, nest.size())
            .allMatch(
                at -> {
                  For loop = nest.get(at);
                  return loop.step() == step
                      && Exprs.is(loop.low(), 0)
                      && element.subscripts().get(at).equals(Exprs.load(loop.counter()))
                      && Exprs.is(Integers.minus(extents.get(at), loop.high()), 1);
                });
  }
}
