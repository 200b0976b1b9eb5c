package org.polyad.core.emit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.core.Routine;
import org.polyad.core.device.DeviceArgument;
import org.polyad.core.device.HostRanges;
import org.polyad.core.device.Transfer;
import org.polyad.core.emit.CDialect.Access;
import org.polyad.core.emit.CDialect.Place;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.ranges.SharedSums;
import org.polyad.core.usage.Usage;

/** Prints the two entry points, which check their arguments and catch what the launcher throws. */
final class CudaEntries {
  private final CudaFile file;
  private final List<Transfer> transfers;
  private final CUnit unit;
  private final Code code;
  private final Set<Variable> written;
  private final Map<Variable, Routine.Kind> sums;

  /** What the original writes and the routine does without. */
  private final List<DeviceArgument> skipped;

  private CudaEntries(CudaFile file, List<Transfer> transfers) {
    this.file = file;
    this.transfers = transfers;
    this.unit = file.function(List.of());
    this.code = unit.code();
    this.written = Stmts.written(file.routine().footprint().body());
    this.sums = SharedSums.in(file.routine());
    this.skipped =
        DeviceArgument.all(file.routine()).stream()
            .filter(argument -> argument.byAddress() && written.contains(argument.variable()))
            .filter(argument -> argument.place() < file.routine().roles().size())
            .filter(
                argument ->
                    transfers.stream().noneMatch(transfer -> transfer.argument().equals(argument)))
            .toList();
  }

  static String print(CudaFile file, List<Transfer> transfers) {
    HostRanges host = HostRanges.of(file.routine(), transfers);
    return new CudaEntries(file, transfers).forDevice()
        + "\n"
        + new CudaEntries(file, host.transfers()).forHost(host.entry());
  }

