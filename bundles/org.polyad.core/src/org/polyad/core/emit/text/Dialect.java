package org.polyad.core.emit.text;

import java.util.Optional;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Type;

/** What an {@link ExpressionPrinter} must ask of its target language. */
public interface Dialect {
  String type(Type type);

  Text integer(IntConst constant);

  Text real(RealConst constant);

  Text load(Load load);

  /** The text of an expression that this language does not write as C does. */
  default Optional<Text> own(Expr expr) {
    return Optional.empty();
  }

  /** The name of a function's variant for one type of argument. */
  String function(MathFunction function, Type type);

  /** Whether the types of its arguments choose among functions of one name. */
  boolean hasOverloads();

  /** The name of the function that stands for an operation without an operator. */
  String helper(BinaryOp op, Type type);
}
