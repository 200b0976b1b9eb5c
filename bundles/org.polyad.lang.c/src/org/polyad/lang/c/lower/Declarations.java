package org.polyad.lang.c.lower;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.eclipse.cdt.core.dom.ast.IASTASMDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTEqualsInitializer;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTInitializer;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTTypeIdInitializerExpression;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.IFunction;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.memory.Address;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Memory;
import org.polyad.lang.c.memory.Numeric;
import org.polyad.lang.c.memory.Place;
import org.polyad.lang.c.memory.Storage;
import org.polyad.lang.c.memory.Value;
import org.polyad.lang.c.syntax.Declarators;

/** Gives the locals and parameters of the present call their objects or values. */
final class Declarations {
  private final Lowering lowering;

  Declarations(Lowering lowering) {
    this.lowering = lowering;
  }

  void declare(IASTDeclaration declaration) {
    if (!(declaration instanceof IASTSimpleDeclaration simple)) {
      throw declaration instanceof IASTASMDeclaration
          ? Rejection.at(
              lowering.span(declaration),
              "inline assembly is not supported, since what it does cannot be seen",
              "write it in C")
          : Rejection.at(
              lowering.span(declaration),
              "a function inside a function is not supported",
              "move it to file scope");
    }
    if (lowering.support.declare(simple)) {
      return;
    }
    int storage = simple.getDeclSpecifier().getStorageClass();
    for (IASTDeclarator declarator : simple.getDeclarators()) {
      IBinding binding = Declarators.name(declarator).resolveBinding();
      if (storage == IASTDeclSpecifier.sc_typedef) {
        lowering.frame().typedefs.put(binding, lowering.types.of(declarator));
      } else if (storage == IASTDeclSpecifier.sc_static
          || storage == IASTDeclSpecifier.sc_extern
          || binding instanceof IFunction) {
        lowering.globals.addLocal(binding, declarator);
      } else {
        local(declarator, binding);
      }
    }
  }

  private void local(IASTDeclarator declarator, IBinding binding) {
    IASTName name = Declarators.name(declarator);
    Span span = lowering.span(name);
    CType type = lowering.types.of(declarator).type();
    IASTInitializer initializer = declarator.getInitializer();
    Optional<String> text = Declarators.stringIn(declarator);
    if (initializer == null) {
      lowering
          .memory
          .storage(object(name, type).address())
          .map(Memory::variables)
          .ifPresent(lowering.marks::noteUnset);
    } else if (text.isPresent() && type instanceof CType.ArrayOf) {
      lowering
          .frame()
          .names
          .put(binding, new Place(lowering.expressions.text(text.get()).address(), type));
    } else if (initializer instanceof IASTEqualsInitializer equals
        && equals.getInitializerClause() instanceof IASTExpression expression
        && !(type instanceof CType.ArrayOf)) {
      // The initialiser may ask for the size of the variable, or of what it points to.
      Storage unset =
          new Storage.Unusable(
              new Storage.Refusal(
                  name + " is used in its own initialiser",
                  "declare it first, and then assign to it"),
              type);
      lowering
          .frame()
          .names
          .put(
              binding,
              type instanceof CType.Scalar
                  ? lowering.memory.place(unset, type)
                  : new Place(Address.NULL, type));
      initialise(
          name, type, lowering.expressions.value(expression), false, lowering.span(declarator));
    } else {
      Initializers parts = new Initializers(lowering, type, initializer);
      fill(object(name, parts.type()), initializer, parts, span);
    }
  }

  /** Declares the object of a name. */
  Place object(IASTName name, CType type) {
    IBinding binding = name.resolveBinding();
    Place place =
        lowering.accesses.declare(
            name.toString(),
            type,
            lowering.frame().uses.addressed().contains(binding),
            lowering.span(name));
    lowering.frame().names.put(binding, place);
    return place;
  }

  /**
   * Declares a name with a first value. If that is its only value, a pointer needs no object, and
   * nor does an argument that is simple.
   */
  void initialise(IASTName name, CType type, Value first, boolean argument, Span span) {
    IBinding binding = name.resolveBinding();
    Value value = lowering.operators.convert(first, type, span);
    if (!lowering.frame().uses.leaves(binding) || value instanceof Place) {
      lowering.accesses.write(object(name, type), value, span);
    } else if (value instanceof Numeric number && !argument) {
      Variable variable =
          Variable.scalar(name.toString(), number.expr().type(), lowering.span(name));
      lowering.code.define(variable, number.expr(), span);
      lowering
          .frame()
          .names
          .put(
              binding,
              lowering.memory.place(new Storage.Numbers(variable, false, Optional.empty()), type));
    } else {
      lowering.frame().names.put(binding, lowering.code.stable(name.toString(), value, span));
    }
  }

  Place compoundLiteral(IASTTypeIdInitializerExpression literal) {
    Span span = lowering.span(literal);
    Initializers parts =
        new Initializers(
            lowering, lowering.types.of(literal.getTypeId()), literal.getInitializer());
    Place place = lowering.accesses.declare("literal", parts.type(), true, span);
    fill(place, literal.getInitializer(), parts, span);
    return place;
  }

  private void fill(Place object, IASTInitializer list, Initializers parts, Span span) {
    List<Initializers.Entry> entries = parts.entries(object, span);
    Iterator<Piece<Value>> pieces =
        lowering
            .order
            .pieces(
                list,
                entries.stream().map(Initializers.Entry::value).toList(),
                lowering.expressions::value)
            .iterator();
    for (Initializers.Entry entry : entries) {
      Piece<Value> piece = pieces.next();
      lowering.code.addAll(piece.statements());
      Value value = piece.value();
      if (!(value instanceof Numeric number && isZero(number.expr()))) {
        lowering.code.count(true, () -> span);
        lowering.accesses.write(entry.place(), value, lowering.span(entry.value()));
      }
    }
  }

  /** Whether it is what a new object holds already, which minus zero is not. */
  private static boolean isZero(Expr value) {
    return value.equals(Exprs.constant(0, value.type()));
  }
}
