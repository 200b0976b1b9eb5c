package org.polyad.tests.java;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyad.Mode;
import org.polyad.Options;
import org.polyad.Polyad;
import org.polyad.Source;
import org.polyad.tests.rig.Places;

/** Holds the other modes of some Java methods against their plain tangents and adjoints. */
class JavaModesTest {
  private static final Path KERNELS = Places.TESTS.resolve("java/demo/Kernels.java");
  private static final String THRESHOLD = "polyad.minParallelWork";

  /** More than one strip. */
  private static final int DIRECTIONS = 19;

  @TempDir static Path folder;

  private final Random random = new Random(1);
  private Classes made;
  private String owner;
  private boolean inlined;
  private String name;
  private Call point;
  private boolean returns;

  @BeforeAll
  static void forceThreads() {
    System.setProperty(THRESHOLD, "0");
  }

  @AfterAll
  static void restoreTheThreshold() {
    System.clearProperty(THRESHOLD);
  }

  @ParameterizedTest
  @CsvSource({
    "Kernels,raggedInPlace",
    "Kernels,logisticLoss",
    "Kernels,backSubstitution",
    "Kernels,awkwardNames",
    "Programs,mutual",
    "Programs,determinant",
    "Programs,pivoting",
    "Programs,multigrid",
    "Programs,fields",
    "Programs,timeSteps",
    "Programs,matrixPower"
  })
  void method(String type, String method) throws Exception {
    owner = "demo." + type;
    name = method;
    inlined = "Kernels".equals(type);
    Path source = KERNELS.resolveSibling(type + ".java");
    Options plain = Options.defaults().withFunction(name);
    List<Path> files =
        new ArrayList<>(List.of(source, KERNELS.resolveSibling("util/Vectors.java")));
    for (Options options :
        List.of(
            plain,
            plain.withVector(true),
            plain.withMode(Mode.TANGENT),
            plain.withMode(Mode.TANGENT).withVector(true),
            plain.withMode(Mode.HESSIAN),
            plain.withMode(Mode.JACOBIAN),
            plain.withMode(Mode.HESSIAN).withVector(true),
            plain.withMode(Mode.JACOBIAN).withSparse(true))) {
      files.add(
          Polyad.create()
              .derive(Source.read(source), options)
              .write(folder, true)
              .getFirst()
              .path());
    }
    made = new Classes(folder, files);
    Method original = made.method(owner, name);
    returns = original.getReturnType() != void.class;
    Call shape = Call.random(original, inlined ? 6 : 8, random);
    point = shape.with(random.doubles(shape.all().length, 0.5, 1.5).toArray());
    checkVectors();
    checkJacobians();
    checkHessian();
  }

  private Object call(String suffix, List<Object> arguments, Object... more) throws Exception {
    List<Object> all = new ArrayList<>(arguments);
    all.addAll(List.of(more));
    return made.method(owner + "_" + name + suffix, name + suffix).invoke(null, all.toArray());
  }

  private Call fresh() {
    return point.with(point.all());
  }

  private double[] tangent(double... direction) throws Exception {
    Call tangents = point.with(direction);
    List<Object> arguments = fresh().interleave(tangents);
    return tangents.outputs(returns ? call("_d", arguments, new double[1]) : call("_d", arguments));
  }

  private double[] adjoint(Call at, double[] seeds, double ofResult) throws Exception {
    Call adjoints = point.boxed().with(seeds);
    List<Object> arguments = at.interleave(adjoints);
    if (returns) {
      arguments.add(ofResult);
    }
    call("_b", arguments);
    return adjoints.all();
  }

  private void checkVectors() throws Exception {
    double[] given = random.doubles(point.all().length * (long) DIRECTIONS).toArray();
    double[] seeds = random.doubles(DIRECTIONS).toArray();
    Call wide = new Call(point.boxed().arguments().stream().map(JavaModesTest::widen).toList());
    Call tangents = wide.with(given);
    Call adjoints = wide.with(given);
    double[] ofResult = new double[returns ? DIRECTIONS : 0];
    List<Object> forward = fresh().interleave(tangents);
    List<Object> reverse = fresh().interleave(adjoints);
    if (returns) {
      forward.addAll(List.of(new double[1], ofResult));
      reverse.add(seeds);
    }
    call("_dv", forward, DIRECTIONS);
    call("_bv", reverse, DIRECTIONS);
    for (int k = 0; k < DIRECTIONS; k++) {
      double[] found = point.with(pick(tangents.all(), k)).outputs(pick(ofResult, k));
      assertClose(tangent(pick(given, k)), found);
      assertClose(adjoint(fresh(), pick(given, k), seeds[k]), pick(adjoints.all(), k));
    }
  }

