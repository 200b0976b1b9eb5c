package org.polyad.lang.c;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.jdt.annotation.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyad.core.FrontEnd;
import org.polyad.core.algebra.Constants;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.Vouched;
import org.polyad.core.source.Rejection;

/** Pins the forms on which the core's speed depends, and what reaches it from whole files. */
class StructureTest {
  private static <T extends Stmt> List<T> all(Procedure procedure, Class<T> kind) {
    return Stmts.all(procedure.body()).stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  private static Set<String> names(Set<Variable> variables) {
    return variables.stream().map(Variable::name).collect(Collectors.toSet());
  }

  @Test
  void loopsThatCountBecomeForAndLeaveNothingBehind() {
    Procedure f =
        Sources.lower(
            """
        #include <stddef.h>
        static int least(int a, int b) { if (a < b) return a; else return b; }
        void f(int n, size_t m, double *x) {
          int i, j;
          for (i = 0; i < n; i++) for (j = 0; j <= least(i, 9); ++j) x[j] *= 2;
          for (size_t k = m; k-- > 0;) x[k] *= 2;
          i = 0;
          while (i != n) { x[i] *= 2; i = i + 1; }
        }
        """);
    assertEquals(4, all(f, For.class).size());
    assertEquals(List.of("x"), Stmts.written(f.body()).stream().map(Variable::name).toList());
    assertEquals(List.of(), all(f, Declare.class));
  }

  @Test
  void aLoopThatWalksAPointerBecomesFor() {
    Procedure f =
        Sources.lower("void f(int n, double *x) { for (double *p = x; p != x + n; p++) *p *= 2; }");
    assertEquals(List.of(1, 0), List.of(all(f, For.class).size(), all(f, While.class).size()));
  }

  @Test
  void unsignedSubscriptsBecomeSigned() {
    Procedure f =
        Sources.lower(
            "void f(unsigned long n, double *x) { for (unsigned long i = 1; i < n; i++) x[i - 1] = x[n - i]; }");
    Assign copy = all(f, Assign.class).getFirst();
    assertFalse(
        Exprs.contains(copy.value(), part -> part instanceof Binary && part.type().isUnsigned()));
    assertFalse(Exprs.contains(copy.target(), part -> part.type().isUnsigned()));
  }

  @Test
  void swappedBuffersAreChosenOutsideTheNest() {
    Procedure f =
        Sources.lower(
            """
        void f(int steps, int n, double *a, double *b) {
          while (steps--) {
            for (int i = 0; i < n; i++) b[i] = a[i] * a[n - 1 - i];
            double *t = a; a = b; b = t;
          }
        }
        """);
    If choice = all(f, If.class).getFirst();
    for (List<Stmt> version : Stmts.blocks(choice)) {
      Assign only = (Assign) ((For) version.getFirst()).body().getFirst();
      assertFalse(Exprs.contains(only.value(), Select.class::isInstance));
    }
  }

  @Test
  void aLocalTableOfRowsIsReplacedByItsFormula() {
    Procedure f =
        Sources.lower(
            """
        void f(int n, double *x) {
          double *rows[4];
          for (int i = 0; i < 4; i++) rows[i] = x + i * n;
          for (int j = 0; j < n; j++) rows[3][j] = rows[1][j];
        }
        """);
    assertEquals(List.of("x"), Stmts.written(f.body()).stream().map(Variable::name).toList());
  }

  @Test
  void openMpClausesDecideWhatIterationsShare() {
    Procedure f =
        Sources.lower(
            """
        double f(int n, double *x, double *top, double *y, double *h) {
          int i, j;
          double sum = 0, t[2], last = 0;
        #pragma omp parallel for collapse(2) private(t, j) \\
            reduction(+ : sum) lastprivate(last)
          for (i = 0; i < n; i++)
            for (j = 0; j < n; j++) {
              t[0] = last = x[i * n + j];
              sum += t[0];
              y[i * n + j] = t[0];
        #pragma omp atomic
              h[j] += t[0];
        #pragma omp critical
              if (t[0] > 0) *top += t[0];
            }
          return sum + last;
        }
        """);
    For outer = all(f, For.class).getFirst();
    assertEquals(Set.of("y"), names(outer.execution().vouched().owned()));
    assertEquals(Set.of("h", "top"), names(outer.execution().vouched().summed()));
    assertTrue(
        Stmts.declared(outer.body()).stream().anyMatch(variable -> "t".equals(variable.name())));
    assertTrue(all(f, For.class).getLast().execution() instanceof Execution.Independent);
  }

  /** The versions of the loop in which it vouches for y, and those in which it does not. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          parallel                         | for schedule(dynamic, 1) |                          | 1 | 0
          parallel if(mesh->coloured)      | for                      |                          | 1 | 1
          parallel num_threads(n)          | for                      |                          | 1 | 1
          parallel if(0)                   | for                      |                          | 0 | 1
          parallel if(y[0] > 0)            | for                      |                          | 0 | 1
          parallel reduction(+: y[:n])     | for                      |                          | 0 | 1
          parallel                         | for schedule(static, 4)  |                          | 0 | 1
          parallel                         | for ordered              |                          | 0 | 1
          parallel master                  | taskloop num_tasks(1)    |                          | 0 | 1
          parallel master                  | simd                     |                          | 0 | 1
          taskgroup                        | for                      |                          | 0 | 1
          parallel                         | for                      | omp_set_num_threads(n);  | 0 | 1
          """)
  void aLoopVouchesOnlyWhereThreadsMayShareItOut(
      String region, String loop, @Nullable String before, int vouching, int plain) {
    Procedure f =
        Sources.lower(
            """
            struct mesh { int coloured; };
            void f(int n, const struct mesh *mesh, const int *at, double *y) {
              %s
            #pragma omp %s
            #pragma omp %s
              for (int i = 0; i < n; i++) y[at[i]] += i;
            }
            """
                .formatted(before == null ? "" : before, region, loop));
    List<Set<String>> owned =
        all(f, For.class).stream()
            .map(version -> names(version.execution().vouched().owned()))
            .toList();
    assertEquals(
        List.of(vouching, plain),
        List.of(Collections.frequency(owned, Set.of("y")), Collections.frequency(owned, Set.of())));
  }

  @ParameterizedTest
  @CsvSource({"lock(), unlock(), false", "puts(\"in\"), puts(\"out\"), true"})
  void aLoopThatMayTakeALockVouchesForNothing(String before, String after, boolean vouches) {
    Procedure f =
        Sources.lower(
            """
            #include <stdio.h>
            void lock(void), unlock(void);
            void f(int n, const int *at, const double *x, double *y) {
            #pragma omp parallel for
              for (int i = 0; i < n; i++) { %s; y[at[i]] *= x[i]; %s; }
            }
            """
                .formatted(before, after));
    assertEquals(
        vouches, names(all(f, For.class).getFirst().execution().vouched().owned()).contains("y"));
  }

  @Test
  void aLoopInsideOneFromTheSameMacroIsNotVouchedFor() {
    Procedure f =
        Sources.lower(
            """
            #define EACH(i, j) for (int i = 0; i < n; i++) for (int j = 0; j < n; j++)
            void f(int n, const int *at, double (*y)[4]) {
            #pragma omp parallel for
              EACH(i, j) y[i][at[j]] *= j;
            }
            """);
    assertEquals(
        List.of(Set.of("y"), Set.of()),
        all(f, For.class).stream().map(loop -> names(loop.execution().vouched().owned())).toList());
  }

  @Test
  void commentsAndPragmaOperatorsMarkOnlyTheNextLoop() {
    Procedure f =
        Sources.lower(
            """
        #define PARALLEL _Pragma("omp parallel for")
        void f(int n, double *x) {
          // $AD BINOMIAL-CKP n+1 2*FROM_OPTION 1
          for (int t = 0; t < n; t++) {
            PARALLEL for (int i = 0; i < n; i++) x[i] *= x[i];
            for (int i = 0; i < n; i++) x[i] += 1;
            /* $AD II-LOOP */
            for (int i = 0; i < n; i++) x[i] *= 2;
          }
        }
        """);
    Execution vouching =
        new Execution.Independent(Vouched.owning(Set.of(f.parts().get(1).variable())));
    assertEquals(
        List.of(new Execution.Checkpointed(6), vouching, Execution.IN_ORDER, vouching),
        all(f, For.class).stream().map(For::execution).toList());
  }

  @Test
  void helpersComeFromHeadersAndFurtherFilesWithTheirOwnStatics() {
    Procedure f =
        Sources.parse(
                """
        #include <math.h>
        #include <unknown/system.h>
        #include "near.h"
        static double own(double x) { return x + 1; }
        static void unreached(void) { __asm__("nop"); int broken = ; }
        double f(double x) { return own(near(far(x))); }
        """,
                Map.of(
                    "include/near.h",
                        "double far(double);\nstatic inline double near(double x) { return FROM_OPTION * x; }",
                    "far.c",
                        "static double own(double x) { return x * x; }\ndouble far(double x) { return own(x); }"))
            .lower("f");
    assertEquals(13.0, Interpreter.run(f, List.<Number[]>of(new Number[] {2.0})));
  }

  @Test
  void aFunctionFromAFurtherFileHidesALibraryFunctionOfItsName() {
    Procedure f =
        Sources.parse(
                "double f(double x) { return trap(x) + finite(x); }",
                Map.of(
                    "rules.c",
                    "double trap(double x) { return 2 * x; }\ndouble finite(double x) { return x * x; }"))
            .lower("f");
    assertEquals(15.0, Interpreter.run(f, List.<Number[]>of(new Number[] {3.0})));
  }

  @Test
  void aStructKeepsOnlyTheMembersThatAreUsedAndNamesItsHeader() {
    Procedure f =
        Sources.parse(
                """
        #include <stddef.h>
        #define REAL float
        #include "mesh.h"
        void f(const struct mesh *m) { for (size_t i = 0; i < m->size.cells; i++) m->u[i] *= m->h; }
        """,
                Map.of(
                    "mesh.h",
                    "struct mesh { struct { size_t cells; } size; REAL h, *u, *unused; };"))
            .lower("f");
    Parameter.Struct mesh = (Parameter.Struct) f.parameters().getFirst();
    assertEquals(
        Set.of("size.cells", "u", "h"),
        mesh.members().stream().map(Parameter.Member::path).collect(Collectors.toSet()));
    assertEquals(
        List.of(
            "#include <stddef.h>",
            "#ifndef REAL\n#define REAL float\n#endif",
            "#include \"mesh.h\""),
        mesh.declarations());
  }

  @Test
  void anExtentMayUseParametersMembersAndMacros() {
    FrontEnd.Unit unit =
        Sources.parse(
            "#define PAD 2\nstruct s { int m; };\nvoid f(int n, struct s *p, double *x) { x[p->m] = 0; }",
            Map.of());
    Procedure f = unit.lower("f");
    Map<Variable, Expr> sizes =
        Map.of(
            f.parts().get(0).variable(),
            Exprs.integer(3),
            f.parts().get(1).variable(),
            Exprs.integer(5));
    assertEquals(
        OptionalLong.of(25),
        Constants.value(Exprs.substitute(unit.lowerExtent(f, "(n + PAD) * max(p->m, 1)"), sizes)));
    for (String wrong : List.of("x", "1.5 * n", "n +", "n); }")) {
      assertThrows(Rejection.class, () -> unit.lowerExtent(f, wrong), wrong);
    }
  }
}
