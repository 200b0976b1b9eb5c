package org.polyad.core.emit.c;

import org.polyad.core.Routine;
import org.polyad.core.library.Library;
import org.polyad.core.normalize.Flattening;

/** Prints a routine as C99, with OpenMP if its request allows that. */
public final class CEmitter {
  private CEmitter() {}

  /** The text of NAME.h and of NAME.c, where NAME is the procedure's name. */
  public record Files(String header, String source) {}

  public static Files emit(Routine routine) {
    CArrayTable arrays = CArrayTable.of(routine);
    Routine surveyed = arrays.survey().routine();
    CUnit unit =
        CUnit.of(surveyed.withBody(Flattening.forPrinting(Library.forC(surveyed.procedure()))));
    unit.preamble().use(CHelper.STRICT_MATH);
    unit.preamble().use(CHelper.WIDE_LONG);
    new CFunction(unit, arrays).print();
    String source =
        "#include \"" + routine.procedure().name() + ".h\"\n\n" + unit.preamble() + unit.code();
    return new Files(CHeader.of(routine), source);
  }

  /** The function's prototype as C sees it in the header, on one line and without a semicolon. */
  public static String signature(Routine routine) {
    return new CSignature(CUnit.of(routine)).print(CSignature.Form.PROTOTYPE);
  }
}
