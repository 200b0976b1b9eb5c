package org.polyad.core.derive;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.polyad.core.Request;
import org.polyad.core.analysis.Activity;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ranges.Ranges;
import org.polyad.core.source.Diagnostic;

/**
 * What all parts of one adjoint share.
 *
 * @param kept the statements whose values are never discarded
 * @param needs collects what the report says of values
 * @param diagnostics collects warnings and notes
 */
record Context(
    Request request,
    Activity activity,
    Derivatives derivatives,
    Jacobians jacobians,
    Predicate<Stmt> kept,
    ArgumentCopies copies,
    Ranges ranges,
    List<Derivation.Need> needs,
    List<Diagnostic> diagnostics) {
  /** For the tangent of a solver's step, which is made statement by statement. */
  Context with(Activity other, Derivatives those) {
    return new Context(
        request, other, those, new Jacobians(), kept, copies, ranges, needs, diagnostics);
  }

  /** For an attempt, whose findings count only if it succeeds. */
  Context withoutFindings() {
    return new Context(
        request,
        activity,
        derivatives,
        jacobians,
        kept,
        copies,
        ranges,
        new ArrayList<>(),
        new ArrayList<>());
  }
}
