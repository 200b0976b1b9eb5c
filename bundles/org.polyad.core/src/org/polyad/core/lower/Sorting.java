package org.polyad.core.lower;

import java.util.List;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Type;

/** The functions through which data that have derivatives are sorted. */
public final class Sorting {

  /**
   * Fills an array with the old position of each element, and moves nothing. It gives 0 if it
   * fails.
   */
  public static final Callee ORDER =
      new Callee(
          "polyad_order",
          new DataType.Code(
              DataType.of(Type.INT),
              List.of(
                  DataType.of(Type.LONG).pointer(),
                  OwnMemory.SEEN,
                  OwnMemory.SIZE,
                  OwnMemory.SIZE,
                  OwnMemory.SEEN),
              false),
          Callee.Nature.STATELESS,
          OwnMemory.LIBRARY,
          true);

  private Sorting() {}

  static boolean isSort(Call call) {
    return call.callee()
        .filter(callee -> callee.home().system() && "qsort".equals(callee.name()))
        .isPresent();
  }
}
