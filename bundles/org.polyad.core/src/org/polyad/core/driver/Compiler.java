package org.polyad.core.driver;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.Compilation;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Notation;
import org.polyad.core.algebra.Simplifier;
import org.polyad.core.analysis.Activity;
import org.polyad.core.analysis.Independence;
import org.polyad.core.analysis.Selection;
import org.polyad.core.analysis.UnseenFlows;
import org.polyad.core.derive.Derivation;
import org.polyad.core.derive.Signature;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.IrCheck;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.jacobian.Jacobian;
import org.polyad.core.jacobian.SparseJacobian;
import org.polyad.core.model.Solver;
import org.polyad.core.normalize.Delinearization;
import org.polyad.core.normalize.Flattening;
import org.polyad.core.normalize.Normalizer;
import org.polyad.core.passes.PassLog;
import org.polyad.core.passes.Progress;
import org.polyad.core.precision.WideSums;
import org.polyad.core.ranges.Stated;
import org.polyad.core.report.BlockGraph;
import org.polyad.core.report.LoopVerdict;
import org.polyad.core.report.NeededValue;
import org.polyad.core.report.Report;
import org.polyad.core.schedule.Scheduler;
import org.polyad.core.schedule.common.Tunables;
import org.polyad.core.schedule.common.Verdicts;
import org.polyad.core.schedule.parallel.Extremes;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.DeadCode;
import org.polyad.core.tidy.Declarations;
import org.polyad.core.tidy.Freshen;
import org.polyad.core.vector.VectorForm;
import org.polyad.core.verify.Verifier;

/** Lists the passes in order. */
public final class Compiler {
  private final Request asked;

  /** For the first derivative, which a Hessian's product differentiates again. */
  private final Request request;

  private final Limits limits;
  private final Selection selection;
  private final Signature signature;
  private final Optional<SecondOrder> second;

  /** The generated body for one way of seeing the arrays. */
  private record Version(
      List<Stmt> body,
      List<LoopVerdict> loops,
      List<NeededValue> values,
      List<BlockGraph> blocks,
      List<String> remarks,
      List<Diagnostic> diagnostics,
      List<Stmt> claims) {}

  private Compiler(Procedure original, Request asked, Request whole) {
    boolean twice = asked.mode() == Request.Mode.HESSIAN;
    this.asked = asked;
    this.request = twice ? asked.inMode(Request.Mode.ADJOINT) : asked;
    this.selection = Selection.of(original, request);
    this.limits = new Limits(whole, selection);
    this.signature = Signature.of(original, request, selection);
    this.second =
        twice ? Optional.of(new SecondOrder(signature, selection, asked)) : Optional.empty();
  }

  /**
   * Derives a function. Interrupting the thread cancels it with a CancellationException.
   *
   * @throws Rejection if the request does not fit the procedure, or no right derivative can be
   *     written
   */
  public static Compilation compile(Procedure original, Request request) {
    Function<Request, Compilation> single =
        one -> new Compiler(original, one, request).compile(original);
    return verified(
        switch (request.mode()) {
          case JACOBIAN -> Jacobian.of(original, request, single);
          case SPARSE_JACOBIAN -> SparseJacobian.of(original, request, single);
          case ADJOINT, TANGENT, HESSIAN, PRIMAL ->
              request.manyDirections()
                  ? VectorForm.of(single.apply(request.untiled()), request)
                  : single.apply(request);
        });
  }

  /** Ends every mode, so that no loop is printed unchecked. */
  private static Compilation verified(Compilation whole) {
    PassLog.after("mode", whole.routine().procedure(), IrCheck.Rule.NO_EXITS);
    Progress.enter("verifying the loops");
    Compilation done = Verifier.finish(whole);
    PassLog.after("verify", done.routine().procedure(), IrCheck.Rule.NO_EXITS);
    return done;
  }

  /**
   * Shows a body that a pass has made for a procedure to the {@link PassLog}, and gives it back.
   */
  private static List<Stmt> logged(
      String pass, Procedure procedure, List<Stmt> body, IrCheck.Rule... rules) {
    return PassLog.after(pass, body, () -> procedure.withMore(Tunables.in(body)).inScope(), rules);
  }

