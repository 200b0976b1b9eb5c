package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.lower.CallersObjects.Root;
import org.polyad.lang.c.lower.CallersObjects.Route;
import org.polyad.lang.c.memory.Address;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Place;
import org.polyad.lang.c.memory.Pointer;
import org.polyad.lang.c.memory.Storage;
import org.polyad.lang.c.memory.Value;
import org.polyad.lang.c.syntax.Declarators;
import org.polyad.lang.c.syntax.Subroutine;
import org.polyad.lang.c.syntax.Uses;

/** The parameters and the result of the function that was asked for. */
final class Signature {
  private final Lowering lowering;
  private final Subroutine function;

  private final List<Parameter> parameters = new ArrayList<>();

  private Optional<Variable> result = Optional.empty();

  Signature(Lowering lowering, Subroutine function) {
    this.lowering = lowering;
    this.function = function;
  }

  /**
   * Gives the parameters their meanings, and copies those that the body changes but the IR keeps
   * fixed.
   */
  void bind() {
    List<Runnable> copies = new ArrayList<>();
    for (IASTDeclarator declarator : function.parameters()) {
      IASTName name = Declarators.name(declarator);
      IBinding binding = name.resolveBinding();
      Types.Qualified declared = declared(declarator);
      CType type = Types.adjusted(declared);
      Value value = bind(declarator, declared, type);
      lowering.frame().names.put(binding, value);
      if (!lowering.frame().uses.leaves(binding)
          && !(type instanceof CType.Scalar scalar && scalar.type().isReal())) {
        Span span = lowering.span(name);
        copies.add(
            () ->
                lowering.accesses.write(
                    lowering.declarations.object(name, type),
                    lowering.accesses.read(value, span),
                    span));
      }
    }
    copies.forEach(Runnable::run);
    CType type = lowering.types.result(function.definition().getDeclarator());
    if (type instanceof CType.Scalar scalar) {
      result = Optional.of(Variable.scalar("result", scalar.type(), Span.NONE));
    } else if (!(type instanceof CType.Nothing)) {
      Span span = lowering.span(function.nameNode());
      throw type instanceof CType.Opaque opaque
          ? opaque.at(span)
          : Rejection.at(
              span,
              function.name() + " returns a pointer or a struct, which only a helper may",
              "differentiate a function that calls it and stores the result through a parameter");
    }
  }

  /** A pointer to void is taken for what the body first converts it to. */
  private Types.Qualified declared(IASTDeclarator declarator) {
    Types.Qualified declared = lowering.types.ofParameter(declarator);
    if (!(declared.type() instanceof CType.PointerTo(CType.Nothing nothing, boolean readOnly))) {
      return declared;
    }
    return Uses.conversionOf(Declarators.name(declarator).resolveBinding(), function.definition())
        .map(lowering.types::unsized)
        .filter(
            view ->
                view.type() instanceof CType.PointerTo pointer
                    && !(pointer.target() instanceof CType.ArrayOf))
        .map(
            view ->
                new Types.Qualified(
                    new CType.PointerTo(((CType.PointerTo) view.type()).target(), readOnly), false))
        .orElse(declared);
  }

  private Value bind(IASTDeclarator declarator, Types.Qualified declared, CType type) {
    IASTName name = Declarators.name(declarator);
    Span span = lowering.span(name);
    boolean changes = !lowering.frame().uses.leaves(name.resolveBinding());
    if (type instanceof CType.Scalar scalar) {
      Variable variable = Variable.scalar(name.toString(), scalar.type(), span);
      parameters.add(Parameter.Plain.byValue(variable));
      if (changes && scalar.type().isReal()) {
        if (lowering.frame().uses.addressed().contains(name.resolveBinding())) {
          lowering.memory.expose(variable);
        }
      } else {
        fix(variable);
      }
      return lowering.memory.place(new Storage.Numbers(variable, true, Optional.empty()), type);
    }
    CType target = type instanceof CType.PointerTo pointer ? pointer.target() : type;
    String joint =
        !(target instanceof CType.Struct) ? "" : type instanceof CType.PointerTo ? "->" : ".";
    List<Parameter.Member> members = new ArrayList<>();
    Route route =
        new Route(
            new Root(name.toString(), name + joint, span, member -> add(member, members)),
            type instanceof CType.PointerTo);
    boolean readOnly = type instanceof CType.PointerTo pointer && pointer.readOnly();
    Optional<Expr> count =
        declared.type() instanceof CType.ArrayOf array ? array.extent() : Optional.empty();
    if (target instanceof CType.Struct struct) {
      parameters.add(
          new Parameter.Struct(
              name.toString(),
              struct.name(),
              new StructDeclarations(lowering, span).of(struct),
              route.shared(),
              readOnly,
              members));
      Place place =
          lowering.memory.place(
              route.shared()
                  ? lowering.objects.pointedTo(struct, readOnly, route, count, "")
                  : lowering.objects.members(struct, readOnly, route, ""),
              struct);
      return route.shared() ? place.pointer(span) : place;
    }
    if (!(type instanceof CType.PointerTo pointer)) {
      throw ((CType.Opaque) type).at(span);
    }
    Storage data = lowering.objects.pointee(pointer, count, route);
    if (data instanceof Storage.Unusable unusable) {
      throw unusable.refusal().at(span);
    }
    Parameter.Plain part = members.getFirst().part();
    parameters.add(
        new Parameter.Plain(
            part.variable(), part.intent(), true, Declarators.isRestricted(declarator)));
    return new Pointer(Address.of(lowering.memory.base(data)), target);
  }

  private void add(Parameter.Member member, List<Parameter.Member> members) {
    members.add(member);
    Parameter.Plain part = member.part();
    if (part.variable().isScalar() && part.intent() == Intent.IN) {
      fix(part.variable());
    } else {
      lowering.sizes.add(part.variable());
    }
  }

  /** Notes a scalar from the caller that keeps its value. */
  private void fix(Variable variable) {
    lowering.facts.addStable(variable);
    lowering.sizes.add(variable);
  }

  Optional<Variable> result() {
    return result;
  }

  Optional<Place> resultPlace() {
    return result.map(
        variable ->
            lowering.memory.place(
                new Storage.Numbers(variable, false, Optional.empty()),
                new CType.Scalar(variable.type())));
  }

  /** The parameters, with those members of structs that a body uses. */
  List<Parameter> parameters(List<Stmt> body) {
    Set<Variable> used = Stmts.read(body);
    used.addAll(Stmts.written(body));
    return parameters.stream()
        .map(
            parameter ->
                parameter instanceof Parameter.Struct struct
                    ? struct
                        .withPresent(lowering.objects.tested(struct.name()))
                        .withMembers(
                            struct.members().stream()
                                .filter(member -> used.contains(member.part().variable()))
                                .toList())
                    : parameter)
        .toList();
  }
}
