package org.polyad.tests.random;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyad.Mode;
import org.polyad.Options;
import org.polyad.tests.java.Agreement;
import org.polyad.tests.java.Classes;
import org.polyad.tests.java.SmallTiles;
import org.polyad.tests.random.JavaProgram.Sizes;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Route;

/**
 * Differentiates made-up programs in Java, and holds the results against what javac makes of them.
 * Each runs as a kernel, and method by method. The property polyad.seeds picks them. They stay in
 * target/random-java.
 */
class RandomJavaTest {
  @RegisterExtension static final SmallTiles TILES = new SmallTiles();

  private static final List<Sizes> SIZES =
      List.of(
          new Sizes(7, 5, 3),
          new Sizes(3, 6, 5),
          new Sizes(4, 1, 0),
          new Sizes(1, 2, 1),
          new Sizes(19, 11, 2));

  static Stream<Arguments> seeds() {
    return LongStream.of(RandomProgramsTest.seeds("0-15,1000000-1000003"))
        .boxed()
        .flatMap(
            seed ->
                Stream.of(
                    Arguments.of(seed, Route.AS_CHOSEN),
                    Arguments.of(seed, seed % 4 == 3 ? Route.NOT_RESOLVED : Route.NOT_INLINED)));
  }

  @ParameterizedTest(name = "seed {0} {1}")
  @MethodSource("seeds")
  void derivativesAgreeWithDifferences(long seed, Route route) throws Exception {
    JavaProgram java = new JavaProgram(RandomProgram.of(seed));
    String name = java.className();
    Path folder = Places.TESTS.resolve("target/random-java");
    Path source = Places.write(folder.resolve(name + ".java"), java.toString());
    Options adjoint = Options.defaults();
    if (java.program().takesCheckpoints()) {
      adjoint = adjoint.withCheckpoints(java.program().checkpoints());
    }
    Classes made =
        new Classes(
            folder,
            List.of(
                source,
                Classes.derive(source, adjoint, folder, route),
                Classes.derive(source, Options.defaults().withMode(Mode.TANGENT), folder, route)));
    Agreement agreement =
        new Agreement(
            made.method(name, "f"),
            made.method(name + "_f_b", "f_b"),
            made.method(name + "_f_d", "f_d"));
    Random random = new Random(seed);
    int compared = 0;
    for (Sizes sizes : SIZES) {
      if (agreement.checkUnlessWild(
          java.arguments(sizes, random), random, RandomProgramsTest.LARGEST)) {
        compared++;
      }
    }
    assertTrue(compared >= 2, "too wild to compare");
  }

  static LongStream callingSeeds() {
    return LongStream.of(RandomProgramsTest.seeds("0-11"));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("callingSeeds")
  void callingProgramsAgreeWithDifferences(long seed) throws Exception {
    String name = "Calling" + seed;
    Path folder = Places.TESTS.resolve("target/random-java");
    Path source =
        Places.write(folder.resolve(name + ".java"), new CallingJavaProgram(seed).text(name));
    Options adjoint = seed % 2 == 0 ? Options.defaults() : Options.defaults().withCheckpoints(2);
    Classes made =
        new Classes(
            folder,
            List.of(
                source,
                Classes.derive(source, adjoint, folder, Route.NOT_INLINED),
                Classes.derive(
                    source, Options.defaults().withMode(Mode.TANGENT), folder, Route.NOT_INLINED)));
    Agreement agreement =
        new Agreement(
            made.method(name, "f"),
            made.method(name + "_f_b", "f_b"),
            made.method(name + "_f_d", "f_d"));
    Random random = new Random(seed);
    Supplier<double[]> row = () -> random.doubles(CallingJavaProgram.LENGTH, -1, 1).toArray();
    for (int round = 0; round < 3; round++) {
      assertTrue(
          agreement.checkUnlessWild(
              List.of(
                  random.nextDouble(),
                  row.get(),
                  row.get(),
                  Stream.generate(row).limit(CallingJavaProgram.ROWS).toArray(double[][]::new)),
              random,
              RandomProgramsTest.LARGEST),
          "too wild to compare");
    }
  }
}
