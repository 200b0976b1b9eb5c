package org.polyad.core.precision;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.ranges.Visits;
import org.polyad.core.tidy.Freshen;

/**
 * Sums in double the float adjoints to which a loop only adds, and many times. A value that is read
 * a million times is exact, but a million terms of its slope in a float lose most of their digits.
 * Where the original sums in long double, so do its slopes.
 *
 * <pre>
 * for (i...) wb += x[i] * sb;   becomes   double wb_sum = 0;
 *                                         for (i...) wb_sum += x[i] * sb;
 *                                         wb += wb_sum;
 * </pre>
 */
public final class WideSums {
  /** So deep a nest is bound by its arithmetic, which in double would take twice as long. */
  private static final int PRODUCT_DEPTH = 3;

  /** By name and place, since repeated code declares them anew. */
  private final Set<List<Object>> originals;

  /** The widest type in which the original sums many terms, if it does. */
  private final Optional<Type> summed;

  private final Type wide;
  private final boolean mayMeasure;

  private WideSums(Procedure original, boolean mayMeasure) {
    this.originals =
        Stream.concat(original.inScope().stream(), Stmts.declared(original.body()).stream())
            .map(WideSums::key)
            .collect(Collectors.toSet());
    Accesses accesses = new Accesses(original.body());
    this.summed =
        accesses.writtenVariables().stream()
            .filter(variable -> variable.type().isReal())
            .flatMap(variable -> accesses.writesTo(variable).stream())
            .filter(
                write -> write.kind() == Access.Kind.INCREMENT && Terms.areMany(write, accesses))
            .map(write -> write.variable().type())
            .max(Type::compareTo);
    this.wide = Collections.max(List.of(summed.orElse(Type.DOUBLE), Type.DOUBLE));
    this.mayMeasure = mayMeasure;
  }

  /**
   * @param adjoint without dead code
   * @param mayMeasure whether a pass over the subscripts may find the range of an array
   */
  public static List<Stmt> apply(Procedure adjoint, Procedure original, boolean mayMeasure) {
    List<Stmt> body = new WideSums(original, mayMeasure).block(adjoint.body(), 0);
    return Stmts.areSame(body, adjoint.body()) ? body : Freshen.apply(body, adjoint.inScope());
  }

  private static List<Object> key(Variable variable) {
    return List.of(variable.name(), variable.span());
  }

  private boolean isNarrowSlope(Variable variable) {
    return variable.type().isReal()
        && variable.type().bytes() < wide.bytes()
        && !originals.contains(key(variable));
  }

  /** The depth counts the long loops around it. */
  private List<Stmt> block(List<Stmt> block, int depth) {
    List<Stmt> result = new ArrayList<>();
    for (Stmt stmt : block) {
      if (Stmts.written(List.of(stmt)).stream().noneMatch(this::isNarrowSlope)) {
        result.add(stmt);
        continue;
      }
      List<Shadow> shadows =
          stmt instanceof For || stmt instanceof While ? shadows(stmt, depth) : List.of();
      List<Stmt> changed = List.of(stmt);
      for (Shadow shadow : shadows) {
        result.addAll(shadow.before());
        changed = shadow.redirect(changed);
      }
      int inside = depth + (Terms.isLongLoop(stmt) ? 1 : 0);
      result.add(Stmts.mapBlocks(changed.getFirst(), inner -> block(inner, inside)));
      shadows.forEach(shadow -> result.addAll(shadow.after()));
    }
    return result;
  }

  private List<Shadow> shadows(Stmt loop, int depth) {
    Visits visits = new Visits(List.of(loop));
    Accesses accesses = visits.accesses();
    Set<Variable> declared = Stmts.declared(List.of(loop));
    return Stmts.written(List.of(loop)).stream()
        .filter(variable -> isNarrowSlope(variable) && !declared.contains(variable))
        .map(accesses::to)
        .filter(all -> all.stream().allMatch(access -> access.kind() == Access.Kind.INCREMENT))
        .filter(all -> all.stream().anyMatch(access -> needsMore(access, accesses, depth)))
        .flatMap(all -> Shadow.of(all, visits, wide, mayMeasure).stream())
        .toList();
  }

  /** The slopes of a matrix product that is summed in float are as precise as its value. */
  private boolean needsMore(Access increment, Accesses accesses, int depth) {
    boolean likeValue =
        summed.equals(Optional.of(Type.FLOAT))
            && depth + Terms.longLoops(increment).size() >= PRODUCT_DEPTH
            && !increment.load().subscripts().stream().allMatch(accesses::isInvariant);
    return !likeValue && Terms.areMany(increment, accesses);
  }
}
