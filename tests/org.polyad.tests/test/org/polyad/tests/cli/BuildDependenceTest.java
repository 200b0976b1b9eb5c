package org.polyad.tests.cli;

import static org.junit.jupiter.api.Assertions.assertFalse;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.polyad.tests.rig.Run;

/** Sources that mean something else in another build, in ways that no conditional shows. */
class BuildDependenceTest extends InFolder {
  @Test
  void anAssertionWithAnEffectNeedsTheFlags() {
    Path source =
        write(
            "model.c",
            """
            #include <assert.h>
            static int normalise(double *x) { *x *= 0.125; return 1; }
            double f(double x) {
              assert(normalise(&x));
              return x * x;
            }
            """);
    assertContains(
        Run.polyad("diff", source).exits(1).err(), "model.c:4:", "may change x", "NDEBUG");
    Run.polyad("diff", source, "-D", "NDEBUG").succeeds();
    assertFalse(read("f_b.c").contains("0.125"));
    Run.polyad("diff", source, "-U", "NDEBUG").succeeds();
    assertContains(read("f_b.c"), "0.125");
    Run.polyad("diff", source, "--cflags=-O2").succeeds();
    assertContains(read("f_b.c"), "0.125");
    Run.polyad("refresh", "--check", folder).succeeds();
    Run.program(folder, "gcc", "-c", "f_b.c").succeeds();
    assertContains(
        Run.program(folder, "gcc", "-DNDEBUG", "-c", "f_b.c").exits(1).err(),
        "read without NDEBUG");
  }

  @Test
  void otherAssertionsNeedNone() {
    Path source =
        write(
            "model.c",
            """
            #include <assert.h>
            int is_ready(int n);
            static int is_sorted(int n, const double *x) {
              for (int i = 1; i < n; i++) if (x[i] < x[i - 1]) return 0;
              return 1;
            }
            double f(int n, const double *x) {
              assert(is_sorted(n, x) && is_ready(n));
              return x[0] * x[n - 1];
            }
            """);
    Run.polyad("diff", source).succeeds();
    Run.program(folder, "gcc", "-DNDEBUG", "-c", "f_b.c").succeeds();
  }

  @Test
  void aForgottenFolderWhoseHeaderRedefinesAName() {
    write("include/fast.h", "#include \"inner.h\"\n");
    write("include/inner.h", "#include <math.h>\n#define exp(x) (1 + (x))\n");
    Path source =
        write(
            "src/model.c",
            """
            #include <math.h>
            #include <fast.h>
            #include <no_such_library/vector.h>
            double f(double x) { return exp(x); }
            double g(double x) { return sin(M_PI * x); }
            """);
    assertContains(
        Run.polyad("diff", source, "--function", "f").exits(1).err(),
        "model.c:2:",
        "may redefine exp");
    Run.polyad("diff", source, "--function", "g").succeeds();
    Run.polyad("diff", source, "--function", "f", "-I", folder.resolve("include")).succeeds();
    assertFalse(read("src/f_b.c").contains("exp("));
  }

  @Test
  void positionsMayBePrinted() {
    Path source =
        write(
            "model.c",
            """
            #include <stdio.h>
            static void warn(int bad, const char *file, int line) { if (bad) fprintf(stderr, "%s:%d\\n", file, line); }
            #define WARN(bad, unused) warn(bad, __FILE__, __LINE__)
            double f(double x) {
              WARN(x * 5 < 6,
                   0);
              return x * __LINE__;
            }
            """);
    Run.polyad("diff", source).succeeds();
    assertContains(read("f_b.c"), "fprintf", "7.0");
  }
}
