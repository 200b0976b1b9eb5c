package org.polyad.core.derive;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.Request;
import org.polyad.core.algebra.Interval;
import org.polyad.core.analysis.Activity;
import org.polyad.core.analysis.Discards;
import org.polyad.core.analysis.Selection;
import org.polyad.core.derive.block.BlockJacobians;
import org.polyad.core.derive.checkpoint.Checkpoints;
import org.polyad.core.derive.checkpoint.TimeLoops;
import org.polyad.core.derive.forward.Tangent;
import org.polyad.core.derive.reverse.Adjoint;
import org.polyad.core.derive.reverse.Context;
import org.polyad.core.derive.reverse.LoopReversals;
import org.polyad.core.derive.reverse.Need;
import org.polyad.core.derive.reverse.Reach;
import org.polyad.core.derive.reverse.Turns;
import org.polyad.core.derive.rules.ArgumentCopies;
import org.polyad.core.derive.rules.Derivatives;
import org.polyad.core.derive.rules.Kinks;
import org.polyad.core.derive.rules.Roots;
import org.polyad.core.derive.solver.DeclinedLoop;
import org.polyad.core.derive.solver.FixedPoints;
import org.polyad.core.derive.solver.ImplicitTangent;
import org.polyad.core.derive.solver.Solvers;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Sweep;
import org.polyad.core.ir.Variable;
import org.polyad.core.library.Library;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Solver;
import org.polyad.core.ranges.Confinement;
import org.polyad.core.ranges.Ranges;
import org.polyad.core.report.BlockGraph;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Span;

/**
 * The body of a tangent or an adjoint. It may declare a variable again, and holds dead code.
 *
 * @param needs the original values that it uses
 * @param blocks the straight-line blocks, with what their Jacobians cost
 * @param diagnostics warnings and notes
 * @param claims see {@link Ranges#claims}
 */
