package org.polyad.core.ir;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.eclipse.jdt.annotation.Nullable;
import org.polyad.core.source.Span;

/**
 * A value, without side effects. Conversions are explicit: the operands of an operation have one
 * type, which is at least as wide as INT, and conditions are BOOL. {@link Exprs} builds such trees.
 * Equal trees are equal wherever they stand in the source.
 */
public sealed interface Expr {
  Type type();

  /** A whole number or a truth value. */
  record IntConst(long value, Type type) implements Expr {}

  /**
   * May be infinite or NaN. A FLOAT constant holds the value after rounding to float.
   *
   * @param digits empty, except for a LONG_DOUBLE that no double equals: then its magnitude, as C
   *     writes it without a suffix. The value is then only near, and nothing may be folded with it.
   */
  record RealConst(double value, Type type, String digits) implements Expr {
    public RealConst(double value, Type type) {
      this(value, type, "");
    }

    /** A LONG_DOUBLE from decimal or hexadecimal digits in lower case, without sign or suffix. */
    public static RealConst extended(String digits) {
      double near = Math.min(Double.parseDouble(digits), Double.MAX_VALUE);
      // With its last bit set, the double passes for no zero, unit or other round number.
      return spells(digits, near)
          ? new RealConst(near, Type.LONG_DOUBLE)
          : new RealConst(
              Double.longBitsToDouble(Double.doubleToLongBits(near) | 1), Type.LONG_DOUBLE, digits);
    }

    @SuppressWarnings(
        "PMD.AvoidDecimalLiteralsInBigDecimalConstructor") // The exact value is wanted.
    private static boolean spells(String digits, double value) {
      boolean hexadecimal = digits.startsWith("0x");
      String figures = digits.replaceAll(hexadecimal ? "0x|\\.|p.*" : "\\.|e.*", "");
      BigInteger whole = new BigInteger(figures, hexadecimal ? 16 : 10);
      if (value < Double.MIN_NORMAL || value == Double.MAX_VALUE) {
        return whole.signum() == 0;
      }
      return hexadecimal
          ? whole.bitLength() - whole.getLowestSetBit() <= Double.PRECISION
          : new BigDecimal(digits).compareTo(new BigDecimal(value)) == 0;
    }

    /** Whether the value is the whole truth. */
    public boolean isExact() {
      return digits.isEmpty();
    }

    public RealConst negated() {
      return new RealConst(-value, type, digits);
    }
  }

  /**
   * A scalar or one element, with a subscript of any integer type for each dimension. Also names a
   * target.
   */
  record Load(Variable variable, List<Expr> subscripts, Span span) implements Expr {
    public Load {
      subscripts = List.copyOf(subscripts);
      if (subscripts.size() != variable.rank()) {
        throw new IllegalArgumentException(variable + " has rank " + variable.rank());
      }
    }

    @Override
    public Type type() {
      return variable.type();
    }

    /** The same place in the source, with other subscripts. */
    public Load at(List<Expr> others) {
      return new Load(variable, others, span);
    }

    /** The same element of another variable. */
    public Load in(Variable other) {
      return new Load(other, subscripts, span);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Load load
          && variable.equals(load.variable)
          && subscripts.equals(load.subscripts);
    }

    @Override
    public int hashCode() {
      return 31 * variable.hashCode() + subscripts.hashCode();
    }
  }

  /** An operation on one value. */
  record Unary(UnaryOp op, Expr operand) implements Expr {
    @Override
    public Type type() {
      return operand.type();
    }
  }

  /** An operation on two values. AND and OR evaluate the right one only where it matters. */
  record Binary(BinaryOp op, Expr left, Expr right, Type type) implements Expr {
    public Binary(BinaryOp op, Expr left, Expr right) {
      this(op, left, right, op.isComparison() ? Type.BOOL : left.type());
    }
  }

  /** A function of libm. The type of the first argument picks the variant: sinf, sin or sinl. */
  record Call(MathFunction function, List<Expr> arguments) implements Expr {
    public Call {
      arguments = List.copyOf(arguments);
    }

    @Override
    public Type type() {
      return function.resultType(arguments.getFirst().type());
    }
  }

  /** Evaluates only the chosen arm. */
  record Select(Expr condition, Expr whenTrue, Expr whenFalse) implements Expr {
    @Override
    public Type type() {
      return whenTrue.type();
    }
  }

  /** Converts as C does. */
  record Cast(Type type, Expr operand) implements Expr {}

  /**
   * What only a {@link WholeProgram} has. Its children are the outermost numbers in its operands.
   */
  sealed interface OfMemory extends Expr {
    /** For a pass over kernels, which never meets one. */
    default IllegalArgumentException inKernel() {
      return new IllegalArgumentException("a kernel has no memory but its variables: " + this);
    }
  }

  /** The number at a place. */
  record Fetch(Place place) implements OfMemory {
    @Override
    public Type type() {
      return ((DataType.Scalar) place.type()).type();
    }
  }

  /** Compares two pointers, or subtracts them. */
  record Relation(BinaryOp op, Address left, Address right) implements OfMemory {
    @Override
    public Type type() {
      return op.isComparison() ? Type.BOOL : Type.LONG;
    }
  }

  /** A pointer as an integer. */
  record Bits(Address address) implements OfMemory {
    @Override
    public Type type() {
      return Type.ULONG;
    }
  }

  /** How many elements an array has, in managed memory. */
  record Length(Address array) implements OfMemory {
    @Override
    public Type type() {
      return Type.INT;
    }
  }

  /** The bytes of a type. */
  record SizeOf(DataType of) implements OfMemory {
    @Override
    public Type type() {
      return Type.ULONG;
    }
  }

  /** The bytes in front of a member. */
  record OffsetOf(DataType.Aggregate owner, String member) implements OfMemory {
    @Override
    public Type type() {
      return Type.ULONG;
    }
  }

  /** What a helper of the generated code gives. Nothing may move it or repeat it. */
  record Asked(Callee helper, List<Operand> arguments) implements OfMemory {
    @Override
    public Type type() {
      return ((DataType.Scalar) helper.type().result()).type();
    }
  }
}
