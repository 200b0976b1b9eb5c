package org.polyad.run;

import java.util.stream.Stream;
import org.polyad.core.Routine;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Type;

/**
 * What can be asked of a function in its coarsest floating-point type.
 *
 * @param firstStep the largest step of a difference, relative to the value that it changes
 * @param relative the error allowed in a slope, relative to that slope
 * @param floor the error allowed in a slope, relative to the largest one
 * @param sharp the largest relative uncertainty of a reference that still counts as a comparison
 * @param value the error allowed in an output, relative to the largest in its array
 * @param rough the most that rounding inside the function may move an output, relative to it
 * @param headroom by how many binary digits a seed may grow without fear of overflow
 */
record Precision(
    double epsilon,
    double firstStep,
    double relative,
    double floor,
    double sharp,
    double value,
    double rough,
    int headroom) {
  private static final Precision DOUBLE =
      new Precision(0x1p-52, 0x1p-8, 1e-6, 1e-10, 1e-4, 1e-11, 1e-6, 400);
  private static final Precision SINGLE =
      new Precision(0x1p-23, 0x1p-3, 2e-3, 1e-4, 5e-2, 2e-5, 1e-3, 40);

  static Precision of(Routine routine, Inventory inventory) {
    Procedure procedure = routine.original();
    boolean single =
        inventory.anatomy().filter(Anatomy::usesFloat).isPresent()
            || procedure.outputs().stream().anyMatch(output -> output.type() == Type.FLOAT)
            || procedure.objectParts().stream()
                .anyMatch(part -> part.variable().type() == Type.FLOAT)
            || Stream.concat(
                    Stream.of(procedure.body()),
                    routine.whole().stream()
                        .flatMap(code -> code.subprograms().stream())
                        .map(Subprogram::body))
                .flatMap(body -> Stmts.all(body).stream())
                .flatMap(stmt -> Stmts.operands(stmt).stream())
                .anyMatch(
                    operand ->
                        Exprs.contains(
                            operand,
                            expr -> expr.type() == Type.FLOAT && !Exprs.loads(expr).isEmpty()));
    return single ? SINGLE : DOUBLE;
  }
}
