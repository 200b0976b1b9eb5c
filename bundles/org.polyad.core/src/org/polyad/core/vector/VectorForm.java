package org.polyad.core.vector;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.polyad.core.Compilation;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.Routine.Role;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.ranges.Family;
import org.polyad.core.report.Report;
import org.polyad.core.schedule.common.Tunables;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.Freshen;

/**
 * The routine for many directions. Their number is its last parameter, and each derivative becomes
 * a flat array that holds all directions of an element side by side.
 */
public final class VectorForm {
  private final Routine one;
  private final Load count = Exprs.load(Variable.scalar("nbdirs", Type.INT, Span.NONE));
  private final List<Parameter> parameters = new ArrayList<>();
  private final List<Role> roles = new ArrayList<>();
  private final Map<Variable, Variable> wide = new HashMap<>();
  private final Map<Variable, Routine.Range> used;
  private final List<Stmt> entry = new ArrayList<>();
  private final List<Stmt> exit = new ArrayList<>();

  private VectorForm(Routine one) {
    this.one = one;
    this.used = new LinkedHashMap<>(one.used());
  }

  /**
   * Of a tangent, an adjoint or a Hessian's product.
   *
   * @throws Rejection if the directions cannot share one run of the original
   */
  public static Compilation of(Compilation one, Request request) {
    Routine routine = new VectorForm(one.answering(request).routine()).widen(one.report());
    List<String> remarks =
        Stream.concat(one.report().remarks().stream(), Strips.remarks(routine).stream()).toList();
    return new Compilation(routine, one.report().withRemarks(remarks), one.diagnostics());
  }

  private Routine widen(Report report) {
    Procedure procedure = one.procedure();
    for (int at = 0; at < one.roles().size(); at++) {
      add(procedure.parameters().get(at), one.roles().get(at));
    }
    boolean returnsTangent = one.roles().contains(new Role.Result());
    if (returnsTangent) {
      Variable tangent = procedure.result().orElseThrow();
      Variable place = tangent.twin(one.original().name() + "d");
      entry.add(new Declare(tangent, Span.NONE));
      exit.add(new Assign(Exprs.load(place), Exprs.load(tangent), Span.NONE));
      append(widen(place, Intent.OUT, place), new Role.Added("the tangents of the result"));
    }
    append(Parameter.Plain.byValue(count.variable()), new Role.Added("the number of directions"));
    Procedure narrow =
        new Procedure(
            procedure.name(),
            parameters,
            procedure.result().filter(result -> !returnsTangent),
            procedure.globals(),
            Stmts.concat(entry, Stmts.concat(procedure.body(), exit)),
            procedure.span());
    List<Stmt> body =
        Freshen.apply(Widening.apply(with(narrow), report, wide, count), narrow.inScope());
    return with(narrow.withBody(body).withMore(Tunables.in(body)));
  }

  private Routine with(Procedure procedure) {
    return new Routine(
        procedure,
        one.original(),
        one.request(),
        roles,
        one.wrt(),
        one.of(),
        used,
        one.footprint());
  }

  private void append(Parameter parameter, Role role) {
    parameters.add(parameter);
    roles.add(role);
  }

  /** The directions of a Hessian's product share one seed, and so one adjoint. */
  private void add(Parameter parameter, Role role) {
    boolean adjoints = one.request().mode() == Request.Mode.ADJOINT;
    switch (role) {
      case Role.Derivative(Parameter of, Routine.Kind kind)
          when adjoints || kind != Routine.Kind.ADJOINT ->
          addDerivative(parameter, of, kind);
      case Role.Seed given when adjoints -> {
        // The body may change its seed, which it had by value.
        Variable seed = parameter.parts().getFirst().variable();
        boolean changes = Stmts.written(one.procedure().body()).contains(seed);
        Variable passed = changes ? seed.twin(seed.name()) : seed;
        if (changes) {
          entry.addAll(Stmts.define(seed, Exprs.load(passed), Span.NONE));
        }
        append(widen(passed, Intent.IN, passed), role);
      }
      default -> append(parameter, role);
    }
  }

  /** A struct has no room for the directions, so each member's derivative is passed by itself. */
  private void addDerivative(Parameter derivative, Parameter of, Routine.Kind kind) {
    Map<Variable, Variable> sources = Family.sources(derivative, of);
    for (Parameter.Plain part : derivative.parts()) {
      Variable source = sources.getOrDefault(part.variable(), part.variable());
      append(
          widen(part.variable(), part.byAddress() ? part.intent() : Intent.IN, source),
          new Role.Derivative(
              of instanceof Parameter.Struct struct ? only(struct, source) : of, kind));
    }
  }

  private static Parameter only(Parameter.Struct struct, Variable part) {
    return new Parameter.Struct(
        struct.name(),
        struct.type(),
        struct.declarations(),
        struct.byAddress(),
        struct.readOnly(),
        struct.members().stream().filter(member -> member.part().variable().equals(part)).toList());
  }

  /** It has the shape of its source, which the user may have given a count. */
  private Parameter.Plain widen(Variable derivative, Intent intent, Variable source) {
    Variable result = derivative.twin(derivative.name());
    if (derivative.layout() != Variable.Layout.ROWS) {
      List<Optional<Expr>> extents = new ArrayList<>(derivative.extents());
      if (derivative.rank() > 0) {
        Shape.of(source, one)
            .ifPresent(shape -> extents.set(0, Optional.of(shape.extents().getFirst())));
      }
      extents.add(Optional.of(count));
      result =
          new Variable(
              derivative.name(), derivative.type(), extents, Variable.Layout.FLAT, Span.NONE);
      if (derivative.rank() == 0) {
        used.put(result, new Routine.Range(Integers.ZERO, Integers.plus(count, -1)));
      } else if (used.containsKey(derivative)) {
        used.put(result, used.remove(derivative));
      }
    }
    wide.put(derivative, result);
    return new Parameter.Plain(result, intent, true, false);
  }

  /** Only the parameters, for a routine whose code stands elsewhere. */
  public static Routine head(Routine one) {
    Routine all =
        new VectorForm(one)
            .widen(new Report(List.of(), List.of(), List.of(), List.of(), List.of(), List.of()));
    return all.withBody(List.of());
  }
}
