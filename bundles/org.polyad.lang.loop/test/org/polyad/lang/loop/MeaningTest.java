package org.polyad.lang.loop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.Vouched;

/** What kernels compute. Each body runs with n = 7 and x = 1.5. */
class MeaningTest {
  private static final String HELPERS =
      """
      kernel twice(real v) -> real { v *= 2; return v }
      kernel bump(inout real v) -> real { v += 1; return v }
      kernel countdown(int k) -> int { int c = 0; while k > 0 { k -= 2; c += 1 }; return c }
      kernel sign(real v) -> int { if v < 0 { return -1 }; return 1 }
      kernel swap(inout real a, inout real b) { real t = a; a = b; b = t }
      kernel ramp(int m, out real a[m]) { for i = 0 to m - 1 { a[i] = i } }
      kernel corner(int m, in real a[m, m]) -> real assume m >= 1 { return a[m - 1, m - 1] }
      kernel advance(inout int k, inout real v) { k += 1; v += 10 }
      kernel repeat(int times, inout int k) { for i = 1 to times { k += 1 } }
      """;

  private static Procedure kernel(String body) {
    return Sources.lower(
        HELPERS + "kernel f(int n, real x) -> real {\n" + body.replace("\\n", "\n") + "\n}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      3.5   | return n / 2
      -4    | return -n div 2
      2     | return -n mod 3
      -2    | return n mod -3
      -2.25 | return -x^2
      512   | return 2^3^2
      0.5   | return 2^-1
      1e-10 | int k = 100000; return 1 / k^2
      49    | int k = n^2; return k
      128   | int k = 2^n; return k
      4     | return n^2 mod 5
      1     | int k = floor(x); return k
      -1    | return int(-x)
      4.5   | return n - x - 1
      3     | return 1 + if x > 1 then 2 else 3 + 4
      8     | return 1 + if x < 1 then 2 else 3 + 4
      1     | return if 1 < x <= 2 and not n == 3 then 1 else 0
      0     | return if 1 < n < 3 or x != 1.5 then 1 else 0
      7     | return max(x, 2, abs(-n))
      10    | return 010
      12    | real s = 0; for i = 1 to n step 3 { s += i }; return s
      16    | real s = 0; for i = n downto 0 step 2 { s += i }; return s
      21    | real s = 0; for i = 0 to 20 step n { s += i }; return s
      15    | real s = 0; for i = 11 downto 0 step n { s += i }; return s
      0     | real s = 0; for i = 1 to 0 step n { s += i }; return s
      28    | real s = 0; for i = 1 to n, j = 1 to i { s += 1 }; return s
      14    | for i = 1 to n { n += 1 }; return n
      3     | int k = 3; real a[k] = 3; k = 0; return a[2]
      3     | for i = 1 to n { if i > 2 { return i } }; return 0
      2     | if x > 2 { return 1 } else if x > 1 { return 2 } else { return 3 }
      4     | real y = 1; if n > 0 { real y = y + 2; x = y }; return x + y
      6     | real step = 1, parallel = 2, out = 3; for checkpoints = 1 to 1 step 1 { out += step + parallel }; return out
      5.5   | real y = n\\n    - x\\nreturn y
      4.5   | return twice(x) + x
      6     | return twice(twice(x))
      11    | return countdown(n) + n
      0     | return sign(x) + sign(-x)
      1.5   | real y = if n < 0 then bump(x) else 0; return x
      1.5   | if n < 0 and bump(x) > 0 { n = 0 }; return x
      2.5   | if n < 0 or bump(x) > 0 { n = 0 }; return x
      5.5   | while bump(x) < 5 { }; return x
      1     | real a[2]; ramp(2, a); swap(a[0], a[1]); return a[0]
      2     | real a[2, n]; ramp(3, a[1]); return a[1, 2]
      11    | real a[3]; ramp(3, a); int k = 1; advance(k, a[k]); return a[1]
      14    | repeat(n, n); return n
      """)
  void computes(double expected, String body) {
    assertEquals(expected, Interpreter.run(kernel(body), 7, 1.5), 1e-12 * Math.abs(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      a is shorter than a of ramp                  | real a[3] = 0; ramp(n, a)
      a and a of corner differ in dimension 2      | real a[9, 9] = 0; x = corner(n, a)
      corner assumes m >= 1                        | real a[n - 7, n - 7] = 0; x = corner(n - 7, a)
      swap gets a as both a and b, and writes to it | real a[9] = 0; swap(a[n mod 9], a[7])
      the step n - 7 must be at least 1            | for i = 0 to 3 step n - 7 { }
      """)
  void checksAtRunTimeWhatIsNotEvident(String message, String body) {
    Procedure procedure = kernel(body + "; return x");
    assertEquals(
        message,
        assertThrows(IllegalStateException.class, () -> Interpreter.run(procedure, 7, 1.5))
            .getMessage());
  }

  @Test
  void declaresParametersAsTheContractSays() {
    List<Parameter.Plain> parts =
        Sources.lower("kernel f(in real a[n, 2], int n, real s, inout real32 t) { }").parts();
    assertEquals(
        List.of(true, false, false, true), parts.stream().map(Parameter.Plain::byAddress).toList());
    assertEquals(Variable.Layout.FLAT, parts.getFirst().variable().layout());
    assertEquals(
        List.of(Exprs.load(parts.get(1).variable()), Exprs.integer(2)),
        parts.getFirst().variable().knownExtents());
    assertEquals(Intent.INOUT, parts.getLast().intent());
  }

  @Test
  void constantsKeepSinglePrecision() {
    Stmt.Assign assign =
        (Stmt.Assign)
            Sources.lower("kernel f(inout real32 x) { x = sin(0.1 * x) / 3 + x^2 }")
                .body()
                .getFirst();
    assertFalse(Exprs.contains(assign.value(), part -> part.type() == Type.DOUBLE));
  }

  @Test
  void aFinalReturnIsNoJump() {
    Procedure procedure = kernel("if x > 0 { return 1 } else { return 2 }");
    assertFalse(
        Stmts.all(procedure.body()).stream()
            .anyMatch(stmt -> stmt instanceof Stmt.Exitable || stmt instanceof Stmt.Exit));
  }

  @Test
  void aWhileLoopTakesCheckpoints() {
    Procedure procedure = kernel("while x < n checkpoints 5 { x += 1 }; return x");
    assertEquals(
        List.of(new Execution.Checkpointed(5)),
        Stmts.all(procedure.body()).stream()
            .filter(Stmt.While.class::isInstance)
            .map(Stmts::execution)
            .toList());
  }

  @Test
  void marksParallelAndCheckpointedLoops() {
    Procedure procedure =
        kernel(
            "for t = 1 to n checkpoints 5 { parallel for i = 1 to n, j = 1 to n { x += 1 } }; return x");
    assertEquals(
        List.of(
            new Execution.Checkpointed(5),
            new Execution.Independent(Vouched.NOTHING),
            Execution.IN_ORDER),
        Stmts.all(procedure.body()).stream()
            .filter(Stmt.For.class::isInstance)
            .map(loop -> ((Stmt.For) loop).execution())
            .toList());
  }

  @Test
  void longSumsKeepTheirOrder() {
    assertEquals(1.5 - 20_000, Interpreter.run(kernel("return x" + " - 1".repeat(20_000)), 7, 1.5));
  }

  @ParameterizedTest
  @MethodSource("org.polyad.lang.loop.Sources#examples")
  void everyExampleLowersWhateverItsLineEnds(String text) {
    int statements = Stmts.all(Sources.lower(text).body()).size();
    assertTrue(statements > 0);
    for (String saved :
        List.of(
            "\uFEFF" + text.replace("\n", "\r\n"),
            text.replace("\n", "\r"),
            text.replace("    ", "\t").strip() + " // é")) {
      assertEquals(statements, Stmts.all(Sources.lower(saved).body()).size());
    }
  }
}
