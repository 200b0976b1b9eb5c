package org.polyad.tests.numbers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Run;

/** A million equal terms, of which a sum in float would get only two digits right. */
class SumsTest {
  private static final String SOURCE =
      """
      struct model { float gain; };
      double f(int n, int m, float w, const float *p, const struct model *q, const float *c,
               const float *v, const float *e, const float *t, const float *const *rows,
               const int *idx, const float *x, float *y) {
        double s = 0;
        float twice = 2 * w, local[2] = {c[0], c[1]};
        for (int i = 0; i < n; i++) {
          s += w * x[i] + *p * x[i] + q->gain * x[i] + c[2] * x[i] + twice * x[i];
          y[i] = c[3] * x[i];
        }
        for (int i = 0; i < n; i++)
          for (int k = -1; k < m; k++) s += v[k] * x[i] + (x[i] > 0 ? rows[k + 1][1] * x[i] : 0);
        for (int i = 0; i < n; i++) s += e[idx[i]] * x[i] + local[i % 2] * x[i];
        for (int i = 0; i < n; i++) s += t[(int)(x[i] * 15)] * x[i];
        int i = 0;
        while (i < n && x[i] > 0) s += c[4] * x[i++];
        return s;
      }
      """;

  private static final String MAIN =
      """
      #include <math.h>
      #include <stdio.h>
      #include "f_b.h"
      #include "f_bv.h"
      enum { N = 1000000 };
      static float x[N], y[N], yb[N];
      static int idx[N];

      static void expect(const char *name, float found, double times) {
        if (!(fabs(found - times * N * 0.1f) <= 1e-6 * times * N * 0.1f))
          printf("%s is %.9g, not %.9g\\n", name, found, times * N * 0.1f);
      }

      int main(void) {
        for (int vector = 0; vector < 2; vector++) {
          float one[8] = {1, 1, 1, 1, 1, 1, 1, 1}, wb = 0, pb = 0, cb[5] = {0}, vb[2] = {0};
          float eb[8] = {0}, tb[2] = {0}, first[2] = {0}, second[2] = {0}, *rowsb[] = {first, second};
          const float *rows[] = {one, one + 2};
          struct model q = {1}, qb = {0};
          const double seed = 1;
          for (int i = 0; i < N; i++) x[i] = 0.1f, yb[i] = 1, idx[i] = i % 2 * 7;
          if (vector)
            f_bv(N, 1, 1, &wb, one, &pb, &q, &qb.gain, one, cb, one + 1, vb + 1, one, eb, one, tb,
                 rows, rowsb, idx, x, y, yb, &seed, 1);
          else
            f_b(N, 1, 1, &wb, one, &pb, &q, &qb, one, cb, one + 1, vb + 1, one, eb, one, tb,
                rows, rowsb, idx, x, y, yb, seed);
          expect("by value", wb, 3);
          expect("by address", pb, 1);
          expect("a member", qb.gain, 1);
          expect("a local array's element", cb[1], 0.5);
          expect("a fixed element", cb[2], 1);
          expect("a slope whose value is no sum", cb[3], 1);
          expect("a slope in a while loop", cb[4], 1);
          expect("an element before the start", vb[0], 1);
          expect("an element of a row", second[1], 1);
          expect("an element by an index", eb[7], 0.5);
          expect("an element in a gap", eb[3], 0);
          expect("an element by a real", tb[1], 1);
        }
      }
      """;

  /** Its own sums are short, and in float. */
  private static final String HARDER =
      """
      void f(int n, int m, const float w[m][m], const float v[m][m], const float *t, const float *u,
             const float *const *rows, float *a, float p, const float *x, float *y) {
        for (int i = 0; i < n; i++)
          for (int j = 0; j < m; j++)
            for (int k = 0; k < m; k++) y[i * m + j] += x[i] * w[k][j];
        for (int j = 0; j < m; j++)
          for (int k = 0; k < m; k++)
            for (int i = 0; i < n; i++) y[i * m + j] += v[j][k] * x[i];
        for (int i = 0; i < n; i++) {
          int at = (int)(x[i] * 15);
          y[i] += t[at * 100000] * x[i] + t[-at] * x[i] + rows[at][at] * x[i];
        }
        float time = 0;
        for (int i = 0; time < n; i++) {
          time += (int)(x[i] * 15);
          y[i] += u[(time > 0) * 100000] * x[i] + rows[(int)time % 1][(int)time % 1] * x[i];
        }
        for (int i = 1; i <= n; i++) a[i] = a[0] * x[i - 1];
        float gain = 0;
        for (int i = 0; i < n; i++) {
          if (i % (n / 2) == 0) gain = p;
          y[i] += gain * x[i];
        }
      }
      """;

