package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.memory.Address;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Place;
import org.polyad.lang.c.memory.Pointer;
import org.polyad.lang.c.memory.Storage;
import org.polyad.lang.c.memory.Value;
import org.polyad.lang.c.syntax.Declarators;
import org.polyad.lang.c.syntax.Subroutine;
import org.polyad.lang.c.syntax.Uses;

/**
 * The parameters and the result of the function that was asked for, and the caller's objects behind
 * them.
 */
final class Signature {
  private final Lowering lowering;
  private final Subroutine function;
  private final Set<String> arrays;
  private final List<Parameter> parameters = new ArrayList<>();
  private final Map<Storage, Route> structs = new LinkedHashMap<>();
  private Optional<Variable> result = Optional.empty();

  /**
   * Where a value is in a parameter.
   *
   * @param joint what stands between the parameter and the path in C
   * @param path empty for the parameter itself
   * @param members those of the struct that have been reached so far
   * @param shared whether the caller sees what is written there
   * @param owners the structs on the way
   * @param outer the extents of the arrays of structs on the way, which pass to the members
   */
  private record Route(
      IASTName parameter,
      String joint,
      String path,
      List<Parameter.Member> members,
      boolean shared,
      List<String> owners,
      List<Optional<Expr>> outer) {
    Route into(CType.Struct owner, String step) {
      return new Route(
          parameter,
          joint,
          path + step,
          members,
          shared,
          Stream.concat(owners.stream(), Stream.of(owner.name())).toList(),
          outer);
    }

    Route throughPointer() {
      return new Route(parameter, joint, path, members, true, owners, outer);
    }

    Route subscripted(List<Optional<Expr>> extents) {
      return new Route(
          parameter,
          joint,
          path + Parameter.Member.SUBSCRIPT.repeat(extents.size()),
          members,
          shared,
          owners,
          Stream.concat(outer.stream(), extents.stream()).toList());
    }

    String name() {
      return Parameter.Member.name(parameter.toString(), path);
    }
  }

