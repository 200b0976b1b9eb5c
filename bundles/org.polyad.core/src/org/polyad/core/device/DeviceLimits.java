package org.polyad.core.device;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.polyad.core.Routine;
import org.polyad.core.analysis.Selection;
import org.polyad.core.device.Kernel.Grid;
import org.polyad.core.ir.Argument;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.External;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.core.usage.Usage;

/** Refuses what a GPU cannot run, and warns of what it runs badly. */
public final class DeviceLimits {
  private static final String USE_CPU = "use --target openmp";

  private DeviceLimits() {}

  static void enforce(Routine routine) {
    Procedure procedure = routine.procedure();
    Set<Variable> mentioned = Usage.mentioned(procedure.body());
    mentioned.addAll(Stmts.written(routine.footprint().body()));
    for (DeviceArgument argument : DeviceArgument.all(routine)) {
      Variable variable = argument.variable();
      if (variable.type() == Type.LONG_DOUBLE) {
        throw longDouble(known(variable.span(), procedure));
      }
      if (variable.layout() == Variable.Layout.ROWS) {
        throw Rejection.at(
            known(variable.span(), procedure),
            variable.name() + " is a table of pointers, which cannot be copied to a GPU",
            "pass one contiguous array, or " + USE_CPU);
      }
    }
    for (Parameter parameter : procedure.parameters()) {
      if (parameter instanceof Parameter.Struct struct
          && struct.members().stream().anyMatch(Parameter.Member::isInterleaved)) {
        throw Rejection.at(
            known(struct.parts().getFirst().variable().span(), procedure),
            struct.name()
                + " holds an array of structs, whose members cannot be copied to a GPU one by one",
            "pass one array for each member, or " + USE_CPU);
      }
    }
    for (Global.Extern extern : procedure.externs()) {
      enforce(extern, routine);
    }
    for (Global global : procedure.globals()) {
      Variable variable = global.variable();
      if (mentioned.contains(variable)
          && (variable.knownExtents().size() < variable.rank()
              || variable.layout() == Variable.Layout.ROWS)) {
        throw Rejection.at(
            known(variable.span(), procedure),
            "the size of " + variable.name() + " is unknown, so it cannot be copied to a GPU",
            "declare its size, or pass it as a parameter");
      }
    }
    Set<Variable> parameters =
        procedure.parts().stream().map(Parameter.Plain::variable).collect(Collectors.toSet());
    Stmts.walk(procedure.body(), stmt -> enforce(stmt, known(stmt.span(), procedure), parameters));
  }

  /** The GPU has a copy of each global that it needs, in one piece. */
  private static void enforce(Global.Extern extern, Routine routine) {
    Variable variable = extern.variable();
    Span span = known(variable.span(), routine.procedure());
    String remedy = "pass it as a parameter, or " + USE_CPU;

    if (Selection.of(routine).includes(extern.part())) {
      throw Rejection.at(
          span, "the global " + variable + " cannot have a derivative on a GPU", remedy);
    }
    if (extern
        .member()
        .filter(member -> member.path().contains(Parameter.Member.SUBSCRIPT))
        .isPresent()) {
      throw Rejection.at(
          span,
          "the global "
              + extern.root()
              + " holds an array of structs, whose members cannot be copied to a GPU one by one",
          remedy);
    }
  }

  private static void enforce(Stmt stmt, Span span, Set<Variable> parameters) {
    if (Stmts.operands(stmt).stream()
        .anyMatch(operand -> Exprs.contains(operand, part -> part.type() == Type.LONG_DOUBLE))) {
      throw longDouble(span);
    }
    if (stmt instanceof Invoke invoke) {
      if (invoke.callee().equals(External.SAME_ADDRESS)) {
        throw Rejection.at(
            span,
            "this compares the addresses of two arrays, of which the GPU has separate copies",
            "pass the outcome as a parameter, or " + USE_CPU);
      }
      for (Argument.Address address : Stmts.addresses(invoke)) {
        Variable array = address.start().variable();
        if (address.count().isEmpty()
            && (array.knownExtents().size() < array.rank()
                || parameters.contains(array) && array.isDeclaredInC())) {
          throw Rejection.at(
              span,
              invoke.callee().name()
                  + " runs on the host, and it is unknown how much of "
                  + array.name()
                  + " to bring there",
              "give its size with --extent " + array.name() + "=COUNT");
        }
      }
    }
  }

  private static Rejection longDouble(Span span) {
    return Rejection.at(span, "a GPU has no long double", "use double, or " + USE_CPU);
  }

  private static Span known(Span span, Procedure procedure) {
    return span.isKnown() ? span : procedure.span();
  }

  /** At most one for each line of the source. */
  public static List<Diagnostic> warnings(Routine routine, DeviceProgram program) {
    Procedure original = routine.original();
    List<Diagnostic> found = new ArrayList<>();
    if (!program.isParallel()) {
      found.add(
          Diagnostic.warning(
                  original.span(),
                  routine.procedure().name()
                      + " has no useful parallelism, so it runs on one thread of the GPU")
              .withRemedy("for speed, " + USE_CPU));
    } else {
      program.kernels().values().stream()
          .filter(kernel -> kernel.grid() instanceof Grid.Single)
          .flatMap(
              kernel -> Stmts.all(kernel.body()).stream().filter(DeviceLimits::isLongLoop).limit(1))
          .forEach(
              loop ->
                  found.add(
                      Diagnostic.warning(
                          known(loop.span(), original),
                          "part of this loop's work runs on one thread of the GPU")));
    }
    for (Stmt stmt : Stmts.all(program.host())) {
      if (stmt instanceof Invoke invoke) {
        found.add(
            Diagnostic.warning(
                known(invoke.span(), original),
                invoke.callee().name() + " runs on the host, while the GPU waits"));
      }
    }
    return onePerLine(found);
  }

  /** For a whole program, given those of its nests that run on the GPU. */
  public static List<Diagnostic> warnings(Routine whole, List<Diagnostic> ofNests) {
    return whole.kernels().stream().anyMatch(nest -> nest.request().device())
        ? onePerLine(ofNests)
        : List.of(
            Diagnostic.warning(
                    whole.original().span(),
                    whole.procedure().name()
                        + switch (whole.request().mode()) {
                          case PRIMAL, HESSIAN, SPARSE_JACOBIAN ->
                              " is not inlined, and in this mode its loops are no kernels";
                          case ADJOINT, TANGENT, JACOBIAN ->
                              " has no parallel loop nest with derivatives";
                        }
                        + ", so nothing runs on the GPU")
                .withRemedy("for the host alone, " + USE_CPU));
  }

  private static List<Diagnostic> onePerLine(List<Diagnostic> found) {
    Set<String> lines = new HashSet<>();
    return found.stream()
        .filter(warning -> lines.add(warning.span().file().name() + ":" + warning.span().line()))
        .toList();
  }

  private static boolean isLongLoop(Stmt stmt) {
    return stmt instanceof While || stmt instanceof For loop && !Loops.isShort(loop);
  }
}
