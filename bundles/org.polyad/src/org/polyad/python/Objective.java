package org.polyad.python;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.analysis.Selection;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Variable;

/** What value_and_grad needs to know beyond the parameters. */
final class Objective {
  /** An extent that is a size plus a constant. */
  private record Sum(Variable size, long excess) {}

  private Objective() {}

  /** Lines of Python. Nothing unless the routine gives one number and its gradient. */
  static Optional<String> of(Routine routine) {
    return name(routine)
        .filter(name -> !unknowns(routine).isEmpty())
        .map(
            name ->
                "_OBJECTIVE = "
                    + PythonModule.quote(name)
                    + "\n# The array, the axis and the excess over the size.\n_SIZES = "
                    + sizes(routine).entrySet().stream()
                        .map(size -> PythonModule.quote(size.getKey()) + ": " + size.getValue())
                        .collect(Collectors.joining(", ", "{", "}\n")));
  }

  private static List<Parameter.Plain> unknowns(Routine routine) {
    return inputs(routine).filter(part -> routine.wrt().contains(part.name())).toList();
  }

  private static Stream<Parameter.Plain> inputs(Routine routine) {
    return routine.original().parts().stream().filter(part -> part.intent() != Intent.OUT);
  }

  /** The sizes that shapes tell. The independents come as one vector, which has only one length. */
  private static Map<String, String> sizes(Routine routine) {
    List<Parameter.Plain> unknowns = unknowns(routine);
    Stream<Parameter.Plain> measured =
        Stream.concat(
            inputs(routine).filter(part -> !unknowns.contains(part)),
            unknowns.stream().filter(part -> unknowns.size() == 1 && part.variable().rank() == 1));
    Map<String, String> sizes = new LinkedHashMap<>();
    for (Parameter.Plain array : measured.toList()) {
      List<Optional<Expr>> extents = PythonModule.extents(routine, array.variable());
      for (int axis = 0; axis < extents.size(); axis++) {
        String where =
            PythonModule.quote(array.name()) + ", " + (extents.size() == 1 ? "None" : axis);
        extents
            .get(axis)
            .flatMap(Objective::sum)
            .filter(
                sum ->
                    inputs(routine)
                        .anyMatch(part -> !part.byAddress() && part.variable().equals(sum.size)))
            .ifPresent(
                sum -> sizes.putIfAbsent(sum.size.name(), "(" + where + ", " + sum.excess + ")"));
      }
    }
    return sizes;
  }

  private static Optional<Sum> sum(Expr extent) {
    return switch (extent) {
      case Expr.Load load -> Optional.of(new Sum(load.variable(), 0));
      case Expr.Cast cast -> sum(cast.operand());
      case Expr.Binary binary
          when binary.right() instanceof Expr.IntConst constant
              && (binary.op() == BinaryOp.ADD || binary.op() == BinaryOp.SUBTRACT) -> {
        long more = binary.op() == BinaryOp.ADD ? constant.value() : -constant.value();
        yield sum(binary.left()).map(sum -> new Sum(sum.size, sum.excess + more));
      }
      default -> Optional.empty();
    };
  }

  /**
   * The one number that an optimiser is to minimise: the result, or else the only written scalar.
   */
  private static Optional<String> name(Routine routine) {
    if (routine.request().mode() != Request.Mode.ADJOINT
        || routine.request().gradientOnly()
        || routine.original().globalObjects().stream().anyMatch(Selection.of(routine)::includes)) {
      return Optional.empty();
    }
    List<String> scalars =
        routine.original().parts().stream()
            .filter(part -> routine.of().contains(part.name()) && part.intent() != Intent.IN)
            .filter(
                part ->
                    routine.of().size() == 1 && mayBeOneNumber(part.variable())
                        || part.variable().isScalar())
            .map(Parameter.Plain::name)
            .toList();
    return Stream.concat(
            routine.of().stream().filter(Request.RESULT::equals),
            scalars.stream().filter(name -> scalars.size() == 1))
        .findFirst();
  }

  private static boolean mayBeOneNumber(Variable array) {
    return array.knownExtents().stream().allMatch(extent -> Exprs.is(extent, 1));
  }
}
