package org.polyad.core.schedule.parallel;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.LoopModel;

/**
 * Makes a nest of two loops perfect, by moving the statements between them into the inner one.
 * Those before it may only define factors, and those after it only hand on its sums.
 *
 * <pre>
 * c = w[i]; for j { s += c * u[i][j] }; v[i] += 2 * s   becomes   for j { c = w[i]; s = c * u[i][j]; v[i] += 2 * s }
 * </pre>
 */
final class Sinking {
  /** Each iteration of the inner loop pays this much more, at most. */
  private static final int DEAREST = 12;

  private final Accesses accesses;
  private final For inner;

  /** The locals that hold a linear function of the inner loop's terms, and so start at zero. */
  private final Set<Variable> sums;

  private Sinking(Accesses accesses, For inner, Set<Variable> sums) {
    this.accesses = accesses;
    this.inner = inner;
    this.sums = sums;
  }

  /** The nest itself, if it is perfect. */
  static Optional<For> perfect(LoopModel model) {
    For outer = model.loop();
    List<Stmt> body = outer.body();
    int[] loops =
        IntStream.range(0, body.size()).filter(at -> body.get(at) instanceof For).toArray();
    if (loops.length != 1) {
      return Optional.empty();
    }
    if (body.size() == 1) {
      return Optional.of(outer);
    }
    For inner = (For) body.get(loops[0]);
    List<Stmt> before = body.subList(0, loops[0]);
    List<Stmt> after = body.subList(loops[0] + 1, body.size());
    Set<Variable> sums = Stmts.written(body.subList(loops[0], body.size()));
    sums.retainAll(Stmts.declared(Stmts.concat(before, after)));
    Sinking sinking = new Sinking(model.accesses(), inner, sums);
    boolean sinks =
        before.stream().allMatch(sinking::defines)
            && after.stream().allMatch(sinking::handsOn)
            && sums.stream().allMatch(sinking::isOnlySummed)
            && Stmts.concat(before, after).stream()
                    .flatMap(stmt -> Stmts.operands(stmt).stream())
                    .filter(value -> value.type().isReal())
                    .mapToInt(Reals::cost)
                    .sum()
                <= DEAREST;
    return sinks
        ? Optional.of(
            outer.withBody(
                List.of(
                    inner
                        .withBody(Stmts.concat(Stmts.concat(before, inner.body()), after))
                        .run(Execution.IN_ORDER))))
        : Optional.empty();
  }

  private boolean isOnlySummed(Variable sum) {
    return accesses.to(sum).stream()
        .allMatch(
            access ->
                access.kind() == Access.Kind.INCREMENT
                    || !access.site().isInside(accesses.site(inner)));
  }

  private boolean defines(Stmt stmt) {
    return switch (stmt) {
      case Declare declare -> declare.variable().isScalar();
      case Assign assign ->
          accesses.declaration(assign.target().variable()).isPresent()
              && isFactor(assign.value())
              && (!sums.contains(assign.target().variable()) || Exprs.is(assign.value(), 0));
      default -> false;
    };
  }

  private boolean handsOn(Stmt stmt) {
    return switch (stmt) {
      case Declare declare -> declare.variable().isScalar();
      case Assign assign -> sums.contains(assign.target().variable()) && isLinear(assign.value());
      case Increment add ->
          isLinear(add.value())
              && add.target().subscripts().stream().allMatch(this::isFactor)
              && (sums.contains(add.target().variable())
                  || accesses.to(add.target().variable()).stream()
                      .allMatch(access -> access.kind() == Access.Kind.INCREMENT));
      default -> false;
    };
  }

  /** Whether a value is the same in all iterations of the inner loop. */
  private boolean isFactor(Expr value) {
    return !Exprs.reads(
        value,
        read ->
            sums.contains(read)
                || accesses.declaration(read).isEmpty() && !accesses.leavesAlone(read));
  }

  private boolean isLinear(Expr value) {
    return value.type().isReal()
        && switch (value) {
          case Load load -> sums.contains(load.variable());
          case Unary negation -> isLinear(negation.operand());
          case Binary binary ->
              switch (binary.op()) {
                case ADD, SUBTRACT -> isLinear(binary.left()) && isLinear(binary.right());
                case MULTIPLY ->
                    isLinear(binary.left()) && isFactor(binary.right())
                        || isFactor(binary.left()) && isLinear(binary.right());
                case SCALE, DIVIDE, OVER -> isLinear(binary.left()) && isFactor(binary.right());
                default -> false;
              };
          default -> Exprs.is(value, 0);
        };
  }
}