  private static Object widen(Object value) {
    if (value instanceof double[] row) {
      return new double[row.length * DIRECTIONS];
    }
    if (!Call.isReal(value.getClass())) {
      return value;
    }
    Object rows = Array.newInstance(value.getClass().getComponentType(), Array.getLength(value));
    for (int at = 0; at < Array.getLength(value); at++) {
      Array.set(rows, at, widen(Array.get(value, at)));
    }
    return rows;
  }

  private static double[] pick(double[] wide, int direction) {
    return IntStream.range(0, wide.length / DIRECTIONS)
        .mapToDouble(at -> wide[at * DIRECTIONS + direction])
        .toArray();
  }

  private void checkJacobians() throws Exception {
    double[] direction = random.doubles(point.all().length).toArray();
    double[] wanted = tangent(direction);
    int columns = direction.length;
    double[] dense = new double[wanted.length * columns];
    call("_j", fresh().arguments(), (Object) dense);
    double[] found = new double[wanted.length];
    for (int at = 0; at < dense.length; at++) {
      found[at / columns] += dense[at] * direction[at % columns];
    }
    assertClose(wanted, found);

    if (!inlined) {
      return;
    }
    int[] start = new int[wanted.length + 1];
    int[] column = new int[dense.length];
    double[] value = new double[dense.length];
    call(
        "_js",
        fresh().arguments(),
        dense.length,
        start,
        column,
        value,
        new int[columns],
        new int[1]);
    double[] spread = new double[dense.length];
    for (int row = 0; row < wanted.length; row++) {
      for (int at = start[row]; at < start[row + 1]; at++) {
        spread[row * columns + column[at]] = value[at];
      }
    }
    assertClose(dense, spread);
  }

  private void checkHessian() throws Exception {
    int size = point.all().length;
    double[] direction = random.doubles(size).toArray();
    double[] seeds = random.doubles(size).toArray();
    Call products = point.boxed().with(new double[size]);
    call(
        "_h", withDerivatives(List.of(point.with(direction), point.boxed().with(seeds), products)));
    double step = 1e-5;
    double[] ahead = adjoint(moved(direction, step), seeds, 0.75);
    double[] behind = adjoint(moved(direction, -step), seeds, 0.75);
    for (int at = 0; at < size; at++) {
      double wanted = (ahead[at] - behind[at]) / (2 * step);
      assertEquals(wanted, products.all()[at], 1e-6 * (1 + Math.abs(wanted)), "element " + at);
    }
    checkHessians(direction, seeds, products.all());
  }

  /** Direction k is k times one whose product is known. */
  private void checkHessians(double[] direction, double[] seeds, double[] product)
      throws Exception {
    Call wide = new Call(point.boxed().arguments().stream().map(JavaModesTest::widen).toList());
    Call products = wide.with(new double[direction.length * DIRECTIONS]);
    Call directions =
        wide.with(
            IntStream.range(0, direction.length * DIRECTIONS)
                .mapToDouble(at -> at % DIRECTIONS * direction[at / DIRECTIONS])
                .toArray());
    List<Object> arguments =
        withDerivatives(List.of(directions, point.boxed().with(seeds), products));
    call("_hv", arguments, DIRECTIONS);
    assertClose(Arrays.stream(product).map(one -> 5 * one).toArray(), pick(products.all(), 5));
  }

  private List<Object> withDerivatives(List<Call> derivatives) {
    List<Object> arguments = new ArrayList<>();
    List<Object> values = fresh().arguments();
    for (int at = 0; at < values.size(); at++) {
      arguments.add(values.get(at));
      for (Call derivative :
          Call.isReal(values.get(at).getClass()) ? derivatives : List.<Call>of()) {
        arguments.add(derivative.arguments().get(at));
      }
    }
    if (returns) {
      arguments.add(0.75);
    }
    return arguments;
  }

  private Call moved(double[] direction, double step) {
    double[] reals = point.all();
    Arrays.setAll(reals, at -> reals[at] + step * direction[at]);
    return point.with(reals);
  }

  private static void assertClose(double[] wanted, double... found) {
    assertArrayEquals(
        wanted, found, 1e-11 * (1 + Arrays.stream(wanted).map(Math::abs).max().orElse(0)));
  }
}
