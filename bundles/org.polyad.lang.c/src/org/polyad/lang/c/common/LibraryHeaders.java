package org.polyad.lang.c.common;

import java.util.List;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.syntax.TranslationUnit;

/** The headers of BLAS and LAPACK, which are not read if they are the system's. */
public final class LibraryHeaders {
  /** The macros with which they declare sizes of 64 bits. */
  private static final List<String> WIDE =
      List.of("LAPACK_ILP64", "MKL_ILP64", "OPENBLAS_USE64BITINT", "WeirdNEC");

  private LibraryHeaders() {}

  /** For a routine that has no declaration. */
  public static void requireNarrow(TranslationUnit unit, IASTName name, Span span) {
    for (String macro : WIDE) {
      if (unit.macros().containsKey(macro)) {
        throw Rejection.at(
            span,
            "with " + macro + ", the types that " + name + " takes are not known",
            "declare it, or name the folder of its header with -I");
      }
    }
  }
}
