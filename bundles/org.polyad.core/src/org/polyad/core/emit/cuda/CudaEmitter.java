package org.polyad.core.emit.cuda;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.Routine;
import org.polyad.core.device.DeviceArgument;
import org.polyad.core.device.DeviceLimits;
import org.polyad.core.device.DeviceProgram;
import org.polyad.core.device.Transfers;
import org.polyad.core.emit.c.CEmitter;
import org.polyad.core.emit.c.CHeader;
import org.polyad.core.emit.c.CHelper;
import org.polyad.core.emit.c.CPreamble;
import org.polyad.core.emit.c.CUnit;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.library.Library;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Rejection;

/** Prints a routine as CUDA, with one entry point for host pointers and one for device pointers. */
public final class CudaEmitter {
  /** The ending of the header's guard. */
  static final String GUARD = "_CUDA_H";

  private CudaEmitter() {}

  /** The text of NAME_cuda.h and of NAME.cu, and what their user should know. */
  public record Files(
      String header, String source, List<Diagnostic> warnings, List<CEmitter.Loan> loans) {}

  /**
   * @throws Rejection if a GPU cannot run the routine, or it is unknown how much to copy there
   */
  public static Files emit(Routine given) {
    if (given.whole().isPresent()) {
      return CudaProgram.emit(given);
    }
    Routine routine = given.withBody(Library.forC(given.procedure()));
    DeviceProgram program = DeviceProgram.of(routine);
    Transfers transfers = new Transfers(routine);
    CudaFile.Shared shared = start(new CPreamble());
    CudaFile file = new CudaFile(routine, program, shared);
    List<String> internal = new ArrayList<>(definitions(file));
    String entries = CudaEntries.print(file, transfers, internal::add);
    String source =
        "#include \""
            + headerName(routine)
            + "\"\n\n"
            + file.preamble().inCuda()
            + shared.hidden(internal)
            + entries;
    return new Files(
        header(new CudaFile(routine, program, new CudaFile.Shared(new CPreamble()))),
        source,
        DeviceLimits.warnings(routine, program),
        List.of());
  }

  /** Asks for what every file needs. */
  static CudaFile.Shared start(CPreamble preamble) {
    Stream.of("cuda_runtime.h", "stddef.h", "stdint.h").forEach(preamble::include);
    Stream.of(CHelper.HOST_PRAGMAS, CHelper.STRICT_MATH, CHelper.WIDE_LONG).forEach(preamble::use);
    return new CudaFile.Shared(preamble);
  }

  /** A routine's constants, its kernels, and the function that launches them. */
  static List<String> definitions(CudaFile file) {
    if (computesInFloat(file.program())) {
      file.use(CudaHelper.EXACT_FLOAT);
    }
    List<String> definitions = new ArrayList<>(tables(file));
    file.program()
        .kernels()
        .values()
        .forEach(kernel -> definitions.add(new CudaKernel(file, kernel).print().toString()));
    definitions.add(new CudaLauncher(file).print().toString());
    return definitions;
  }

  private static boolean computesInFloat(DeviceProgram program) {
    return program.kernels().values().stream()
        .flatMap(kernel -> Stmts.all(kernel.body()).stream())
        .flatMap(stmt -> Stmts.operands(stmt).stream())
        .anyMatch(operand -> Exprs.contains(operand, part -> part.type() == Type.FLOAT));
  }

  public static String headerName(Routine routine) {
    return routine.procedure().name() + "_cuda.h";
  }

  /**
   * The name of the entry point that takes the arguments of {@link DeviceArgument#all} and a
   * stream. A whole program has none.
   */
  public static String deviceEntry(Routine routine) {
    return routine.procedure().name() + "_device";
  }

  private static List<String> tables(CudaFile file) {
    List<String> definitions = new ArrayList<>();
    for (Global global : file.routine().procedure().globals()) {
      if (global instanceof Global.Table table && file.tables().containsKey(table.variable())) {
        CUnit unit = file.function(List.of());
        unit.code()
            .line(
                "__device__ "
                    + table(unit, table, file.tables().getOrDefault(table.variable(), "")));
        definitions.add(unit.code().toString());
      }
    }
    return definitions;
  }

  /** The definition of a constant. An array is flat. */
  static String table(CUnit unit, Global.Table table, String name) {
    String elements =
        table.elements().stream()
            .map(element -> unit.printer().value(element).code())
            .collect(Collectors.joining(", "));
    return "const "
        + unit.dialect().type(table.variable().type())
        + " "
        + name
        + (table.variable().isScalar() ? " = " + elements + ";" : "[] = {" + elements + "};");
  }

  private static String header(CudaFile file) {
    Routine routine = file.routine();
    String name = routine.procedure().name();
    CUnit unit = file.function(List.of());
    CudaSignature signature = new CudaSignature(unit);
    String stream = unit.names().fresh("stream");
    StringBuilder guide =
        new StringBuilder(
            "As "
                + name
                + ", but all pointers are to the device's memory, and no array is copied."
                + " The work goes into "
                + stream
                + ", and may still be running when the call returns.");
    if (signature.arguments().stream().anyMatch(argument -> argument.path().isPresent())) {
      guide.append(" The members of a struct are passed one by one.");
    }
    if (routine.procedure().result().isPresent()) {
      guide.append(
          " What " + name + " returns is stored through " + signature.names().getLast() + ".");
    }
    unit.code().comment(guide.toString());
    unit.code().line(signature.entry(stream) + ";");
    CUnit host = file.function(List.of());
    host.preamble().include("cuda_runtime_api.h");
    return CHeader.of(host, GUARD, "\n" + unit.code());
  }
}
