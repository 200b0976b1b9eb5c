package org.polyad.core.emit.cuda;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.polyad.core.Routine;
import org.polyad.core.device.DeviceArgument;
import org.polyad.core.device.Transfer;
import org.polyad.core.device.Transfers;
import org.polyad.core.emit.c.CArrays;
import org.polyad.core.emit.c.CDialect.Access;
import org.polyad.core.emit.c.CDialect.Binding;
import org.polyad.core.emit.c.CFailures;
import org.polyad.core.emit.c.CGlobals;
import org.polyad.core.emit.c.CHelper;
import org.polyad.core.emit.c.CProbes;
import org.polyad.core.emit.c.CSignature;
import org.polyad.core.emit.c.CUnit;
import org.polyad.core.emit.text.Code;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.ranges.Measure;
import org.polyad.core.ranges.SharedSums;
import org.polyad.core.ranges.Visit;
import org.polyad.core.usage.Usage;

/** Prints the two entry points, which check their arguments and catch what the launcher throws. */
final class CudaEntries {
  private final CudaFile file;
  private final List<Transfer> transfers;
  private final CUnit unit;
  private final Code code;
  private final Set<Variable> written;
  private final Map<Variable, Routine.Kind> sums;

  private final List<Transfer> skipped;
  private final Map<Measure, List<Visit>> measures;

  private CudaEntries(CudaFile file, Transfers all) {
    this.file = file;
    this.transfers = all.copied();
    this.skipped = all.skipped();
    this.measures = all.measures();
    this.unit = file.function(List.of());
    this.code = unit.code();
    this.written = Stmts.written(file.routine().footprint().body());
    this.sums = SharedSums.in(file.routine());
  }

  /**
   * @param kernels takes the text of a kernel that must stand before the entry points
   */
  static String print(CudaFile file, Transfers transfers, Consumer<String> kernels) {
    return new CudaEntries(file, transfers).forDevice(kernels)
        + "\n"
        + new CudaEntries(file, transfers).forHost();
  }

  private String forDevice(Consumer<String> kernels) {
    CudaSignature signature = new CudaSignature(unit);
    String stream = unit.names().fresh("stream");
    code.open(signature.entry(stream));
    String job = job(stream);
    code.open("try");
    String table = "";
    if (mayOverlap(List.of())) {
      signature.arguments().stream()
          .filter(DeviceArgument::byAddress)
          .forEach(argument -> ((CudaDialect) unit.dialect()).makeRemote(argument.variable(), job));
      CudaMeasures measuring = new CudaMeasures(file, measures);
      bindGlobals(Set.copyOf(measuring.inputs()));
      measuring.print(unit, job).ifPresent(kernels);
      table = table(List.of());
      code.line("if (" + overlap(table, List.of()) + ") return cudaErrorInvalidValue;");
    }
    Map<Variable, String> standIns = standIns(job, table);
    launch(
        job,
        signature.arguments().stream()
            .map(argument -> passed(argument, unit.dialect().base(argument.variable()), standIns))
            .toList());
    standIns.forEach((sum, own) -> code.line(own + ".add_to(" + unit.dialect().base(sum) + ");"));
    String thrown = caught();
    code.line("return " + thrown + ".error;");
    code.close();
    code.line("return " + job + ".error;");
    code.close();
    return code.toString();
  }

  /** Whether a derivative may be one that is passed for another input too. */
  private boolean mayBeShared(Transfer transfer) {
    return sums.containsKey(transfer.argument().variable());
  }

  /** Declares zeros for each such derivative but the first, which are allocated if it is shared. */
  private Map<Variable, String> standIns(String job, String table) {
    Map<Variable, String> names = new LinkedHashMap<>();
    for (Transfer transfer : transfers.stream().filter(this::mayBeShared).skip(1).toList()) {
      Variable sum = transfer.argument().variable();
      String name = unit.names().fresh(unit.dialect().base(sum).replace("->", "_") + "_own");
      unit.preamble().use(CHelper.MEET);
      unit.preamble().use(CHelper.COUNT);
      code.line(
          "%s<%s> %s(%s, %s, %d);"
              .formatted(
                  file.use(CudaHelper.STAND_IN),
                  unit.dialect().type(sum.type()),
                  name,
                  job,
                  table,
                  transfers.indexOf(transfer)));
      names.put(sum, name);
    }
    return names;
  }

  private static String passed(
      DeviceArgument argument, String pointer, Map<Variable, String> standIns) {
    return Optional.ofNullable(standIns.get(argument.variable()))
        .map(own -> own + ".or_else(" + pointer + ")")
        .orElse(pointer);
  }

