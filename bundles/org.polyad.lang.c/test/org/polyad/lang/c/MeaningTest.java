package org.polyad.lang.c;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.polyad.core.FrontEnd;
import org.polyad.core.ir.Procedure;

/**
 * Holds the IR against gcc. Every function of the C files beside this class that is not static
 * takes a size and 64 numbers, and is a test.
 */
class MeaningTest {
  private static final int ELEMENTS = 64;
  private static final List<Integer> SIZES = List.of(0, 1, 2, 5, 8);
  private static final String MAIN =
      """
      #include <stdio.h>
      static void show(double (*function)(int, double *), int n) {
        double x[64];
        for (int k = 0; k < 64; k++) x[k] = (k * 37 %% 64) / 32.0 - 0.390625;
        printf("%%.17g", function(n, x));
        for (int k = 0; k < 64; k++) printf(" %%.17g", x[k]);
        puts("");
      }
      int main(void) { %s }
      """;

  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> loops() throws Exception {
    return compare(Sources.resource("loops.c"));
  }

  @TestFactory
  Stream<DynamicTest> jumpsAndEffects() throws Exception {
    return compare(Sources.resource("jumps.c"));
  }

  @TestFactory
  Stream<DynamicTest> orderOfEvaluation() throws Exception {
    return compare(Sources.resource("order.c"));
  }

  @TestFactory
  Stream<DynamicTest> wrapping() throws Exception {
    return compare(Sources.resource("unsigned.c"));
  }

  @TestFactory
  Stream<DynamicTest> memory() throws Exception {
    return compare(Sources.resource("memory.c"));
  }

  @TestFactory
  Stream<DynamicTest> openMp() throws Exception {
    return compare(Sources.resource("openmp.c"), Map.of("_OPENMP", "201511"), "-fopenmp");
  }

  /** No flag is known, so both builds must agree with the one reading. */
  @TestFactory
  Stream<DynamicTest> openMpThatMakesNoDifference() throws Exception {
    String text = Sources.resource("openmp_or_not.c");
    return Stream.concat(compare(text), compare(text, Map.of(), "-fopenmp"));
  }

  private Stream<DynamicTest> compare(String text) throws Exception {
    return compare(text, Map.of(), "-fno-openmp");
  }

  private Stream<DynamicTest> compare(String text, Map<String, String> macros, String flag)
      throws Exception {
    FrontEnd.Unit unit = Sources.parse(text, Map.of(), macros);
    List<String> names =
        unit.definitions().stream()
            .filter(FrontEnd.Definition::exported)
            .map(FrontEnd.Definition::name)
            .toList();
    String calls =
        names.stream()
            .flatMap(name -> SIZES.stream().map(size -> "show(" + name + ", " + size + ");\n"))
            .collect(Collectors.joining());
    Files.writeString(folder.resolve("main.c"), text + MAIN.formatted(calls));
    run("gcc", "-w", flag, "-ffp-contract=off", "main.c", "-lm", "-o", "main");
    List<String> lines =
        run("env", "OMP_NUM_THREADS=3", "OMP_WAIT_POLICY=passive", "./main").lines().toList();
    return IntStream.range(0, names.size())
        .mapToObj(
            at ->
                dynamicTest(
                    names.get(at),
                    () -> {
                      Procedure procedure = unit.lower(names.get(at));
                      for (int size = 0; size < SIZES.size(); size++) {
                        double[] expected =
                            Arrays.stream(lines.get(at * SIZES.size() + size).split(" "))
                                .mapToDouble(Double::parseDouble)
                                .toArray();
                        assertArrayEquals(
                            expected,
                            interpret(procedure, SIZES.get(size)),
                            1e-9,
                            names.get(at) + " with n = " + SIZES.get(size));
                      }
                    }));
  }

  private static double[] interpret(Procedure procedure, long size) {
    Number[] data =
        IntStream.range(0, ELEMENTS)
            .mapToObj(k -> k * 37 % 64 / 32.0 - 0.390625)
            .toArray(Number[]::new);
    Number result = Interpreter.run(procedure, List.of(new Number[] {size}, data));
    return Stream.concat(Stream.of(result), Arrays.stream(data))
        .mapToDouble(Number::doubleValue)
        .toArray();
  }

  private String run(String... command) throws Exception {
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(0, process.waitFor(), output);
    return output;
  }
}
