package org.polyad.core.model;

import java.util.ArrayList;
import java.util.List;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;

/**
 * A loop or a branch, seen from a statement inside it.
 *
 * @param taken for a branch, whether the statement is in its first block
 * @param order the owner's place in the source order of its block of code
 * @param lasting whether it is a branch whose test keeps its value throughout its blocks
 */
public record Frame(Stmt owner, boolean taken, int order, boolean lasting) {
  public boolean isLoop() {
    return !(owner instanceof If);
  }

  /** Tells its block from the others in the same code. */
  int key() {
    return taken ? order : ~order;
  }

  /** Whether both belong to the very same statement. */
  public boolean sharesOwner(Frame other) {
    return order == other.order;
  }

  /** The frames that hold a block directly inside a statement. */
  public static List<Frame> enter(List<Frame> outer, Stmt owner, boolean taken, int order) {
    List<Frame> frames = new ArrayList<>(outer);
    boolean lasting =
        owner instanceof If branch
            && !Exprs.reads(branch.condition(), variable -> variable.type().isReal())
            && !Exprs.reads(branch.condition(), Stmts.written(List.of(branch))::contains);
    frames.add(new Frame(owner, taken, order, lasting));
    return frames;
  }

  /** The counted loops among some frames. */
  public static List<For> countedLoops(List<Frame> frames) {
    return frames.stream()
        .map(Frame::owner)
        .filter(For.class::isInstance)
        .map(For.class::cast)
        .toList();
  }
}
