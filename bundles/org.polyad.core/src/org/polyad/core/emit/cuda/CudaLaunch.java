package org.polyad.core.emit.cuda;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.device.Kernel;
import org.polyad.core.device.Kernel.Grid;
import org.polyad.core.device.Tapes;
import org.polyad.core.emit.c.CArrays;
import org.polyad.core.emit.c.CHelper;
import org.polyad.core.emit.c.CUnit;
import org.polyad.core.emit.text.Code;
import org.polyad.core.emit.text.Text;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Variable;

/**
 * Prints the launch of one kernel, with the memory that it needs and the second pass of its sums.
 */
final class CudaLaunch {
  private final CudaFile file;
  private final CUnit unit;
  private final Code code;
  private final String job;
  private final Kernel kernel;
  private final List<Variable> inputs;

  CudaLaunch(CudaFile file, CUnit unit, String job, Kernel kernel) {
    this.file = file;
    this.unit = unit;
    this.code = unit.code();
    this.job = job;
    this.kernel = kernel;
    this.inputs = file.inputs(kernel);
  }

  /** The statement that reports a requirement's failure. */
  static String failure(CUnit unit, Require require) {
    return "throw polyad_failure{"
        + (Tapes.isRoom(require) ? "cudaErrorMemoryAllocation" : "cudaErrorInvalidValue")
        + ", "
        + unit.message(require.message())
        + "};";
  }

  void print() {
    List<Require> requirements = CudaKernel.requirements(kernel);
    List<Variable> copied =
        inputs.stream()
            .filter(input -> kernel.sums().contains(input) || kernel.scratch().contains(input))
            .toList();
    if (requirements.isEmpty() && copied.isEmpty()) {
      launch(grid(), inputs.stream().map(unit.dialect()::base));
      return;
    }
    code.open("");
    unit.names().open(List.of());
    String grid =
        copied.isEmpty() || kernel.grid() instanceof Grid.Single ? grid() : shrunken(copied);
    Map<Variable, String> copies = new LinkedHashMap<>();
    copied.forEach(variable -> copies.put(variable, allocate(variable, grid)));
    List<String> arguments = new ArrayList<>();
    inputs.forEach(
        input ->
            arguments.add(
                copies.containsKey(input)
                    ? copies.getOrDefault(input, "")
                    : unit.dialect().base(input)));
    if (requirements.isEmpty()) {
      launch(grid, arguments.stream());
    } else {
      launchChecked(grid, arguments, requirements);
    }
    for (Variable sum : kernel.sums()) {
      code.line(
          file.use(CudaHelper.ADD_COPIES)
              + typed(sum)
              + "("
              + String.join(
                  ", ",
                  job,
                  unit.dialect().base(sum),
                  copies.get(sum),
                  workers(sum, grid),
                  length(sum))
              + ");");
    }
    unit.names().close();
    code.close();
  }

  private void launch(String grid, Stream<String> arguments) {
    code.line(
        Stream.concat(Stream.of(job, file.name(kernel), grid), arguments)
            .collect(Collectors.joining(", ", file.use(CudaHelper.LAUNCH) + "(", ");")));
  }

  private void launchChecked(String grid, List<String> arguments, List<Require> requirements) {
    String flag = unit.names().fresh("failed");
    String cause = unit.names().fresh("cause");
    code.line(file.use(CudaHelper.ZEROS) + "<int> " + flag + "(" + job + ", 1);");
    launch(grid, Stream.concat(arguments.stream(), Stream.of(flag)));
    code.line(
        "const int "
            + cause
            + " = "
            + file.use(CudaHelper.FETCH)
            + "<int>("
            + job
            + ", "
            + flag
            + ");");
    for (int at = 0; at < requirements.size(); at++) {
      code.open("if (" + cause + " == " + (at + 1) + ")");
      code.line(failure(unit, requirements.get(at)));
      code.close();
    }
  }

  private String grid() {
    Stream<Expr> counts = kernel.grid().axes().stream().map(Kernel.Axis::count);
    return switch (kernel.grid()) {
      case Grid.Single single -> call(CudaHelper.ONE_THREAD, counts);
      case Grid.Threads threads -> call(CudaHelper.THREADS, counts);
      case Grid.Teams teams ->
          call(CudaHelper.TEAMS, Stream.concat(Stream.of(teams.width()), counts));
    };
  }

  private String call(CudaHelper helper, Stream<Expr> arguments) {
    return Text.call(file.use(helper), arguments.map(unit.printer()::converted).toList()).code();
  }

  /**
   * Declares a grid that is small enough for each worker to have these copies, and gives its name.
   */
  private String shrunken(List<Variable> copied) {
    String name = unit.names().fresh("grid");
    code.line(
        "const polyad_grid "
            + name
            + " = "
            + file.use(CudaHelper.SHRINK)
            + "("
            + grid()
            + ", "
            + bytes(copied, true)
            + ", "
            + bytes(copied, false)
            + ");");
    return name;
  }

  private String bytes(List<Variable> copied, boolean perBlock) {
    return copied.stream()
        .filter(variable -> isPerBlock(variable) == perBlock)
        .map(
            variable ->
                variable.isScalar()
                    ? String.valueOf(variable.type().bytes())
                    : unit.preamble().use(CHelper.COUNT)
                        + "("
                        + length(variable)
                        + ", "
                        + variable.type().bytes()
                        + ")")
        .reduce(
            (left, right) ->
                (left.startsWith("(") || Character.isDigit(left.charAt(0)) ? "" : "(double)")
                    + left
                    + " + "
                    + right)
        .orElse("0");
  }

  /** The threads of a block add up their copies of a scalar themselves. */
  private boolean isPerBlock(Variable variable) {
    return variable.isScalar() || kernel.grid() instanceof Grid.Teams;
  }

  private String workers(Variable variable, String grid) {
    return "polyad_size("
        + grid
        + ".blocks)"
        + (isPerBlock(variable) ? "" : " * polyad_size(" + grid + ".threads)");
  }

  private String length(Variable variable) {
    return variable.isScalar() ? "1" : CArrays.count(unit, variable.knownExtents());
  }

  private String typed(Variable variable) {
    return "<" + unit.dialect().type(variable.type()) + ">";
  }

  /** Allocates the workers' copies of a variable, and gives their name. */
  private String allocate(Variable variable, String grid) {
    boolean several = CudaKernel.isCopied(kernel, variable);
    String name = unit.names().fresh(variable.name() + (several ? "_copies" : ""));
    String count;
    if (variable.isScalar()) {
      count = workers(variable, grid);
    } else {
      count =
          several
              ? unit.preamble().use(CHelper.COUNT)
                  + "("
                  + workers(variable, grid)
                  + ", "
                  + length(variable)
                  + ")"
              : length(variable);
    }
    boolean zeroed = !variable.isScalar() && kernel.sums().contains(variable);
    code.line(
        file.use(zeroed ? CudaHelper.ZEROS : CudaHelper.BUFFER)
            + typed(variable)
            + " "
            + name
            + "("
            + job
            + ", "
            + count
            + ");");
    return name;
  }
}
