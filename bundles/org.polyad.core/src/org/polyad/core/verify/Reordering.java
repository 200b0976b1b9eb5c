package org.polyad.core.verify;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.polyad.core.ir.Stmt;
import org.polyad.core.model.Access;
import org.polyad.core.model.Frame;
import org.polyad.core.model.LoopModel;

/**
 * What a pass has done to the order of some code: a map from each old instance of a statement to
 * its new time.
 */
public sealed interface Reordering {
  /** What enclosed the code. */
  List<Frame> outside();

  /** The code as it was. No statement object stands twice in it. */
  List<Stmt> before();

  /**
   * The same statements in other loops. The new code is itself the map, so a wrong bound is found
   * as surely as a wrong order.
   *
   * @param after holds the very objects that {@code before} holds, each once or more. Where one
   *     stands, each of its old counters is a counter again, or a local that is assigned once.
   */
  record NewLoops(List<Frame> outside, List<Stmt> before, List<Stmt> after) implements Reordering {}

  /**
   * Some accesses leave the code, and all their instances run before or after the rest, in any
   * order. A read may also be repeated where it was.
   *
   * @param moved those of an {@link Accesses} of {@code before}
   */
  record Move(List<Frame> outside, List<Stmt> before, Set<Access> moved, When when)
      implements Reordering {
    /** Out of a loop. */
    public Move(LoopModel model, Collection<Access> moved, When when) {
      this(model.outside(), List.of(model.loop()), Set.copyOf(moved), when);
    }
  }

  /** Where moved accesses go. */
  enum When {
    FIRST,
    LAST
  }
}
