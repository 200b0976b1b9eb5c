package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IArrayType;
import org.eclipse.cdt.core.dom.ast.IEnumeration;
import org.eclipse.cdt.core.dom.ast.IPointerType;
import org.eclipse.cdt.core.dom.ast.IType;
import org.eclipse.cdt.core.dom.ast.IVariable;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.lower.CallersObjects.Root;
import org.polyad.lang.c.lower.CallersObjects.Route;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Place;
import org.polyad.lang.c.memory.Storage;
import org.polyad.lang.c.syntax.Declarators;
import org.polyad.lang.c.syntax.Linkage;
import org.polyad.lang.c.syntax.Subroutine;
import org.polyad.lang.c.syntax.TranslationUnit;
import org.polyad.lang.c.syntax.Uses;

/** The globals that generated code can name. The body uses them as it does the caller's objects. */
final class ExternalVariables {
  private final Lowering lowering;
  private final Hindsight known;
  private final List<String> parameters;
  private final Consumer<Global.Extern> made;
  private final Map<String, Place> bySymbol = new HashMap<>();

  /** Where each struct is declared, by its name. */
  private final Map<String, Span> structs = new LinkedHashMap<>();

  private final List<Variable> changeable = new ArrayList<>();

  ExternalVariables(
      Lowering lowering, Subroutine function, Hindsight known, Consumer<Global.Extern> made) {
    this.lowering = lowering;
    this.known = known;
    this.parameters =
        function.parameters().stream().map(one -> Declarators.name(one).toString()).toList();
    this.made = made;
  }

  /** Those that a function without a body could write. */
  List<Variable> changeable() {
    return changeable;
  }

  /** All files share one variable of a symbol. */
  Place place(IASTDeclarator declarator, Types.Qualified declared, Linkage linkage) {
    if (!bySymbol.containsKey(linkage.symbol())) {
      CType type =
          declarator.getInitializer() == null
              ? declared.type()
              : new Initializers(lowering, declared.type(), declarator.getInitializer()).type();
      bySymbol.put(
          linkage.symbol(),
          lowering.memory.place(storage(declarator, type, declared.constant(), linkage), type));
    }
    return bySymbol.get(linkage.symbol());
  }

  private Storage storage(
      IASTDeclarator declarator, CType type, boolean constant, Linkage linkage) {
    String own = Declarators.name(declarator).toString();
    // Options and messages must tell it from a parameter that hides it.
    String name = parameters.contains(own) ? "::" + own : own;
    Span span = lowering.span(Declarators.name(declarator));
    Global.Symbol symbol =
        new Global.Symbol(
            linkage.symbol(),
            linkage.instances(),
            type instanceof CType.PointerTo,
            lowering.program.isBlank(Declarators.name(declarator).toString()),
            header(declarator, linkage));
    CType data = type instanceof CType.PointerTo pointer ? pointer.target() : type;
    boolean readOnly = type instanceof CType.PointerTo pointer ? pointer.readOnly() : constant;
    if (!canBeDeclared(type, constant, symbol)) {
      return new Storage.Unusable(
          new Storage.Refusal(
              "the type of the global " + own + " is not supported",
              "make it a number, a struct, an array of those or a plain pointer to them"),
          type.leaf());
    }
    Optional<Parameter.Struct> owner =
        data.leaf() instanceof CType.Struct struct
            ? Optional.of(
                new Parameter.Struct(
                    name,
                    struct.name(),
                    new StructDeclarations(lowering, span).of(struct),
                    symbol.pointer(),
                    readOnly,
                    List.of()))
            : Optional.empty();
    String joint = owner.isEmpty() ? "" : symbol.pointer() ? "->" : ".";
    Route route =
        new Route(
            new Root(name, symbol.name() + joint, span, member -> add(member, symbol, owner)),
            true);
    CallersObjects objects = lowering.objects;
    if (data.leaf() instanceof CType.Struct struct) {
      structs.put(name, span);
      return symbol.pointer()
          ? new Storage.Given(
              objects.pointedTo(struct, readOnly, route, Optional.empty(), ""), -1, type)
          : objects.members(
              struct, readOnly, route.subscripted(type.shape()), type.shape().isEmpty() ? "" : ".");
    }
    return type instanceof CType.PointerTo pointer
        ? new Storage.Given(objects.pointee(pointer, Optional.empty(), route), -1, type)
        : objects.numbers(
            ((CType.Scalar) type.leaf()).type(),
            type.shape(),
            Variable.Layout.NESTED,
            constant,
            true,
            route);
  }