public record Derivation(
    List<Stmt> body,
    List<Need> needs,
    List<BlockGraph> blocks,
    List<Diagnostic> diagnostics,
    Map<Variable, Interval> claims) {

  /** Of code that needs no more said of it. */
  public Derivation(List<Stmt> body, List<Need> needs, List<Diagnostic> diagnostics) {
    this(body, needs, List.of(), diagnostics, Map.of());
  }

  /**
   * Makes a normalised procedure ready for derivatives in a mode: see {@link Solvers}.
   *
   * @throws Rejection if the equation of a marked loop cannot be made out
   */
  public static Procedure prepare(Procedure normalised, Selection selection, Request.Mode mode) {
    boolean twice = mode == Request.Mode.HESSIAN;
    Procedure ready = Solvers.prepare(normalised, selection, twice ? 2 : 1, Derivation::withSlope);
    List<Stmt> body = Roots.bypass(ready.body(), twice);
    return ready.withBody(twice ? smooth(ready.withBody(Kinks.mark(body)), selection) : body);
  }

  /** Fails where a library's routine has a slope by convention only, and so no curvature. */
  private static List<Stmt> smooth(Procedure procedure, Selection selection) {
    if (Library.calls(procedure.body()).isEmpty()) {
      return procedure.body();
    }
    Activity activity = selection.activity(procedure);
    return Stmts.rewrite(
        procedure.body(),
        stmt ->
            stmt instanceof Invoke call && call.callee().hasRule() && activity.isActive(call)
                ? Stmts.concat(List.of(call), Library.smoothness(call))
                : List.of(stmt));
  }

  private static List<Stmt> withSlope(
      List<Stmt> block, Variable input, Variable output, Load slope) {
    Activity activity = new Activity(block, Set.of(input), Set.of(output));
    Derivatives derivatives = new Derivatives(Map.of(), activity, "_slope");
    Span span = block.getLast().span();
    List<Stmt> code =
        new ArrayList<>(Stmts.define(derivatives.of(input), Exprs.constant(1, input.type()), span));
    code.add(new Declare(derivatives.of(output), span));
    code.addAll(Tangent.following(block, activity, derivatives));
    code.add(new Assign(slope, Exprs.load(derivatives.of(output)), span));
    return code;
  }

  /**
   * What is asked of a derivation.
   *
   * @param request in the mode HESSIAN, the procedure is an adjoint, and gets its tangent
   * @param byStatement whether the Jacobians of blocks are reported but not used
   * @param again whether the derivative will be differentiated in turn
   */
  public record Task(
      Request request,
      Selection selection,
      Signature signature,
      Solver solver,
      boolean byStatement,
      boolean again) {}

  /** The procedure must be normalised and {@link #prepare prepared}. */
  public static Derivation of(Procedure normalised, Task task) {
    Ranges ranges = new Ranges(normalised, task.request());
    Map<Span, Diagnostic> declined = new LinkedHashMap<>();
    Derivation derivation = of(normalised, task, ranges, declined);
    if (!declined.isEmpty()) {
      Procedure unmarked =
          DeclinedLoop.unmark(
              normalised,
              declined.keySet(),
              task.request(),
              task.selection(),
              task.solver(),
              task.again());
      return of(unmarked, task).warning(declined.values());
    }
    Procedure confined = Confinement.toCounts(normalised, ranges.relied(), task.solver());
    if (!confined.equals(normalised)) {
      // Only deriving tells which counts it rests on. Their checks are part of what is derived.
      ranges = new Ranges(confined, task.request());
      derivation = of(confined, task, ranges, declined);
    }
    return new Derivation(
        Stmts.concat(ranges.entry(), derivation.body()),
        derivation.needs(),
        derivation.blocks(),
        derivation.diagnostics(),
        ranges.claims());
  }

  private Derivation warning(Collection<Diagnostic> more) {
    return new Derivation(
        body, needs, blocks, Stream.concat(more.stream(), diagnostics.stream()).toList(), claims);
  }

  private static Derivation of(
      Procedure normalised, Task task, Ranges ranges, Map<Span, Diagnostic> declined) {
    Request request = task.request();
    Solver solver = task.solver();
    ArgumentCopies copies = new ArgumentCopies();
    Procedure procedure =
        request.mode() == Request.Mode.ADJOINT
            ? normalised.withBody(copies.insert(normalised.body()))
            : normalised;
    Activity activity = task.selection().activity(procedure);
    Boundary boundary = new Boundary(procedure, request, task.signature(), activity, ranges);
    Derivatives derivatives =
        new Derivatives(boundary.derivatives(), activity, Signature.suffix(request));
    BlockJacobians found = new BlockJacobians(procedure.body(), activity, derivatives, request);
    BlockJacobians jacobians = task.byStatement() ? new BlockJacobians() : found;
    Accesses accesses = new Accesses(procedure.body());
    boolean forward = request.mode() != Request.Mode.ADJOINT;
    TimeLoops timeLoops = new TimeLoops(procedure.body(), accesses, solver, request.checkpoints());
    Context context =
        new Context(
            request,
            activity,
            derivatives,
            jacobians,
            forward || request.isPart() && Discards.mayLeaveRange(procedure.body())
                ? stmt -> false
                : Discards.kept(accesses, activity, solver),
            copies,
            ranges,
            reversals(timeLoops),
            new ArrayList<>(),
            new ArrayList<>(),
            declined);
    Reach reach =
        new Reach(
            solver, accesses, procedure.body(), loop -> timeLoops.snapshots(loop).isPresent());
    if (forward) {
      List<Stmt> body = ImplicitTangent.of(context, reach);
      return new Derivation(
          boundary.shifted(
              Stream.of(boundary.forResult(), boundary.forDerivatives(), body, boundary.exit())
                  .flatMap(List::stream)
                  .toList()),
          List.of(),
          found.report(),
          context.diagnostics(),
          ranges.claims());
    }
    List<Stmt> between =
        Stmts.concat(List.of(new Note(Sweep.REVERSE, Span.NONE)), boundary.forDerivatives());
    boolean turns =
        request.strategy() == Request.Strategy.TILED && !request.device() && !task.byStatement();
    List<Stmt> sweeps =
        turns
            ? Turns.adjoint(context, reach, between)
            : new Adjoint(context, reach).sweeps(stmt -> true).around(between);
    List<Stmt> body =
        Stream.of(
                boundary.forResult(),
                List.<Stmt>of(new Note(Sweep.FORWARD, Span.NONE)),
                sweeps,
                boundary.exit())
            .flatMap(List::stream)
            .toList();
    return new Derivation(
        boundary.shifted(body),
        context.needs(),
        found.report(),
        context.diagnostics(),
        ranges.claims());
  }

  private static LoopReversals reversals(TimeLoops timeLoops) {
    return new LoopReversals(
        (context, reach, stores, values, loop) ->
            new Checkpoints(context, reach, stores, values, timeLoops).reverse(loop),
        (context, reach, stores, values, loop) ->
            new FixedPoints(context, reach, loop).reverse(stores, values));
  }
}