  /** Declares the globals that are used, and the constants that are read while measuring. */
  private void bindGlobals(Set<Variable> measuring) {
    Set<Variable> used = used();
    for (Global global : unit.procedure().globals()) {
      Variable variable = global.variable();
      if (global instanceof Global.Extern extern) {
        if (measuring.contains(variable) || used.contains(variable)) {
          CGlobals.declareApart(unit, extern);
        }
      } else if (global instanceof Global.Table table && measuring.contains(variable)) {
        String name = unit.declare(variable, variable.isScalar() ? Access.DIRECT : Access.FLAT);
        code.line("static " + CudaEmitter.table(unit, table, name));
      }
    }
  }

  /** C++ sees these as flat pointers. */
  private void bindVariableLengthArrays() {
    for (Parameter parameter : unit.procedure().parameters()) {
      if (parameter instanceof Parameter.Plain plain
          && !plain.variable().knownExtents().stream().allMatch(IntConst.class::isInstance)) {
        unit.dialect()
            .bind(
                plain.variable(),
                new Binding(unit.dialect().place(plain.variable()).name(), Access.FLAT));
      }
    }
  }

  private String forHost() {
    CSignature signature = new CSignature(unit);
    code.open(signature.print(CSignature.Form.CPLUSPLUS));
    signature.checkStructs(new CFailures(unit));
    for (Parameter parameter : unit.procedure().parameters()) {
      code.lineIf(
          () ->
              parameter.parts().stream().noneMatch(part -> unit.dialect().isUsed(part.variable())),
          "(void)" + signature.name(parameter) + ";");
    }
    List<Stmt> measuring = Measure.takeAll(measures);
    bindGlobals(Usage.mentioned(measuring));
    bindVariableLengthArrays();
    new CProbes(unit).inScope(measuring);
    Optional<Variable> result = unit.procedure().result();
    result.ifPresent(
        variable -> {
          String name = unit.names().fresh("result");
          unit.dialect().bind(variable, new Binding(name, Access.DIRECT));
          code.line(unit.dialect().type(variable.type()) + " " + name + " = 0;");
        });
    List<Variable> globals = readOnHost();
    String table = transfers.isEmpty() && !mayOverlap(globals) ? "" : table(globals);
    String failure = unit.names().fresh("failure");
    code.line(
        "const char *"
            + failure
            + " = "
            + (mayOverlap(globals) ? overlap(table, globals) : "NULL")
            + ";");
    code.open("if (!" + failure + ") try");
    String job = job("cudaStreamPerThread");
    code.open("");
    copying(job, table);
    code.close();
    code.line("polyad_check(cudaStreamSynchronize(" + job + ".stream));");
    code.line("polyad_check(" + job + ".error);");
    String thrown = caught();
    code.line(
        failure
            + " = "
            + thrown
            + ".message ? "
            + thrown
            + ".message : cudaGetErrorString("
            + thrown
            + ".error);");
    code.close();
    unit.preamble().use(CHelper.FAIL);
    code.open("if (" + failure + ")");
    code.line("POLYAD_FAIL(" + failure + ");");
    code.close();
    result.ifPresent(variable -> code.line("return " + unit.dialect().base(variable) + ";"));
    code.close();
    return code.toString();
  }

  /** The globals and the members of structs, which a copy that comes back might land on. */
  private List<Variable> readOnHost() {
    Stream<Variable> externs =
        unit.procedure().globals().stream()
            .filter(Global.Extern.class::isInstance)
            .map(Global::variable);
    Stream<Variable> members =
        unit.procedure().parts().stream()
            .filter(Parameter.Plain::byAddress)
            .map(Parameter.Plain::variable)
            .filter(Variable::isScalar)
            .filter(
                scalar ->
                    Stream.concat(transfers.stream(), skipped.stream())
                        .noneMatch(transfer -> transfer.argument().variable().equals(scalar)));
    return Stream.concat(externs, members).filter(used()::contains).toList();
  }

  /** By the routine, and what only the original writes. */
  private Set<Variable> used() {
    Set<Variable> used = Usage.mentioned(unit.procedure().body());
    used.addAll(written);
    return used;
  }

