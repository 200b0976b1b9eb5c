package org.polyad.python;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Variable;

/** Prints extents as Python, over a dictionary called size. */
final class Counts {
  private final Set<String> known;

  /** Takes the names of the integer parameters that are passed by value. */
  Counts(Set<String> known) {
    this.known = known;
  }

  /** Nothing if the extent needs more than arithmetic on those. */
  Optional<String> print(Expr expr) {
    if (expr.type().isReal()) {
      return Optional.empty();
    }
    return switch (expr) {
      case Expr.OfMemory memory -> throw memory.inKernel();
      case Expr.IntConst constant -> Optional.of(String.valueOf(constant.value()));
      case Expr.Load load ->
          Optional.of(load.variable())
              .map(Variable::name)
              .filter(known::contains)
              .map(name -> "size[" + PythonModule.quote(name) + "]");
      case Expr.Cast cast -> print(cast.operand());
      case Expr.Binary binary ->
          form(binary.op()).flatMap(form -> fill(form, List.of(binary.left(), binary.right())));
      case Expr.Select select ->
          fill(
              "(%2$s if %1$s else %3$s)",
              List.of(select.condition(), select.whenTrue(), select.whenFalse()));
      case Expr.Unary unary ->
          fill(
              switch (unary.op()) {
                case NEGATE -> "(-%s)";
                case NOT -> "(not %s)";
                case COMPLEMENT -> "(~%s)";
              },
              List.of(unary.operand()));
      case Expr.RealConst real -> Optional.empty();
      case Expr.Call call -> Optional.empty();
    };
  }

  private Optional<String> fill(String form, List<Expr> operands) {
    Object[] texts = operands.stream().flatMap(operand -> print(operand).stream()).toArray();
    return texts.length == operands.size() ? Optional.of(form.formatted(texts)) : Optional.empty();
  }

  private static Optional<String> form(BinaryOp op) {
    return switch (op) {
      case DIVIDE -> Optional.of("int(%s / %s)");
      case REMAINDER -> Optional.of("int(_np.fmod(%s, %s))");
      case FLOOR_DIVIDE -> Optional.of("(%s // %s)");
      case FLOOR_MODULO -> Optional.of("(%s %% %s)");
      case MIN, MAX -> Optional.of(op.symbol() + "(%s, %s)");
      case AND -> Optional.of("(%s and %s)");
      case OR -> Optional.of("(%s or %s)");
      case SCALE, OVER -> Optional.empty();
      default -> Optional.of("(%s " + op.symbol() + " %s)");
    };
  }
}
