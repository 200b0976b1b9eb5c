package org.polyad.tests.random;

import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes up a Java class of methods that call each other and themselves. They pass, return, swap and
 * store arrays of one length, so that any two names may be one array, and keep state in fields.
 */
final class CallingJavaProgram {
  static final int LENGTH = 5;
  static final int ROWS = 3;

  private final Random random;
  private final int methods;
  private int names;

  CallingJavaProgram(long seed) {
    this.random = new Random(new SplittableRandom(seed).nextLong());
    this.methods = 2 + random.nextInt(3);
  }

  /** Its method f takes a real, two arrays and a table. */
  String text(String className) {
    StringBuilder text =
        new StringBuilder(
            """
        public final class %s {
          static double shared;
          private static double[] kept;
          private static int count;
          public static double f(double s, double[] x, double[] y, double[][] a) {
            shared = 0.3;
            count = 0;
            kept = new double[%d];
            int depth = 2;
            double t = 0.1;
        %s    return s + t + real0(s, x, y, a, depth) + kept[1] * shared;
          }
        """
                .formatted(className, LENGTH, block(2, List.of(), "")));
    for (int at = 0; at < methods; at++) {
      text.append(method("double real" + at, "real"))
          .append(method("double[] array" + at, "array"));
    }
    return text + "}\n";
  }

  private String method(String head, String kind) {
    return """
          private static %s(double s, double[] x, double[] y, double[][] a, int depth) {
            double t = 0.2;
            if (depth < 0) return %s;
        %s    return %s;
          }
        """
        .formatted(
            head,
            "real".equals(kind) ? "s * x[0]" : pick("x", "y.clone()", "a[1]"),
            block(2, List.of(), kind),
            result(kind, List.of()));
  }

  private String result(String kind, List<String> counters) {
    return "real".equals(kind) ? bounded(counters) : array(counters);
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** The kind of result is empty where no return may stand. */
  private String block(int levels, List<String> counters, String kind) {
    return IntStream.range(0, 1 + random.nextInt(levels + 2))
        .mapToObj(at -> statement(levels, counters, kind) + "\n")
        .collect(Collectors.joining());
  }

  private String statement(int levels, List<String> counters, String kind) {
    return switch (random.nextInt(levels > 0 ? 15 : 10)) {
      case 0, 1 ->
          element(counters) + pick(" = ", " += ", " -= ", " *= ") + bounded(counters) + ";";
      case 2, 3 -> pick("s", "t", "shared") + pick(" = ", " += ", " *= ") + bounded(counters) + ";";
      case 4 ->
          pick("x", "y", "kept", "a[" + random.nextInt(ROWS) + "]") + " = " + array(counters) + ";";
      case 5 ->
          "System.arraycopy(%s, %d, %s, %d, 3);"
              .formatted(array(counters), random.nextInt(3), array(counters), random.nextInt(3));
      case 6 -> nest();
      case 7 ->
          counters.isEmpty()
              ? call("real") + ";"
              : "if (%s) %s;".formatted(condition(counters), pick("break", "continue"));
      case 8 ->
          kind.isEmpty()
              ? "count++;"
              : "if (%s) return %s;".formatted(condition(counters), result(kind, counters));
      case 9 -> "{ double[] %1$s = x; x = y; y = %1$s; }".formatted(name("spare"));
      case 10, 11 ->
          "if (%s) {\n%s} else {\n%s}"
              .formatted(
                  condition(counters),
                  block(levels - 1, counters, kind),
                  block(levels - 1, counters, kind));
      case 12 ->
          "switch (count++ %% 3) {\ncase 0 -> {\n%s}\ncase 1 -> {\n%s}\ndefault -> {}\n}"
              .formatted(block(levels - 1, counters, kind), block(levels - 1, counters, kind));
      default -> {
        String counter = name("i");
        yield "for (int %1$s = 0; %1$s < %2$d; %1$s++) {\n%3$s}"
            .formatted(
                counter,
                2 + random.nextInt(3),
                block(
                    levels - 1,
                    Stream.concat(counters.stream(), Stream.of(counter)).toList(),
                    kind));
      }
    };
  }

  /** A loop that can be a kernel, where its arrays are apart. */
  private String nest() {
    String row = name("i");
    String at = name("j");
    boolean table = random.nextBoolean();
    Supplier<String> array =
        () ->
            table
                ? pick("a[" + row + "]", "a[" + row + "]", "a[0]", "x")
                : pick("x", "y", "kept", "a[2]");
    String loop =
        "for (int %1$s = 1; %1$s < %2$s.length; %1$s++) %3$s %4$s 0.5 * Math.sin(%5$s[%1$s] * %6$s[%1$s - 1] + %7$s);"
            .formatted(
                at,
                array.get(),
                random.nextInt(4) == 0 ? "t" : array.get() + "[" + at + "]",
                pick("=", "+="),
                array.get(),
                array.get(),
                pick("s", "shared"));
    return table
        ? "for (int %1$s = %2$d; %1$s < a.length; %1$s++) %3$s"
            .formatted(row, random.nextInt(2), loop)
        : loop;
  }

  private String name(String stem) {
    names++;
    return stem + names;
  }

  private String call(String kind) {
    return "%s%d(%s, %s, %s, %s, depth - %d)"
        .formatted(
            kind,
            random.nextInt(methods),
            pick("s", "t", "0.4", "0.5 * s * x[1]"),
            pick("x", "y", "kept"),
            pick("x", "y", "a[0]"),
            pick("a", "a", "new double[][] {x, y, kept}"),
            1 + random.nextInt(2));
  }

  private String array(List<String> counters) {
    return switch (random.nextInt(counters.size() > 1 ? 7 : 8)) {
      case 0 -> "x";
      case 1 -> "y";
      case 2 -> "kept";
      case 3 -> "a[" + index(counters) + " % " + ROWS + "]";
      case 4 -> pick("x", "y", "a[1]") + ".clone()";
      case 5 -> "(new double[] {s, t, x[2], 0.1, shared})";
      case 6 -> "(count % 2 == 0 ? x : y)";
      default -> call("array");
    };
  }

  private String index(List<String> counters) {
    return counters.isEmpty() || random.nextInt(3) == 0
        ? pick("0", "1", "4", "count++ % " + LENGTH)
        : counters.get(random.nextInt(counters.size()));
  }

  private String element(List<String> counters) {
    return array(counters) + "[" + index(counters) + "]";
  }

  private String condition(List<String> counters) {
    return pick("count++ % 3 == 0", "x == y", "depth > 0 && " + element(counters) + " > 0.123");
  }

  /** Keeps the values and their slopes tame. */
  private String bounded(List<String> counters) {
    return "Math.%s(0.5 * (%s %s %s))"
        .formatted(pick("sin", "cos", "tanh"), real(counters), pick("+", "-", "*"), real(counters));
  }

  private String real(List<String> counters) {
    return switch (random.nextInt(counters.size() > 1 ? 5 : 6)) {
      case 0, 1, 2 -> element(counters);
      case 3 -> pick("s", "t", "shared");
      case 4 -> pick("(t = 0.5 * s)", "(shared *= 0.5)", "s * t");
      default -> call("real");
    };
  }
}
