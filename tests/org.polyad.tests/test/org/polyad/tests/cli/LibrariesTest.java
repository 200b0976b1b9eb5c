package org.polyad.tests.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Run;

/** BLAS and LAPACK need no pragma. The cases are in libraries/, and run with OpenBLAS. */
class LibrariesTest extends InFolder {
  private static final Path CASES = Places.TESTS.resolve("libraries");
  private static final List<String> STRICT =
      List.of("-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-fopenmp");
  private static final String DOT =
      "double f(int n, const double *x) { return cblas_ddot(n, x, 1, x, 1); }\n";

  @ParameterizedTest
  @CsvSource({
    "gcc, -DOVERWRITE",
    "clang, -DFORTRAN -DHESSIAN",
    "clang, -DSINGLE -DVECTOR",
    "gcc, -DSINGLE -DFORTRAN -DOVERWRITE -DWRT=2"
  })
  void everyOptionAgreesWithDifferences(String compiler, String macros) {
    List<String> defined = words(macros);
    String chosen = defined.contains("-DWRT=2") ? " --wrt a" : "";
    String request = "routines " + macros + chosen + " --mode ";
    derive("routines.c", request + "adjoint", request + "tangent");
    if (defined.contains("-DHESSIAN")) {
      derive("routines.c", request + "hessian");
    }
    if (defined.contains("-DVECTOR")) {
      derive("routines.c", request + "adjoint --vector", request + "tangent --vector");
    }
    Run.program(folder, compiler, STRICT, "-c", files(".c")).succeeds();
    List<String> reference = List.of("-w", "-c", "-USINGLE", "-Droutines=reference");
    Run.program(folder, compiler, defined, reference, CASES.resolve("routines.c")).succeeds();
    assertContains(
        linkAndRun(compiler, defined, CASES.resolve("routines_main.c")).out(),
        " cases, 0 failures");
  }

  @Test
  void singularPointsAndSharedArraysAreRight() {
    Stream.of("adjoint", "tangent")
        .forEach(
            mode ->
                derive(
                    "edges.c",
                    "norm --mode " + mode,
                    "root --mode " + mode,
                    "product --wrt a,b,c --mode " + mode,
                    "solve --wrt a,b --mode " + mode));
    derive(
        "edges.c",
        "norm --mode hessian",
        "form",
        "form --vector",
        "strided",
        "image --mode jacobian --wrt x --of y");
    List<Object> flags =
        List.of("-fsanitize=address", "-I", CASES, "-include", CASES.resolve("failure.h"));
    Run.program(folder, "gcc", flags, STRICT, "-c", files(".c")).succeeds();
    linkAndRun("gcc", flags, CASES.resolve("edges_main.c"));
  }

  /** Nothing names the library, so check must find it. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "blocked",
        "blocked --mode tangent",
        "eliminate",
        "likelihood",
        "stepping --size steps=3 --wrt a,u --of return --gradient-only",
        "stepping --size steps=6 --wrt a,u --of return --checkpoints 2",
        "power --wrt a --of return",
        "doubled",
        "doubled --mode tangent",
        "batch --size count=4",
        "settle --wrt a,b --of x"
      })
  void programsPassTheCheck(String request) {
    Run run =
        Run.polyad(
            "check", CASES.resolve("programs.c"), "--size=n=5", words("--function " + request));
    assertContains(run.succeeds().out(), "Check passed");
  }

  /** No loop of its own tells how large the arrays must be. */
  @Test
  void benchSizesTheArraysOfACall() {
    Run run = Run.polyad("bench", write("f.c", "#include <cblas.h>\n" + DOT), "--size=n=300000");
    assertContains(run.succeeds().out(), "f_b against f, with n=300000");
  }

  @Test
  void whatDoesNotVaryCostsNothing() {
    derive("edges.c", "product --wrt b --of c --gradient-only");
    String code = read("product_b.c");
    assertEquals(
        1, code.lines().filter(line -> line.matches(" +\\w*cblas_\\w+\\(.*")).count(), code);
    assertFalse(code.contains("_saved") || code.contains("polyad_zeros"), code);
  }

