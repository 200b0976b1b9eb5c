package org.polyad.core.emit.cuda;

import java.util.List;
import org.polyad.core.Routine;
import org.polyad.core.device.DeviceArgument;
import org.polyad.core.emit.c.CDialect.Access;
import org.polyad.core.emit.c.CDialect.Binding;
import org.polyad.core.emit.c.CSignature;
import org.polyad.core.emit.c.CUnit;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Variable;

/** Names and declares the parameters of a function that takes device pointers. */
final class CudaSignature {
  private final CUnit unit;
  private final List<DeviceArgument> arguments;

  CudaSignature(CUnit unit) {
    this.unit = unit;
    this.arguments = DeviceArgument.all(unit.routine());
    CSignature host = new CSignature(unit);
    List<Parameter> parameters = unit.procedure().parameters();
    for (DeviceArgument argument : arguments) {
      String name;
      if (argument.place() == parameters.size()) {
        boolean tangent =
            unit.routine().roles().stream().anyMatch(Routine.Role.Result.class::isInstance);
        name = unit.names().fresh(tangent ? "resultd" : "result");
      } else {
        String owner = host.name(parameters.get(argument.place()));
        name =
            argument
                .path()
                .map(path -> unit.names().fresh(owner + "_" + path.replace("->", "_")))
                .orElse(owner);
      }
      Variable variable = argument.variable();
      Access pointer = variable.isScalar() ? Access.POINTER : Access.FLAT;
      unit.dialect()
          .bind(variable, new Binding(name, argument.byAddress() ? pointer : Access.DIRECT));
    }
  }

  List<DeviceArgument> arguments() {
    return arguments;
  }

  List<String> names() {
    return arguments.stream().map(this::name).toList();
  }

  List<String> declarators() {
    return arguments.stream().map(this::declarator).toList();
  }

  /** The head of the entry point. */
  String entry(String stream) {
    return "cudaError_t "
        + CudaEmitter.deviceEntry(unit.routine())
        + "("
        + String.join("", declarators().stream().map(declarator -> declarator + ", ").toList())
        + "cudaStream_t "
        + stream
        + ")";
  }

  String name(DeviceArgument argument) {
    return unit.dialect().place(argument.variable()).name();
  }

  String declarator(DeviceArgument argument) {
    String type = unit.dialect().type(argument.variable().type());
    return (argument.byAddress() ? (argument.constant() ? "const " : "") + type + " *" : type + " ")
        + name(argument);
  }
}
