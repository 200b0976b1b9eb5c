package org.polyad.tests.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.polyad.tests.rig.Run;

/** Null pointers, one pointer passed twice, and unsigned values that wrap: right, or a failure. */
class CallersValuesTest extends InFolder {
  private static final String PRELUDE =
      """
      #include <limits.h>
      #include <stdint.h>
      #include <stdio.h>
      #include "all.h"
      static const char *failure;
      void fail(const char *message) { failure = message; }
      static double x[8] = {1, 2, 3, 4, 5, 6, 7, 8}, xb[8];
      static void show(double value) {
        if (failure) printf("%s", failure); else printf("%g:", value);
        for (int k = 0; k < 8; k++) { if (xb[k] != 0) printf(" %d=%g", k, xb[k]); xb[k] = 0; }
        failure = 0;
        puts("");
      }
      """;

  @Test
  void unsignedValues() {
    write(
        "model.c",
        """
        #include <limits.h>
        #include <stddef.h>
        #include <stdint.h>
        #define SUM(head, at) double s = 0; for (head) s += x[at] * x[at]; return s
        struct cursor { unsigned at; };
        double strided(unsigned n, unsigned from, unsigned step, const double *x) { SUM(unsigned i = 0; i < n; i++, from + i * step); }
        double wide(size_t n, size_t from, size_t step, const double *x) { SUM(size_t i = 0; i < n; i++, from + i * step); }
        double product(unsigned a, unsigned b, const double *x) { SUM(unsigned i = 0; i < 2; i++, a * b + i); }
        double range(size_t lo, size_t hi, const double *x) { SUM(size_t i = lo; i < hi; i++, i); }
        double marked(size_t lo, size_t hi, const double *x) { if (lo == SIZE_MAX) return -1; SUM(size_t i = lo; i < hi; i++, i); }
        double optional(unsigned off, const double *x) { SUM(unsigned i = 0; i < 2; i++, off == UINT_MAX ? 0 : i + off); }
        double stepping(size_t n, int step, const double *x) { SUM(size_t i = n - 1; i < n; i += step, i); }
        double rows(const size_t *start, const double *x) {
          double s = 0;
          for (int r = 0; r < 3; r++) for (size_t k = start[2 * r]; k < start[2 * r + 1]; k++) s += x[k] * x[k];
          return s;
        }
        double moved(struct cursor *c, const double *x) { c->at -= 2; SUM(unsigned i = 1; i < 3; i++, i + c->at); }
        """);
    assertEquals(
        """
        10: 0=2 2=6
        strided_b: unsigned arithmetic on n, from, step may wrap around; use a signed 64-bit type
        25: 2=6 3=8
        product_b: unsigned arithmetic on a, b may wrap around; use a signed 64-bit type
        range_b: unsigned arithmetic on lo may wrap around; use a signed 64-bit type
        -1:
        2: 0=4
        stepping_b: the step of the unsigned loop in line 12 wraps around; use signed types
        50: 0=2 6=14
        5: 0=2 1=4
        """,
        run(
            "strided wide product range marked optional stepping rows moved",
            """
            show(strided_b(2, 0, 2, x, xb, 1));
            show(strided_b(2, 3, -1, x, xb, 1));
            show(wide_b(2, 3, -1, x, xb, 1));
            show(product_b(65536, 65536, x, xb, 1));
            show(range_b(SIZE_MAX, 3, x, xb, 1));
            show(marked_b(SIZE_MAX, 3, x, xb, 1));
            show(optional_b(UINT_MAX, x, xb, 1));
            show(stepping_b(3, -1, x, xb, 1));
            show(rows_b((size_t[]){0, 1, SIZE_MAX, 4, 6, 7}, x, xb, 1));
            show(moved_b(&(struct cursor){1}, x, xb, 1));
            """));
  }

  @Test
  void plainUnsignedLoopsTestNothing() {
    write(
        "model.c",
        """
        #include <stddef.h>
        void f(size_t n, unsigned lo, unsigned hi, double *a, double *y) {
          for (size_t i = 1; i + 1 < n; i++) for (size_t j = i; j < n; j++) y[i] += a[i * n + j] * a[i - 1];
          for (unsigned k = lo; k < hi; k++) y[k] *= y[k];
        }
        """);
    Run.polyad("diff", folder.resolve("model.c")).succeeds();
    assertFalse(read("f_b.c").contains("wrap"));
  }