  /** The pointers to structs that are {@code arrays} are subscripted somewhere in the function. */
  Signature(Lowering lowering, Subroutine function, Set<String> arrays) {
    this.lowering = lowering;
    this.function = function;
    this.arrays = arrays;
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
    Route route =
        new Route(
            name,
            joint,
            "",
            new ArrayList<>(),
            type instanceof CType.PointerTo,
            List.of(),
            List.of());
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
              route.members()));
      Place place =
          lowering.memory.place(
              route.shared()
                  ? pointedTo(struct, readOnly, route, count, "")
                  : members(struct, readOnly, route, ""),
              struct);
      return route.shared() ? place.pointer(span) : place;
    }
    if (!(type instanceof CType.PointerTo pointer)) {
      throw ((CType.Opaque) type).at(span);
    }
    Storage data = pointee(pointer, count, route);
    if (data instanceof Storage.Unusable unusable) {
      throw unusable.refusal().at(span);
    }
    Parameter.Plain part = route.members().getFirst().part();
    parameters.add(
        new Parameter.Plain(
            part.variable(), part.intent(), true, Declarators.isRestricted(declarator)));
    return new Pointer(Address.of(lowering.memory.base(data)), target);
  }

  /** Notes a scalar from the caller that keeps its value. */
  private void fix(Variable variable) {
    lowering.facts.addStable(variable);
    lowering.sizes.add(variable);
  }

  /** The numbers, or the table of rows, that one of the caller's pointers refers to. */
  private Storage pointee(CType.PointerTo pointer, Optional<Expr> count, Route route) {
    List<CType.PointerTo> levels = new ArrayList<>(List.of(pointer));
    while (levels.getLast().target() instanceof CType.PointerTo inner) {
      levels.add(inner);
    }
    CType data = levels.getLast().target();
    boolean rows = levels.size() > 1;
    if (!(data.leaf() instanceof CType.Scalar scalar)
        || rows && data instanceof CType.ArrayOf
        || levels.size() > Address.ROW_LEVELS + 1) {
      return new Storage.Unusable(refusal(data.leaf(), route), pointer.target().leaf());
    }
    List<Optional<Expr>> extents =
        rows
            ? Collections.nCopies(levels.size(), Optional.empty())
            : new CType.ArrayOf(data, count).shape();
    if (!rows && extents.stream().skip(1).anyMatch(Optional::isEmpty)) {
      return new Storage.Unusable(
          new Storage.Refusal(
              "the extents of " + route.name() + " must be expressions of integer parameters",
              "pass the length of a row as a parameter"),
          scalar);
    }
    Storage storage =
        numbers(
            scalar.type(),
            extents,
            rows ? Variable.Layout.ROWS : Variable.Layout.NESTED,
            levels.getLast().readOnly(),
            true,
            route);
    for (int level = levels.size() - 2; level >= 0; level--) {
      storage = new Storage.Given(storage, level, levels.get(level + 1));
    }
    if (rows) {
      lowering.callers.addTable(storage, route.parameter() + route.joint() + route.path());
    }
    return storage;
  }

  private static Storage.Refusal refusal(CType leaf, Route route) {
    return switch (leaf) {
      case CType.Opaque opaque -> opaque.refusal();
      case CType.Code code ->
          new Storage.Refusal(
              route.name() + " points to a function that is not known here",
              "differentiate a function that calls this one with a named function");
      case CType.Struct struct ->
          new Storage.Refusal(
              "a list or a table of structs from the caller is not supported",
              "pass one array of structs, with subscripts in place of the pointers");
      default ->
          new Storage.Refusal(
              "the type of the data behind " + route.name() + " is not supported",
              "pass a pointer to numbers, or a table of such pointers");
    };
  }

  private Storage numbers(
      Type type,
      List<Optional<Expr>> extents,
      Variable.Layout layout,
      boolean constant,
      boolean shared,
      Route route) {
    Variable variable =
        new Variable(route.name(), type, extents, layout, lowering.span(route.parameter()));
    route
        .members()
        .add(
            new Parameter.Member(
                route.path(),
                new Parameter.Plain(
                    variable,
                    constant
                        ? Intent.IN
                        : shared || !variable.isScalar() ? Intent.INOUT : Intent.IN,
                    shared,
                    false)));
    lowering.memory.expose(variable);
    if (variable.isScalar() && (constant || !shared)) {
      fix(variable);
    } else {
      lowering.sizes.add(variable);
    }
    Optional<Storage.Refusal> frozen =
        Optional.of(
            new Storage.Refusal(
                "this changes " + route.name() + ", which is const",
                "remove const from its declaration"));
    return new Storage.Numbers(variable, true, frozen.filter(refusal -> constant));
  }

  /** The struct, or the array of structs, behind one of the caller's pointers. */
  private Storage pointedTo(
      CType.Struct struct, boolean constant, Route route, Optional<Expr> count, String joint) {
    Storage storage =
        arrays.contains(route.name())
            ? members(struct, constant, route.subscripted(List.of(count)), ".")
            : members(struct, constant, route, joint);
    structs.put(storage, route);
    return storage;
  }

  /**
   * The paths of a parameter's pointers to structs that the body tests, and of those on the way.
   */
  private List<String> tested(Parameter parameter) {
    Map<Storage, Route> own = new LinkedHashMap<>(structs);
    own.values().removeIf(route -> !route.parameter().toString().equals(parameter.name()));
    List<String> tested =
        own.keySet().stream()
            .filter(lowering.memory.queries()::isTakenAsPresent)
            .map(storage -> own.get(storage).path())
            .toList();
    return own.values().stream()
        .map(Route::path)
        .filter(
            path ->
                tested.stream()
                    .anyMatch(other -> path.isEmpty() || (other + "->").startsWith(path + "->")))
        .toList();
  }

  /** Makes each member when it is first used. */
  private Storage members(CType.Struct struct, boolean constant, Route route, String joint) {
    Map<String, Storage> made = new HashMap<>();
    return new Storage.Members(
        struct,
        field ->
            made.computeIfAbsent(
                field.name(), name -> member(field, constant, route.into(struct, joint + name))),
        Optional.of(route.name()).filter(name -> route.outer().isEmpty()));
  }

  private Storage member(CType.Field field, boolean constantOwner, Route route) {
    CType type = field.type();
    boolean constant = constantOwner || field.constant();
    if (!route.outer().isEmpty()
        && (type.leaf() instanceof CType.PointerTo
            || field.constant()
            || type.shape().contains(Optional.empty()))) {
      return new Storage.Unusable(
          new Storage.Refusal(
              route.name()
                  + " is a pointer or is const, which a member in an array of structs may not be",
              "pass it as an array of its own"),
          type.leaf());
    }
    if (type.leaf() instanceof CType.Scalar scalar) {
      return numbers(
          scalar.type(),
          Stream.concat(route.outer().stream(), type.shape().stream()).toList(),
          Variable.Layout.NESTED,
          constant,
          route.shared(),
          route);
    }
    if (type.leaf() instanceof CType.Struct inner) {
      return members(inner, constant, route.subscripted(type.shape()), ".");
    }
    return switch (type) {
      case CType.PointerTo(CType.Struct inner, boolean readOnly)
          when !route.owners().contains(inner.name()) ->
          new Storage.Given(
              pointedTo(inner, readOnly, route.throughPointer(), Optional.empty(), "->"), -1, type);
      case CType.PointerTo pointer ->
          new Storage.Given(pointee(pointer, Optional.empty(), route), -1, type);
      case CType.ArrayOf(CType.PointerTo row, Optional<Expr> extent) ->
          pointee(new CType.PointerTo(row, true), Optional.empty(), route);
      default -> new Storage.Unusable(refusal(type.leaf(), route), type.leaf());
    };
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
                        .withPresent(tested(struct))
                        .withMembers(
                            struct.members().stream()
                                .filter(member -> used.contains(member.part().variable()))
                                .toList())
                    : parameter)
        .toList();
  }
}
