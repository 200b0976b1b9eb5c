package org.polyad.core.lower;

import java.util.List;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Type;

/** The functions through which data that have derivatives are sorted. */
public final class Sorting {
  private static final DataType SIZE = DataType.of(Type.ULONG);
  private static final DataType SEEN = new DataType.PointerTo(DataType.NOTHING, true);
  private static final Home LIBRARY = new Home.Standard("stdlib.h");

  /**
   * Fills an array with the old position of each element, and moves nothing. It gives 0 if it
   * fails.
   */
  public static final Callee ORDER =
      new Callee(
          "polyad_order",
          new DataType.Code(
              DataType.of(Type.INT),
              List.of(DataType.of(Type.LONG).pointer(), SEEN, SIZE, SIZE, SEEN),
              false),
          Callee.Nature.STATELESS,
          LIBRARY,
          true);

  static final Callee ALLOCATE =
      new Callee(
          "malloc",
          new DataType.Code(DataType.NOTHING.pointer(), List.of(SIZE), false),
          Callee.Nature.ALLOCATES,
          LIBRARY,
          true);

  static final Callee RELEASE =
      new Callee(
          "free",
          new DataType.Code(DataType.NOTHING, List.of(DataType.NOTHING.pointer()), false),
          Callee.Nature.RELEASES,
          LIBRARY,
          true);

  static final Callee MOVE =
      new Callee(
          "memmove",
          new DataType.Code(
              DataType.NOTHING.pointer(), List.of(DataType.NOTHING.pointer(), SEEN, SIZE), false),
          Callee.Nature.COPIES,
          new Home.Standard("string.h"),
          true);

  private Sorting() {}

  static boolean isSort(Call call) {
    return call.callee()
        .filter(callee -> callee.home().system() && "qsort".equals(callee.name()))
        .isPresent();
  }
}
