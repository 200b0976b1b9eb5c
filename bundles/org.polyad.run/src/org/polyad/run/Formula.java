package org.polyad.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Constants;
import org.polyad.core.analysis.Selection;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;

/**
 * A generated function seen as one of single numbers, with one output.
 *
 * @param inputs the parameters whose values the caller must give
 * @param independents at least one of the inputs
 */
public record Formula(List<Quantity> inputs, List<Quantity> independents, Quantity output) {
  /** A parameter, a member of one, or the result, with its place in a {@link Layout}. */
  public record Quantity(String name, Type type, int place) {
    /** Whether the type has this value, so that it reaches the function as it is or rounded. */
    public boolean admits(double value) {
      if (type.isReal()) {
        return type != Type.FLOAT || !Double.isFinite(value) || Float.isFinite((float) value);
      }
      return Math.abs(value) < 0x1p53
          && Constants.wrap((long) value, type) == value
          && (value >= 0 || !type.isUnsigned());
    }
  }

  /**
   * Sorts the parameters of an adjoint or a tangent.
   *
   * @throws Rejection if one is an array, or there is not exactly one output
   */
  public static Formula of(Routine routine) {
    Request request = routine.request();
    if (request.mode() != Request.Mode.ADJOINT && request.mode() != Request.Mode.TANGENT
        || request.manyDirections()) {
      throw new RunFailure("eval gives a gradient; choose plain --mode adjoint or --mode tangent");
    }
    if (request.gradientOnly() || request.device()) {
      throw new RunFailure(
          "eval gives the value too, and runs on the CPU; leave out "
              + (request.device() ? "--target cuda" : "--gradient-only"));
    }
    Procedure original = routine.original();
    original.externs().forEach(global -> requireUntouched(global, routine));
    List<Slot> slots = Slot.all(routine);
    slots.forEach(slot -> requireSingle(slot, original));
    List<Slot> inputs = slots.stream().filter(slot -> isInput(slot, original)).toList();
    List<Quantity> independents =
        inputs.stream().filter(Slot::independent).map(Formula::quantity).toList();
    if (independents.isEmpty()) {
      throw Rejection.at(
          original.span(),
          original.name() + " reads none of the independents",
          "name one of its real inputs with --wrt");
    }
    return new Formula(
        inputs.stream().map(Formula::quantity).toList(), independents, output(routine, slots));
  }

  private static Quantity quantity(Slot slot) {
    return new Quantity(slot.name(), slot.variable().type(), slot.index());
  }

  /** The rows of a table are independent, and only parameters have columns. */
  private static void requireUntouched(Global.Extern global, Routine routine) {
    Variable variable = global.variable();
    if (Selection.of(routine).includes(global.part())
        || Stmts.writtenInSight(routine.original().body()).contains(variable)) {
      throw Rejection.at(
          variable.span(),
          "eval has no column for the global " + variable + ", which is chosen or written",
          "pass it as a parameter");
    }
  }

  /** C passes a single number by a pointer, which only its uses tell from an array. */
  private static void requireSingle(Slot slot, Procedure original) {
    Variable variable = slot.variable();
    boolean single =
        variable.isScalar()
            || variable.rank() == 1
                && Stmts.all(original.body()).stream()
                    .flatMap(Formula::accesses)
                    .filter(access -> access.variable() == variable)
                    .allMatch(access -> isZero(access.subscripts().getFirst()));
    if (!single) {
      throw Rejection.at(
          variable.span(),
          "eval takes a function of scalars, and " + slot.name() + " is an array",
          "wrap it in a function of scalars, or call it from Python with polyad diff --python");
    }
  }

  private static Stream<Expr.Load> accesses(Stmt stmt) {
    return Stream.concat(
        Stmts.targets(stmt).stream(),
        Stmts.operands(stmt).stream().flatMap(operand -> Exprs.loads(operand).stream()));
  }

  private static boolean isZero(Expr subscript) {
    return Constants.evaluate(subscript, Map.of()).equals(Optional.of(0L));
  }

  /** C has no out parameters, so one that is assigned before anything reads it counts as such. */
  private static boolean isInput(Slot slot, Procedure original) {
    if (!slot.isOutput()) {
      return true;
    }
    Variable variable = slot.variable();
    for (Stmt stmt : original.body()) {
      if (Stmts.all(List.of(stmt)).stream().anyMatch(inner -> reads(inner, variable))) {
        return slot.part().intent() != Intent.OUT;
      }
      if (stmt instanceof Stmt.Assign assign && assign.target().variable() == variable) {
        break;
      }
    }
    return false;
  }

  private static boolean reads(Stmt stmt, Variable variable) {
    return Stmts.readBy(stmt).contains(variable)
        || !(stmt instanceof Stmt.Assign)
            && Stmts.targets(stmt).stream().anyMatch(target -> target.variable() == variable);
  }

  private static Quantity output(Routine routine, List<Slot> slots) {
    Procedure original = routine.original();
    List<Quantity> outputs = new ArrayList<>();
    slots.stream()
        .filter(
            slot -> slot.dependent() && Stmts.written(original.body()).contains(slot.variable()))
        .forEach(slot -> outputs.add(quantity(slot)));
    original
        .result()
        .filter(result -> routine.of().contains(Request.RESULT))
        .ifPresent(
            result -> outputs.add(new Quantity(Request.RESULT, result.type(), slots.size())));
    if (outputs.size() != 1) {
      throw Rejection.at(
          original.span(),
          outputs.isEmpty()
              ? original.name() + " writes none of the dependents"
              : original.name()
                  + " has several outputs: "
                  + outputs.stream().map(Quantity::name).collect(Collectors.joining(", ")),
          "choose the one to evaluate with --of");
    }
    return outputs.getFirst();
  }
}
