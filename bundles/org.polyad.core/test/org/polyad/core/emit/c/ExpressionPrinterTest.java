package org.polyad.core.emit.c;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.polyad.core.emit.Programs.M;
import static org.polyad.core.emit.Programs.N;
import static org.polyad.core.emit.Programs.USER;
import static org.polyad.core.emit.Programs.at;
import static org.polyad.core.emit.Programs.call;
import static org.polyad.core.emit.Programs.minus;
import static org.polyad.core.emit.Programs.of;
import static org.polyad.core.emit.Programs.op;
import static org.polyad.core.emit.Programs.real;
import static org.polyad.core.emit.Programs.shaped;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;

class ExpressionPrinterTest {
  private final Variable a = real("a");
  private final Variable b = real("b");
  private final Variable c = real("c");
  private final Variable u = Variable.scalar("u", Type.UINT, USER);
  private final Variable flat =
      shaped(
          "x",
          Variable.Layout.FLAT,
          List.of(Optional.of(of(N)), Optional.of(of(M)), Optional.of(of(3))));

  private void prints(String expected, Expr expr) {
    CDialect dialect = new CDialect(new CPreamble());
    List.of(a, b, c, u, N, M)
        .forEach(
            variable ->
                dialect.bind(
                    variable, new CDialect.Binding(variable.name(), CDialect.Access.DIRECT)));
    dialect.bind(flat, new CDialect.Binding("x", CDialect.Access.FLAT));
    assertEquals(expected, dialect.printer().value(expr).code());
  }

  @Test
  void keepsTheOrderOfOperations() {
    prints("a - (b - c)", op(a, "-", op(b, "-", c)));
    prints("a + (b + c)", op(a, "+", op(b, "+", c)));
    prints("a / b / c", op(op(a, "/", b), "/", c));
    prints("a / (b * c)", op(a, "/", op(b, "*", c)));
    prints("(a < b ? a : b) * c", op(Exprs.select(op(a, "<", b), of(a), of(b)), "*", c));
  }

  @Test
  void mergesSigns() {
    prints("a - b", op(a, "+", minus(b)));
    prints("a - (b + c)", op(a, "+", minus(op(b, "+", c))));
    prints("a + 2.0 * b", op(a, "-", op(-2.0, "*", b)));
    prints("-(-a)", minus(minus(a)));
    prints("a * (-b)", op(a, "*", minus(b)));
    prints("a + (-n)", op(a, "+", minus(N)));
  }

  @Test
  void addsTheParenthesesThatCompilersAskFor() {
    prints(
        "(a < b && b < c) || n == 0",
        op(op(op(a, "<", b), "&&", op(b, "<", c)), "||", op(N, "==", 0)));
    prints("(n & 1) == 0", op(op(N, "&", 1), "==", 0));
    prints("(n + 1) << m", op(op(N, "+", 1), "<<", M));
    prints("(a < b) == (b < c)", op(op(a, "<", b), "==", op(b, "<", c)));
  }

  @Test
  void leavesOutOnlyTheCastsThatCMakes() {
    prints("a * n", op(a, "*", N));
    prints("(double)n / m", op(Exprs.cast(Type.DOUBLE, of(N)), "/", M));
    prints("n / 2 * a", op(op(N, "/", 2), "*", a));
    prints("a * (n / 2)", op(a, "*", op(N, "/", 2)));
    prints("(long)n * 2", op(Exprs.cast(Type.LONG, of(N)), "*", 2));
    prints("u < (unsigned)n", op(u, "<", N));
    prints("sqrt(n)", call(MathFunction.SQRT, N));
    prints("fabs((double)n)", call(MathFunction.FABS, N));
  }

  @Test
  void turnsClassificationsIntoTruthValues() {
    prints("a * (signbit(b) != 0)", op(a, "*", call(MathFunction.SIGNBIT, b)));
    prints("isnan(a) ? b : c", Exprs.select(call(MathFunction.ISNAN, a), of(b), of(c)));
  }

  @Test
  void writesPlainComparisons() {
    prints("n < m", op(N, "<=", op(M, "-", 1)));
    prints("a <= b - 1.0", op(a, "<=", op(b, "-", 1)));
    prints("u <= u - 1", op(u, "<=", op(u, "-", 1)));
    prints("true", op(Exprs.cast(Type.LONG, of(u)), ">=", 0));
  }

  @Test
  void writesExactLiterals() {
    prints("0.30000000000000004", of(0.1 + 0.2));
    prints("1e-5", of(1e-5));
    prints("-0.0", of(-0.0));
    prints("0.1f", Exprs.constant(0.1, Type.FLOAT));
    prints("0.5L", Exprs.constant(0.5, Type.LONG_DOUBLE));
    prints("(long double)0.1", Exprs.constant(0.1, Type.LONG_DOUBLE));
    prints("a > -INFINITY", op(a, ">", Double.NEGATIVE_INFINITY));
    prints("-2147483647 - 1", of(Integer.MIN_VALUE));
    prints("18446744073709551615UL", new IntConst(-1, Type.ULONG));
  }

  @Test
  void computesOffsetsIn64Bits() {
    prints(
        "x[((ptrdiff_t)(n - 1) * m + m - 2) * 3 + 1]", at(flat, op(N, "-", 1), op(M, "-", 2), 1));
    prints("x[(ptrdiff_t)n * 3]", at(flat, 0, N, 0));
  }
}
