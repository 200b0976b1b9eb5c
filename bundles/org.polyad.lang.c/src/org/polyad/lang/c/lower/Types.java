package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTArrayDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTArrayModifier;
import org.eclipse.cdt.core.dom.ast.IASTCompositeTypeSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTElaboratedTypeSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFieldDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNamedTypeSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTPointer;
import org.eclipse.cdt.core.dom.ast.IASTPointerOperator;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTTypeId;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.source.Rejection;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Numeric;
import org.polyad.lang.c.memory.Value;
import org.polyad.lang.c.syntax.Declarators;
import org.polyad.lang.c.syntax.Syntax;
import org.polyad.lang.c.syntax.TranslationUnit;

/** Reads types from declarations. CDT's own types have lost the extents of parameters. */
final class Types {
  private static final CType UNION =
      new CType.Opaque(
          "unions are not supported, unless all their members consist of one type of number");

  private final Lowering lowering;
  private final Map<IBinding, CType> structs = new HashMap<>();
  private final Map<CType, IASTCompositeTypeSpecifier> definitions = new IdentityHashMap<>();

  /** A type, and whether an object of it is const. */
  record Qualified(CType type, boolean constant) {}

  Types(Lowering lowering) {
    this.lowering = lowering;
  }

  /** The declared type. Extents are evaluated now. */
  Qualified of(IASTDeclarator declarator) {
    return apply(base(Declarators.specifier(declarator)), declarator, extents(declarator), false);
  }

  /** C leaves the order of a declarator's extents open, as it does that of arguments. */
  private Function<IASTExpression, Optional<Expr>> extents(IASTDeclarator declarator) {
    List<IASTExpression> sizes =
        Stream.iterate(declarator, Objects::nonNull, IASTDeclarator::getNestedDeclarator)
            .filter(IASTArrayDeclarator.class::isInstance)
            .flatMap(array -> Stream.of(((IASTArrayDeclarator) array).getArrayModifiers()))
            .flatMap(modifier -> Stream.ofNullable(modifier.getConstantExpression()))
            .toList();
    if (sizes.stream().allMatch(Syntax::isPure)) {
      return this::extent;
    }
    List<Value> values =
        lowering.order.evaluate(declarator, sizes, size -> new Numeric(extent(size).orElseThrow()));
    return size -> Optional.of(values.get(sizes.indexOf(size)).parts().getFirst());
  }

  /**
   * The type of one of the caller's parameters, with those extents that are expressions of earlier
   * integers.
   */
  Qualified ofParameter(IASTDeclarator declarator) {
    return apply(
        base(Declarators.specifier(declarator)),
        declarator,
        size -> {
          if (Syntax.find(size, IASTIdExpression.class).stream()
              .map(name -> name.getName().resolveBinding())
              .anyMatch(
                  name ->
                      lowering
                          .frame()
                          .value(name)
                          .filter(value -> !(value.type() instanceof CType.Scalar))
                          .isPresent())) {
            return Optional.empty();
          }
          Piece<Expr> extent = lowering.code.capture(() -> lowering.expressions.index(size));
          OptionalLong constant = lowering.facts.constant(extent.value());
          return constant.isPresent()
              ? Optional.of(Exprs.integer(constant.getAsLong()))
              : Optional.of(extent.value())
                  .filter(
                      value ->
                          extent.statements().isEmpty()
                              && lowering.facts.isStable(value)
                              && !Exprs.reads(value, variable -> variable.type().isReal()));
        },
        false);
  }

  /** The declared type without the declarator's extents, for a prototype. */
  Qualified unsized(IASTDeclarator declarator) {
    return apply(
        base(Declarators.specifier(declarator)), declarator, size -> Optional.empty(), false);
  }

  CType of(IASTTypeId type) {
    return type.getAbstractDeclarator() == null
        ? base(type.getDeclSpecifier()).type()
        : of(type.getAbstractDeclarator()).type();
  }

  /** What a function returns. */
  CType result(IASTDeclarator function) {
    return apply(base(Declarators.specifier(function)), function, this::extent, true).type();
  }

  /** What a parameter that is declared with this type really is. */
  static CType adjusted(Qualified declared) {
    return switch (declared.type()) {
      case CType.ArrayOf array -> new CType.PointerTo(array.element(), declared.constant());
      case CType.Code function -> new CType.PointerTo(function, false);
      default -> declared.type();
    };
  }

  private static Qualified apply(
      Qualified base,
      IASTDeclarator declarator,
      Function<IASTExpression, Optional<Expr>> extents,
      boolean result) {
    Qualified type = base;
    for (IASTPointerOperator operator : declarator.getPointerOperators()) {
      type =
          new Qualified(
              new CType.PointerTo(type.type(), type.constant()),
              operator instanceof IASTPointer pointer && pointer.isConst());
    }
    if (result && declarator == Declarators.typeDeclarator(declarator)) {
      return type;
    }
    if (declarator instanceof IASTArrayDeclarator array) {
      for (IASTArrayModifier modifier : List.of(array.getArrayModifiers()).reversed()) {
        type =
            new Qualified(
                new CType.ArrayOf(
                    type.type(),
                    Optional.ofNullable(modifier.getConstantExpression()).flatMap(extents)),
                type.constant());
      }
    } else if (declarator instanceof IASTFunctionDeclarator) {
      type = new Qualified(new CType.Code(), false);
    } else if (declarator instanceof IASTFieldDeclarator) {
      type = new Qualified(new CType.Opaque("bit-fields are not supported"), false);
    }
    return declarator.getNestedDeclarator() == null
        ? type
        : apply(type, declarator.getNestedDeclarator(), extents, result);
  }

