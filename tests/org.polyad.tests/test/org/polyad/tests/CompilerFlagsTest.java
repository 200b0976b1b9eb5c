package org.polyad.tests;

import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.polyad.tests.rig.CudaKit;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Run;

/** Under flags that change what code means, generated code is right or stops the compiler. */
class CompilerFlagsTest {
  private static final String SOURCE =
      """
      #include <math.h>

      float narrow(float x, float y) { return powf(x, y); }

      double wide(double x, double y) { return pow(x, y); }

      /* The host computes the factor. */
      void scaled(int n, double s, double *y) {
        double factor = isnan(s) ? 2 : isinf(s) ? 3 : (s + 1e16) - 1e16;
        for (int i = 0; i < n; i++) y[i] *= factor;
      }
      """;

  @TempDir Path folder;

  private void derive(String function, Object... options) {
    Path source = Places.write(folder.resolve("flags.c"), SOURCE);
    Run.polyad("diff", source, "--function", function, List.of(options)).succeeds();
  }

  private static void assertStops(Run compiler, String words) {
    assertNotEquals(0, compiler.status());
    assertTrue(compiler.err().contains(words), compiler::toString);
  }

  @Test
  void fastMathStopsNvccOnlyWhereKernelsComputeInFloat() {
    assumeTrue(CudaKit.hasNvcc(), "nvcc is not installed");
    derive("narrow", "--target=cuda");
    derive("wide", "--target=cuda");
    assertStops(
        Run.program(folder, "nvcc", "-cubin", "--use_fast_math", "narrow_b.cu"),
        "without_use_fast_math");
    assertStops(Run.program(folder, "nvcc", "-cubin", "-ftz=true", "narrow_b.cu"), "without_ftz");
    Run.program(folder, "nvcc", "-cubin", "-G", "narrow_b.cu").succeeds();
    Run.program(
            folder,
            "nvcc",
            "-c",
            "--use_fast_math",
            "-Xcompiler=-Ofast",
            "-Werror=all-warnings",
            "wide_b.cu")
        .succeeds();
  }

  @Test
  void theHostsPartOfCudaIsRightUnderOfast() {
    derive("scaled", "--target=cuda");
    Places.write(
        folder.resolve("main.c"),
        """
        #include <assert.h>
        #include <math.h>
        #include "scaled_b_cuda.h"

        int main(void) {
          const double s[] = {NAN, INFINITY, 0.25}, factor[] = {2, 3, 0};
          for (int k = 0; k < 3; k++) {
            double sb = 0, y = 1, yb = 1;
            scaled_b(1, s[k], &sb, &y, &yb);
            assert(y == factor[k] && yb == factor[k]);
          }
          return 0;
        }
        """);
    Path nvcc = Places.ROOT.resolve("tests/cuda/emulation/nvcc");
    Run.program(folder, nvcc, "-c", "-Xcompiler=-Ofast", "scaled_b.cu").succeeds();
    Run.program(folder, nvcc, "-c", "main.c").succeeds();
    Run.program(folder, nvcc, "main.o", "scaled_b.o", "-o", "main").succeeds();
    Run.program(folder, folder.resolve("main")).succeeds();
  }

  @Test
  void aShortLongStopsTheCompiler() {
    Path source = Places.write(folder.resolve("square.c"), "double f(double x) { return x * x; }");
    Run.polyad("diff", source, "--mode=primal").succeeds();
    assertStops(
        Run.program(folder, "clang", "--target=i386-linux-gnu", "-fsyntax-only", "f_p.c"),
        "polyad_long_must_have_64_bits");
  }
}
