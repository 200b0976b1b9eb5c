package org.polyad.core;

import java.util.List;
import org.polyad.core.report.Report;
import org.polyad.core.source.Diagnostic;

/** A generated function, why it is as it is, and the warnings and notes for its user. */
public record Compilation(Routine routine, Report report, List<Diagnostic> diagnostics) {

  /** The same code, as the answer to another request. */
  public Compilation answering(Request other) {
    return new Compilation(
        new Routine(
            routine.procedure(),
            routine.original(),
            other,
            routine.roles(),
            routine.wrt(),
            routine.of(),
            routine.used(),
            routine.footprint()),
        report,
        diagnostics);
  }
}