  private static final String HARDER_MAIN =
      """
      #include <math.h>
      #include <stdio.h>
      #include "f_b.h"
      #include "f_bv.h"
      enum { N = 1000000, FAR = 100000 };
      static float x[N], y[2 * N], yb[2 * N], a[N + 1], ab[N + 1], t[FAR + 2], tb[FAR + 2], ub[FAR + 1];

      static void expect(const char *name, float *found) {
        if (!(fabs(*found - N * 0.1f) <= 1e-6 * N * 0.1f)) printf("%s is %.9g\\n", name, *found);
        *found = 0;
      }

      int main(void) {
        for (int vector = 0; vector < 2; vector++) {
          const float w[2][2] = {{0}}, *rows[] = {w[0], w[1]};
          float wb[2][2] = {{0}}, vb[2][2] = {{0}}, first[2] = {0}, second[2] = {0}, pb = 0;
          float *rowsb[] = {first, second};
          for (int i = 0; i < N; i++) x[i] = 0.1f, yb[i] = yb[N + i] = ab[i + 1] = 1;
          if (vector)
            f_bv(N, 2, w, wb[0], w, vb[0], t + 1, tb + 1, t, ub, rows, rowsb, a, ab, 1, &pb, x, y, yb, 1);
          else
            f_b(N, 2, w, wb, w, vb, t + 1, tb + 1, t, ub, rows, rowsb, a, ab, 1, &pb, x, y, yb);
          expect("a weight, with the batch outermost", &wb[1][0]);
          expect("a weight, with the batch innermost", &vb[0][1]);
          expect("a far element by a real", &tb[FAR + 1]);
          expect("an element before the start by a real", &tb[0]);
          expect("an element of a row by a real", &second[1]);
          expect("a far element in a while loop", &ub[FAR]);
          expect("an element of a row in a while loop", &first[0]);
          expect("an element of an array that the loop writes", &ab[0]);
          expect("a scalar that is seldom assigned", &pb);
        }
      }
      """;

  @TempDir Path folder;

  @Test
  void floatSlopesKeepTheirDigitsOnOneThreadAndOnSeveral() {
    Path source = Places.write(folder.resolve("f.c"), SOURCE);
    String choices = "--wrt w,p,q,c,v,e,t,rows --of y,return";
    List<Path> files =
        List.of(
            Places.write(folder.resolve("main.c"), MAIN),
            Cases.derive(source, "f_b", choices),
            Cases.derive(source, "f_bv", choices + " --vector"));
    Run.program(folder, "gcc", "-O1", "-fopenmp", "-o", "main", files, "-lm").succeeds();
    for (String threads : List.of("1", "3")) {
      assertEquals(
          "", Run.program(folder, Map.of("OMP_NUM_THREADS", threads), "./main").succeeds().out());
    }
  }

  @Test
  void soDoThoseOfProductsTablesAndArraysThatTheLoopChanges() {
    Path source = Places.write(folder.resolve("f.c"), HARDER);
    String choices = "--wrt w,v,t,u,rows,a,p --of y,a";
    List<Path> files =
        List.of(
            Places.write(folder.resolve("main.c"), HARDER_MAIN),
            Cases.derive(source, "f_b", choices),
            Cases.derive(source, "f_bv", choices + " --vector"));
    Run.program(folder, "gcc", "-O1", "-fopenmp", "-o", "main", files, "-lm").succeeds();
    assertEquals(
        "", Run.program(folder, Map.of("OMP_NUM_THREADS", "2"), "./main").succeeds().out());
  }

  @Test
  void aFlatTableMayHaveNoColumnsBesideOtherSubscripts() {
    Path source =
        Places.write(
            folder.resolve("f.c"),
            """
            double f(int n, int m, const int *at, const float *a, const float *b, const float *x) {
              double s = 0;
              for (int i = 0; i < n; i++) {
                for (int j = 0; j < m; j++) s += a[i * m + j] * b[i * m + j];
                s += (a[at[i]] + b[(int)(x[i] * 15)]) * x[i];
              }
              return s;
            }
            """);
    String main =
        """
        #include "f_b.h"
        enum { N = 1000000 };
        static float a[N], ab[N], bb[N], x[N];
        static int at[N];
        static int isOff(float sum) { return sum < 199999.9 || sum > 200000.1; }
        int main(void) {
          for (int i = 0; i < N; i++) x[i] = 0.1f, at[i] = 3;
          for (int m = 0; m < 2; m++) f_b(N, m, at, a, ab, a, bb, x, 1);
          return isOff(ab[3]) || isOff(bb[1]);
        }
        """;
    Path generated = Cases.derive(source, "f_b", "--wrt a,b --of return");
    Run.program(
            folder, "gcc", "-o", "main", Places.write(folder.resolve("main.c"), main), generated)
        .succeeds();
    Run.program(folder, "./main").succeeds();
  }

  @Test
  void aMatrixProductOfOrdinarySizeStaysInFloat() {
    Path source =
        Places.write(
            folder.resolve("f.c"),
            """
            void f(int n, const float a[n][n], const float b[n][n], float c[n][n]) {
              for (int i = 0; i < n; i++)
                for (int j = 0; j < n; j++)
                  for (int k = 0; k < n; k++) c[i][j] += a[i][k] * b[k][j];
            }
            """);
    String code = Places.read(Cases.derive(source, "f_b", "--target c"));
    String small = code.replaceFirst("(?s).*<= 1024.0\\) \\{(.*?)\n  \\} else.*", "$1");
    assertTrue(small.contains("bb[") && !small.contains("double "), code);
  }

  @Test
  void aSumInLongDoubleGivesItsSlopeAsManyDigits() {
    Path source =
        Places.write(
            folder.resolve("f.c"),
            """
            double f(int n, double w) {
              long double s = 0;
              for (int i = 0; i < n; i++) s += w * 0.1;
              return s;
            }
            """);
    String main =
        """
        #include "f_b.h"
        int main(void) {
          double wb = 0, value = f_b(1000000, 1, &wb, 1);
          return wb > value + 1e-9 || wb < value - 1e-9;
        }
        """;
    Path generated = Cases.derive(source, "f_b", "--target c");
    Run.program(
            folder, "gcc", "-o", "main", Places.write(folder.resolve("main.c"), main), generated)
        .succeeds();
    Run.program(folder, "./main").succeeds();
  }
}
