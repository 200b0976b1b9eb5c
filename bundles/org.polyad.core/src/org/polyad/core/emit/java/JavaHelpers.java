package org.polyad.core.emit.java;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.ir.MathFunction;

/**
 * The private members that a generated class needs, each once. Every method gives a name to call.
 */
final class JavaHelpers {
  private final Set<String> imports = new TreeSet<>();
  private final Set<String> constants = new LinkedHashSet<>();
  private final Set<String> definitions = new LinkedHashSet<>();
  private final List<String> methods = new ArrayList<>();

  String imports() {
    return imports.isEmpty()
        ? ""
        : imports.stream()
            .map(name -> "import " + name + ";\n")
            .collect(Collectors.joining("", "", "\n"));
  }

  List<String> constants() {
    return List.copyOf(constants);
  }

  List<String> definitions() {
    return Stream.concat(methods.stream(), definitions.stream()).toList();
  }

  /** Keeps a place for a {@link JavaOutline}, which may call later ones. Counts from 1. */
  int nextMethod() {
    methods.add("");
    return methods.size();
  }

  void defineMethod(int number, String text) {
    methods.set(number - 1, text);
  }

  private String define(String name, String type, String definition) {
    definitions.add(definition.replace("$N", name).replace("$T", type));
    return name;
  }

  String scale(String type) {
    return define(
        "scale",
        type,
        """
        /** A product in which zero wins, so that a discarded value adds nothing. */
        private static $T $N($T derivative, $T slope) {
          return derivative == 0 && !Double.isFinite(slope) ? 0 : derivative * slope;
        }""");
  }

  String over(String type) {
    return define(
        "over",
        type,
        """
        /** A quotient in which zero wins, so that a discarded value adds nothing. */
        private static $T $N($T derivative, $T divisor) {
          return derivative == 0 ? 0 : derivative / divisor;
        }""");
  }

  String function(MathFunction function) {
    String body =
        switch (function) {
          case TRUNC -> "x < 0 ? Math.ceil(x) : Math.floor(x)";
          case ROUND ->
              "Math.abs(x - Math.rint(x)) == 0.5 ? x + Math.copySign(0.5, x) : Math.rint(x)";
          case FMOD -> "x % y";
          case FDIM -> "x <= y ? 0 : x - y";
          case FMAX -> "x >= y || Double.isNaN(y) ? x : y";
          case FMIN -> "x <= y || Double.isNaN(y) ? x : y";
          case EXP2 -> "Math.pow(2, x)";
          case LOG2 ->
              "Math.log(Math.scalb(x, -Math.getExponent(x))) / Math.log(2) + Math.getExponent(x)";
          default -> throw new IllegalArgumentException("Math has " + function);
        };
    return define(
        function.spelling(),
        "",
        "private static double $N(double x"
            + (function.arity() == 2 ? ", double y" : "")
            + ") {\n  return "
            + body
            + ";\n}");
  }

  String tape(String type) {
    imports.add("java.util.Arrays");
    return define(
        Character.toUpperCase(type.charAt(0)) + type.substring(1) + "Tape",
        type,
        """
        /** A stack that grows. */
        private static final class $N {
          private $T[] values = new $T[64];
          private int size;

          void push($T value) {
            if (size == values.length) {
              values = Arrays.copyOf(values, Math.addExact(size, size / 2));
            }
            values[size++] = value;
          }

          $T pop() {
            return values[--size];
          }
        }""");
  }

  String requireApart() {
    imports.addAll(List.of("java.util.IdentityHashMap", "java.util.Map"));
    return define(
        "requireApart",
        "",
        """
        /** Returns 1 if a derivative is twice in one list of sums, and else 0. */
        private static int $N(Object[] written, Object[] read, Object[]... sums) {
          final Map<Object, Integer> seen = new IdentityHashMap<>();
          int shared = visitRows(written, -1, seen);
          for (int list = 0; list < sums.length; list++) {
            shared |= visitRows(sums[list], list + 1, seen);
          }
          return shared | visitRows(read, 0, seen);
        }

        /** A role is negative for what is written, 0 for what is read, and else a list of sums. */
        private static int visitRows(Object[] arrays, int role, Map<Object, Integer> seen) {
          int shared = 0;
          for (Object array : arrays) {
            if (array instanceof Object[]) {
              shared |= visitRows((Object[]) array, role, seen);
            } else if (array != null) {
              final Integer before = role == 0 ? seen.get(array) : seen.put(array, role);
              if (before != null && (role < 0 || before != role)) {
                throw new IllegalArgumentException("an array that is written is passed twice");
              }
              shared |= before != null ? 1 : 0;
            }
          }
          return shared;
        }""");
  }

  String leastWork() {
    constants.add(
        """
        /** A loop with fewer operations than this stays on one thread. */
        private static final long MIN_PARALLEL_WORK = Long.getLong("polyad.minParallelWork", 200_000);""");
    return "MIN_PARALLEL_WORK";
  }

  String parts() {
    imports.addAll(
        List.of(
            "java.util.concurrent.ForkJoinPool",
            "java.util.function.IntConsumer",
            "java.util.stream.IntStream"));
    leastWork();
    constants.add(
        """
        /** By default, those of the common pool and the caller's. */
        private static final int THREADS =
            Math.max(1, Integer.getInteger("polyad.threads", ForkJoinPool.getCommonPoolParallelism() + 1));""");
    return define(
        "countParts",
        "",
        """
        private static int $N(double work) {
          return work >= MIN_PARALLEL_WORK ? THREADS : 1;
        }

        private static void inParallel(int parts, IntConsumer part) {
          if (parts == 1) {
            part.accept(0);
          } else {
            IntStream.range(0, parts).parallel().forEach(part);
          }
        }""");
  }

  String start(String type) {
    return define(
        "startOf",
        type,
        """
        /** Where one of some equal parts of a range starts. */
        private static $T $N($T first, $T end, int part, int parts) {
          final long count = end > first ? end - $Wfirst : 0;
          return $C(first + count * part / parts);
        }"""
            .replace("$W", "int".equals(type) ? "(long) " : "")
            .replace("$C", "int".equals(type) ? "(int) " : ""));
  }

  String zeros(String element, int dimensions) {
    String type = element + "[]".repeat(dimensions);
    if (dimensions == 1) {
      return define(
          "zerosLike",
          element,
          "private static $T[] $N($T[] array) {\n  return new $T[array.length];\n}");
    }
    zeros(element, dimensions - 1);
    return define(
        "zerosLike",
        type,
        """
        private static $T $N($T array) {
          final $T zeros = array.clone();
          for (int at = 0; at < array.length; at++) {
            zeros[at] = $N(array[at]);
          }
          return zeros;
        }""");
  }

  String add(String element, int dimensions) {
    if (dimensions > 1) {
      add(element, dimensions - 1);
    }
    return define(
        "addTo",
        element + "[]".repeat(dimensions),
        """
        private static void $N($T sum, $T term) {
          for (int at = 0; at < sum.length; at++) {
            $S;
          }
        }"""
            .replace("$S", dimensions == 1 ? "sum[at] += term[at]" : "$N(sum[at], term[at])"));
  }
}
