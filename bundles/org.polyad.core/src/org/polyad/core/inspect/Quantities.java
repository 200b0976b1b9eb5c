package org.polyad.core.inspect;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.polyad.core.algebra.Notation;
import org.polyad.core.algebra.Simplifier;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Variable;

/** Writes the sizes of a function's arrays in its parameters, and explains every other name. */
final class Quantities {
  private final Procedure procedure;
  private final IntegerBounds bounds;
  private final Set<String> legend = new LinkedHashSet<>();
  private final Set<String> unknown = new LinkedHashSet<>();

  Quantities(Procedure procedure, List<Stmt> body) {
    this.procedure = procedure;
    this.bounds = new IntegerBounds(procedure, body);
  }

  Amount bytes(Variable array) {
    return array.layout() == Variable.Layout.TAPE
        ? Amount.of(array.type().bytes())
            .times(
                explained(
                    "capacity(" + array.name() + ")",
                    "A tape's capacity starts at 256 values, and doubles whenever it is full."))
        : bytes(array, array.knownExtents());
  }

  Amount bytes(Variable array, List<Expr> extents) {
    return extents.stream().map(this::count).reduce(Amount.of(array.type().bytes()), Amount::times);
  }

  /** A quantity that is no variable, under a name that no parameter has. */
  String name(String wish, String meaning) {
    if (procedure.inScope().stream().anyMatch(variable -> variable.name().equals(wish))) {
      return name(wish + "_", meaning);
    }
    legend.add(wish + " " + meaning);
    return wish;
  }

  List<String> legend() {
    List<String> sentences = new ArrayList<>(legend);
    if (!unknown.isEmpty()) {
      sentences.add(
          "Found at run time, and meant at their largest: " + String.join(", ", unknown) + ".");
    }
    return sentences;
  }

  private Amount count(Expr extent) {
    Expr count = Simplifier.simplify(unclamped(bounds.highest(extent).orElse(extent)));
    for (Expr.Load load : Exprs.loads(count)) {
      if (!bounds.isGiven(load.variable())) {
        unknown.add(load.variable().name());
      }
      for (Global global : procedure.globals()) {
        if (global instanceof Global.Tunable macro && macro.variable().equals(load.variable())) {
          legend.add(macro.variable().name() + " is " + macro.value() + " unless you define it.");
        }
      }
    }
    return factors(count);
  }

  /** Leaves out the provisions for sizes at which there is nothing to do. */
  private static Expr unclamped(Expr count) {
    return switch (count) {
      case Expr.Cast cast -> Exprs.mapChildren(cast, Quantities::unclamped);
      case Expr.Binary sum when sum.op() == BinaryOp.ADD || sum.op() == BinaryOp.MULTIPLY ->
          Exprs.mapChildren(sum, Quantities::unclamped);
      case Expr.Binary clamp when clamp.op() == BinaryOp.MAX && Exprs.is(clamp.right(), 0) ->
          clamp.left();
      case Expr.Select range when Exprs.is(range.whenFalse(), -1) -> range.whenTrue();
      default -> count;
    };
  }

  private static Amount factors(Expr count) {
    return switch (count) {
      case Expr.IntConst constant -> Amount.of(constant.value());
      case Expr.Cast cast when !cast.operand().type().isReal() -> factors(cast.operand());
      case Expr.Binary product when product.op() == BinaryOp.MULTIPLY ->
          factors(product.left()).times(factors(product.right()));
      case Expr.Binary choice when choice.op() == BinaryOp.MIN || choice.op() == BinaryOp.MAX ->
          Amount.of(Notation.of(choice));
      case Expr.Load load -> Amount.of(Notation.of(load));
      default -> Amount.of("(" + Notation.of(count) + ")");
    };
  }

  private Amount explained(String formula, String sentence) {
    legend.add(sentence);
    return Amount.of(formula);
  }
}
