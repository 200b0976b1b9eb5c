package org.polyad.core.emit.c;

import java.nio.file.Path;
import java.util.List;
import org.polyad.core.Routine;
import org.polyad.core.library.Library;
import org.polyad.core.normalize.Flattening;
import org.polyad.core.source.SourceFile;

/** Prints a routine as C99, with OpenMP if its request allows that. */
public final class CEmitter {
  private CEmitter() {}

  /** The text of NAME.h and of NAME.c, where NAME is the procedure's name. */
  public record Files(String header, String source, List<Loan> loans) {}

  /** What must follow the text of a source, so that the generated code can reach its statics. */
  public record Loan(SourceFile source, String fileName, String text) {}

  /** Tells users what to do with the file of a loan. */
  public static String instruction(Loan loan) {
    return "compile %s in place of %s, whose static variables it lends to the derivative"
        .formatted(loan.fileName(), Path.of(loan.source().name()).getFileName());
  }

  public static Files emit(Routine routine) {
    if (routine.whole().isPresent()) {
      return new WholeFile(routine).files();
    }
    CArrayTable arrays = CArrayTable.of(routine);
    Routine surveyed = arrays.survey().routine();
    CUnit unit =
        CUnit.of(surveyed.withBody(Flattening.forPrinting(Library.forC(surveyed.procedure()))));
    unit.preamble().use(CHelper.STRICT_MATH);
    unit.preamble().use(CHelper.WIDE_LONG);
    new CFunction(unit, arrays).print();
    String source =
        "#include \"" + routine.procedure().name() + ".h\"\n\n" + unit.preamble() + unit.code();
    return new Files(CHeader.of(routine), source, List.of());
  }

  /** The function's prototype as C sees it in the header, on one line and without a semicolon. */
  public static String signature(Routine routine) {
    return routine.whole().isPresent()
        ? new WholeFile(routine).signature()
        : new CSignature(CUnit.of(routine)).print(CSignature.Form.PROTOTYPE);
  }
}
