package org.polyad.core.emit.java;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.Request;
import org.polyad.core.emit.text.Code;
import org.polyad.core.emit.text.Resources;
import org.polyad.core.ir.MathFunction;

/**
 * The private members that a generated class needs, each once. Every method gives a name to call.
 */
final class JavaHelpers {
  private final Set<String> imports = new TreeSet<>();
  private final Set<String> constants = new LinkedHashSet<>();
  private final Set<String> definitions = new LinkedHashSet<>();
  private int parts;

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
    return List.copyOf(definitions);
  }

  /** A number for a method or a class that holds a part of the derivative. Counts from 1. */
  int nextPart() {
    parts++;
    return parts;
  }

  /** Reads a file in {@code helpers}, where $N stands for the member's name and $T for a type. */
  private static String text(String file) {
    return Resources.text(JavaHelpers.class, "helpers/" + file + ".java.in").stripTrailing();
  }

  private String define(String name, String type, String definition) {
    definitions.add(definition.replace("$N", name).replace("$T", type));
    return name;
  }

  String scale(String type) {
    return define("scale", type, text("scale"));
  }

  String over(String type) {
    return define("over", type, text("over"));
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
        Character.toUpperCase(type.charAt(0)) + type.substring(1) + "Tape", type, text("tape"));
  }

  String requireApart() {
    imports.addAll(List.of("java.util.IdentityHashMap", "java.util.Map"));
    return define("requireApart", "", text("require_apart"));
  }

  /** A constant of the class. */
  String constant(String name, String type, String value) {
    Code field = new Code();
    field.line("private static final " + type + " " + name + " = " + value + ";");
    field(field.toString());
    return name;
  }

  void field(String declaration) {
    constants.add(declaration);
  }

  String fieldHandle() {
    imports.addAll(List.of("java.lang.invoke.MethodHandles", "java.lang.invoke.VarHandle"));
    return define("fieldHandle", "", text("field_handle"));
  }

  /** The class that holds the state of one call of a whole program, with what its mode needs. */
  void run(Request request, boolean hasNests, boolean hasSteps) {
    Request.Mode mode = request.mode();
    List<String> files = new ArrayList<>(List.of("run"));
    Stream.of("ArrayList", "Arrays", "IdentityHashMap", "List", "Map", "TreeMap", "WeakHashMap")
        .forEach(name -> imports.add("java.util." + name));
    imports.add("java.lang.reflect.Array");
    if (mode != Request.Mode.PRIMAL) {
      files.add("run_given");
    }
    if (mode != Request.Mode.PRIMAL && mode != Request.Mode.ADJOINT) {
      files.add("run_tangents");
    }
    if (mode != Request.Mode.PRIMAL && mode != Request.Mode.TANGENT || hasNests) {
      files.add("run_tape");
    }
    if (hasNests) {
      imports.add("java.util.HashMap");
      leastWork();
      files.add("run_parts");
    }
    if (hasSteps || mode == Request.Mode.SPARSE_JACOBIAN) {
      imports.addAll(List.of("java.lang.invoke.VarHandle", "java.util.function.ToIntBiFunction"));
      files.add("run_history");
    }
    if (request.manyDirections()) {
      files.add("run_directions");
    }
    if (mode == Request.Mode.HESSIAN && request.manyDirections()) {
      files.add("run_rows");
    }
    if (mode == Request.Mode.JACOBIAN || mode == Request.Mode.SPARSE_JACOBIAN) {
      files.add("run_sides");
    }
    if (mode == Request.Mode.SPARSE_JACOBIAN) {
      files.add("run_graph");
    }
    definitions.add(
        "/** What one call keeps: the derivatives of arrays, by their identity, and any tape. */\n"
            + JavaMethods.enclose(
                "private static final class " + RunCalls.CLASS,
                files.stream().map(JavaHelpers::text)));
  }

  String leastWork() {
    constants.add(text("min_parallel_work"));
    return "MIN_PARALLEL_WORK";
  }

  String parts() {
    imports.addAll(
        List.of(
            "java.util.concurrent.ForkJoinPool",
            "java.util.function.IntConsumer",
            "java.util.stream.IntStream"));
    leastWork();
    constants.add(text("threads"));
    return define("countParts", "", text("parts"));
  }

  String start(String type) {
    return define(
        "startOf",
        type,
        text("start")
            .replace("$W", "int".equals(type) ? "(long) " : "")
            .replace("$C", "int".equals(type) ? "(int) " : ""));
  }

  String zeros(String element, int dimensions) {
    String type = element + "[]".repeat(dimensions);
    if (dimensions == 1) {
      return define("zerosLike", element, text("zeros"));
    }
    zeros(element, dimensions - 1);
    return define("zerosLike", type, text("zeros_of_rows"));
  }

  String add(String element, int dimensions) {
    if (dimensions > 1) {
      add(element, dimensions - 1);
    }
    return define(
        "addTo",
        element + "[]".repeat(dimensions),
        text("add")
            .replace("$S", dimensions == 1 ? "sum[at] += term[at]" : "$N(sum[at], term[at])"));
  }
}