  private Optional<Expr> extent(IASTExpression size) {
    Expr extent = lowering.expressions.index(size);
    OptionalLong constant = lowering.facts.constant(extent);
    return Optional.of(
        constant.isPresent()
            ? Exprs.integer(constant.getAsLong())
            : lowering.code.stable("extent", extent, lowering.span(size)));
  }

  private Qualified base(IASTDeclSpecifier specifier) {
    Qualified type =
        switch (specifier) {
          case IASTSimpleDeclSpecifier simple -> new Qualified(simple(simple), false);
          case IASTNamedTypeSpecifier named -> typedef(named.getName());
          case IASTCompositeTypeSpecifier struct -> new Qualified(tagged(struct.getName()), false);
          case IASTElaboratedTypeSpecifier tag
              when tag.getKind() != IASTElaboratedTypeSpecifier.k_enum ->
              new Qualified(tagged(tag.getName()), false);
          default -> new Qualified(new CType.Scalar(Type.INT), false);
        };
    return new Qualified(type.type(), type.constant() || specifier.isConst());
  }

  private CType simple(IASTSimpleDeclSpecifier specifier) {
    if (specifier.isComplex() || specifier.isImaginary()) {
      return new CType.Opaque("complex numbers are not supported");
    }
    return switch (specifier.getType()) {
      case IASTSimpleDeclSpecifier.t_void -> CType.VOID;
      case IASTSimpleDeclSpecifier.t_typeof ->
          lowering.expressions.typeOf(specifier.getDeclTypeExpression());
      default ->
          Declarators.number(specifier)
              .<CType>map(CType.Scalar::new)
              .orElseGet(
                  () ->
                      new CType.Opaque(
                          "the type " + lowering.span(specifier).text() + " is not supported"));
    };
  }

  private Qualified typedef(IASTName name) {
    IBinding binding = name.resolveBinding();
    Optional<Qualified> local = Optional.ofNullable(lowering.frame().typedefs.get(binding));
    if (local.isPresent()) {
      return local.get();
    }
    TranslationUnit unit = lowering.program.unit(name);
    Optional<IASTDeclarator> definition = unit.typedef(name);
    if (definition.isEmpty()) {
      unit.checkNotLost(name.toString());
      return new Qualified(
          new CType.Opaque("the type " + name + " is not declared" + unit.missingHeaders()), false);
    }
    if (unit.isVector(definition.get())) {
      return new Qualified(new CType.Opaque("vector types are not supported"), false);
    }
    return of(definition.get());
  }

  private CType tagged(IASTName name) {
    IBinding binding = name.resolveBinding();
    if (!structs.containsKey(binding)) {
      // A union's members are read at once, and may point to it.
      structs.put(binding, UNION);
      structs.put(
          binding,
          Declarators.definition(binding)
              .map(this::struct)
              .orElseGet(
                  () ->
                      new CType.Opaque(
                          "__polyad_file".equals(name.toString())
                              ? "a FILE can only be stdout or stderr"
                              : "the members of struct " + name + " are not known")));
    }
    return structs.get(binding);
  }

  private CType struct(IASTCompositeTypeSpecifier definition) {
    if (definition.getKey() == IASTCompositeTypeSpecifier.k_union) {
      Optional<CType> union =
          hasOwnLayout(definition)
              ? Optional.empty()
              : lowering.unions.of(Declarators.spelling(definition), fields(definition));
      union.ifPresent(type -> definitions.put(type, definition));
      return union.orElse(UNION);
    }
    List<CType.Field> fields = new ArrayList<>();
    CType struct =
        new CType.Struct(
            Declarators.spelling(definition),
            () -> {
              if (fields.isEmpty()) {
                fields.addAll(fields(definition));
              }
              return fields;
            });
    definitions.put(struct, definition);
    return struct;
  }

  private List<CType.Field> fields(IASTCompositeTypeSpecifier definition) {
    lowering.program.unit(definition).checkSyntax(definition);
    List<CType.Field> fields = new ArrayList<>();
    for (IASTDeclaration member : definition.getMembers()) {
      if (member instanceof IASTSimpleDeclaration declaration) {
        if (declaration.getDeclarators().length == 0
            && declaration.getDeclSpecifier() instanceof IASTCompositeTypeSpecifier inner) {
          boolean overlaid =
              definition.getKey() == IASTCompositeTypeSpecifier.k_union
                  && inner.getName().toString().isEmpty();
          fields.add(
              new CType.Field(
                  "",
                  overlaid
                      ? struct(inner)
                      : new CType.Opaque("members without a name are not supported"),
                  false));
        }
        for (IASTDeclarator declarator : declaration.getDeclarators()) {
          Qualified type = of(declarator);
          if (definitions.get(type.type().leaf()) == definition) {
            throw Rejection.at(lowering.span(declarator), "a struct cannot contain itself");
          }
          fields.add(
              new CType.Field(
                  Declarators.name(declarator).toString(), type.type(), type.constant()));
        }
      }
    }
    return fields;
  }

  /** Whether it may be packed or aligned. */
  boolean hasOwnLayout(IASTCompositeTypeSpecifier definition) {
    return lowering.program.unit(definition).hasOwnLayout(definition.getParent());
  }

  IASTCompositeTypeSpecifier definition(CType.Struct struct) {
    return definitions.get(struct);
  }
}
