package org.polyad.lang.c.translate;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.eclipse.cdt.core.dom.ast.IASTArrayDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTArrayModifier;
import org.eclipse.cdt.core.dom.ast.IASTCompositeTypeSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTElaboratedTypeSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNamedTypeSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTPointer;
import org.eclipse.cdt.core.dom.ast.IASTPointerOperator;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTStandardFunctionDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTTypeId;
import org.eclipse.cdt.core.dom.ast.IVariable;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.syntax.Declarators;
import org.polyad.lang.c.syntax.Syntax;
import org.polyad.lang.c.syntax.TranslationUnit;

/** Reads types from declarations. */
final class Types {
  private final Frame frame;

  /** A type, and whether an object of it is const. */
  record Qualified(DataType type, boolean constant) {
    /** What a parameter that is declared with this type really is. */
    DataType adjusted() {
      return switch (type) {
        case DataType.ArrayOf array -> new DataType.PointerTo(array.element(), constant);
        case DataType.Code code -> code.pointer();
        default -> type;
      };
    }
  }

  Types(Frame frame) {
    this.frame = frame;
  }

  /** The declared type. Extents are evaluated now. */
  Qualified of(IASTDeclarator declarator) {
    return apply(base(Declarators.specifier(declarator)), declarator, this::extent);
  }

  /** Likewise, without the extents that are not constant. */
  Qualified unsized(IASTDeclarator declarator) {
    return apply(
        base(Declarators.specifier(declarator)),
        declarator,
        size ->
            Syntax.find(size, IASTIdExpression.class).stream()
                    .anyMatch(name -> name.getName().resolveBinding() instanceof IVariable)
                ? Optional.empty()
                : extent(size));
  }

  /** Of a parameter, whose own first extent binds nobody and so is not evaluated. */
  DataType ofParameter(
      IASTDeclarator declarator, Function<IASTExpression, Optional<Expr>> extents) {
    Optional<IASTExpression> first = firstExtent(declarator);
    return apply(
            base(Declarators.specifier(declarator)),
            declarator,
            size -> first.equals(Optional.of(size)) ? Optional.empty() : extents.apply(size))
        .adjusted();
  }

  static Optional<IASTExpression> firstExtent(IASTDeclarator declarator) {
    return Declarators.typeDeclarator(declarator) instanceof IASTArrayDeclarator array
        ? Optional.ofNullable(array.getArrayModifiers()[0].getConstantExpression())
        : Optional.empty();
  }

  DataType of(IASTTypeId type) {
    return type.getAbstractDeclarator() == null
        ? base(type.getDeclSpecifier()).type()
        : of(type.getAbstractDeclarator()).type();
  }

  void define(IASTDeclarator typedef) {
    frame.translation.typedefs.put(Declarators.name(typedef).resolveBinding(), of(typedef));
  }

  long constant(IASTExpression source) {
    return frame.constant(source);
  }

  private Qualified apply(
      Qualified base, IASTDeclarator declarator, Function<IASTExpression, Optional<Expr>> extents) {
    Qualified type = base;
    for (IASTPointerOperator operator : declarator.getPointerOperators()) {
      type =
          new Qualified(
              new DataType.PointerTo(type.type(), type.constant()),
              operator instanceof IASTPointer pointer && pointer.isConst());
    }
    if (declarator instanceof IASTArrayDeclarator array) {
      for (IASTArrayModifier modifier : List.of(array.getArrayModifiers()).reversed()) {
        type =
            new Qualified(
                new DataType.ArrayOf(
                    type.type(),
                    Optional.ofNullable(modifier.getConstantExpression()).flatMap(extents)),
                type.constant());
      }
    } else if (declarator instanceof IASTFunctionDeclarator function) {
      type =
          new Qualified(
              new DataType.Code(
                  type.type(),
                  Declarators.ownParameters(function).stream()
                      .map(parameter -> unsized(parameter).adjusted())
                      .toList(),
                  function instanceof IASTStandardFunctionDeclarator standard
                      && standard.takesVarArgs()),
              false);
    }
    return declarator.getNestedDeclarator() == null
        ? type
        : apply(type, declarator.getNestedDeclarator(), extents);
  }

  private Optional<Expr> extent(IASTExpression size) {
    Expr extent = frame.expressions.integer(size);
    OptionalLong constant = Sizes.constant(extent);
    return Optional.of(
        constant.isPresent()
            ? Exprs.integer(constant.getAsLong())
            : frame.temporary("extent", extent, frame.span(size)));
  }

  private Qualified base(IASTDeclSpecifier specifier) {
    Aggregates aggregates = frame.translation.aggregates;
    Qualified type =
        switch (specifier) {
          case IASTSimpleDeclSpecifier simple -> new Qualified(simple(simple), false);
          case IASTNamedTypeSpecifier named -> typedef(named.getName());
          case IASTCompositeTypeSpecifier tag ->
              new Qualified(
                  aggregates.of(
                      tag.getName(), tag.getKey() == IASTCompositeTypeSpecifier.k_union, this),
                  false);
          case IASTElaboratedTypeSpecifier tag
              when tag.getKind() != IASTElaboratedTypeSpecifier.k_enum ->
              new Qualified(
                  aggregates.of(
                      tag.getName(), tag.getKind() == IASTElaboratedTypeSpecifier.k_union, this),
                  false);
          default -> new Qualified(DataType.of(Type.INT), false);
        };
    return new Qualified(type.type(), type.constant() || specifier.isConst());
  }

  private DataType simple(IASTSimpleDeclSpecifier specifier) {
    if (specifier.getType() == IASTSimpleDeclSpecifier.t_void) {
      return DataType.NOTHING;
    }
    if (specifier.getType() == IASTSimpleDeclSpecifier.t_typeof) {
      return frame.expressions.typeOf(specifier.getDeclTypeExpression());
    }
    if (specifier.getType() == IASTSimpleDeclSpecifier.t_int128) {
      return specifier.isUnsigned() ? WideIntegers.UNSIGNED : WideIntegers.SIGNED;
    }
    Span span = frame.span(specifier);
    return Declarators.number(specifier)
        .filter(type -> !specifier.isImaginary() && (type.isReal() || !specifier.isComplex()))
        .map(type -> specifier.isComplex() ? new DataType.Complex(type) : DataType.of(type))
        .orElseThrow(
            () ->
                Rejection.at(
                    span,
                    "the type " + span.text() + " is not supported",
                    "use numbers, arrays, pointers and structs of those"));
  }

  private Qualified typedef(IASTName name) {
    if (frame.translation.typedefs.get(name.resolveBinding()) instanceof Qualified local) {
      return local;
    }
    TranslationUnit unit = frame.translation.program.unit(name);
    Optional<IASTDeclarator> definition = unit.typedef(name);
    if (definition.isEmpty()) {
      unit.checkNotLost(name.toString());
      if (unit.missingHeaders().isEmpty() || unit.missingHeaders().contains("not found")) {
        throw Rejection.at(
            frame.span(name),
            "the type " + name + " is not declared" + unit.missingHeaders(),
            "declare it, or give the header's folder with -I");
      }
      return new Qualified(
          new DataType.Opaque(name.toString(), frame.translation.homes.included(name)), false);
    }
    if (unit.isVector(definition.get())) {
      throw Rejection.at(
          frame.span(name),
          "vector types are not supported",
          "use numbers, arrays, pointers and structs of those");
    }
    return of(definition.get());
  }
}
