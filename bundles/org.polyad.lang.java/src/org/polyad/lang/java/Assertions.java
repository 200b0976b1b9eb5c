package org.polyad.lang.java;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.eclipse.jdt.core.dom.ASTNode;
import org.eclipse.jdt.core.dom.ArrayAccess;
import org.eclipse.jdt.core.dom.ArrayCreation;
import org.eclipse.jdt.core.dom.ArrayInitializer;
import org.eclipse.jdt.core.dom.AssertStatement;
import org.eclipse.jdt.core.dom.Expression;
import org.eclipse.jdt.core.dom.IMethodBinding;
import org.eclipse.jdt.core.dom.IVariableBinding;
import org.eclipse.jdt.core.dom.MethodInvocation;
import org.eclipse.jdt.core.dom.Modifier;
import org.eclipse.jdt.core.dom.Name;
import org.eclipse.jdt.core.dom.VariableDeclaration;

/**
 * Finds the asserts that change a variable or an array. Leaving one out would be right only where
 * Java runs without -ea.
 */
final class Assertions {
  /** The JDK's methods that write to an array which they are given. */
  private static final String WRITERS =
      "java\\.lang\\.System\\.arraycopy|java\\.util\\.Arrays\\.(fill|sort|setAll|parallel.*)";

  private final Sources sources;
  private final Set<ASTNode> seen = new HashSet<>();

  /** A kernel reads no field that can change. */
  private final boolean fieldsMatter;

  private Assertions(Lowering code) {
    this.sources = code.sources();
    this.fieldsMatter = code.frame().isPresent();
  }

  static void requireNoEffect(Lowering code, AssertStatement statement) {
    if (new Assertions(code).hasEffect(statement.getExpression())) {
      throw Sources.error(
          statement,
          "this assert may change a variable or an array, so the result would depend on -ea",
          "make the change in a statement of its own");
    }
  }

  private boolean hasEffect(ASTNode code) {
    return seen.add(code)
        && (Trees.all(code, Expression.class).stream()
                .flatMap(node -> Trees.targetOf(node).stream())
                .anyMatch(target -> !isOwn(target, code))
            || Trees.all(code, MethodInvocation.class).stream()
                .anyMatch(call -> hasEffect(call, code)));
  }

  /** But for fields, a call matters only through its arrays. */
  private boolean hasEffect(MethodInvocation call, ASTNode code) {
    if (fieldsMatter && sources.calledBy(call).filter(this::hasEffect).isPresent()) {
      return true;
    }
    IMethodBinding method = call.resolveMethodBinding();
    if (method == null
        || Sources.nodes(call.arguments(), Expression.class).stream()
            .noneMatch(argument -> Trees.typeOf(argument).isArray() && !isNew(argument, code))) {
      return false;
    }
    String name = method.getDeclaringClass().getErasure().getQualifiedName();
    if (name.startsWith("java.")) {
      Optional<Expression> written =
          Optional.of(name + "." + method.getName())
              .filter(whole -> whole.matches(WRITERS))
              .map(whole -> (Expression) call.arguments().get(name.endsWith("System") ? 2 : 0));
      return written.filter(array -> !isNew(array, code)).isPresent();
    }
    return !Modifier.isStatic(method.getModifiers())
        || sources
            .declarationOf(method.getMethodDeclaration(), method.getDeclaringClass(), call)
            .map(this::hasEffect)
            .orElse(true);
  }

  /** Whether a target is nothing that the method around the assert can read. */
  private boolean isOwn(Expression target, ASTNode code) {
    return target instanceof ArrayAccess element
        ? isNew(element.getArray(), code)
        : !(target instanceof Name name && name.resolveBinding() instanceof IVariableBinding local)
            || local.isField() && !fieldsMatter
            || declaration(local, code).isPresent();
  }

  /** Whether an array is one that the code has made for itself. */
  private static boolean isNew(Expression array, ASTNode code) {
    return switch (Trees.bare(array)) {
      case ArrayCreation creation -> true;
      case ArrayInitializer values -> true;
      case MethodInvocation call -> call.getName().getIdentifier().matches("clone|copyOf.*");
      case Name name when name.resolveBinding() instanceof IVariableBinding local ->
          !Trees.changedIn(code).contains(local)
              && declaration(local, code)
                  .flatMap(found -> Optional.ofNullable(found.getInitializer()))
                  .filter(value -> isNew(value, code))
                  .isPresent();
      default -> false;
    };
  }

  private static Optional<VariableDeclaration> declaration(IVariableBinding local, ASTNode code) {
    return Trees.all(code, VariableDeclaration.class).stream()
        .filter(found -> local.equals(found.resolveBinding()))
        .findFirst();
  }
}
