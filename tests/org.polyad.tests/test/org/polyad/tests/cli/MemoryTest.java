package org.polyad.tests.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyad.tests.rig.Run;

/** The total that explain gives is what the compiled code takes from the heap. */
class MemoryTest extends InFolder {
  private static final String SOURCE =
      """
      #include <math.h>
      void stencil(int n, int m, double *x, double *y) {
        double next[n];
        for (int t = 0; t < m; t++) {
          for (int i = 1; i < n - 1; i++) next[i] = x[i - 1] * x[i] * x[i + 1];
          for (int i = 1; i < n - 1; i++) x[i] = sin(next[i]) + y[i];
        }
      }
      void rows(int n, int m, double *x, double *y) {
        for (int j = 0; j < m; j++) {
          double row[n];
          for (int i = 0; i < n; i++) row[i] = sin(x[i] * j);
          for (int i = 0; i < n; i++) y[j] += row[i] * row[n - 1 - i];
        }
      }
      void growing(int n, int m, double *x, double *y) {
        for (int j = 1; j <= m; j++) {
          double part[j * 100];
          for (int i = 0; i < j * 100; i++) part[i] = x[i % n] * y[0];
          for (int i = 0; i < j * 100; i++) y[0] += 1e-9 * sin(part[i]);
        }
      }
      void taped(int n, int m, double *x, double *y) {
        for (int i = 0; i < n; i++)
          while (x[0] < 0.001 * i * m) x[0] += 0.01 + x[0] * x[0] * y[0] * 1e-6;
      }
      """;

  /** Prints the most bytes that were held at once, the formula's value, and the copies' padding. */
  private static final String DRIVER =
      """
      #include <stdio.h>
      #include <stdlib.h>
      enum { n = 3000, m = 40, threads = 3, nbdirs = 2 };
      static long held, peak, grown, padding;
      static void *tally(void *old, size_t bytes) {
        size_t *block = old ? (size_t *)old - 2 : NULL;
        const long before = block ? *block : 0;
        block = !bytes ? (free(block), NULL) : block ? realloc(block, bytes + 16) : calloc(bytes + 16, 1);
      #pragma omp critical
        if ((held += bytes - before) > peak) peak = held;
        return block ? (*block = bytes, block + 2) : NULL;
      }
      #define calloc(length, size) (padding += (size) == 128 ? 256 * threads : 0, tally(NULL, (length) * (size)))
      #define realloc(data, bytes) tally(data, grown = (bytes))
      #define free(data) tally(data, 0)
      #include "g.c"
      #define max(a, b) ((a) > (b) ? (a) : (b))
      #define min(a, b) ((a) < (b) ? (a) : (b))
      #define capacity(name) (grown / 8)
      static double a[12][nbdirs * n];
      int main(void) {
        g(n, m, ARGUMENTS);
        printf("%ld %ld %ld", peak, (long)(TOTAL), padding);
      }
      """;

  @ParameterizedTest
  @CsvSource({
    "stencil, --mode=adjoint",
    "stencil, --checkpoints=4",
    "stencil, --mode=tangent",
    "stencil, --mode=hessian",
    "stencil, --wrt=y --of=x --gradient-only",
    "rows, --mode=adjoint",
    "rows, --target=c",
    "rows, --vector",
    "growing, --mode=adjoint",
    "taped, --target=c"
  })
  void theTotalIsWhatTheCodeAllocates(String function, String options) {
    List<Object> words =
        List.of(
            write("f.c", SOURCE), "--function", function, "--name=g", List.of(options.split(" ")));
    Run.polyad("diff", words).succeeds();
    JsonObject json =
        JsonParser.parseString(Run.polyad("explain", words, "--format=json").succeeds().out())
            .getAsJsonObject();
    String total = json.getAsJsonObject("memory").get("total").getAsString();
    String[] parameters = json.get("signature").getAsString().split(",");
    String arguments =
        IntStream.range(2, parameters.length)
            .mapToObj(at -> parameters[at].contains("int ") ? "nbdirs" : "(void *)a[" + at + "]")
            .collect(Collectors.joining(", "));
    write("main.c", DRIVER.replace("ARGUMENTS", arguments).replace("TOTAL", total));
    Run.program(folder, "gcc", "-w", "-fopenmp", "-DPOLYAD_MIN_PARALLEL_WORK=0", "main.c", "-lm")
        .succeeds();
    Map<String, String> threads = Map.of("OMP_NUM_THREADS", "3", "OMP_WAIT_POLICY", "passive");
    long[] counts =
        Stream.of(Run.program(folder, threads, folder.resolve("a.out")).succeeds().out().split(" "))
            .mapToLong(Long::parseLong)
            .toArray();
    assertTrue(counts[1] > 0, total);
    assertEquals(counts[0], counts[1], counts[2], total);
  }

  @Test
  void valuesThatShareAnArrayAreCountedOnce() {
    String out =
        Run.polyad("explain", write("f.c", SOURCE), "--function", "stencil").succeeds().out();
    assertContains(
        out.replaceAll(" +", " "),
        "x[i + 1] in the same array as x[i - 1]",
        "total at most at once 8 * ");
  }

  @Test
  void aGpuAlsoHoldsTheArguments() {
    Path source = write("square.loop", SQUARE_LOOP);
    assertContains(
        Run.polyad("explain", source, "--target", "cuda").succeeds().out().replaceAll(" +", " "),
        "xb on the GPU, from a host pointer 8 * n bytes");
  }
}
