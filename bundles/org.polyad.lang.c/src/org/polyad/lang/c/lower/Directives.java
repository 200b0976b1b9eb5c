package org.polyad.lang.c.lower;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTDoStatement;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IASTWhileStatement;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.Exemptions;
import org.polyad.core.lower.openmp.Mark;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.syntax.Directive;
import org.polyad.lang.c.syntax.Subroutine;

/** Applies the pragmas and Tapenade comments in front of a statement. */
final class Directives {
  private final Lowering lowering;
  private final Map<IASTStatement, Runnable> openings = new HashMap<>();

  private final Map<Subroutine, Exemptions> exemptions = new HashMap<>();

  Directives(Lowering lowering) {
    this.lowering = lowering;
  }

  /** Does some work, during which a statement starts with more code. */
  void opening(IASTStatement statement, Runnable start, Runnable work) {
    openings.put(statement, start);
    work.run();
    openings.remove(statement);
  }

  void lower(IASTStatement statement, Runnable plain) {
    openings.getOrDefault(statement, () -> {}).run();
    Exemptions exempt =
        exemptions.computeIfAbsent(lowering.frame().function, Subroutine::exemptions);
    Span span = lowering.span(statement);
    Runnable work =
        exempt.covers(span) && !exempt.covers(lowering.span(statement.getParent()))
            ? () -> lowering.code.addAll(Exemptions.freeze(lowering.code.block(plain)))
            : plain;
    for (Directive directive :
        lowering.frame().function.unit().pragmas().before(statement).reversed()) {
      Runnable inner = work;
      if (directive.isOf("omp")) {
        work = () -> lowering.openMp.lower(directive, statement, inner);
      } else if (directive.isOf("$AD") && directive.has("II-LOOP")) {
        work = () -> independent(statement, inner);
      } else if (directive.asksForCheckpoints()) {
        work = () -> checkpointed(directive, statement, inner);
      } else if (directive.marksFixedPoint()) {
        work = () -> fixedPoint(directive, statement, inner);
      }
    }
    work.run();
  }

  /** Tapenade lets the iterations share scalars and small work arrays, and add to one element. */
  private void independent(IASTStatement statement, Runnable work) {
    List<Stmt> block = lowering.code.block(work);
    Set<Variable> exempt = Stmts.written(block);
    exempt.removeIf(variable -> !variable.isScalar());
    Stream.of(lowering.code.declared(), lowering.statics.variables(), lowering.globals.changeable())
        .flatMap(Collection::stream)
        .filter(array -> array.knownExtents().size() == array.rank())
        .filter(local -> local.knownExtents().stream().allMatch(IntConst.class::isInstance))
        .forEach(exempt::add);
    Span span = lowering.span(statement);
    lowering.code.add(
        lowering.marks.around(
            new Mark.Promise(List.of(span), Exprs.TRUE, true, exempt), block, span));
  }

  /** The state that Tapenade's comment lists is found by analysis. */
  private void fixedPoint(Directive directive, IASTStatement statement, Runnable work) {
    if (!(statement instanceof IASTWhileStatement
        || statement instanceof IASTDoStatement
        || statement instanceof IASTForStatement)) {
      throw Rejection.at(
              directive.span(),
              "this marks a fixed-point loop, but no loop follows",
              "put it directly before the while, do or for")
          .conclusive();
    }
    lowering.code.addAll(Stmts.markFixedPoint(lowering.code.block(work), lowering.span(statement)));
  }

  private void checkpointed(Directive directive, IASTStatement statement, Runnable work) {
    int snapshots = Formulas.snapshots(directive, lowering.frame().function.unit());
    lowering.code.addAll(
        Stmts.mark(
            lowering.code.block(work),
            lowering.span(statement),
            new Execution.Checkpointed(snapshots)));
  }
}
