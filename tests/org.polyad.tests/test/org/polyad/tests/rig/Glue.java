package org.polyad.tests.rig;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.polyad.Mode;
import org.polyad.tests.rig.Kernel.Parameter;

/**
 * Writes the C that ties kernels and generated functions to rig.c. It works out each signature from
 * the documented rules alone, so a call that compiles checks those too.
 */
final class Glue {
  private Glue() {}

  /** Defines a RigKernel. */
  static String reference(Kernel kernel, String symbol) {
    List<Parameter> parameters = kernel.parameters();
    String arguments =
        IntStream.range(0, parameters.size())
            .mapToObj(at -> value(parameters.get(at), at))
            .collect(Collectors.joining(", "));
    return """
        #define _GNU_SOURCE
        #include <stddef.h>
        #include <stdint.h>
        #include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        #include <tgmath.h>
        #include "rig.h"
        #undef I
        #undef complex
        %2$s
        static void rig_exact(void **, void *);
        const RigKernel %1$s = {%3$d, %4$d, rig_describe, rig_exact};
        #define double _Float128
        #define %5$s %1$s_exact
        %9$s
        #include "%6$s"
        static void rig_exact(void **values, void *rig_result) { %7$s%5$s(%8$s); }
        """
        .formatted(
            symbol,
            description(kernel),
            kernel.settings("sizes").size(),
            parameters.size(),
            kernel.name(),
            kernel.file(),
            kernel.returnsValue() ? "*(double *)rig_result = " : "",
            arguments,
            kernel.words("globals").stream()
                .map(name -> "#define %s %s_%1$s\n".formatted(name, symbol))
                .collect(Collectors.joining()));
  }

  private static String description(Kernel kernel) {
    List<Map<String, String>> settings = kernel.settings("sizes");
    StringBuilder text =
        new StringBuilder(
            "static const char *rig_describe(int rig_setting, RigParameter *rig_next) {\n");
    for (String size : settings.getFirst().keySet()) {
      text.append(
          "const int %s = (int[]){%s}[rig_setting];\n"
              .formatted(
                  size,
                  settings.stream()
                      .map(sizes -> sizes.get(size))
                      .collect(Collectors.joining(", "))));
    }
    for (Parameter parameter : kernel.parameters()) {
      String fill =
          parameter.isSize()
              ? "rig_next->initial[0] = " + parameter.name() + ";"
              : "for (long k = 0; k < rig_next->count; k++) { double r = rig_random(); rig_next->initial[k] = (%s)(%s); }"
                  .formatted(
                      type(parameter), kernel.setting("fill").getOrDefault(parameter.name(), "r"));
      text.append(
          "*rig_next = (RigParameter){\"%s\", %d, %d, %s, rig_elements(%4$s)};\n%s\nrig_next++;\n"
              .formatted(
                  parameter.name(),
                  parameter.isReal() ? 1 : 0,
                  parameter.isConst() || parameter.count().isEmpty() ? 1 : 0,
                  parameter.count().orElse("1"),
                  fill));
    }
    String names =
        settings.stream().map(sizes -> "\"" + sizes + "\"").collect(Collectors.joining(", "));
    return text + "return (const char *[]){" + names + "}[rig_setting];\n}";
  }

  /** Defines the function that {@link #entry} names. */
  static String caller(Experiment experiment, String function, String kernelSymbol) {
    List<Parameter> parameters = experiment.kernel().parameters();
    boolean isVector = experiment.flags().contains("--vector");
    List<String> arguments = new ArrayList<>();
    for (int at = 0; at < parameters.size(); at++) {
      Parameter parameter = parameters.get(at);
      arguments.add(value(parameter, at));
      if (isIndependent(experiment, parameter) || isDependent(experiment, parameter)) {
        String tangent = parameter.count().isEmpty() && !isVector ? "*" : "(void *)";
        for (String table : derivatives(experiment.mode(), tangent)) {
          arguments.add(table + "[" + at + "]");
        }
      }
    }
    String result = "values[" + parameters.size() + "]";
    String resultDerivative = "derivatives[" + parameters.size() + "]";
    boolean returns = experiment.kernel().returnsValue() && !experiment.gradientOnly();
    String target = returns ? "*(double *)" + result + " = " : "";
    if (experiment.mode() == Mode.JACOBIAN) {
      arguments.add(
          experiment.flags().contains("--sparse")
              ? "rig_more.capacity, rig_more.row_start, rig_more.column, rig_more.entries, rig_more.colour, &rig_more.colours"
              : "rig_more.entries");
    } else if (wantsResult(experiment) && experiment.mode() == Mode.TANGENT) {
      arguments.addAll(isVector ? List.of(result, resultDerivative) : List.of(result));
      target = isVector ? "" : "*" + resultDerivative + " = ";
    } else if (wantsResult(experiment)) {
      arguments.add((isVector && experiment.mode() == Mode.ADJOINT ? "" : "*") + resultDerivative);
    }
    if (isVector) {
      arguments.add("rig_more.directions");
    }
    return """
        #include "%1$s.h"
        extern const RigKernel %2$s;
        static void call_%1$s(void **values, double **derivatives) { %3$s%1$s(%4$s); }
        """
        .formatted(function, kernelSymbol, target, String.join(", ", arguments));
  }

  /** The tables that hold what follows a chosen parameter, given how a tangent is passed. */
  private static List<String> derivatives(Mode mode, String tangent) {
    return switch (mode) {
      case ADJOINT -> List.of("(void *)derivatives");
      case TANGENT -> List.of(tangent + "derivatives");
      case HESSIAN ->
          List.of(
              tangent + "rig_more.tangents", "(void *)derivatives", "(void *)rig_more.products");
      case PRIMAL, JACOBIAN -> List.of();
    };
  }

  /** A RigCase. */
  static String entry(Experiment experiment, String function, String kernelSymbol) {
    long result = wantsResult(experiment) ? 1L << experiment.kernel().parameters().size() : 0;
    return "{&%s, RIG_%s, %d, %d, %d, call_%s, %d, %d}"
        .formatted(
            kernelSymbol,
            experiment.mode().toString().toUpperCase(Locale.ROOT),
            experiment.gradientOnly() ? 0 : 1,
            bits(experiment, parameter -> isIndependent(experiment, parameter)),
            bits(experiment, parameter -> isDependent(experiment, parameter)) | result,
            function,
            experiment.flags().contains("--vector") ? 1 : 0,
            experiment.flags().contains("--sparse") ? 1 : 0);
  }

  private static long bits(Experiment experiment, Predicate<Parameter> test) {
    List<Parameter> parameters = experiment.kernel().parameters();
    return IntStream.range(0, parameters.size())
        .filter(at -> test.test(parameters.get(at)))
        .mapToLong(at -> 1L << at)
        .sum();
  }

  private static boolean isIndependent(Experiment experiment, Parameter parameter) {
    return parameter.isReal() && experiment.selects("wrt", parameter.name());
  }

  private static boolean isDependent(Experiment experiment, Parameter parameter) {
    return parameter.isReal()
        && parameter.count().isPresent()
        && experiment.selects("of", parameter.name());
  }

  private static boolean wantsResult(Experiment experiment) {
    return experiment.kernel().returnsValue() && experiment.selects("of", "return");
  }

  private static String value(Parameter parameter, int at) {
    return (parameter.count().isPresent() ? "" : "*(" + type(parameter) + " *)")
        + "values["
        + at
        + "]";
  }

  private static String type(Parameter parameter) {
    return parameter.isReal() ? "double" : "int";
  }
}