  @Test
  void aDefinitionOrAPragmaWins() {
    String head = "double cblas_ddot(int n, const double *x, int i, const double *y, int j)";
    diff(head + " { return x[n * i] / y[j]; }\n" + DOT).succeeds();
    assertFalse(read("f_b.c").contains("cblas_daxpy"));
    diff(head
            + ";\n#pragma polyad derivative(cblas_ddot) adjoint(own) extent(x = n, y = n)\n"
            + DOT)
        .succeeds();
    assertContains(read("f_b.c"), " own(n, x, xb, 1, x, xb, 1, ");
  }

  /** The count changes from call to call, so the old elements go on a tape. */
  @Test
  void aPragmaReadsASizeThroughItsAddress() {
    diff("""
        void square_(const int *n, double *x);
        #pragma polyad derivative(square_) adjoint(square_b) extent(n = 1, x = *n)
        double f(const int *counts, double *x) {
          for (int i = 0; i < 2; i++) square_(counts + i, x);
          return x[0] * x[1];
        }
        """)
        .succeeds();
    Path main =
        write(
            "main.c",
            """
            #include "f_b.c"
            void square_(const int *n, double *x) { for (int i = 0; i < *n; i++) x[i] *= x[i]; }
            void square_b(const int *n, double *x, double *xb) {
              for (int i = 0; i < *n; i++) xb[i] *= 2 * x[i];
              square_(n, x);
            }
            int main(void) {
              double x[] = {2, 3}, xb[2] = {0};
              f_b((int[]){2, 1}, x, xb, 1);
              return xb[0] != 288 || xb[1] != 96;
            }
            """);
    linkAndRun("gcc", List.of(), main);
  }

  @Test
  void sizesMayHave64Bits() {
    Run undeclared = Run.polyad("diff", write("f.c", "#include <cblas.h>\n" + DOT), "-DMKL_ILP64");
    assertContains(undeclared.exits(1).err(), "with MKL_ILP64, the types that cblas_ddot takes");
    diff("double cblas_ddot(long, const double *, long, const double *, long);\n" + DOT).succeeds();
    assertContains(
        read("f_b.c"), "void cblas_daxpy(long n, double alpha, const double *a, long lda,");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "float cblas_ddot();| cblas_ddot(n, x, 1, x, 1)| another type for its result",
        "double cblas_ddot();| cblas_ddot(n, x, x)| takes a number as argument 3",
        "double dnrm2_();| dnrm2_(n, x, 1)| takes an address of numbers as argument 1",
        "double dnrm2_();| dnrm2_(&n, x)| takes 3 arguments, but is given 2",
        "float snrm2_();| snrm2_(&n, x, &n)| another type for its argument 2",
        "int dscal_();| dscal_(&n, x, x, &n)| returns no value"
      })
  void aCallThatDoesNotFitIsRefused(String declaration, String call, String cause) {
    Run run = diff(declaration + "\ndouble f(int n, double *x) { return " + call + "; }\n");
    assertContains(run.exits(1).err(), "f.c:2:37: error: the library's ", cause);
  }

  @Test
  void aSparseJacobianIsRefused() {
    List<String> request = words("--function image --mode jacobian --sparse --wrt x --of y");
    Run run = Run.polyad("diff", CASES.resolve("edges.c"), request, "-o", folder);
    assertContains(run.exits(1).err(), "edges.c:40:", "leave out --sparse");
    assertFiles();
  }

  private Run diff(String source) {
    return Run.polyad("diff", write("f.c", source), "--function=f");
  }

  private static List<String> words(String line) {
    return List.of(line.split(" "));
  }

  /** Each request is a function's name and options. */
  private void derive(String source, String... requests) {
    for (String request : requests) {
      Run.polyad("diff", CASES.resolve(source), "-o", folder, words("--function " + request))
          .succeeds();
    }
  }

  private List<Path> files(String ending) {
    return Places.below(folder).stream().filter(file -> file.toString().endsWith(ending)).toList();
  }

  private Run linkAndRun(String compiler, List<?> flags, Path main) {
    List<String> libraries = List.of("-llapacke", "-lopenblas", "-lm");
    Run.program(folder, compiler, flags, "-w", "-fopenmp", "-I.", main, files(".o"), libraries)
        .succeeds();
    return Run.program(folder, Map.of("OPENBLAS_NUM_THREADS", "1"), folder.resolve("a.out"))
        .succeeds();
  }
}
