package org.polyad.lang.java;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jdt.core.dom.ASTNode;
import org.eclipse.jdt.core.dom.AbstractTypeDeclaration;
import org.eclipse.jdt.core.dom.Assignment;
import org.eclipse.jdt.core.dom.BodyDeclaration;
import org.eclipse.jdt.core.dom.Expression;
import org.eclipse.jdt.core.dom.FieldDeclaration;
import org.eclipse.jdt.core.dom.IVariableBinding;
import org.eclipse.jdt.core.dom.Initializer;
import org.eclipse.jdt.core.dom.MethodInvocation;
import org.eclipse.jdt.core.dom.Modifier;
import org.eclipse.jdt.core.dom.SimpleName;
import org.polyad.core.calls.Closure;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.source.Diagnostic;

/**
 * A class's initialiser runs at its first use, which may be within the method and is no part of its
 * derivative. So the two must share no field that either changes.
 */
record ClassInitialisers(Sources sources, StaticFields fields, WholeProgram program) {
  /** For the classes that the program uses, other than that of its entry. */
  List<Diagnostic> obstacles(Collection<AbstractTypeDeclaration> used) {
    if (used.isEmpty()) {
      return List.of();
    }
    Set<Place> written =
        program.subprograms().stream()
            .flatMap(subprogram -> Stmts.all(subprogram.body()).stream())
            .flatMap(
                stmt ->
                    stmt instanceof Stmt.Store store
                        ? Stream.of(holder(store.target()))
                        : Stream.empty())
            .collect(Collectors.toSet());
    return used.stream()
        .flatMap(
            type ->
                code(type).stream()
                    .flatMap(node -> Trees.all(node, SimpleName.class).stream())
                    .filter(
                        name ->
                            name.resolveBinding() instanceof IVariableBinding field
                                && field.isField()
                                && !type.resolveBinding()
                                    .getKey()
                                    .equals(field.getDeclaringClass().getKey())
                                && fields
                                    .known(field)
                                    .filter(place -> written.contains(place) || isAssigned(name))
                                    .isPresent())
                    .map(
                        name ->
                            Diagnostic.error(
                                    Sources.span(name),
                                    "the initialiser of "
                                        + type.getName()
                                        + " may run within "
                                        + program.entry().name()
                                        + ", and shares "
                                        + name
                                        + " with it")
                                .withRemedy("do this in a method, and call that")))
        .toList();
  }

  /** The field through which an element is reached. */
  private static Place holder(Place place) {
    return place.whole() instanceof Place.Pointee(Address address)
            && address.origin() instanceof Address.Stored(Place inner)
        ? holder(inner)
        : place.whole();
  }

  private static boolean isAssigned(ASTNode node) {
    return node.getLocationInParent() == Assignment.LEFT_HAND_SIDE_PROPERTY
        || node.getParent() instanceof Expression outer
            && !(outer instanceof Assignment)
            && isAssigned(outer);
  }

  /** With the methods that it calls. */
  private Set<ASTNode> code(AbstractTypeDeclaration type) {
    List<ASTNode> own =
        Sources.nodes(type.bodyDeclarations(), BodyDeclaration.class).stream()
            .filter(
                member ->
                    (member instanceof FieldDeclaration || member instanceof Initializer)
                        && Modifier.isStatic(member.getModifiers()))
            .map(ASTNode.class::cast)
            .toList();
    return Closure.of(
        own,
        node ->
            Trees.all(node, MethodInvocation.class).stream()
                .flatMap(call -> sources.calledBy(call).stream())
                .map(ASTNode.class::cast)
                .toList());
  }

  static AbstractTypeDeclaration around(ASTNode member) {
    return member instanceof AbstractTypeDeclaration type ? type : around(member.getParent());
  }
}
