package org.polyad.core.lower.openmp;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;

/** How a value depends on which part of the work has fallen to the thread that holds it. */
public enum Share {
  /** Not at all, as it has not been set. */
  UNSET,
  ZERO,
  ONE,
  /** Not at all, as it is some other constant. */
  CONSTANT,
  /** Not at all. */
  SAME,
  /** It is what the thread's earlier work left, or the shared variable that is being updated. */
  PLAIN,
  SUM,
  PRODUCT,
  /** A part of an exclusive or. */
  PARITY,
  /** One of several values, as a maximum or a flag is, which may be merged any number of times. */
  CHOICE,
  /** In a way that no merge is known to undo. */
  MIXED;

  boolean isPartial() {
    return compareTo(PLAIN) >= 0;
  }

  boolean isConstant() {
    return this == ZERO || this == ONE || this == CONSTANT;
  }

  boolean isChoice() {
    return this == PLAIN || this == CHOICE;
  }

  /** Whether a total of this kind may start from a value. */
  boolean mayStartFrom(Share start) {
    return switch (this) {
      case SUM, PARITY -> start == this || start == ZERO || start == UNSET;
      case PRODUCT -> start == this || start == ONE;
      default -> !start.isPartial() || start.isChoice();
    };
  }

  /**
   * That of a value that is one or the other.
   *
   * @param merging whether all threads choose alike, as they do outside the shared-out work
   */
  Share or(Share other, boolean merging) {
    Share low = compareTo(other) < 0 ? this : other;
    Share high = compareTo(other) < 0 ? other : this;
    if (low == high || low == UNSET || low == PLAIN) {
      return high;
    }
    if (!high.isPartial()) {
      return SAME;
    }
    if (merging && high.mayStartFrom(low)) {
      return high;
    }
    return low.isConstant() && high.isChoice() ? CHOICE : MIXED;
  }

  /**
   * That of an operation.
   *
   * @param operands those of its children
   * @param merging whether it stands outside the shared-out work, where whatever is not partial is
   *     the same for all threads and must not be counted once for each
   */
  static Share of(Expr expr, List<Share> operands, boolean merging) {
    List<Share> partial = operands.stream().filter(Share::isPartial).toList();
    if (expr instanceof Cast cast) {
      boolean keeps = cast.type().isReal() || !cast.operand().type().isReal();
      return cast.type() == Type.BOOL && !partial.isEmpty()
          ? tested(partial.getFirst(), merging)
          : keeps || partial.stream().allMatch(Share::isChoice) ? operands.getFirst() : MIXED;
    }
    if (partial.isEmpty()) {
      return SAME;
    }
    if (expr instanceof Select && !operands.getFirst().isPartial()) {
      return operands.get(1).or(operands.get(2), merging);
    }
    if (expr instanceof Binary binary && !chooses(expr)) {
      Share result = arithmetic(binary, operands.getFirst(), operands.getLast(), merging);
      if (result != MIXED) {
        return result;
      }
    }
    if (expr instanceof Binary test
        && test.op().isComparison()
        && operands.getLast() == ZERO
        && (test.op() == BinaryOp.NOT_EQUAL || !test.left().type().isReal())) {
      return tested(operands.getFirst(), merging);
    }
    if (merging
        && expr instanceof Unary minus
        && minus.op() == UnaryOp.NEGATE
        && partial.contains(SUM)) {
      return SUM;
    }
    return partial.stream().allMatch(Share::isChoice)
            && (chooses(expr) || merging && !partial.contains(PLAIN))
        ? CHOICE
        : MIXED;
  }

  /** A merge may skip a part that is zero. */
  private static Share tested(Share value, boolean merging) {
    return value.isChoice() ? CHOICE : merging && value == SUM ? SAME : MIXED;
  }

  private static boolean chooses(Expr expr) {
    return switch (expr) {
      case Select choice -> true;
      case Unary unary -> unary.op() == UnaryOp.NOT;
      case Call call ->
          Set.of(MathFunction.FMAX, MathFunction.FMIN, MathFunction.FABS).contains(call.function());
      case Binary binary ->
          switch (binary.op()) {
            case MIN, MAX, AND, OR, BIT_AND, BIT_OR -> true;
            default -> binary.op().isComparison();
          };
      default -> false;
    };
  }

  private static Share arithmetic(Binary binary, Share left, Share right, boolean merging) {
    BinaryOp op = binary.op();
    boolean inverts = op == BinaryOp.SUBTRACT || op == BinaryOp.DIVIDE;
    if (op == BinaryOp.DIVIDE && !binary.type().isReal()
        || inverts && (merging ? right == PLAIN : right.isPartial())) {
      return MIXED;
    }
    return switch (op) {
      case ADD, SUBTRACT -> SUM.joining(left, right, merging);
      case BIT_XOR -> PARITY.joining(left, right, merging);
      case MULTIPLY, DIVIDE ->
          merging
                  && (left == SUM && !right.isPartial()
                      || !inverts && right == SUM && !left.isPartial())
              ? SUM
              : PRODUCT.joining(left, right, merging);
      default -> MIXED;
    };
  }

  /** This kind, if its operation on two values keeps to it. */
  Share joining(Share left, Share right, boolean merging) {
    boolean keeps =
        merging
            ? Stream.of(left, right).allMatch(side -> side == PLAIN || mayStartFrom(side))
                && (left != PLAIN || right != PLAIN)
            : left.isPartial() != right.isPartial()
                && Stream.of(left, right).anyMatch(side -> side == PLAIN || side == this);
    return keeps ? this : MIXED;
  }
}