  @Test
  void nullAndEqualPointers() {
    write(
        "model.c",
        """
        struct inner { double k; };
        struct settings { double gain; struct inner *more; double **extra; };
        double gaps(int n, double **a) {
          double s = 0;
          if (!a) return -1;
          for (int i = 0; i < n; i++) {
            double *row = a[i];
            if (row == 0) continue;
            for (int j = 0; j < 2; j++) s += row[j] * row[j];
          }
          return s;
        }
        double until(double **a) { double s = 1; for (int i = 0; a[i]; i++) { s *= a[i][0]; a[i][0] *= 1; } return s; }
        double set(const struct settings *o, const double *x) { return (o && o->more ? o->more->k * o->gain : 2) * x[0]; }
        double extra(const struct settings *o, const double *x) { return (o->extra ? o->extra[0][0] : 2) * x[0]; }
        double twice(const double *u, const double *v) { return u == v ? 3 * u[0] : u[0] * v[0]; }
        double pair(const struct inner *p, const struct inner *q, const double *x) { return (p != q ? p->k - q->k : 5) * x[0]; }
        """);
    assertEquals(
        """
        -1:
        66: 0=2 1=4 4=10 5=12
        10: 1=5 4=2
        12: 0=12
        set_b: o is null; the derivative needs a struct there
        set_b: o->more is null; the derivative needs a struct there
        2: 0=2
        6: 1=3
        6: 1=3 2=2
        5: 0=5
        """,
        run(
            "gaps until set extra twice pair",
            """
            struct inner in = {3}, inb = {0};
            struct settings full = {4, &in, 0}, bare = {4, 0, 0}, ob = {0, &inb, 0};
            show(gaps_b(2, 0, 0, 1));
            show(gaps_b(4, (double *[]){x, 0, x + 4, 0}, (double *[]){xb, 0, xb + 4, 0}, 1));
            show(until_b((double *[]){x + 1, x + 4, 0}, (double *[]){xb + 1, xb + 4, 0}, 1));
            show(set_b(&full, &ob, x, xb, 1));
            show(set_b(0, 0, x, xb, 1));
            show(set_b(&bare, &ob, x, xb, 1));
            show(extra_b(&bare, &ob, x, xb, 1));
            show(twice_b(x + 1, xb + 1, x + 1, xb + 1, 1));
            show(twice_b(x + 1, xb + 1, x + 2, xb + 2, 1));
            show(pair_b(&in, &inb, &in, &inb, x, xb, 1));
            """));
  }

  @Test
  void onlyTheHostCanTellWhetherTwoArraysAreOne() {
    write(
        "model.c",
        "double f(const double *u, const double *v) { return u == v ? u[0] : v[0] * v[0]; }");
    assertContains(
        Run.polyad("diff", folder.resolve("model.c"), "--target", "cuda").succeeds().err(),
        "model.c:1:53",
        "the host runs f_b",
        "compares the addresses");
  }

  /** What some calls of the adjoints of these functions print. */
  private String run(String functions, String calls) {
    List<Object> build =
        new ArrayList<>(
            List.of(
                "gcc -std=c99 -pedantic -Wall -Wextra -Werror -fsanitize=address -include fail.h main.c"
                    .split(" ")));
    StringBuilder headers = new StringBuilder();
    for (String function : functions.split(" ")) {
      Run.polyad("diff", folder.resolve("model.c"), "--function", function, "--target", "c")
          .succeeds();
      headers.append("#include \"").append(function).append("_b.h\"\n");
      build.add(function + "_b.c");
    }
    write("all.h", headers.toString());
    write("fail.h", "void fail(const char *);\n#define POLYAD_FAIL(message) fail(message)\n");
    write("main.c", PRELUDE + "int main(void) {\n" + calls + "}\n");
    build.add("-lm");
    Run.program(folder, build.toArray()).succeeds();
    return Run.program(folder, "./a.out").succeeds().out();
  }
}
