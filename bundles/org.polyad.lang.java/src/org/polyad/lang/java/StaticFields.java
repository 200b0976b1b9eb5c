package org.polyad.lang.java;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jdt.core.dom.ASTNode;
import org.eclipse.jdt.core.dom.Expression;
import org.eclipse.jdt.core.dom.ITypeBinding;
import org.eclipse.jdt.core.dom.IVariableBinding;
import org.eclipse.jdt.core.dom.Modifier;
import org.eclipse.jdt.core.dom.VariableDeclaration;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Jvm;
import org.polyad.core.ir.Lender;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Resident;
import org.polyad.core.source.Span;

/**
 * The static fields of a whole program. Generated code uses the fields themselves, and those that
 * it cannot name through reflection.
 */
final class StaticFields {
  private final Sources sources;
  private final Map<String, Resident> residents = new LinkedHashMap<>();

  private final List<ASTNode> declarations = new ArrayList<>();

  StaticFields(Sources sources) {
    this.sources = sources;
  }

  List<Resident> residents() {
    return List.copyOf(residents.values());
  }

  Place place(Expression use, IVariableBinding field) {
    if (!Modifier.isStatic(field.getModifiers())) {
      throw Expressions.object(use);
    }
    return residents.computeIfAbsent(field.getKey(), key -> resident(use, field)).cell().place();
  }

  /** Nothing if the program does not use it. */
  Optional<Place> known(IVariableBinding field) {
    return Optional.ofNullable(residents.get(field.getKey()))
        .map(resident -> resident.cell().place());
  }

  /** Of those whose source is there. */
  List<ASTNode> declarations() {
    return declarations;
  }

  private Resident resident(Expression use, IVariableBinding field) {
    ITypeBinding owner = field.getDeclaringClass().getErasure();
    DataType type = DataTypes.of(field.getType(), use);
    Optional<ASTNode> declaration = sources.declarationOf(field, owner, use);
    declaration.ifPresent(declarations::add);
    Optional<Span> declared =
        declaration.map(node -> Sources.span(((VariableDeclaration) node).getName()));

    boolean hidden = !(isVisible(field.getModifiers(), owner) && isVisible(owner));
    if (hidden && Modifier.isVolatile(field.getModifiers())) {
      throw Sources.error(
          use,
          "generated code cannot name the volatile field " + field.getName(),
          "let its package see it");
    }
    Span span = declared.orElse(Sources.span(use));
    return new Resident(
        new Cell(field.getName(), type, Cell.Kind.RESIDENT, span),
        Resident.Reach.EXPORTED,
        Modifier.isFinal(field.getModifiers()) && type instanceof DataType.Scalar,
        true,
        List.of(),
        Jvm.member(owner.getQualifiedName(), owner.getBinaryName(), hidden),
        Global.Instances.ONE,
        new Lender(span.file(), List.of(), List.of(), List.of()));
  }

  private boolean isVisible(ITypeBinding type) {
    return !type.isLocal()
        && isVisible(type.getModifiers(), type)
        && (type.getDeclaringClass() == null || isVisible(type.getDeclaringClass()));
  }

  /** From another class in the package of the source. */
  private boolean isVisible(int modifiers, ITypeBinding owner) {
    return Modifier.isPublic(modifiers)
        || !Modifier.isPrivate(modifiers)
            && owner.getPackage().getName().equals(sources.packageName());
  }
}
