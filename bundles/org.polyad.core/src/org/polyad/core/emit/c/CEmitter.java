package org.polyad.core.emit.c;

import java.util.List;
import java.util.function.Function;
import org.polyad.core.Routine;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.library.Library;
import org.polyad.core.normalize.Flattening;
import org.polyad.core.ranges.Survey;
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
        .formatted(loan.fileName(), loan.source().shortName());
  }

  public static Files emit(Routine routine) {
    if (routine.whole().isPresent()) {
      return new WholeFile(routine).files();
    }
    CPreamble preamble = new CPreamble();
    preamble.use(CHelper.STRICT_MATH);
    preamble.use(CHelper.WIDE_LONG);
    String function = function(CArrayTable.of(routine), preamble, "", Library::forC);
    String source = "#include \"" + routine.procedure().name() + ".h\"\n\n" + preamble + function;
    return new Files(CHeader.of(routine), source, List.of());
  }

  /**
   * A whole program as the host's part of a CUDA file.
   *
   * @param ending of the header's guard
   * @param remark a comment that follows the prototype
   * @param kernels prints those of the routine, in C++
   */
  public static Files emitInCuda(
      Routine routine, String ending, String remark, Function<CPreamble, String> kernels) {
    WholeFile file = new WholeFile(routine, WholeFile.Language.CPLUSPLUS);
    String source = file.sourceInCuda(kernels);
    return new Files(
        new WholeFile(routine).header().text(ending, file.loans(), remark), source, file.loans());
  }

  /** The function's prototype as C sees it in the header, on one line and without a semicolon. */
  public static String signature(Routine routine) {
    return routine.whole().isPresent()
        ? new WholeFile(routine).signature()
        : new CSignature(CUnit.of(routine)).print(CSignature.Form.PROTOTYPE);
  }

  /** A kernel of a whole program, whose caller has seen to it that its arrays are apart. */
  static String part(Routine kernel, CPreamble preamble, boolean besideHeaders) {
    return function(
        new CArrayTable(List.of(), new Survey(kernel, family -> false)),
        preamble,
        "static ",
        procedure -> Library.forC(procedure, besideHeaders));
  }

  private static String function(
      CArrayTable arrays,
      CPreamble preamble,
      String storage,
      Function<Procedure, List<Stmt>> spelled) {
    Routine surveyed = arrays.survey().routine();
    List<Stmt> body = spelled.apply(surveyed.procedure());
    if (surveyed.request().parallel()) {
      body = SerialVersions.add(LaneSums.outOfBranches(body), surveyed.request());
    }
    CUnit unit = CUnit.of(surveyed.withBody(Flattening.forPrinting(body)), preamble);
    new CFunction(unit, arrays).print(storage);
    return unit.code().toString();
  }
}