  /** Goes as far as {@link #compile} does before it schedules. */
  public static Draft draft(Procedure original, Request request) {
    Compiler compiler = new Compiler(original, request, request);
    Solver solver = new Solver(request.budget(), Normalizer.assumptions(original));
    Procedure normal =
        compiler.prepared(Normalizer.normalize(Stated.withCounts(original, request), solver));
    Activity activity = compiler.selection.activity(normal);
    Delinearization views = compiler.views(normal, activity, solver, true);
    Solver assuming = solver.assuming(views.assumptions());
    Signature seen = compiler.signature.through(compiler.signature.withDerivatives(views.views()));
    Derivation derivation = compiler.derive(views, seen, assuming, true);
    List<Stmt> body = compiler.live(derivation, views, seen, Set.of());
    return new Draft(
        views.procedure(),
        body,
        seen,
        Findings.variables(normal, activity),
        Findings.values(derivation, body),
        derivation.blocks(),
        assuming);
  }

  private Compilation compile(Procedure original) {
    Solver solver = new Solver(request.budget(), Normalizer.assumptions(original));
    Progress.enter("analysing " + original.name());
    Procedure counted = Stated.withCounts(original, request);
    Procedure normal = prepared(limits.enforce(Normalizer.normalize(counted, solver), solver));
    List<Diagnostic> disproofs = Independence.disproofs(normal, solver);
    if (!disproofs.isEmpty()) {
      throw new Rejection(disproofs);
    }
    UnseenFlows.check(normal, selection, request);
    Activity activity = selection.activity(normal);
    Delinearization views = views(normal, activity, solver, true);
    Version version = version(views, solver.assuming(views.assumptions()), Set.of());
    List<Stmt> body = version.body();
    List<Stmt> claims = new ArrayList<>(version.claims());
    List<String> remarks = new ArrayList<>(new LinkedHashSet<>(version.remarks()));
    if (!views.assumptions().isEmpty()) {
      Expr apart = Integers.all(views.assumptions());
      Version slower =
          version(views(normal, activity, solver, false), solver, Stmts.declared(body));
      body = List.of(new If(apart, body, slower.body(), Span.NONE));
      claims.addAll(slower.claims());
      remarks.add(
          "Rows of flat arrays are apart if "
              + Notation.of(apart)
              + ". That is tested at run time; otherwise a slower version runs.");
    }
    Progress.enter("finding the ranges of the arrays");
    List<LoopVerdict> originalLoops =
        Verdicts.of(views.procedure(), solver.assuming(views.assumptions()));
    List<Signature> signatures =
        Stream.concat(Stream.of(signature), second.map(SecondOrder::signature).stream()).toList();
    Procedure footprint = normal.withBody(Stmts.concat(normal.body(), claims));
    // The ranges serve both versions, so they may not assume that columns stay within their rows.
    Delinearization reached =
        claims.isEmpty() && views.assumptions().isEmpty()
            ? views
            : views(footprint, activity, solver, false);
    Map<Variable, Routine.Range> used = UsedRanges.of(reached, signatures, false, solver);
    Map<Variable, Routine.Range> hulls = UsedRanges.hulls(reached, original, used.keySet(), solver);
    if (request.device()) {
      used = UsedRanges.of(reached, signatures, true, solver);
    }
    Routine routine =
        new Routine(
            signatures.getLast().procedure().withBody(body).withMore(Tunables.in(body)),
            original,
            asked,
            second.map(SecondOrder::roles).orElse(signature.roles()),
            selection.wrt(),
            selection.of(),
            used,
            new Routine.Footprint(footprint.body(), hulls));
    remarks.addAll(solver.remarks());
    Report report =
        new Report(
            Findings.variables(normal, activity),
            originalLoops,
            version.loops(),
            version.values(),
            version.blocks(),
            remarks);
    return new Compilation(
        routine,
        report,
        Stream.of(Findings.warnings(normal, selection, activity), version.diagnostics())
            .flatMap(List::stream)
            .distinct()
            .toList());
  }

  private Procedure prepared(Procedure normal) {
    return asked.mode() == Request.Mode.PRIMAL
        ? normal
        : Derivation.prepare(normal, selection, asked.mode());
  }

