package org.polyad.tests.numbers;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.polyad.tests.rig.Places;

/** The cases of numbers/slopes.txt, with one direction and with many, also under -Ofast. */
class SlopesTest {
  private static final String MAIN =
      """
      #include <float.h>
      #include <math.h>
      #include <stdio.h>
      #include "f_b.h"
      #include "f_d.h"
      #include "f_bv.h"
      #include "f_dv.h"
      typedef %s real;

      static void expect(const char *text, const char *what, real found, long double wanted) {
        if (!(fabsl(found - wanted) <= %s * fabsl(wanted)))
          printf("%%s: %%s is %%.21Lg, not %%.21Lg\\n", text, what, (long double)found, wanted);
      }

      static void check(int k, const char *text, real a, real b, real seed, long double in_a, long double in_b) {
        real y, ab = 0, bb = 0, abv = 0, bbv = 0, ad[] = {seed, 0}, bd[] = {0, seed}, yd[2];
        f_b(k, a, &ab, b, &bb, seed);
        expect(text, "the adjoint of a", ab, in_a);
        expect(text, "the adjoint of b", bb, in_b);
        f_bv(k, a, &abv, b, &bbv, &seed, 1);
        expect(text, "the vector adjoint of a", abv, in_a);
        expect(text, "the vector adjoint of b", bbv, in_b);
        expect(text, "the tangent in a", f_d(k, a, seed, b, 0, &y), in_a);
        expect(text, "the tangent in b", f_d(k, a, 0, b, seed, &y), in_b);
        f_dv(k, a, ad, b, bd, &y, yd, 2);
        expect(text, "the vector tangent in a", yd[0], in_a);
        expect(text, "the vector tangent in b", yd[1], in_b);
      }

      int main(void) {
      %s}
      """;

  @TempDir Path folder;

  @Test
  void inFloat() {
    check("float", "1e-5");
  }

  @Test
  void inDouble() {
    check("double", "1e-13");
  }

  @Test
  void inLongDouble() {
    check("long double", "4 * LDBL_EPSILON");
  }

  private void check(String type, String tolerance) {
    List<List<String>> cases =
        Cases.read("slopes.txt").stream().filter(row -> row.getFirst().equals(type)).toList();
    StringBuilder body = new StringBuilder();
    StringBuilder calls = new StringBuilder();
    for (int at = 0; at < cases.size(); at++) {
      List<String> row = cases.get(at);
      body.append("if (k == %s) { %s; }\n".formatted(at, row.get(1)));
      String numbers = String.join(", ", row.subList(2, row.size()));
      calls.append("check(%s, \"%s\", %s);\n".formatted(at, row.get(1), numbers));
    }
    String function = "T f(int k, T a, T b) {\nT y = 0;\n".replace("T", type);
    Path source =
        Places.write(
            folder.resolve("f.c"),
            "#include <float.h>\n#include <math.h>\n" + function + body + "return y;\n}\n");
    Cases.assertSilent(
        Places.write(folder.resolve("main.c"), MAIN.formatted(type, tolerance, calls)),
        List.of(
            Cases.derive(source, "f_b", "--mode adjoint"),
            Cases.derive(source, "f_d", "--mode tangent"),
            Cases.derive(source, "f_bv", "--mode adjoint --vector"),
            Cases.derive(source, "f_dv", "--mode tangent --vector")));
  }
}
