package org.polyad.core.emit.cuda;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.algebra.Interval;
import org.polyad.core.device.DeviceArgument;
import org.polyad.core.device.Kernel;
import org.polyad.core.emit.c.CDialect.Access;
import org.polyad.core.emit.c.CDialect.Binding;
import org.polyad.core.emit.c.CProbes;
import org.polyad.core.emit.c.CUnit;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.ranges.Measure;
import org.polyad.core.ranges.Visit;

/**
 * Measures ranges for the entry point that takes device pointers. Those that take a loop, or read
 * the device's memory, share one kernel. Its threads divide the outermost loops among them, and all
 * do the rest, which does no harm to a minimum or a maximum.
 */
final class CudaMeasures {
  private final CudaFile file;
  private final List<Stmt> onHost = new ArrayList<>();
  private final List<Measure> onDevice = new ArrayList<>();
  private final List<Stmt> body = new ArrayList<>();

  CudaMeasures(CudaFile file, Map<Measure, List<Visit>> measures) {
    this.file = file;
    Set<Variable> values =
        DeviceArgument.all(file.routine()).stream()
            .filter(argument -> !argument.byAddress())
            .map(DeviceArgument::variable)
            .collect(Collectors.toSet());
    measures.forEach(
        (measure, visits) -> {
          List<Stmt> code = measure.take(visits);
          if (visits.stream().noneMatch(Visit::loops)
              && values.containsAll(kernel(code).inputs())) {
            onHost.addAll(code);
          } else {
            onDevice.add(measure);
            body.addAll(measure.start());
          }
        });
    body.addAll(Measure.together(onDevice, measures));
  }

  private static Kernel kernel(List<Stmt> code) {
    return new Kernel(new Kernel.Grid.Threads(List.of()), code, List.of(), List.of());
  }

  /** All that the kernel reads. */
  List<Variable> inputs() {
    return kernel(body).inputs();
  }

  /** Prints the code that gives the measures their values, and gives the kernel that it needs. */
  Optional<String> print(CUnit entry, String job) {
    new CProbes(entry).inScope(onHost);
    if (onDevice.isEmpty()) {
      return Optional.empty();
    }
    String name = file.measuringKernel();
    String ranges = entry.names().fresh("measured");
    List<Variable> inputs = inputs();
    StringJoiner arguments = new StringJoiner(", ").add(job).add(name);
    inputs.forEach(input -> arguments.add(passed(input, entry, job)));
    entry
        .code()
        .line(
            "const %s<%d> %s(%s);"
                .formatted(file.use(CudaHelper.MEASURE), onDevice.size(), ranges, arguments));
    for (int at = 0; at < onDevice.size(); at++) {
      Interval ends = onDevice.get(at).sides().getFirst();
      String range = ranges + ".of[" + at + "]";
      entry.dialect().bind(scalar(ends, true), new Binding(range + ".first", Access.DIRECT));
      entry.dialect().bind(scalar(ends, false), new Binding(range + ".last", Access.DIRECT));
    }
    return Optional.of(kernel(name, inputs));
  }

  /** A global array goes to the device first. */
  private String passed(Variable input, CUnit entry, String job) {
    String name = entry.dialect().base(input);
    if (input.isScalar() || isArgument(input)) {
      return name;
    }
    String copy = entry.names().fresh(name + "_gpu");
    String type = entry.dialect().type(input.type());
    entry
        .code()
        .line(
            "%s<%s> %s(%s, sizeof %s / sizeof(%2$s));"
                .formatted(file.use(CudaHelper.BUFFER), type, copy, job, name));
    entry
        .code()
        .line(
            "%s(%s, %s, %s, %3$s.bytes, cudaMemcpyHostToDevice);"
                .formatted(file.use(CudaHelper.COPY), job, copy, name));
    return copy;
  }

  /** Whether the caller passes a pointer to it. */
  private boolean isArgument(Variable input) {
    return DeviceArgument.all(file.routine()).stream()
        .anyMatch(argument -> argument.byAddress() && argument.variable().equals(input));
  }

  private static Variable scalar(Interval ends, boolean first) {
    return ((Load) (first ? ends.low() : ends.high())).variable();
  }

  private String kernel(String name, List<Variable> inputs) {
    CUnit unit = file.function(body);
    String ranges = unit.names().fresh("ranges");
    StringJoiner parameters = new StringJoiner(", ", "(", ")").add("polyad_range *" + ranges);
    for (Variable input : inputs) {
      String type = unit.dialect().type(input.type());
      boolean pointer = !input.isScalar() || isArgument(input);
      parameters.add(
          pointer
              ? "const %s *%s"
                  .formatted(
                      type, unit.declare(input, input.isScalar() ? Access.POINTER : Access.FLAT))
              : type + " " + unit.declare(input, Access.DIRECT));
    }
    unit.code().comment("The least and the greatest subscripts, for the test of overlap");
    unit.code().open("__global__ void " + name + parameters);
    new Shares(unit, body).inScope(body);
    for (int at = 0; at < onDevice.size(); at++) {
      Interval ends = onDevice.get(at).sides().getFirst();
      unit.code()
          .line(
              "polyad_report(%s, %d, %s, %s);"
                  .formatted(
                      ranges,
                      at,
                      unit.dialect().base(scalar(ends, true)),
                      unit.dialect().base(scalar(ends, false))));
    }
    unit.code().close();
    return unit.code().toString();
  }

  /** Gives each thread its share of the outermost loops. */
  private static final class Shares extends CProbes {
    private final Set<Variable> inner;

    Shares(CUnit unit, List<Stmt> body) {
      super(unit);
      this.inner =
          Stmts.declared(
              Stmts.all(body).stream()
                  .flatMap(stmt -> stmt instanceof For loop ? loop.body().stream() : Stream.empty())
                  .toList());
    }

    @Override
    protected void enter(For loop) {
      CudaKernel.enter(
          this,
          loop,
          Optional.of(new CudaKernel.Share("POLYAD_THREAD(x)", "POLYAD_THREADS(x)"))
              .filter(any -> !inner.contains(loop.counter())));
    }
  }
}