  private Delinearization views(
      Procedure normal, Activity activity, Solver solver, boolean mayAssume) {
    Set<Variable> written = Stmts.written(normal.body());
    Set<Variable> parameters = normal.inScope();
    return Delinearization.of(
        normal,
        solver,
        mayAssume,
        array -> request.budget() > 0 && (written.contains(array) || activity.isActive(array)),
        array ->
            parameters.contains(array)
                && activity.isActive(array)
                && !signature.derivatives().containsKey(array));
  }

  private Derivation derive(
      Delinearization views, Signature seen, Solver solver, boolean byStatement) {
    return request.mode() == Request.Mode.PRIMAL
        ? new Derivation(views.procedure().body(), List.of(), List.of())
        : Derivation.of(
            request.mode() == Request.Mode.ADJOINT
                    && request.strategy() == Request.Strategy.TILED
                    && !request.device()
                ? Extremes.apply(views.procedure(), solver)
                : views.procedure(),
            new Derivation.Task(request, selection, seen, solver, byStatement, second.isPresent()));
  }

  private List<Stmt> live(
      Derivation derivation, Delinearization views, Signature seen, Set<Variable> taken) {
    List<Stmt> body =
        Freshen.apply(
            Simplifier.simplify(
                logged("derive", seen.procedure(), derivation.body(), IrCheck.Rule.NO_EXITS)),
            Stream.concat(seen.procedure().inScope().stream(), taken.stream()).toList());
    return logged(
        "tidy",
        seen.procedure(),
        DeadCode.remove(body, outputs(views, seen)),
        IrCheck.Rule.values());
  }

  private Set<Variable> outputs(Delinearization views, Signature seen) {
    Set<Variable> outputs = seen.outputs(request, selection.independents(views.procedure()));
    if (request.gradientOnly() && !request.device()) {
      outputs.addAll(UsedRanges.knownOnlyByRunning(views.procedure()));
    }
    return outputs;
  }

  private List<Stmt> withWideSums(Stage stage, Delinearization views) {
    return request.mode() == Request.Mode.ADJOINT
        ? WideSums.apply(stage.procedure(), views.procedure(), !request.device())
        : stage.procedure().body();
  }

  /** The variables that are {@code taken} belong to another version. */
  private Version version(Delinearization views, Solver solver, Set<Variable> taken) {
    Map<Variable, Variable> viewOfFlat = signature.withDerivatives(views.views());
    Signature seen = signature.through(viewOfFlat);
    PassLog.after("delinearize", views.procedure(), IrCheck.Rule.values());
    Progress.enter("differentiating " + views.procedure().name());
    Derivation derivation = derive(views, seen, solver, false);
    List<Stmt> body = live(derivation, views, seen, taken);
    List<NeededValue> values = Findings.values(derivation, body);
    Stage first =
        new Stage(
            seen.procedure().withBody(body),
            outputs(views, seen),
            viewOfFlat,
            derivation.diagnostics());
    Stage last = second.map(again -> again.differentiate(first, solver)).orElse(first);
    second.ifPresent(
        again ->
            logged(
                "second-order", last.procedure(), last.procedure().body(), IrCheck.Rule.values()));
    List<Stmt> summed =
        logged(
            "wide-sums",
            last.procedure(),
            Declarations.tidy(withWideSums(last, views)),
            IrCheck.Rule.values());
    Set<Variable> outer = last.procedure().inScope();
    last.procedure().result().ifPresent(outer::remove);
    Scheduler.Schedule schedule = Scheduler.schedule(summed, outer, request, solver);
    logged("schedule", last.procedure(), schedule.body(), IrCheck.Rule.NO_EXITS);
    Map<Variable, Variable> flatOfView =
        last.viewOfFlat().entrySet().stream()
            .collect(Collectors.toMap(Map.Entry::getValue, Map.Entry::getKey));
    return new Version(
        Flattening.apply(DeadCode.remove(schedule.body(), last.outputs()), flatOfView),
        schedule.verdicts(),
        values,
        derivation.blocks(),
        schedule.remarks(),
        last.diagnostics(),
        UsedRanges.claiming(derivation.claims(), flatOfView));
  }
}