  private String forDevice() {
    CudaSignature signature = new CudaSignature(unit);
    String stream = unit.names().fresh("stream");
    code.open(signature.entry(stream));
    String table = mayOverlap(List.of()) ? table(this::isKnownWithoutTheDevice, List.of()) : "";
    if (!table.isEmpty()) {
      code.line("if (" + overlap(table, List.of()) + ") return cudaErrorInvalidValue;");
    }
    String job = job(stream);
    code.open("try");
    Map<Variable, String> standIns = standIns(job, table, this::isKnownWithoutTheDevice);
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

  private boolean isKnownWithoutTheDevice(Transfer transfer) {
    List<Variable> values =
        DeviceArgument.all(file.routine()).stream()
            .filter(argument -> !argument.byAddress())
            .map(DeviceArgument::variable)
            .toList();
    return Stream.concat(Stream.of(transfer.begin(), transfer.end()), transfer.row().stream())
        .noneMatch(bound -> Exprs.reads(bound, variable -> !values.contains(variable)));
  }

  /** Whether a derivative may be one that is passed for another input too. */
  private boolean mayBeShared(Transfer transfer, Predicate<Transfer> known) {
    return sums.containsKey(transfer.argument().variable())
        && known.test(transfer)
        && !transfer.declared();
  }

  /** Declares zeros for each such derivative but the first, which are allocated if it is shared. */
  private Map<Variable, String> standIns(String job, String table, Predicate<Transfer> known) {
    Map<Variable, String> names = new LinkedHashMap<>();
    for (Transfer transfer :
        transfers.stream().filter(one -> mayBeShared(one, known)).skip(1).toList()) {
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

  /** Gives names to the globals, and to the arrays that C++ sees as flat pointers. */
  private void bindOnHost(Set<Variable> measuring) {
    for (Global global : unit.procedure().globals()) {
      Variable variable = global.variable();
      if (global instanceof Global.Extern extern) {
        unit.dialect().bind(variable, new Place(variable.name(), Access.DIRECT));
        if (measuring.contains(variable)) {
          unit.preamble().declare(CSignature.declaration(unit, extern));
        }
      } else if (global instanceof Global.Table table && measuring.contains(variable)) {
        String name = unit.declare(variable, variable.isScalar() ? Access.DIRECT : Access.FLAT);
        code.line("static " + CudaEmitter.table(unit, table, name));
      }
    }
    for (Parameter parameter : unit.procedure().parameters()) {
      if (parameter instanceof Parameter.Plain plain
          && !plain.variable().knownExtents().stream().allMatch(IntConst.class::isInstance)) {
        unit.dialect()
            .bind(
                plain.variable(),
                new Place(unit.dialect().place(plain.variable()).name(), Access.FLAT));
      }
    }
  }

  private String forHost(List<Stmt> measuring) {
    CSignature signature = new CSignature(unit);
    code.open(signature.print(CSignature.Form.CPLUSPLUS));
    for (Parameter parameter : unit.procedure().parameters()) {
      code.lineIf(
          () ->
              parameter.parts().stream().noneMatch(part -> unit.dialect().isUsed(part.variable())),
          "(void)" + signature.name(parameter) + ";");
    }
    bindOnHost(Usage.mentioned(measuring));
    new CProbes(unit).inScope(measuring);
    Optional<Variable> result = unit.procedure().result();
    result.ifPresent(
        variable -> {
          String name = unit.names().fresh("result");
          unit.dialect().bind(variable, new Place(name, Access.DIRECT));
          code.line(unit.dialect().type(variable.type()) + " " + name + " = 0;");
        });
    List<Variable> globals =
        unit.procedure().globals().stream()
            .filter(Global.Extern.class::isInstance)
            .map(Global::variable)
            .filter(Usage.mentioned(unit.procedure().body())::contains)
            .toList();
    String table =
        transfers.isEmpty() && !mayOverlap(globals) ? "" : table(transfer -> true, globals);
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

  /** Launches on copies of the host's arrays. */
  private void copying(String job, String table) {
    Map<Variable, String> mirrors = new HashMap<>();
    for (Transfer transfer : transfers) {
      Variable variable = transfer.argument().variable();
      String name = unit.names().fresh(unit.dialect().base(variable).replace("->", "_") + "_gpu");
      code.line(
          file.use(CudaHelper.MIRROR)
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
    Map<Variable, String> standIns = standIns(job, table, transfer -> true);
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
        && (!skipped.isEmpty() || transfers.stream().anyMatch(this::isWritten));
  }

  private boolean isWritten(Transfer transfer) {
    return transfer.out() || written.contains(transfer.argument().variable());
  }

  private String overlap(String table, List<Variable> globals) {
    return unit.preamble().use(CHelper.OVERLAP) + "(" + table + ", " + rows(globals) + ")";
  }

  /** Declares the table of the rows that each array has in use, and gives its name. */
  private String table(Predicate<Transfer> known, List<Variable> globals) {
    String name = unit.names().fresh("arrays");
    unit.preamble().use(CHelper.ARRAY);
    code.open("const polyad_array " + name + "[] =");
    for (Transfer transfer : transfers) {
      Variable variable = transfer.argument().variable();
      int sum =
          mayBeShared(transfer, known)
              ? Objects.requireNonNull(sums.get(variable)).ordinal() + 1
              : 0;
      row(variable, Optional.of(transfer).filter(known), isWritten(transfer), sum);
    }
    skipped.forEach(
        argument ->
            row(
                argument.variable(),
                Transfer.of(file.routine(), argument, true).filter(known),
                true,
                0));
    for (Variable global : globals) {
      code.line("{&%1$s, sizeof %1$s, 0, 1, NULL, 0},".formatted(unit.dialect().base(global)));
    }
    code.close(";");
    return name;
  }

  private void row(Variable variable, Optional<Transfer> known, boolean changes, int sum) {
    String place = unit.dialect().base(variable);
    String address = (unit.dialect().place(variable).access() == Access.DIRECT ? "&" : "") + place;
    String element = "sizeof(" + unit.dialect().type(variable.type()) + ")";
    String size =
        known
            .filter(transfer -> !transfer.row().isEmpty())
            .map(
                transfer ->
                    "(size_t)%s(%s, %s)"
                        .formatted(
                            unit.preamble().use(CHelper.COUNT),
                            CArrays.count(unit, transfer.row()),
                            element))
            .orElse(element);
    String range =
        known
            .map(transfer -> whole(transfer.begin()) + ", " + whole(transfer.end()))
            .orElse("0, POLYAD_UNKNOWN");
    String complaint = changes ? unit.message(place + " overlaps another array") : "NULL";
    code.line(
        "{" + String.join(", ", address, size, range, complaint, Integer.toString(sum)) + "},");
  }

  /** C++ narrows nothing between braces. */
  private String whole(Expr bound) {
    return unit.printer().converted(Exprs.cast(Type.LONG, bound)).code();
  }
}
