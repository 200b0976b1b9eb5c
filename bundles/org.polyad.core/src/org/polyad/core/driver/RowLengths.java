package org.polyad.core.driver;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.Compilation;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.normalize.Flattening;
import org.polyad.core.normalize.Rectangles;
import org.polyad.core.report.LoopVerdict;
import org.polyad.core.report.Report;
import org.polyad.core.source.Rejection;
import org.polyad.core.tidy.Freshen;

/**
 * Runs the {@link Compiler} on a function that may read the lengths of rows. Where rectangular
 * matrices allow better loops, the result has a version for them beside the general one. Where only
 * they allow a derivative, it takes no others.
 */
public final class RowLengths {
  private RowLengths() {}

  /** As {@link Compiler#compile}. */
  public static Compilation compile(Procedure original, Request request) {
    Rectangles rows = new Rectangles(original);
    Compilation general;
    try {
      general = Compiler.compile(rows.general(), request);
    } catch (Rejection perhapsForLackOfExtents) {
      Procedure sized = rows.withExtents();
      if (rows.assumed().isEmpty()) {
        throw perhapsForLackOfExtents;
      }
      Compilation only = Compiler.compile(sized, request);
      Procedure code = only.routine().procedure();
      return finished(
          only,
          original,
          rows.finish(code.withBody(rows.choose(code.body(), List.of()))),
          List.of(
              "The rows of "
                  + rows.names()
                  + " must have one length. That is tested at run time."));
    }
    if (rows.isEmpty()) {
      return general;
    }
    Procedure slow = general.routine().procedure();
    return rectangular(rows, request)
        .filter(fast -> !kinds(fast).equals(kinds(general)))
        .flatMap(fast -> both(rows, fast, slow, original))
        .orElseGet(() -> finished(general, original, rows.finish(slow), List.of()));
  }

  private static Optional<Compilation> both(
      Rectangles rows, Compilation fast, Procedure slow, Procedure original) {
    Procedure quick = fast.routine().procedure();
    return pairs(slow, quick)
        .map(shared -> rows.choose(quick.body(), Stmts.replace(withOwnWidths(slow), shared)))
        .map(
            body ->
                finished(
                    fast,
                    original,
                    rows.finish(quick.withBody(body).withMore(slow.globals())),
                    List.of(
                        "These loops run if the rows of "
                            + rows.names()
                            + " have one length. That is tested at run time; otherwise a slower version runs.")));
  }

  /**
   * The width of a Jacobian may be a local that counts a matrix's elements. The parameter that both
   * versions share names the other version's, so this one spells its offsets out.
   */
  private static List<Stmt> withOwnWidths(Procedure version) {
    Set<Variable> locals = Stmts.declared(version.body());
    return Stmts.mapLoads(
        version.body(),
        load ->
            !locals.contains(load.variable())
                    && load.variable().knownExtents().stream()
                        .anyMatch(extent -> Exprs.reads(extent, locals::contains))
                ? Flattening.inFirstRow(load)
                : load);
  }

  private static Optional<Compilation> rectangular(Rectangles rows, Request request) {
    if (rows.assumed().isEmpty() || request.budget() == 0) {
      return Optional.empty();
    }
    Procedure source = rows.rectangular();
    try {
      // The two versions must not declare the same variables.
      return Optional.of(
          Compiler.compile(
              source.withBody(Freshen.apply(source.body(), Stmts.declared(source.body()))),
              request));
    } catch (Rejection onlyForRectangles) {
      return Optional.empty();
    }
  }

  private static List<LoopVerdict.Kind> kinds(Compilation compilation) {
    return compilation.report().generatedLoops().stream().map(LoopVerdict::kind).toList();
  }

  /** Nothing if the versions differ in a size, which extents and estimates of work would keep. */
  private static Optional<Map<Variable, Variable>> pairs(Procedure from, Procedure to) {
    List<Variable> sources = interfaceOf(from);
    List<Variable> targets = interfaceOf(to);
    Map<Variable, Variable> pairs = new HashMap<>();
    for (int at = 0; at < sources.size(); at++) {
      if (!sources.get(at).equals(targets.get(at)) && !sources.get(at).type().isReal()) {
        return Optional.empty();
      }
      pairs.put(sources.get(at), targets.get(at));
    }
    return Optional.of(pairs);
  }

  private static List<Variable> interfaceOf(Procedure procedure) {
    return Stream.concat(
            procedure.parts().stream().map(part -> part.variable()), procedure.result().stream())
        .toList();
  }

  private static Compilation finished(
      Compilation explained, Procedure original, Procedure code, List<String> more) {
    Routine like = explained.routine();
    Report report = explained.report();
    List<String> remarks = new ArrayList<>(report.remarks());
    remarks.addAll(more);
    return new Compilation(
        new Routine(code, original, like.request(), like.roles(), like.wrt(), like.of(), Map.of()),
        new Report(
            report.variables(),
            report.originalLoops(),
            report.generatedLoops(),
            report.values(),
            report.blocks(),
            remarks),
        explained.diagnostics());
  }
}
