package org.polyad.tests.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.polyad.tests.rig.CudaKit;
import org.polyad.tests.rig.Run;

class CudaCommandsTest extends InFolder {
  private static final String GATHER =
      """
      double gather(int n, const int *index, const float *x) {
        float sum = 0;
        for (int i = 0; i < n; i++)
          sum += x[index[i]] * x[i];
        return sum;
      }
      """;

  private static final String MODEL =
      """
      struct model { int n; double rate; const double *x; };
      double decay(const struct model *m, double *y) {
        double sum = 0;
        for (int i = 0; i < m->n; i++) {
          y[i] *= m->rate * m->x[i];
          sum += y[i];
        }
        return sum;
      }
      """;

  private static final String LAYERS =
      """
      #include <math.h>
      #include <stdlib.h>
      struct layer { double gain[64]; struct layer *next; };
      static struct layer *first;
      void start(void) {
        for (int k = 0; k < 2; k++) {
          struct layer *added = malloc(sizeof *added);
          for (int i = 0; i < 64; i++) added->gain[i] = cos(i + k);
          added->next = first;
          first = added;
        }
      }
      double loss(double x[64]) {
        for (const struct layer *at = first; at; at = at->next)
          for (int i = 0; i < 64; i++) x[i] = tanh(at->gain[i] * x[i]);
        return x[0] * x[63];
      }
      """;

  @Test
  void standsBesideTheOtherTargetAndIsRefreshed() {
    Path source = write("square.c", SQUARE_C);
    Run.polyad("diff", source).succeeds();
    Run.polyad("diff", source, "--target", "cuda").succeeds();
    assertFiles("square.c", "square_b.c", "square_b.cu", "square_b.h", "square_b_cuda.h");
    assertContains(
        read("square_b_cuda.h").replaceAll("\\s+", " "),
        "double square_b(int n, const double x[n], double xb[n], double squareb);",
        "cudaError_t square_b_device(int n, const double *x, double *xb, double squareb, double *result, cudaStream_t stream);");
    assertEquals(
        "2 derivatives are up to date\n",
        Run.polyad("refresh", "--check", folder).succeeds().out());
    write("square.c", SQUARE_C.replace("x[i] * x[i]", "x[i] * 7"));
    assertContains(
        Run.polyad("refresh", folder).succeeds().out(),
        "square_b.c\n",
        "square_b.cu\n",
        "square_b_cuda.h\n");
  }

  @Test
  void staysOnTheHostForAnExtentThatItCannotTell() {
    Path source = write("gather.c", GATHER.replace("* x[i]", "* x[(int)x[i]]"));
    assertContains(
        Run.polyad("diff", source, "--target", "cuda").succeeds().err(),
        "gather.c:1:",
        "--extent x=COUNT",
        "nothing runs on the GPU");
    assertContains(read("gather_b_cuda.h"), "There is no gather_b_device");
    Run.polyad("diff", source, "--target", "cuda", "--extent", "x=n").succeeds();
    assertContains(read("gather_b_cuda.h"), "cudaError_t gather_b_device(");
  }

  @Test
  void needsNoExtentThatItCanMeasure() {
    Run.polyad("diff", write("gather.c", GATHER), "--target", "cuda").succeeds();
    String kernels =
        read("gather_b.cu")
            .replaceAll("(?s).*?(?=__global__ void gather_b)(.*)void gather_b_launch.*", "$1");
    assertContains(kernels, "atomicAdd(&xb[index[i]]", "float *__restrict__ xb");
    assertFalse(kernels.contains("double *__restrict__ sum"), kernels);
  }

  @Test
  void warnsOfAFunctionWithoutParallelism() {
    Path source =
        write(
            "chain.loop",
            "kernel chain(int n, inout real x[n]) {\n  for i = 1 to n - 1 { x[i] *= x[i - 1] }\n}\n");
    assertContains(
        Run.polyad("diff", source, "--target", "cuda").succeeds().err(),
        "chain.loop:1:8: warning: chain_b has no useful parallelism");
  }

