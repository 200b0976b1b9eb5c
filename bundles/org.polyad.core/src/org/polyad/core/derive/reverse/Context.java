package org.polyad.core.derive.reverse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.polyad.core.Request;
import org.polyad.core.analysis.Activity;
import org.polyad.core.derive.block.BlockJacobians;
import org.polyad.core.derive.rules.ArgumentCopies;
import org.polyad.core.derive.rules.Derivatives;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ranges.Ranges;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Span;

/**
 * What all parts of one adjoint share.
 *
 * @param kept the statements whose values are never discarded
 * @param needs collects what the report says of values
 * @param diagnostics collects warnings and notes
 * @param declined collects the marked loops whose marks cannot be followed, each with its warning
 */
public record Context(
    Request request,
    Activity activity,
    Derivatives derivatives,
    BlockJacobians jacobians,
    Predicate<Stmt> kept,
    ArgumentCopies copies,
    Ranges ranges,
    LoopReversals loops,
    List<Need> needs,
    List<Diagnostic> diagnostics,
    Map<Span, Diagnostic> declined) {
  /** For a solver's step that is differentiated statement by statement. */
  public Context with(Activity other, Derivatives those) {
    return new Context(
        request,
        other,
        those,
        new BlockJacobians(),
        kept,
        copies,
        ranges,
        loops,
        needs,
        diagnostics,
        declined);
  }

  /** For an attempt, whose findings count only if it succeeds. */
  public Context withoutFindings() {
    return new Context(
        request,
        activity,
        derivatives,
        jacobians,
        kept,
        copies,
        ranges,
        loops,
        new ArrayList<>(),
        new ArrayList<>(),
        declined);
  }
}
