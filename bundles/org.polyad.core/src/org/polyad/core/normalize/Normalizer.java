package org.polyad.core.normalize;

import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.polyad.core.algebra.Simplifier;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.IrCheck;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Solver;
import org.polyad.core.passes.PassLog;
import org.polyad.core.tidy.Freshen;

/** Lists the normalising passes in order. */
public final class Normalizer {
  private Normalizer() {}

  /** The result holds no exit, declares each variable once, and has no statement object twice. */
  public static Procedure normalize(Procedure procedure, Solver solver) {
    Procedure current = PassLog.after("lower", procedure);
    for (Pass pass : passes(procedure.inScope(), solver)) {
      current = PassLog.after(pass.name(), pass.rule().apply(current));
    }
    return PassLog.after("normalize", current, IrCheck.Rule.values());
  }

  private record Pass(String name, UnaryOperator<Procedure> rule) {
    static Pass onBody(String name, UnaryOperator<List<Stmt>> rule) {
      return new Pass(name, procedure -> procedure.withBody(rule.apply(procedure.body())));
    }
  }

  private static List<Pass> passes(Set<Variable> outer, Solver solver) {
    Pass freshen = Pass.onBody("freshen", body -> Freshen.apply(body, outer));
    Pass propagation = Pass.onBody("propagation", Propagation::apply);
    return List.of(
        new Pass("solver-loops", SolverLoops::prepare),
        new Pass("jumps", Normalizer::withoutJumps),
        Pass.onBody("simplify", Simplifier::simplify),
        Pass.onBody("increments", Increments::recognize),
        propagation,
        Pass.onBody("inductions", Inductions::solve),
        propagation,
        Pass.onBody("periods", Periods::unroll),
        new Pass("last-values", LastValues::apply),
        Pass.onBody("powers", Powers::expand),
        Pass.onBody("lifting", Scopes::liftOutOfBranches),
        freshen,
        new Pass("scopes", procedure -> procedure.withBody(Scopes.privatize(procedure, solver))),
        freshen,
        Pass.onBody("extents", Extents::pin),
        Pass.onBody("within-rows", body -> WithinRows.of(body, solver, false).body()));
  }

  /** What a procedure requires of its parameters before it does anything else. */
  public static List<Expr> assumptions(Procedure procedure) {
    Set<Variable> written = Stmts.written(procedure.body());
    return procedure.body().stream()
        .takeWhile(Require.class::isInstance)
        .map(stmt -> Simplifier.simplify(((Require) stmt).condition()))
        .filter(fact -> !Exprs.reads(fact, written::contains))
        .toList();
  }

  /** The least that the model needs. */
  public static Procedure withoutJumps(Procedure procedure) {
    return procedure.withBody(
        Freshen.apply(Jumps.structure(procedure.body()), procedure.inScope()));
  }
}
