package org.polyad.core.lower;

import java.util.List;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Type;

/** The C library's functions through which lowering takes, copies and frees memory of its own. */
final class OwnMemory {
  static final DataType SIZE = DataType.of(Type.ULONG);
  static final DataType SEEN = new DataType.PointerTo(DataType.NOTHING, true);
  static final Home LIBRARY = new Home.Standard("stdlib.h");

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

  private OwnMemory() {}
}
