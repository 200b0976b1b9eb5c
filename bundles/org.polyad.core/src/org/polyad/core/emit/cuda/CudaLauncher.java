package org.polyad.core.emit.cuda;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.polyad.core.device.DeviceArgument;
import org.polyad.core.device.Tapes;
import org.polyad.core.emit.c.CArrays;
import org.polyad.core.emit.c.CBlock;
import org.polyad.core.emit.c.CDialect.Access;
import org.polyad.core.emit.c.CDialect.Binding;
import org.polyad.core.emit.c.CGlobals;
import org.polyad.core.emit.c.Statements;
import org.polyad.core.ir.Argument;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Exitable;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.usage.Lifetimes;

/**
 * Prints the host function that takes device pointers and launches the kernels. It throws its
 * failures.
 */
final class CudaLauncher extends Statements {
  private final CudaFile file;
  private final CudaSignature signature;
  private final String job;
  private final List<String> downloads = new ArrayList<>();

  CudaLauncher(CudaFile file) {
    super(file.function(file.program().host()));
    this.file = file;
    this.signature = new CudaSignature(unit);
    this.job = unit.names().fresh("job");
  }

  @Override
  public String toString() {
    return code.toString();
  }

  CudaLauncher print() {
    List<String> parameters = new ArrayList<>(List.of("polyad_job &" + job));
    parameters.addAll(signature.declarators());
    code.open("void " + file.launcher() + "(" + String.join(", ", parameters) + ")");
    code.lineIf(() -> file.program().kernels().isEmpty(), "(void)" + job + ";");
    for (DeviceArgument argument : signature.arguments()) {
      Variable variable = argument.variable();
      if (argument.byAddress() && isRemote(variable)) {
        makeRemote(variable);
      } else if (isRemote(variable)) {
        String value = unit.dialect().base(variable);
        buffer(CudaHelper.BUFFER, variable, unit.names().fresh(value + "_gpu"));
        store(unit.dialect().base(variable), variable, value);
      }
      String name = unit.dialect().place(variable).name();
      code.lineIf(() -> !unit.dialect().isUsed(variable), "(void)" + name + ";");
    }
    file.routine().procedure().globals().stream()
        .filter(global -> unit.usage().mentions(global.variable()))
        .forEach(this::global);
    new CBlock(unit, this, file.program().host(), Optional.empty()).print(true);
    downloads.forEach(code::line);
    code.close();
    return this;
  }

  private void makeRemote(Variable variable) {
    ((CudaDialect) unit.dialect()).makeRemote(variable, job);
  }

  private void global(Global global) {
    Variable variable = global.variable();
    switch (global) {
      case Global.Tunable macro -> {}
      case Global.Length length -> throw new IllegalArgumentException("C arrays have no length");
      case Global.Table table -> {
        // Kernels read a copy of their own, at file scope.
        String definition =
            CudaEmitter.table(
                unit,
                table,
                unit.declare(variable, variable.isScalar() ? Access.DIRECT : Access.FLAT));
        code.lineIf(() -> unit.dialect().isUsed(variable), "static " + definition);
      }
      case Global.Extern extern -> {
        CGlobals.declareApart(unit, extern);
        if (isRemote(variable)) {
          mirror(variable);
        }
      }
    }
  }

  /** Brings a global to the device. Other threads may own the elements that do not change. */
  private void mirror(Variable global) {
    boolean written = unit.usage().writes(global) > 0;
    String name = unit.names().fresh(global.name() + "_gpu");
    code.line(
        "%s%s %s(%s, {%s%s, sizeof(%s), 0, %s, NULL, 0});"
            .formatted(
                file.use(written ? CudaHelper.WARY_MIRROR : CudaHelper.MIRROR),
                typed(global),
                name,
                job,
                global.isScalar() ? "&" : "",
                unit.dialect().base(global),
                unit.dialect().type(global.type()),
                count(global)));
    code.line(name + ".upload();");
    if (written) {
      downloads.add(name + ".download();");
    }
    bindRemote(global, name);
  }

  private void buffer(CudaHelper kind, Variable variable, String name) {
    code.line(
        file.use(kind) + typed(variable) + " " + name + "(" + job + ", " + count(variable) + ");");
    bindRemote(variable, name);
  }

  private String count(Variable variable) {
    return variable.isScalar() ? "1" : CArrays.count(unit, variable.knownExtents());
  }

  private void bindRemote(Variable variable, String name) {
    unit.dialect()
        .bind(variable, new Binding(name, variable.isScalar() ? Access.POINTER : Access.FLAT));
    makeRemote(variable);
  }

  private void store(String address, Variable variable, String value) {
    code.line(
        file.use(CudaHelper.STORE)
            + typed(variable)
            + "("
            + job
            + ", "
            + address
            + ", "
            + value
            + ");");
  }

  private String typed(Variable variable) {
    return "<" + unit.dialect().type(variable.type()) + ">";
  }

  @Override
  protected boolean onHeap(Variable local) {
    return isRemote(local) || Lifetimes.onHeap(local);
  }

  private boolean isRemote(Variable variable) {
    return file.program().isOnDevice(variable);
  }

