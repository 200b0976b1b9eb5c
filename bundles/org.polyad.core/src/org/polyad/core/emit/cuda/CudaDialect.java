package org.polyad.core.emit.cuda;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.polyad.core.emit.c.CDialect;
import org.polyad.core.emit.c.CHelper;
import org.polyad.core.emit.c.CTypes;
import org.polyad.core.emit.text.Text;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;

/** Where CUDA spells values otherwise than C. */
final class CudaDialect extends CDialect {
  private final CudaFile file;

  /** In host code, the variables that are on the device, each with the job that can fetch it. */
  private final Map<Variable, String> remote = new HashMap<>();

  private final Set<Expr> wide = new HashSet<>();

  CudaDialect(CudaFile file) {
    super(file.preamble());
    this.file = file;
  }

  /** From now on, reading the variable copies a value from the device. */
  void makeRemote(Variable variable, String job) {
    remote.put(variable, job);
  }

  /** Notes that a counter is declared as ptrdiff_t. */
  void widen(Variable counter) {
    wide.add(Exprs.load(counter));
  }

  @Override
  protected boolean isWide(Expr subscript) {
    return wide.contains(subscript)
        || subscript instanceof Expr.Binary sum
            && (sum.op() == BinaryOp.ADD || sum.op() == BinaryOp.SUBTRACT)
            && (isWide(sum.left()) || isWide(sum.right()));
  }

  @Override
  public Text load(Load load) {
    if (!remote.containsKey(load.variable())) {
      return super.load(load);
    }
    String job = Objects.requireNonNull(remote.get(load.variable()));
    return Text.atom(
        file.use(CudaHelper.FETCH)
            + "<"
            + type(load.type())
            + ">("
            + job
            + ", "
            + address(load)
            + ")");
  }

  @Override
  public String function(MathFunction function, Type type) {
    file.preamble().include("math.h");
    return switch (function) {
      case LGAMMA -> CTypes.function(function, type);
      case ISNORMAL -> {
        file.preamble().use(CHelper.CLASSES);
        yield file.use(CudaHelper.ISNORMAL);
      }
      default -> super.function(function, type);
    };
  }

  @Override
  public boolean hasOverloads() {
    return true;
  }
}
