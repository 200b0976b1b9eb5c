package org.polyad.core.emit.cuda;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.polyad.core.device.Builtins;
import org.polyad.core.device.Kernel;
import org.polyad.core.device.Kernel.Grid;
import org.polyad.core.emit.c.CArrays;
import org.polyad.core.emit.c.CDialect.Access;
import org.polyad.core.emit.c.CDialect.Binding;
import org.polyad.core.emit.c.CHelper;
import org.polyad.core.emit.c.Statements;
import org.polyad.core.emit.text.Comments;
import org.polyad.core.emit.text.SourceLines;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * Prints one kernel. It takes its inputs in the order of {@link CudaFile#inputs}, with the workers'
 * copies in place of sums and scratch, and last the flag through which it reports failure.
 */
final class CudaKernel extends Statements {
  private static final String AXES = "xyz";

  private final CudaFile file;
  private final Kernel kernel;
  private final Map<Variable, Share> shares = new HashMap<>();
  private final List<Require> requirements;
  private String flag = "";

  /**
   * The iterations of a loop that a thread takes, by the macros for its first and for the gap
   * between them.
   */
  record Share(String first, String gap) {}

  CudaKernel(CudaFile file, Kernel kernel) {
    super(file.function(kernel.body()));
    this.file = file;
    this.kernel = kernel;
    this.requirements = requirements(kernel);
    String worker = kernel.grid() instanceof Grid.Teams ? "POLYAD_BLOCK" : "POLYAD_THREAD";
    for (Kernel.Axis axis : kernel.grid().axes()) {
      String name = "(" + AXES.charAt(shares.size()) + ")";
      shares.put(axis.counter(), new Share(worker + name, worker + "S" + name));
    }
    if (kernel.grid() instanceof Grid.Teams teams) {
      teams
          .lanes()
          .forEach(counter -> shares.put(counter, new Share("POLYAD_LANE", "POLYAD_LANES")));
    }
  }

  /**
   * One for each message. A kernel that fails sets its flag to the place in this list, counted from
   * 1.
   */
  static List<Require> requirements(Kernel kernel) {
    List<Require> found = new ArrayList<>();
    Stmts.walk(
        kernel.body(),
        stmt -> {
          if (stmt instanceof Require require
              && found.stream().noneMatch(known -> known.message().equals(require.message()))) {
            found.add(require);
          }
        });
    return found;
  }

  /** Whether a kernel is given a copy of an input for each worker. */
  static boolean isCopied(Kernel kernel, Variable input) {
    return kernel.sums().contains(input)
        || kernel.scratch().contains(input) && !(kernel.grid() instanceof Grid.Single);
  }

  @Override
  public String toString() {
    return code.toString();
  }

  CudaKernel print() {
    Map<Variable, String> copies = new HashMap<>();
    List<Variable> inputs = file.inputs(kernel);
    file.tables()
        .forEach((table, name) -> unit.dialect().bind(table, new Binding(name, Access.FLAT)));
    StringJoiner parameters = new StringJoiner(", ", "(", ")");
    inputs.forEach(input -> parameters.add(parameter(input, copies)));
    if (!requirements.isEmpty()) {
      flag = unit.names().fresh("failed");
      parameters.add("int *" + flag);
    }
    String lines = SourceLines.of(kernel.body());
    code.comment((lines.isEmpty() ? "" : lines + ", ") + summary());
    code.open("__global__ void " + file.name(kernel) + parameters);
    inputs.stream()
        .filter(copies::containsKey)
        .forEach(input -> own(input, copies.getOrDefault(input, "")));
    block(kernel.body());
    List<Variable> totals = kernel.sums().stream().filter(Variable::isScalar).toList();
    if (!totals.isEmpty() && !requirements.isEmpty()) {
      code.label("done:");
    }
    for (Variable total : totals) {
      String name = unit.dialect().base(total);
      code.line(name + " = " + file.use(CudaHelper.BLOCK_SUM) + "(" + name + ");");
      code.line("if (POLYAD_LANE == 0) " + copies.get(total) + "[POLYAD_TEAM] = " + name + ";");
    }
    code.close();
    return this;
  }

  private String summary() {
    String counters =
        Comments.listed(
            kernel.grid().axes().reversed().stream().map(axis -> axis.counter().name()).toList());
    return switch (kernel.grid()) {
      case Grid.Single single -> "on one thread";
      case Grid.Threads threads -> "with a thread for each " + counters;
      case Grid.Teams teams -> "with a block for each " + counters;
    };
  }

  private String parameter(Variable input, Map<Variable, String> copies) {
    String type = unit.dialect().type(input.type());
    if (!file.program().isOnDevice(input)) {
      return type + " " + unit.declare(input, Access.DIRECT);
    }
    boolean written = unit.usage().writes(input) > 0;
    String pointer =
        (written ? "" : "const ") + type + (mayRestrict(written) ? " *__restrict__ " : " *");
    if (!isCopied(kernel, input)) {
      return pointer + unit.declare(input, input.isScalar() ? Access.POINTER : Access.FLAT);
    }
    String name = unit.names().fresh(input.name() + "_copies");
    copies.put(input, name);
    return pointer + name;
  }

  /**
   * Whether __restrict__ is safe. On a written pointer, it lets nvcc keep a value in a register
   * across a barrier. On another, it lets nvcc read through a cache that misses the kernel's own
   * stores, and nvcc 13.0 does so even once it has merged that read with one of a written array.
   */
  private boolean mayRestrict(boolean written) {
    if (written) {
      return !(kernel.grid() instanceof Grid.Teams);
    }
    Set<Variable> stored = Stmts.written(kernel.body());
    stored.retainAll(kernel.inputs());
    stored.removeIf(variable -> variable.isScalar() && kernel.sums().contains(variable));
    List<Stmt> all = Stmts.all(kernel.body());
    boolean chooses =
        all.stream()
            .anyMatch(
                stmt ->
                    stmt instanceof Stmt.If
                        || Stmts.operands(stmt).stream()
                            .anyMatch(
                                operand -> Exprs.contains(operand, Expr.Select.class::isInstance)));
    boolean increments =
        all.stream()
            .anyMatch(
                stmt -> stmt instanceof Increment add && stored.contains(add.target().variable()));
    return !(chooses && increments) && Collections.disjoint(stored, Stmts.read(kernel.body()));
  }

  /** Declares the worker's own copy of a variable. */
  private void own(Variable variable, String copies) {
    String type = unit.dialect().type(variable.type());
    if (variable.isScalar()) {
      code.line(type + " " + unit.declare(variable, Access.DIRECT) + " = 0;");
      return;
    }
    String worker =
        kernel.grid() instanceof Grid.Teams
            ? "POLYAD_TEAM"
            : "POLYAD_TEAM * POLYAD_LANES + POLYAD_LANE";
    code.line(
        (unit.usage().writes(variable) == 0 ? "const " : "")
            + type
            + " *"
            + unit.declare(variable, Access.FLAT)
            + " = "
            + copies
            + " + "
            + unit.preamble().use(CHelper.COUNT)
            + "("
            + worker
            + ", "
            + CArrays.count(unit, variable.knownExtents())
            + ");");
  }

  @Override
  protected boolean onHeap(Variable local) {
    return false;
  }

  @Override
  protected void allocate(List<Variable> locals, List<Stmt> following) {
    if (!locals.isEmpty()) {
      throw new IllegalArgumentException("a kernel allocates nothing");
    }
  }

  @Override
  protected void failIf(String condition, Require require) {
    code.open("if (" + condition + ")");
    int cause = requirements.stream().map(Require::message).toList().indexOf(require.message()) + 1;
    code.line("atomicMax(" + flag + ", " + cause + ");");
    // The other threads of the block wait for this one in the sum.
    code.line(kernel.sums().stream().anyMatch(Variable::isScalar) ? "goto done;" : "return;");
    code.close();
  }

  @Override
  public void print(Stmt stmt) {
    switch (stmt) {
      case Increment increment
          when increment.atomic()
              && !kernel.sums().contains(increment.target().variable())
              && kernel.inputs().contains(increment.target().variable()) ->
          atomic(increment);
      case Invoke invoke when invoke.callee().equals(Builtins.TEAM_SUM) -> {
        file.use(CudaHelper.BLOCK_SUM);
        super.print(stmt);
      }
      default -> super.print(stmt);
    }
  }

  private static boolean isChoice(Expr expr) {
    return expr instanceof Expr.Select
        || expr instanceof Expr.Binary binary
            && (binary.op() == BinaryOp.MIN || binary.op() == BinaryOp.MAX);
  }

  private void atomic(Increment increment) {
    Type type = increment.target().type();
    String address = unit.dialect().address(increment.target());
    // Sums of 64 bits are the same with and without a sign, and CUDA has only the latter.
    boolean wide = !type.isReal() && type.bytes() == Long.BYTES;
    code.line(
        "atomicAdd("
            + (wide ? "(unsigned long long *)" : "")
            + address
            + ", "
            + printer.converted(increment.value())
            + ");");
  }

  @Override
  protected void enter(For loop) {
    enter(this, loop, Optional.ofNullable(shares.get(loop.counter())));
  }

  /**
   * Prints the head of a loop on the device. The counter of a share has 64 bits, since its last
   * step may carry it far past its bound.
   */
  static void enter(Statements printer, For loop, Optional<Share> share) {
    if (share.isEmpty()) {
      // To unroll, nvcc turns such bounds into maxima of negated values, which CUDA 13.0 gets wrong
      // for sm_90.
      if (Stmts.operands(loop).stream()
          .anyMatch(bound -> Exprs.contains(bound, CudaKernel::isChoice))) {
        printer.unit().code().pragma("unroll 1");
      }
      printer.enterWhole(loop);
      return;
    }
    CudaDialect dialect = (CudaDialect) printer.unit().dialect();
    Variable place = Variable.scalar(share.get().first(), loop.counter().type(), Span.NONE);
    dialect.bind(place, new Binding(place.name(), Access.DIRECT));
    dialect.widen(loop.counter());
    long size = Math.abs(loop.step());
    Expr offset =
        size == 1
            ? Exprs.load(place)
            : Exprs.binary(BinaryOp.MULTIPLY, Exprs.integer(size), Exprs.load(place));
    Expr start =
        Exprs.is(loop.first(), 0) && loop.step() > 0
            ? offset
            : Exprs.binary(
                loop.step() > 0 ? BinaryOp.ADD : BinaryOp.SUBTRACT, loop.first(), offset);
    printer.enter(
        loop,
        "ptrdiff_t",
        start,
        (loop.step() > 0 ? " += " : " -= ") + (size == 1 ? "" : size + " * ") + share.get().gap());
  }
}
