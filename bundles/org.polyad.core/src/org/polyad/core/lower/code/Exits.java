package org.polyad.core.lower.code;

import java.util.ArrayList;
import java.util.List;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Exit;
import org.polyad.core.ir.Stmt.Exitable;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.source.Span;

/** Builds the blocks that jumps leave. */
public final class Exits {
  private Exits() {}

  /**
   * A block that goes on at its end after an exit to the label. It wraps as few statements as it
   * can.
   */
  public static List<Stmt> catching(Label label, List<Stmt> block, Span span) {
    List<Stmt> result = new ArrayList<>(withoutLast(label, block));
    int first = 0;
    while (first < result.size() && count(label, result.subList(first, first + 1)) == 0) {
      first++;
    }
    if (first < result.size()) {
      List<Stmt> rest = result.subList(first, result.size());
      Stmt wrapped = new Exitable(label, rest, span);
      rest.clear();
      result.add(wrapped);
    }
    return result;
  }

  /** Drops the exits after which the block would end anyway. */
  private static List<Stmt> withoutLast(Label label, List<Stmt> block) {
    if (block.isEmpty()) {
      return block;
    }
    Stmt last = block.getLast();
    if (last instanceof Exit exit && exit.label().equals(label)) {
      return block.subList(0, block.size() - 1);
    }
    List<Stmt> result = new ArrayList<>(block);
    if (last instanceof If || last instanceof Exitable) {
      result.set(block.size() - 1, Stmts.mapBlocks(last, inner -> withoutLast(label, inner)));
    }
    return result;
  }

  /** How many exits to the label a block has. */
  static long count(Label label, List<Stmt> block) {
    return Stmts.all(block).stream()
        .filter(stmt -> stmt instanceof Exit exit && exit.label().equals(label))
        .count();
  }
}
