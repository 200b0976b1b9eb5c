package org.polyad.lang.java;

import java.util.List;
import java.util.Optional;
import org.eclipse.jdt.core.dom.ASTNode;
import org.eclipse.jdt.core.dom.ArrayAccess;
import org.eclipse.jdt.core.dom.ArrayCreation;
import org.eclipse.jdt.core.dom.ArrayInitializer;
import org.eclipse.jdt.core.dom.EnhancedForStatement;
import org.eclipse.jdt.core.dom.Expression;
import org.eclipse.jdt.core.dom.IVariableBinding;
import org.eclipse.jdt.core.dom.Modifier;
import org.eclipse.jdt.core.dom.ParenthesizedExpression;
import org.eclipse.jdt.core.dom.QualifiedName;
import org.eclipse.jdt.core.dom.SimpleName;
import org.eclipse.jdt.core.dom.VariableDeclarationFragment;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.source.Rejection;

/** Lowers the fields that cannot change. */
record Fields(Lowering code) {
  /** A static final number whose value is a formula, such as Math.sqrt(2). */
  Expr value(Expression use, IVariableBinding field) {
    VariableDeclarationFragment declaration = declaration(use, field);
    return Exprs.cast(
        Trees.elementType(field.getType(), use),
        code.within(
            declaration, use, () -> new Expressions(code).value(declaration.getInitializer())));
  }

  /** A private array of constants, from which its class only reads elements. */
  ArrayValue table(Expression use, IVariableBinding field) {
    if (!code.globals().containsKey(field.getKey())) {
      VariableDeclarationFragment declaration = declaration(use, field);
      Expression value =
          declaration.getInitializer() instanceof ArrayCreation creation
                  && creation.getInitializer() != null
              ? creation.getInitializer()
              : declaration.getInitializer();
      boolean isOnlyRead =
          Trees.all(declaration.getRoot(), SimpleName.class).stream()
              .filter(
                  name ->
                      !name.isDeclaration()
                          && declaration.resolveBinding().equals(name.resolveBinding()))
              .allMatch(Fields::onlyReads);
      if (!Modifier.isPrivate(field.getModifiers())
          || field.getType().getDimensions() > 1
          || !isOnlyRead
          || !(value instanceof ArrayInitializer list)
          || list.expressions().isEmpty()) {
        throw changing(use, field);
      }
      Type type = Trees.elementType(field.getType(), use);
      Piece<List<Expr>> elements =
          code.within(
              declaration,
              use,
              () ->
                  code.capture(
                      () ->
                          new Expressions(code)
                              .values(Sources.nodes(list.expressions(), Expression.class))));
      if (!elements.statements().isEmpty()
          || elements.value().stream().anyMatch(element -> !Exprs.loads(element).isEmpty())) {
        throw changing(use, field);
      }
      Variable table =
          Variable.array(
              field.getName(),
              type,
              List.of(Exprs.integer(elements.value().size())),
              Sources.span(declaration.getName()));
      code.globals()
          .put(
              field.getKey(),
              new Global.Table(
                  table,
                  elements.value().stream().map(element -> Exprs.cast(type, element)).toList()));
    }
    return new ArrayValue(code.globals().get(field.getKey()).variable());
  }

  private static boolean onlyReads(SimpleName name) {
    ASTNode array =
        name.getLocationInParent() == QualifiedName.NAME_PROPERTY ? name.getParent() : name;
    return switch (array.getParent()) {
      case ArrayAccess access ->
          Trees.targetOf(Trees.around(access, node -> !(node instanceof ParenthesizedExpression)))
              .filter(access::equals)
              .isEmpty();
      case QualifiedName length -> true;
      case EnhancedForStatement loop -> true;
      default -> false;
    };
  }

  private VariableDeclarationFragment declaration(Expression use, IVariableBinding field) {
    if (Modifier.isStatic(field.getModifiers()) && Modifier.isFinal(field.getModifiers())) {
      Optional<ASTNode> found = code.sources().declarationOf(field, field.getDeclaringClass(), use);
      if (found.isPresent()
          && found.get() instanceof VariableDeclarationFragment fragment
          && fragment.getInitializer() != null) {
        return fragment;
      }
    }
    throw changing(use, field);
  }

  private static Rejection changing(Expression use, IVariableBinding field) {
    return Sources.error(
        use,
        "the field " + field.getName() + " is not a constant that Polyad can copy",
        "pass it as a parameter");
  }
}
