package org.polyad.core.emit.cuda;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.Routine;
import org.polyad.core.device.DeviceArgument;
import org.polyad.core.device.Transfers;
import org.polyad.core.emit.c.CUnit;
import org.polyad.core.emit.text.Code;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Variable;
import org.polyad.core.usage.Usage;

/** Prints the function through which a whole program calls one of its kernels. */
final class CudaNest {
  private final CudaFile file;
  private final Routine routine;
  private final CUnit unit;
  private final Code code;
  private final CudaSignature signature;
  private final String job;

  CudaNest(CudaFile file) {
    this.file = file;
    this.routine = file.routine();
    this.unit = file.function(List.of());
    this.code = unit.code();
    this.signature = new CudaSignature(unit);
    this.job = unit.names().fresh("job");
  }

  /** It takes the run, and for each array the number under which the run knows its range. */
  String onDevice() {
    String run = unit.names().fresh("run");
    Usage usage = new Usage(routine.procedure().body());
    List<String> parameters = new ArrayList<>(List.of("polyad_run *" + run));
    signature
        .arguments()
        .forEach(
            argument ->
                parameters.add(
                    isArray(argument) ? "int " + name(argument) : signature.declarator(argument)));
    code.open("void " + routine.procedure().name() + "(" + String.join(", ", parameters) + ")");
    code.open(file.use(CudaHelper.NEST) + "(" + run + ", [&](polyad_job &" + job + ")");
    List<String> passed = new ArrayList<>();
    List<String> downloads = new ArrayList<>();
    for (DeviceArgument argument : signature.arguments()) {
      if (!argument.byAddress() || !usage.mentions(argument.variable())) {
        // The values that a derivative does not use may have been freed by now.
        passed.add(argument.byAddress() ? "nullptr" : name(argument));
        continue;
      }
      boolean back =
          usage.writes(argument.variable()) > 0 && !(isArray(argument) && isScratch(argument));
      passed.add(mirror(argument, run, back));
      if (back) {
        downloads.add(passed.getLast() + ".download();");
      }
    }
    launch(passed);
    downloads.forEach(code::line);
    code.close(");");
    code.close();
    return code.toString();
  }

  /** Whether it is one of the nest's arrays or the derivative of one, and not of a scalar. */
  private boolean isArray(DeviceArgument argument) {
    return switch (routine.roles().get(argument.place())) {
      case Routine.Role.Original(Parameter parameter) ->
          !parameter.parts().getFirst().variable().isScalar();
      case Routine.Role.Derivative derivative ->
          !derivative.parameter().parts().getFirst().variable().isScalar();
      default -> false;
    };
  }

  private boolean isOriginal(DeviceArgument argument) {
    return routine.roles().get(argument.place()) instanceof Routine.Role.Original;
  }

  /** An adjoint changes only copies of the values, which nothing reads afterwards. */
  private boolean isScratch(DeviceArgument argument) {
    return routine.request().gradientOnly() && isOriginal(argument);
  }

  /** Brings an argument to the device, and gives the name of its copy. */
  private String mirror(DeviceArgument argument, String run, boolean back) {
    Variable variable = argument.variable();
    String copy = unit.names().fresh(name(argument) + "_gpu");
    boolean wary = back && isArray(argument) && !Transfers.isDense(routine, argument);
    String range =
        isArray(argument)
            ? run + ", " + name(argument) + ", " + !isOriginal(argument)
            : name(argument) + ", " + (variable.isScalar() ? "1" : run + "->width");
    code.line(
        "%s<%s> %s(%s, polyad_extent(%s));"
            .formatted(
                file.use(wary ? CudaHelper.WARY_MIRROR : CudaHelper.MIRROR),
                type(argument),
                copy,
                job,
                range));
    code.line(copy + ".upload();");
    return copy;
  }

  /** It takes what C's would, with addresses of any type. */
  String onHost() {
    Optional<DeviceArgument> result =
        signature.arguments().stream()
            .filter(argument -> argument.place() == routine.roles().size())
            .findFirst();
    List<DeviceArgument> given = signature.arguments().subList(0, routine.roles().size());
    code.open(
        result.map(this::type).orElse("void")
            + " "
            + routine.procedure().name()
            + given.stream()
                .map(
                    argument ->
                        argument.byAddress()
                            ? "const void *" + name(argument)
                            : signature.declarator(argument))
                .collect(Collectors.joining(", ", "(", ")")));
    result.ifPresent(value -> code.line(type(value) + " " + name(value) + " = 0;"));
    String failure = unit.names().fresh("failure");
    code.open(
        "const char *const "
            + failure
            + " = "
            + file.use(CudaHelper.ATTEMPT)
            + "([&](polyad_job &"
            + job
            + ")");
    launch(
        Stream.concat(
                given.stream()
                    .map(
                        argument ->
                            (argument.byAddress() ? "(" + type(argument) + " *)" : "")
                                + name(argument)),
                result.stream().map(value -> "&" + name(value)))
            .toList());
    code.close(");");
    code.line("if (" + failure + ") POLYAD_FAIL(" + failure + ");");
    result.ifPresent(value -> code.line("return " + name(value) + ";"));
    code.close();
    return code.toString();
  }

  private void launch(List<String> arguments) {
    code.line(
        Stream.concat(Stream.of(job), arguments.stream())
            .collect(Collectors.joining(", ", file.launcher() + "(", ");")));
  }

  private String name(DeviceArgument argument) {
    return signature.name(argument);
  }

  private String type(DeviceArgument argument) {
    return unit.dialect().type(argument.variable().type());
  }
}