  /** Launches on copies of the host's arrays. */
  private void copying(String job, String table) {
    Map<Variable, String> mirrors = new HashMap<>();
    for (Transfer transfer : transfers) {
      Variable variable = transfer.argument().variable();
      String name = unit.names().fresh(unit.dialect().base(variable).replace("->", "_") + "_gpu");
      code.line(
          file.use(isWary(transfer) ? CudaHelper.WARY_MIRROR : CudaHelper.MIRROR)
              + "<"
              + unit.dialect().type(variable.type())
              + "> "
              + name
              + "("
              + job
              + ", "
              + table
              + "["
              + mirrors.size()
              + "]);");
      mirrors.put(variable, name);
    }
    transfers.stream()
        .filter(Transfer::in)
        .forEach(transfer -> code.line(mirrors.get(transfer.argument().variable()) + ".upload();"));
    Map<Variable, String> standIns = standIns(job, table);
    launch(
        job,
        DeviceArgument.all(file.routine()).stream()
            .map(
                argument ->
                    argument.byAddress()
                        ? passed(
                            argument,
                            mirrors.getOrDefault(argument.variable(), "nullptr"),
                            standIns)
                        : unit.dialect().base(argument.variable()))
            .toList());
    for (Transfer transfer : transfers.stream().filter(Transfer::out).toList()) {
      String mirror = mirrors.get(transfer.argument().variable());
      // A shared derivative goes there again, with what the others have added.
      Optional.ofNullable(standIns.get(transfer.argument().variable()))
          .ifPresent(
              own -> {
                code.open("if (" + own + ".zeros.data)");
                code.line("polyad_check(cudaStreamSynchronize(" + job + ".stream));");
                code.line(mirror + ".upload();");
                code.line(own + ".add_to(" + mirror + ");");
                code.close();
              });
      code.line(mirror + ".download();");
    }
  }

  private static boolean isWary(Transfer transfer) {
    return transfer.basis() != Transfer.Basis.USED && transfer.in() && transfer.out();
  }

  private String job(String stream) {
    String name = unit.names().fresh("job");
    code.line("polyad_job " + name + " = {" + stream + ", cudaSuccess};");
    return name;
  }

  private void launch(String job, List<String> arguments) {
    List<String> all = new ArrayList<>(List.of(job));
    all.addAll(arguments);
    code.line(file.launcher() + "(" + String.join(", ", all) + ");");
  }

  /** Opens the handler of a try block, and gives the name of what it catches. */
  private String caught() {
    String name = unit.names().fresh("thrown");
    code.reopen("catch (const polyad_failure &" + name + ")");
    return name;
  }

  private int rows(List<Variable> globals) {
    return transfers.size() + skipped.size() + globals.size();
  }

  private boolean mayOverlap(List<Variable> globals) {
    return rows(globals) > 1
        && (!skipped.isEmpty()
            || globals.stream().anyMatch(written::contains)
            || transfers.stream().anyMatch(this::isWritten));
  }

  private boolean isWritten(Transfer transfer) {
    return transfer.out() || written.contains(transfer.argument().variable());
  }

  private String overlap(String table, List<Variable> globals) {
    return unit.preamble().use(CHelper.OVERLAP) + "(" + table + ", " + rows(globals) + ")";
  }

  /** Declares the table of the rows that each array has in use, and gives its name. */
  private String table(List<Variable> globals) {
    String name = unit.names().fresh("arrays");
    unit.preamble().use(CHelper.ARRAY);
    code.open("const polyad_array " + name + "[] =");
    for (Transfer transfer : transfers) {
      Variable variable = transfer.argument().variable();
      int sum =
          mayBeShared(transfer) ? Objects.requireNonNull(sums.get(variable)).ordinal() + 1 : 0;
      row(transfer, isWritten(transfer), sum);
    }
    skipped.forEach(transfer -> row(transfer, true, 0));
    for (Variable global : globals) {
      String complaint =
          written.contains(global)
              ? unit.message(global.name() + " overlaps another array")
              : "NULL";
      code.line(
          "{&%1$s, sizeof %1$s, 0, 1, %2$s, 0},".formatted(unit.dialect().base(global), complaint));
    }
    code.close(";");
    return name;
  }

  private void row(Transfer transfer, boolean changes, int sum) {
    Variable variable = transfer.argument().variable();
    String place = unit.dialect().base(variable);
    String address = (unit.dialect().place(variable).access() == Access.DIRECT ? "&" : "") + place;
    String element = "sizeof(" + unit.dialect().type(variable.type()) + ")";
    String size =
        transfer.row().isEmpty()
            ? element
            : "(size_t)%s(%s, %s)"
                .formatted(
                    unit.preamble().use(CHelper.COUNT),
                    CArrays.count(unit, transfer.row()),
                    element);
    String range = whole(transfer.begin()) + ", " + whole(transfer.end());
    String complaint = changes ? unit.message(place + " overlaps another array") : "NULL";
    code.line(
        "{" + String.join(", ", address, size, range, complaint, Integer.toString(sum)) + "},");
  }

  /** C++ narrows nothing between braces. */
  private String whole(Expr bound) {
    return unit.printer().converted(Exprs.cast(Type.LONG, bound)).code();
  }
}
