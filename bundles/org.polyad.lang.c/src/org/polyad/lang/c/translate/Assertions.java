package org.polyad.lang.c.translate;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.polyad.core.calls.CallGraph;
import org.polyad.core.calls.Summaries;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.WholeProgram;
import org.polyad.lang.c.syntax.Syntax;
import org.polyad.lang.c.syntax.Uses;

/** An assertion that changes something makes the result depend on NDEBUG. */
final class Assertions {
  private record Assertion(IASTExpression condition, List<Stmt> statements) {}

  private final Translation translation;
  private final List<Assertion> all = new ArrayList<>();

  Assertions(Translation translation) {
    this.translation = translation;
  }

  void note(IASTExpression condition, List<Stmt> statements) {
    all.add(new Assertion(condition, statements));
  }

  /** Refuses each such one, if nothing tells whether the build has NDEBUG. */
  void check(WholeProgram program) {
    Set<Callee> changing =
        new CallGraph(program)
            .above(
                program.subprograms().stream()
                    .filter(subprogram -> changes(subprogram.body()))
                    .map(Subprogram::callee)
                    .toList());
    for (Assertion one : all) {
      if (changes(one.statements())
          || CallGraph.calls(one.statements())
              .flatMap(call -> call.callee().stream())
              .anyMatch(changing::contains)
          || Syntax.find(one.condition(), IASTExpression.class).stream()
              .anyMatch(Uses::isAssigned)) {
        translation.attempt(
            () ->
                translation
                    .program
                    .unit(one.condition())
                    .requireAssertions(
                        translation.span(one.condition()), "this assertion may change a variable"));
      }
    }
  }

  /** Whether a block writes more than its function's locals, apart from what its callees do. */
  private static boolean changes(List<Stmt> block) {
    return Stmts.all(block).stream()
        .anyMatch(
            stmt ->
                switch (stmt) {
                  case Store store ->
                      !(store.target().whole() instanceof Place.Named(Cell cell))
                          || cell.kind() == Cell.Kind.RESIDENT;
                  case Call call ->
                      call.nature() != Callee.Nature.DEFINED
                          && (call.nature() != Callee.Nature.STATELESS
                              || IntStream.range(0, call.arguments().size())
                                  .anyMatch(at -> Summaries.mayWrite(call, at)));
                  default -> false;
                });
  }
}