  @Override
  protected void allocate(List<Variable> locals, List<Stmt> following) {
    List<Stmt> unwrapped =
        following.stream()
            .flatMap(
                stmt -> (stmt instanceof Exitable launch ? launch.body() : List.of(stmt)).stream())
            .toList();
    for (Variable local : locals) {
      if (local.layout() == Variable.Layout.TAPE) {
        code.line(
            file.use(CudaHelper.HOST_TAPE)
                + typed(local)
                + " "
                + unit.declare(local, Access.DIRECT)
                + ";");
        continue;
      }
      if (!isRemote(local)) {
        code.line(
            file.use(CudaHelper.HOST_ZEROS)
                + typed(local)
                + " "
                + unit.declare(local, Access.FLAT)
                + "("
                + CArrays.count(unit, local.knownExtents())
                + ");");
        continue;
      }
      boolean zeroed = !Tapes.isTape(local) && !Lifetimes.isOverwritten(local, unwrapped);
      buffer(zeroed ? CudaHelper.ZEROS : CudaHelper.BUFFER, local, unit.names().declare(local));
    }
  }

  /** Only a routine that stays on the host still has tapes. */
  @Override
  protected void push(Stmt.Push push) {
    code.line(unit.dialect().base(push.tape()) + ".push(" + converted(push.value()) + ");");
  }

  @Override
  protected String pop(Stmt.Pop pop) {
    return unit.dialect().base(pop.tape()) + ".pop()";
  }

  @Override
  protected void failIf(String condition, Require require) {
    code.open("if (" + condition + ")");
    code.line(CudaLaunch.failure(unit, require));
    code.close();
  }

  @Override
  public void print(Stmt stmt) {
    switch (stmt) {
      case Exitable launch ->
          new CudaLaunch(
                  file,
                  unit,
                  job,
                  Objects.requireNonNull(file.program().kernels().get(launch.label())))
              .print();
      case Invoke invoke -> callOnHost(invoke);
      default -> super.print(stmt);
    }
  }

  /** Calls a function on the host, bringing over what it reads and taking back what it writes. */
  private void callOnHost(Invoke invoke) {
    unit.preamble().declare(invoke.callee().home());
    // Arguments that point into one array share one copy, since the callee may add to both.
    Map<Variable, List<Argument.Address>> remote =
        Stmts.addresses(invoke).stream()
            .filter(address -> isRemote(address.start().variable()))
            // A callee that is given no element may still ask whether the pointer is null.
            .filter(address -> address.count().filter(count -> Exprs.is(count, 0)).isEmpty())
            .collect(
                Collectors.groupingBy(
                    address -> address.start().variable(),
                    LinkedHashMap::new,
                    Collectors.toList()));
    if (!remote.isEmpty()) {
      code.open("");
      unit.names().open(List.of());
    }
    Map<Variable, String> visitors = new LinkedHashMap<>();
    remote.forEach((variable, addresses) -> visitors.put(variable, visitor(variable, addresses)));
    String call =
        call(
            invoke,
            address -> {
              String place = unit.dialect().address(address.start());
              return visitors.containsKey(address.start().variable())
                  ? visitors.get(address.start().variable()) + ".at(" + place + ")"
                  : place;
            });
    Optional<Load> distant = invoke.result().filter(result -> isRemote(result.variable()));
    String value =
        distant.isPresent() ? unit.names().fresh(invoke.callee().name() + "_result") : "";
    code.line(
        distant
                .map(result -> "const " + unit.dialect().type(result.type()) + " " + value)
                .or(() -> invoke.result().map(result -> unit.dialect().target(result).code()))
                .map(left -> left + " = ")
                .orElse("")
            + call
            + ";");
    remote.forEach(
        (variable, addresses) -> {
          if (addresses.stream().anyMatch(address -> address.intent() != Intent.IN)) {
            code.line(visitors.get(variable) + ".upload();");
          }
        });
    distant.ifPresent(result -> store(unit.dialect().address(result), result.variable(), value));
    if (!remote.isEmpty()) {
      unit.names().close();
      code.close();
    }
  }

  private String visitor(Variable variable, List<Argument.Address> addresses) {
    String name = unit.names().fresh(variable.name() + "_host");
    List<String> parts = addresses.stream().map(this::part).distinct().toList();
    String hull =
        "polyad_portion"
            + typed(variable)
            + "{"
            + parts.getFirst()
            + "}"
            + parts.stream()
                .skip(1)
                .map(part -> ".with(" + part + ")")
                .collect(Collectors.joining());
    code.line(
        file.use(CudaHelper.VISITOR)
            + typed(variable)
            + " "
            + name
            + "("
            + job
            + ", "
            + hull
            + ");");
    code.line(name + ".download();");
    return name;
  }

  /**
   * The first element that a callee may touch, and how many: if nothing is known, the rest of the
   * array.
   */
  private String part(Argument.Address address) {
    Variable variable = address.start().variable();
    String start = unit.dialect().address(address.start());
    if (variable.isScalar()) {
      return start + ", 1";
    }
    return start
        + ", "
        + address
            .count()
            .map(known -> printer.converted(Exprs.cast(Type.LONG, known)).code())
            .orElseGet(
                () ->
                    "&"
                        + unit.dialect().base(variable)
                        + "["
                        + CArrays.count(unit, variable.knownExtents())
                        + "] - "
                        + start);
  }
}