  /** Whether the variables that it is made of tell its whole type. */
  private static boolean canBeDeclared(CType type, boolean constant, Global.Symbol symbol) {
    boolean shared = symbol.instances() == Global.Instances.ONE;
    return switch (type) {
      case CType.PointerTo(CType.PointerTo row, boolean readOnly) ->
          !constant && canBeDeclared(row, readOnly, symbol);
      case CType.PointerTo(CType.Struct struct, boolean readOnly) -> !constant && shared;
      case CType.PointerTo pointer -> !constant && pointer.target().leaf() instanceof CType.Scalar;
      default ->
          type.leaf() instanceof CType.Scalar
              || type.leaf() instanceof CType.Struct && type.shape().size() <= 1 && shared;
    };
  }

  /** Beside the header, a second declaration would lack an enum or a restrict, and so conflict. */
  private List<String> header(IASTDeclarator declarator, Linkage linkage) {
    IASTName name = Declarators.name(declarator);
    TranslationUnit unit = lowering.program.unit(declarator);
    return unit.declarators(name.toString()).stream()
        .filter(one -> !unit.isInSource(one) && linkage.symbol().equals(name.toString()))
        .filter(
            one ->
                name.resolveBinding() instanceof IVariable variable
                    && isSpeltOtherwise(variable.getType()))
        .findFirst()
        .map(unit::preambleFor)
        .orElse(List.of());
  }

  private static boolean isSpeltOtherwise(IType type) {
    return switch (Uses.unwrap(type)) {
      case IEnumeration enumeration -> true;
      case IArrayType array -> isSpeltOtherwise(array.getType());
      case IPointerType pointer -> pointer.isRestrict() || isSpeltOtherwise(pointer.getType());
      default -> false;
    };
  }

  private void add(
      Parameter.Member member, Global.Symbol symbol, Optional<Parameter.Struct> owner) {
    Variable variable = member.part().variable();
    boolean constant = member.part().intent() == Intent.IN;
    boolean indirect =
        symbol.pointer()
            || member.path().contains("->")
            || owner.isPresent()
                && !member.isInterleaved()
                && variable.knownExtents().size() < variable.rank();
    if (known.globalsChange && indirect && (owner.isPresent() || variable.rank() > 1)) {
      throw Rejection.at(
          variable.span(),
          "a function without a body may change the pointers that lead to " + variable,
          "pass it as a parameter, or declare those functions with #pragma polyad no_globals");
    }
    made.accept(
        new Global.Extern(
            variable,
            constant,
            symbol,
            owner.map(struct -> new Global.Member(struct, member.path()))));
    boolean fixed = constant && !indirect;
    if (!fixed) {
      changeable.add(variable);
    }
    if (variable.isScalar()
        && (fixed || !known.globalsChange && !known.written.contains(variable.name()))) {
      lowering.facts.addStable(variable);
      lowering.sizes.add(variable);
    }
  }

  /** The test of overlap runs on entry, so it cannot see where a later call points a pointer. */
  void checkPointersStayApart(List<Global.Extern> used, List<Stmt> body) {
    Set<Variable> written = known.globalsChange ? Stmts.writtenInSight(body) : Set.of();
    for (Global.Extern pointer : used) {
      for (Global.Extern other : pointer.symbol().pointer() ? used : List.<Global.Extern>of()) {
        if (!other.equals(pointer)
            && other.variable().type() == pointer.variable().type()
            && (written.contains(other.variable()) || written.contains(pointer.variable()))) {
          throw Rejection.at(
              pointer.variable().span(),
              "a function without a body may point "
                  + pointer.variable()
                  + " to "
                  + other.variable()
                  + ", and one of them is written",
              "declare those functions with #pragma polyad no_globals");
        }
      }
    }
  }

  /** A struct behind a pointer is taken to be there, and no test on entry says otherwise. */
  void checkNoneTested() {
    structs.forEach(
        (name, span) -> {
          if (!lowering.objects.tested(name).isEmpty()) {
            throw Rejection.at(
                span,
                "a pointer to a struct in the global " + name + " is tested for null",
                "pass the struct as a parameter");
          }
        });
  }
}
