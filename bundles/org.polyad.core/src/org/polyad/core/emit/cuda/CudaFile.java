package org.polyad.core.emit.cuda;

import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.Routine;
import org.polyad.core.device.Builtins;
import org.polyad.core.device.DeviceProgram;
import org.polyad.core.device.Kernel;
import org.polyad.core.emit.c.CDialect.Access;
import org.polyad.core.emit.c.CDialect.Binding;
import org.polyad.core.emit.c.CFunction;
import org.polyad.core.emit.c.CHelper;
import org.polyad.core.emit.c.CPreamble;
import org.polyad.core.emit.c.CUnit;
import org.polyad.core.emit.c.CWords;
import org.polyad.core.emit.text.Code;
import org.polyad.core.emit.text.Names;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.usage.Usage;

/** One routine of a CUDA file in the making: what its functions share. */
final class CudaFile {
  private final Routine routine;
  private final DeviceProgram program;
  private final CPreamble preamble;
  private final Set<CudaHelper> helpers;
  private final Predicate<String> reserved;

  private final Set<String> outermost;

  private final Map<Kernel, String> kernels = new IdentityHashMap<>();
  private final Map<Variable, String> tables = new LinkedHashMap<>();
  private final String launcher;
  private final String measuringKernel;

  /**
   * What all routines of a file share.
   *
   * @param outermost the names at file scope, which no local may hide
   */
  record Shared(CPreamble preamble, Set<CudaHelper> helpers, Set<String> outermost) {
    Shared(CPreamble preamble) {
      this(preamble, EnumSet.of(CudaHelper.JOB), new HashSet<>());
    }

    /** Puts the helpers in use and some definitions where no other file sees them. */
    String hidden(List<String> definitions) {
      return "namespace {\n\n"
          + helpers.stream().map(helper -> helper.text() + "\n").collect(Collectors.joining())
          + String.join("\n", definitions)
          + "\n} /* namespace */\n\n";
    }
  }

  CudaFile(Routine routine, DeviceProgram program, Shared shared) {
    this.preamble = shared.preamble();
    this.helpers = shared.helpers();
    this.outermost = shared.outermost();
    this.routine = routine;
    this.program = program;
    String name = routine.procedure().name();
    this.reserved =
        CWords.reservedIn(routine.procedure()).or(CWords::breaksCuda).or(outermost::contains);
    outermost.add(CudaEmitter.deviceEntry(routine));
    Names names = new Names(reserved);
    names.open(List.of());
    routine.procedure().parameters().forEach(parameter -> names.claim(parameter.name()));
    this.launcher = take(names, name + "_launch");
    this.measuringKernel = take(names, name + "_measure");
    for (Kernel kernel : program.kernels().values()) {
      Set<Variable> written = Stmts.written(kernel.body());
      written.removeAll(Stmts.declared(kernel.body()));
      kernel.scratch().forEach(written::remove);
      kernels.put(
          kernel,
          take(
              names,
              name + "_" + written.stream().findFirst().map(Variable::name).orElse("check")));
    }
    for (Global global : routine.procedure().globals()) {
      Variable variable = global.variable();
      if (global instanceof Global.Table
          && !variable.isScalar()
          && program.kernels().values().stream()
              .anyMatch(kernel -> kernel.inputs().contains(variable))) {
        tables.put(variable, take(names, name + "_" + variable.name()));
      }
    }
  }

  private String take(Names names, String wish) {
    String name = names.fresh(wish);
    outermost.add(name);
    return name;
  }

  Routine routine() {
    return routine;
  }

  DeviceProgram program() {
    return program;
  }

  CPreamble preamble() {
    return preamble;
  }

  /** The function behind both entry points. */
  String launcher() {
    return launcher;
  }

  String measuringKernel() {
    return measuringKernel;
  }

  String name(Kernel kernel) {
    return Objects.requireNonNull(kernels.get(kernel));
  }

  /** The constant arrays that kernels read, by their names at file scope. */
  Map<Variable, String> tables() {
    return tables;
  }

  /** What a kernel's launch passes or allocates: the sizes first, then as the caller gives them. */
  List<Variable> inputs(Kernel kernel) {
    List<Variable> given =
        routine.procedure().parts().stream().map(part -> part.variable()).toList();
    return kernel.inputs().stream()
        .filter(variable -> !tables.containsKey(variable))
        .filter(variable -> macros().map(Global::variable).noneMatch(variable::equals))
        .sorted(
            Comparator.<Variable, Boolean>comparing(program::isOnDevice)
                .thenComparingInt(
                    variable -> given.contains(variable) ? given.indexOf(variable) : given.size()))
        .toList();
  }

  private Stream<Global.Tunable> macros() {
    return routine.procedure().globals().stream()
        .filter(Global.Tunable.class::isInstance)
        .map(Global.Tunable.class::cast);
  }

  /** Starts a function that will hold these statements. */
  CUnit function(List<Stmt> body) {
    Names names = new Names(reserved);
    names.open(body);
    CUnit unit =
        new CUnit(routine, new Usage(body), names, preamble, new CudaDialect(this), new Code());
    Builtins.VARIABLES.forEach(
        builtin -> unit.dialect().bind(builtin, new Binding(builtin.name(), Access.DIRECT)));
    macros().forEach(macro -> CFunction.define(unit, macro));
    if (unit.usage().mentions(Builtins.TAPE_LENGTH)
        || unit.usage().mentions(Builtins.THREAD_TAPE_LENGTH)) {
      use(CudaHelper.TAPES);
    }
    return unit;
  }

  /** Defines a helper, and gives its name. */
  String use(CudaHelper helper) {
    if (helpers.add(helper)) {
      helper.needs().forEach(this::use);
    }
    if (helper == CudaHelper.MIRROR) {
      preamble.use(CHelper.ARRAY);
      preamble.use(CHelper.COUNT);
    } else if (helper == CudaHelper.HOST_ZEROS || helper == CudaHelper.HOST_TAPE) {
      preamble.include("stdlib.h");
    } else if (helper == CudaHelper.WARY_MIRROR) {
      preamble.include("string.h");
    }
    return helper.word();
  }
}
