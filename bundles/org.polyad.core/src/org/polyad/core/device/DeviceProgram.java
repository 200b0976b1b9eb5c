package org.polyad.core.device;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.polyad.core.Routine;
import org.polyad.core.device.Kernel.Grid;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.IrCheck;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Exitable;
import org.polyad.core.ir.Variable;
import org.polyad.core.normalize.Flattening;
import org.polyad.core.passes.PassLog;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.core.usage.Lifetimes;
import org.polyad.core.verify.Verifier;

/**
 * A routine for a GPU. Its result is one more scalar that is passed by address.
 *
 * @param host what the host runs. An {@link Exitable} stands for the launch of the kernel that has
 *     its label, and holds the statements that the kernel was made of.
 * @param kernels in the order of the program
 * @param resident the variables that are in the device's memory
 */
public record DeviceProgram(List<Stmt> host, Map<Label, Kernel> kernels, Set<Variable> resident) {
  /**
   * @throws Rejection if the routine needs what a device does not have
   */
  public static DeviceProgram of(Routine routine) {
    DeviceLimits.enforce(routine);
    Procedure procedure = routine.procedure();
    List<Stmt> body = new ArrayList<>(procedure.body());
    procedure
        .result()
        .filter(result -> !Lifetimes.isOverwritten(result, body))
        .ifPresent(
            result ->
                body.addFirst(
                    new Assign(Exprs.load(result), Exprs.constant(0, result.type()), Span.NONE)));
    Set<Variable> resident = new HashSet<>();
    DeviceArgument.all(routine).stream()
        .filter(DeviceArgument::byAddress)
        .forEach(argument -> resident.add(argument.variable()));
    List<Stmt> nests =
        Verifier.afterChanging(routine, verifier -> rearranged(Tapes.lower(body), verifier));
    return Placement.place(Flattening.forPrinting(nests), resident);
  }

  /** Lists the passes that reorder loops for a grid. */
  private static List<Stmt> rearranged(List<Stmt> body, Verifier verifier) {
    BiFunction<String, List<Stmt>, List<Stmt>> logged =
        (pass, code) ->
            PassLog.after(pass, code, () -> IrCheck.undeclared(body), IrCheck.Rule.NO_EXITS);
    List<Stmt> code = logged.apply("interchange", new Interchange(verifier).apply(body));
    code = logged.apply("distribution", new Distribution(verifier, List.of()).apply(code));
    return logged.apply("device-wavefront", DiagonalWaves.apply(code, verifier));
  }

  /** A routine that launches nothing, and finds all its data in the host's memory. */
  public static DeviceProgram onHost(Routine routine) {
    return new DeviceProgram(
        Flattening.forPrinting(routine.procedure().body()), Map.of(), Set.of());
  }

  /** Whether any of its kernels has more than one thread. */
  public boolean isParallel() {
    return kernels.values().stream().anyMatch(kernel -> !(kernel.grid() instanceof Grid.Single));
  }

  public boolean isOnDevice(Variable variable) {
    return resident.contains(variable);
  }
}