  @Test
  void checksAndTimesOnTheGpuThatNvccBuildsFor() {
    write("decay.c", MODEL);

    assertContains(
        spawn(emulated(), "check", "decay.c", "--target", "cuda").succeeds().out(),
        "Check passed",
        "It ran on an emulated GPU.");
    assertContains(
        spawn(emulated(), "bench", "decay.c", "--target", "cuda", "--size", "n=50")
            .succeeds()
            .out(),
        "decay_b_device  ",
        "On an emulated GPU.");
  }

  @Test
  void checksAndTimesAWholeProgramAfterItsSetUp() {
    write("layers.c", LAYERS);
    assertContains(
        spawn(
                emulated(),
                "check",
                "layers.c",
                "--function",
                "loss",
                "--target",
                "cuda",
                "--setup",
                "start")
            .succeeds()
            .out(),
        "Check passed",
        "It ran on an emulated GPU.");
    String times =
        spawn(
                emulated(),
                "bench",
                "layers.c",
                "--function",
                "loss",
                "--target",
                "cuda",
                "--setup",
                "start")
            .succeeds()
            .out();
    assertContains(times, "loss_b  ", "loss_b runs on the host");
    assertFalse(times.contains("loss_b_device"), times);
  }

  @Test
  void warnsOfAWholeProgramWithoutNests() {
    Path source =
        write("power.c", "double power(double x, int n) { return n ? x * power(x, n - 1) : 1; }\n");
    assertContains(
        Run.polyad("diff", source, "--target", "cuda").succeeds().err(),
        "power.c:1:8: warning: power_b has no parallel loop nest with derivatives, so nothing runs on the GPU");
  }

  /** CUDA's headers have a function called norm. */
  @Test
  void globalsComeBackAndMustBeApartFromTheArguments() {
    Path source =
        write(
            "fill.c",
            """
      struct cache { int calls; double square[40]; } cache;
      double norm;
      double fill(int n, const double *x) {
        cache.calls++;
        norm = 0;
        for (int i = 0; i < n; i++) norm += cache.square[i] = x[i] * x[i];
        return norm;
      }
      """);
    write(
        "main.c",
        """
      #include "fill.c"
      #include "fill_b_cuda.h"
      #include <stdio.h>
      int main(void) {
        double x[2] = {3, 4}, xb[2] = {0};
        cache.square[2] = 7;
        fill_b(2, x, xb, 1);
        printf("%d %g %g %g %g\\n", cache.calls, cache.square[1], cache.square[2], norm, xb[1]);
        fflush(stdout);
        fill_b(2, cache.square + 1, xb, 1);
      }
      """);
    Run.polyad("diff", source, "--target", "cuda").succeeds();
    assertContains(read("fill_b_cuda.h"), "cudaError_t fill_b_device(");
    for (String words : List.of("-c fill_b.cu", "-c main.c", "fill_b.o main.o")) {
      Run.program(folder, emulated(), CudaKit.EMULATED_NVCC, List.of(words.split(" "))).succeeds();
    }
    Run run = Run.program(folder, "./a.out");
    assertEquals("1 16 7 25 8\n", run.out());
    assertContains(run.err(), "fill_b: cache.square overlaps another array");
    assumeTrue(CudaKit.hasNvcc(), "nvcc is not installed");
    Run.program(folder, "nvcc", "-c", "fill_b.cu", "-Werror=all-warnings").succeeds();
  }

  private Map<String, String> emulated() {
    return Map.of(
        "NVCC",
        CudaKit.EMULATED_NVCC.toString(),
        "EMULATED_RUNTIME",
        folder.resolve("runtime.o").toString());
  }

  @Test
  void saysPlainlyWhatIsMissing() {
    write("square.c", SQUARE_C);
    assertOneLine(
        spawn(Map.of("NVCC", "no-such-nvcc"), "check", "square.c", "--target", "cuda"),
        "cannot start no-such-nvcc");
    assumeTrue(CudaKit.hasNvcc(), "nvcc is not installed");
    assertOneLine(
        spawn(Map.of("CUDA_VISIBLE_DEVICES", ""), "bench", "square.c", "--target", "cuda"),
        "this machine has no GPU");
  }
}
