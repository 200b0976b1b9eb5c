package org.polyad.tests.numbers;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.polyad.tests.rig.Places;

/** The cases of numbers/curvatures.txt, column by column and all at once. */
class CurvaturesTest {
  private static final String MAIN =
      """
      #include <math.h>
      #include <stdio.h>
      #include <stdlib.h>
      #include <string.h>
      #include "f_b.h"
      #include "f_h.h"
      #include "f_hv.h"

      static void expect(const char *text, const char *what, double found, const char *wanted) {
        const int right = wanted[0] != '?' && fabs(found - atof(wanted)) < 1e-12;
        if (!right && (isfinite(found) || !strchr(wanted, '?')))
          printf("%%s: %%s is %%g, not %%s\\n", text, what, found, wanted);
      }

      static void check(int k, const char *text, double a, double b, char *aa, char *ab, char *bb) {
        double ga = 0, gb = 0, ha = 0, hb = 0, in_a[2] = {0}, in_b[2] = {0};
        f_b(k, 0, a, &ga, b, &gb, 1);
        f_h(k, 0, a, 1, &ha, &in_a[0], b, 0, &hb, &in_b[0], 1);
        if (isfinite(ga) && ha != ga || isfinite(gb) && hb != gb) printf("%%s: the gradients differ\\n", text);
        f_h(k, 0, a, 0, &ha, &in_a[1], b, 1, &hb, &in_b[1], 1);
        for (int vector = 0; vector < 2; vector++) {
          expect(text, vector ? "vector aa" : "aa", in_a[0], aa);
          expect(text, vector ? "vector ab" : "ab", in_a[1], ab);
          expect(text, vector ? "vector ba" : "ba", in_b[0], ab);
          expect(text, vector ? "vector bb" : "bb", in_b[1], bb);
          in_a[0] = in_a[1] = in_b[0] = in_b[1] = 0;
          f_hv(k, 0, a, (double[]){1, 0}, &ha, in_a, b, (double[]){0, 1}, &hb, in_b, 1, 2);
        }
      }

      int main(void) {
      %s}
      """;

  @TempDir Path folder;

  @Test
  void areRightOrNotFinite() {
    List<List<String>> cases = Cases.read("curvatures.txt");
    StringBuilder body = new StringBuilder("#include <math.h>\n");
    body.append("double f(int k, double zero, double a, double b) {\ndouble y = 0;\n");
    StringBuilder calls = new StringBuilder();
    for (int at = 0; at < cases.size(); at++) {
      List<String> row = cases.get(at);
      body.append("if (k == %s) { %s; }\n".formatted(at, row.getFirst()));
      String entries = row.stream().skip(3).collect(Collectors.joining("\", \"", "\"", "\""));
      calls.append(
          "check(%s, \"%s\", %s, %s, %s);\n"
              .formatted(at, row.getFirst(), row.get(1), row.get(2), entries));
    }
    Path source = Places.write(folder.resolve("f.c"), body + "return y;\n}\n");
    Cases.assertSilent(
        Places.write(folder.resolve("main.c"), MAIN.formatted(calls)),
        List.of(
            Cases.derive(source, "f_b", "--wrt a,b"),
            Cases.derive(source, "f_h", "--wrt a,b --mode hessian"),
            Cases.derive(source, "f_hv", "--wrt a,b --mode hessian --vector")));
  }
}
