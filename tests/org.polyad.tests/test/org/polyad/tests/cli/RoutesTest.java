package org.polyad.tests.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyad.Options;
import org.polyad.ParameterInfo;
import org.polyad.Polyad;
import org.polyad.PolyadException;
import org.polyad.Source;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Run;

/** What cannot be inlined is differentiated procedure by procedure, unless it is at fault. */
class RoutesTest extends InFolder {
  private static final String POWER =
      """
      double gain = 2;
      static double power(int n, double x) { return n > 0 ? x * power(n - 1, x) : gain; }
      double f(int n, const double *x) { return power(n, x[0]); }
      """;

  static List<String> threadDependent() {
    Path cases =
        Places.ROOT.resolve("bundles/org.polyad.lang.c/test/org/polyad/lang/c/openmp_errors.txt");
    return Arrays.stream(Places.read(cases).split("\n\n"))
        .map(paragraph -> paragraph.split("\n", 2)[1].replace("@", ""))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("threadDependent")
  void whatDependsOnThreadsIsRefusedOnBothRoutes(String source) {
    assertContains(diff(source).exits(1).err(), "a.c:");
    assertFiles("a.c");
  }

  @Test
  void aParameterThatNothingUsesHasItsDerivative() {
    diff(POWER.replace("const double *x", "const double *x, double *spare")).succeeds();
    assertContains(read("f_b.h"), "double *spare, double *spareb");
  }

  @Test
  void anObstacleToInliningHidesNoDependenceOnThreads() {
    Run run =
        diff(
            """
        static int depth(int n) { return n > 0 ? 1 + depth(n / 2) : 0; }
        static void scan(int n, double *x, double t) {
        #pragma omp parallel for firstprivate(t)
          for (int i = 0; i < n; i++) x[i] = t = t * x[i];
        }
        void f(int n, double *x) { int m = depth(n); scan(m, x, 1); }
        """);
    assertContains(run.exits(1).err(), "a.c:4:", "each thread has its own t");
    assertFalse(run.err().contains("recursion"), run::toString);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "double f(double x) { static int first = 1; if (first) { first = 0; return x; } return 2 * x; }",
        "#include <stdlib.h>\ndouble f(double x) { static double *sum; if (!sum) sum = calloc(1, 8); return *sum += x; }",
        "double f(double x) { static int k = 3; static double w; if (k != 3) w = 2; k = 5; return w * x; }",
        "double f(int *k, double x) { static double w[8]; w[*k] = x; return w[0]; }"
      })
  void aStaticWithAPastIsNotCopied(String source) {
    assertContains(diff(source).exits(1).err(), "the static variable");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "void *p = malloc(8); double *d = p; unsigned long *u = p;",
        "char *p = malloc(16); double *d = (double *)(p + 8); unsigned long *u = (unsigned long *)(p + 8);"
      })
  void punningOnTheHeapIsRefused(String pointers) {
    Run run =
        diff(
            "#include <stdlib.h>\ndouble f(double x) { "
                + pointers
                + " *d = x; *u ^= 1ul << 63; return *d; }");
    assertContains(run.exits(1).err(), "a.c:2:", "another type");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "((struct words *)&x)->high ^= 1u << 31;",
        "union { double d; struct words w; } u = {x}; u.w.high ^= 1u << 31; x = u.d;",
        "union { struct { double d; } r; struct words w; } u = {{x}}; u.w.high ^= 1u << 31; x = u.r.d;",
        "struct words w; memcpy(&w, &x, 8); w.high ^= 1u << 31; memcpy(&x, &w, 8);",
        "struct { double d; } r = {x}; ((unsigned *)&r)[1] ^= 1u << 31; x = r.d;",
        "struct { unsigned : 32, : 31, sign : 1; } *b = (void *)&x; b->sign ^= 1;",
        "*(1 + (unsigned *)&x) ^= 1u << 31;"
      })
  void punningThroughAStructIsRefused(String flip) {
    Run run =
        diff(
            "#include <string.h>\nstruct words { unsigned low, high; };\ndouble f(double x) { "
                + flip
                + " return x; }");
    assertContains(run.exits(1).err(), "a.c:3:", "type");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "put(x); x = get();",
        "for (int k = 0; k < 2; k++) { double y = get(); put(x); x *= y; }",
        "put(x); sscanf(text, \"%lf\", &x);",
        "FILE *h = tmpfile(); fwrite(&x, 8, 1, h); rewind(h); fread(&x, 8, 1, h);"
      })
  void aValueThatIsWrittenAndReadBackIsRefused(String body) {
    Run run =
        diff(
            "#include <stdio.h>\n#include <stdlib.h>\nstatic char text[40];\nstatic void put(double v) { sprintf(text, \"%a\", v); }\nstatic double get(void) { return atof(text); }\ndouble f(double x) { "
                + body
                + " return x; }");
    assertContains(run.exits(1).err(), "a.c:", "error");
    assertFiles("a.c");
  }

  @Test
  void aCallbackBehindTheCallersVoidPointerIsUnknown() {
    assertContains(
        diff("struct law { double (*at)(double); };\ndouble f(void *data, double x) { return ((struct law *)data)->at(x); }")
            .exits(1)
            .err(),
        "a.c:2:");
  }

  @Test
  void aMisspeltPragmaIsAnError() {
    assertContains(
        diff("double f(double x) {\n#pragma polyad fixed_point\nwhile (x > 1) x /= 2;\nreturn x; }")
            .exits(1)
            .err(),
        "a.c:2:",
        "no such pragma");
  }

  @Test
  void oneRunReportsEveryObstacleByKind() {
    String err =
        diff("""
        double first(double), second(double);
        static double inner(int n, double x) {
          double y = first(x);
          __asm__("nop");
          return n > 0 ? inner(n - 1, y) : second(y);
        }
        double f(double x) {
          __asm__("nop");
          return inner(2, x);
        }
        """)
            .exits(1)
            .err();
    assertEquals(
        List.of("8", "4", "3", "5"),
        err.lines()
            .filter(line -> line.contains(": error: "))
            .map(line -> line.split(":")[1])
            .toList(),
        err);
  }

  @Test
  void theReasonForNotInliningIsGivenWhereAMarkNeedsIt() {
    Run run =
        diff(
            """
        static int depth(int n) { return n > 0 ? 1 + depth(n / 2) : 0; }
        double f(int n, double a) {
          double x = depth(n);
        #pragma polyad fixpoint
          while (x * x - a > 1e-9) x = (x + a / x) / 2;
          return x;
        }
        """);
    assertContains(run.exits(1).err(), "recursion", "marked as a solver");
  }

  @Test
  void checkpointsAreNotDroppedInSilence() {
    Run run =
        diff(
            """
        static int depth(int n) { return n > 0 ? 1 + depth(n / 2) : 0; }
        void nudge(int *steps);
            double rate;
            void f(int n, double *x) {
              int steps = depth(n), other;
          /* $AD BINOMIAL-CKP steps+1 3 1 */
          for (int t = 0; t < steps; t++) *x *= *x * rate, nudge(&other);
        }
        """);
    assertContains(
        run.succeeds().err(), "a.c:7:", "warning", "not from snapshots, because nudge may change");
  }

  @Test
  void whatNeedsInliningSaysSo() {
    assertContains(
        diff(POWER, "--python").exits(1).err(), "a.c:2:", "recursion", "leave out --python");
  }

  @Test
  void tooManyStatementsAreRefusedBeforeAnyIsParsed() {
    Path other = write("b.c", "void g(int *k) {\n" + "++*k; /* ; */\n".repeat(500_000) + "not C");
    assertContains(
        diff(POWER, other).exits(1).err(), "b.c:499999:", "more than 500,000 statements");
  }

  @Test
  void extentsAreReadThoughNoneIsNeeded() {
    assertContains(diff(POWER, "--extent=y=n").exits(1).err(), "--extent names y");
    assertContains(diff(POWER, "--extent=x=size").exits(1).err(), "size");
    diff(POWER, "--extent=x=n+1").succeeds();
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "json", "html"})
  void explainSaysThatNothingIsInlined(String format) {
    assertContains(
        Run.polyad("explain", write("a.c", POWER), "--wrt=x,gain", "--format", format)
            .succeeds()
            .out(),
        "Calls are not inlined");
  }

  @Test
  void refreshAndTheDepfileFollowTheSources() {
    Path header = write("a.h", "#define START 2\n");
    diff(
            "#include \"a.h\"\n" + POWER.replace(": gain", ": START"),
            "--depfile",
            folder.resolve("f.d"))
        .succeeds();
    assertContains(read("f.d"), header.toString());
    Run.polyad("refresh", "--check", folder).succeeds();
    write("a.h", "#define START 3\n");
    Run.polyad("refresh", "--check", folder).exits(1);
    Run.polyad("refresh", folder).succeeds();
    Run.polyad("refresh", "--check", folder).succeeds();
  }

  @Test
  void theApiDescribesTheFunction() throws PolyadException {
    Path file = write("a.c", POWER);
    Polyad polyad = Polyad.create();
    Source source = Source.read(file);
    assertEquals(
        List.of("n", "x", "return"),
        polyad.parameters(source, Options.defaults()).stream().map(ParameterInfo::name).toList());
    assertEquals(
        "double f_b(int n, const double *x, double *xb, double fb)",
        polyad.signature(source, Options.defaults()));
    assertTrue(polyad.inputs(source, Options.defaults()).contains(file));
  }

  private Run diff(String source, Object... options) {
    return Run.polyad("diff", write("a.c", source), "--function=f", List.of(options));
  }
}
