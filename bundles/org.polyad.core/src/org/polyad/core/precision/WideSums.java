package org.polyad.core.precision;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.algebra.Bounds;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.ranges.Visits;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.Freshen;

/**
 * Sums in double the float adjoints to which a loop adds many times. A value that is read a million
 * times is exact, but a million terms of its slope in a float lose most of their digits. Where the
 * original sums in long double, so do its slopes.
 *
 * <pre>
 * for (i...) wb += x[i] * sb;   becomes   double wb_sum = 0;
 *                                         for (i...) wb_sum += x[i] * sb;
 *                                         wb += wb_sum;
 * </pre>
 */
public final class WideSums {
  /** So deep a nest is bound by its arithmetic, which in double takes up to twice as long. */
  private static final int PRODUCT_DEPTH = 3;

  /** The longest sum that a product may make in float. */
  private static final int MOST_TERMS = 1024;

  /** By name and place, since repeated code declares them anew. */
  private final Set<List<Object>> originals;

  /** The widest type in which the original sums many terms, if it does. */
  private final Optional<Type> summed;

  private final Type wide;
  private final boolean device;

  private WideSums(Procedure original, boolean device) {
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
                write ->
                    write.kind() == Access.Kind.INCREMENT && Repetition.isLong(write, accesses))
            .map(write -> write.variable().type())
            .max(Type::compareTo);
    this.wide = Collections.max(List.of(summed.orElse(Type.DOUBLE), Type.DOUBLE));
    this.device = device;
  }

  /**
   * @param adjoint without dead code
   * @param mayMeasure false on a GPU, where one thread would have to find a minimum
   */
  public static List<Stmt> apply(Procedure adjoint, Procedure original, boolean mayMeasure) {
    List<Stmt> body = new WideSums(original, !mayMeasure).top(adjoint.body());
    return Stmts.areSame(body, adjoint.body()) ? body : Freshen.apply(body, adjoint.inScope());
  }

  private static List<Object> key(Variable variable) {
    return List.of(variable.name(), variable.span());
  }

  private boolean isNarrowSlope(Variable variable) {
    return variable.type().isReal()
        && variable.type().bytes() < wide.bytes()
        && variable.layout() != Variable.Layout.TAPE
        && !originals.contains(key(variable));
  }

  private List<Stmt> top(List<Stmt> block) {
    return block.stream()
        .flatMap(
            stmt ->
                isLoop(stmt)
                    ? versions(stmt).stream()
                    : Stream.of(Stmts.mapBlocks(stmt, this::top)))
        .toList();
  }

  private static boolean isLoop(Stmt stmt) {
    return stmt instanceof For || stmt instanceof While;
  }

  /** A nest with matrix products keeps a form in float, for the sizes that allow it. */
  private List<Stmt> versions(Stmt loop) {
    if (Stmts.written(List.of(loop)).stream().noneMatch(this::isNarrowSlope)) {
      return List.of(loop);
    }
    Nest sparing = new Nest(loop, summed.equals(Optional.of(Type.FLOAT)));
    List<Stmt> quick = sparing.statement(loop, List.of(), Set.of());
    if (sparing.counts.isEmpty()) {
      return quick;
    }
    Expr few =
        Integers.all(
            sparing.counts.stream()
                .map(count -> Exprs.binary(BinaryOp.LESS_EQUAL, count, Exprs.integer(MOST_TERMS)))
                .toList());
    return List.of(
        new If(few, quick, new Nest(loop, false).statement(loop, List.of(), Set.of()), Span.NONE));
  }

  /** One form of an outermost loop. */
  private final class Nest {
    private final Accesses whole;
    private final boolean sparesProducts;

    /** The lengths of the sums that have been spared. */
    private final Set<Expr> counts = new LinkedHashSet<>();

    private final Set<Stmt> strays = Collections.newSetFromMap(new IdentityHashMap<>());

    Nest(Stmt loop, boolean sparesProducts) {
      this.whole = new Accesses(List.of(loop));
      this.sparesProducts = sparesProducts;
    }

    /** The loops around it have seen to the variables that are {@code settled}. */
    List<Stmt> statement(Stmt stmt, List<Stmt> around, Set<Variable> settled) {
      Set<Variable> declared = Stmts.declared(List.of(stmt));
      List<Variable> open =
          Stmts.written(List.of(stmt)).stream()
              .filter(variable -> isNarrowSlope(variable) && !settled.contains(variable))
              .toList();
      if (open.isEmpty()) {
        return List.of(stmt);
      }
      List<Shadow> shadows = new ArrayList<>();
      List<Variable> unbounded = new ArrayList<>();
      Set<Variable> done = new HashSet<>(settled);
      if (isLoop(stmt)) {
        Visits visits = new Visits(List.of(stmt));
        for (Variable slope : open) {
          if (!declared.contains(slope) && needsMore(slope, visits.accesses(), around)) {
            Optional<Shadow> shadow = Shadow.measured(slope, stmt, visits, wide, device, strays);
            shadow.ifPresentOrElse(shadows::add, () -> unbounded.add(slope));
            shadow.ifPresent(any -> done.add(slope));
          }
        }
      }
      List<Stmt> code = List.of(stmt);
      for (Shadow shadow : shadows) {
        code = shadow.redirect(code);
      }
      List<Stmt> within = isLoop(stmt) ? Stmts.concat(around, List.of(stmt)) : around;
      code =
          List.of(
              Stmts.mapBlocks(
                  code.getFirst(),
                  block ->
                      block.stream()
                          .flatMap(inner -> statement(inner, within, done).stream())
                          .toList()));
      // These come last, to take the sums of inner loops, which thus stay parallel.
      for (Variable slope : unbounded) {
        Shadow shadow = Shadow.guessed(slope, code.getFirst(), wide, device, strays);
        shadows.add(shadow);
        code = shadow.redirect(code);
      }
      return Stream.of(
              shadows.stream().flatMap(shadow -> shadow.before().stream()),
              code.stream(),
              shadows.stream().flatMap(shadow -> shadow.after().stream()))
          .flatMap(part -> part)
          .toList();
    }

    private boolean needsMore(Variable slope, Accesses accesses, List<Stmt> around) {
      List<Access> all = accesses.to(slope);
      if (all.stream().anyMatch(access -> access.site().stmt() instanceof Stmt.Invoke)) {
        return false;
      }
      List<Access> sums =
          all.stream()
              .filter(
                  access ->
                      access.kind() == Access.Kind.INCREMENT
                          && Repetition.isLong(access, accesses)
                          && !Repetition.isUsedUp(access, accesses))
              .toList();
      if (!sparesProducts || sums.stream().noneMatch(sum -> isProduct(sum, accesses, around))) {
        return !sums.isEmpty();
      }
      Bounds bounds =
          new Bounds(
              around.stream().filter(For.class::isInstance).map(For.class::cast).toList(),
              whole::isStable);
      List<Expr> lengths =
          sums.stream().flatMap(sum -> Repetition.count(sum, accesses, bounds).stream()).toList();
      boolean known = lengths.size() == sums.size();
      if (known) {
        counts.addAll(lengths);
      }
      return !known;
    }
  }

  private static boolean isProduct(Access increment, Accesses accesses, List<Stmt> around) {
    long outer = around.stream().filter(Repetition::isLongLoop).count();
    return outer + Repetition.longLoops(increment).size() >= PRODUCT_DEPTH
        && !increment.load().subscripts().stream().allMatch(accesses::isInvariant);
  }
}
