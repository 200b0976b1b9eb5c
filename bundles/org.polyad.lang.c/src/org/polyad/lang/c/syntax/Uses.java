package org.polyad.lang.c.syntax;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTArraySubscriptExpression;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTCastExpression;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFieldReference;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.eclipse.cdt.core.dom.ast.IArrayType;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.ICompositeType;
import org.eclipse.cdt.core.dom.ast.IPointerType;
import org.eclipse.cdt.core.dom.ast.IQualifierType;
import org.eclipse.cdt.core.dom.ast.IType;
import org.eclipse.cdt.core.dom.ast.ITypedef;

/**
 * What some code does to the variables that it names. Writing through a pointer does not count as
 * changing the pointer.
 *
 * @param assigned with those of which a member is assigned
 * @param addressed those whose address is taken
 */
public record Uses(Set<IBinding> assigned, Set<IBinding> addressed) {
  public static Uses in(List<? extends IASTNode> nodes) {
    Uses uses = new Uses(new HashSet<>(), new HashSet<>());
    for (IASTNode node : nodes) {
      for (IASTIdExpression name : Syntax.find(node, IASTIdExpression.class)) {
        IASTNode whole = widen(name);
        if (isAssigned(whole)) {
          uses.assigned.add(name.getName().resolveBinding());
        } else if (Syntax.isUnary(whole.getParent(), IASTUnaryExpression.op_amper)) {
          uses.addressed.add(name.getName().resolveBinding());
        }
      }
    }
    return uses;
  }

  /** Whether the variable keeps the value that it starts with. */
  public boolean leaves(IBinding variable) {
    return !assigned.contains(variable) && !addressed.contains(variable);
  }

  /** The largest expression that is a part of the same variable. */
  private static IASTNode widen(IASTExpression expression) {
    IASTNode parent = expression.getParent();
    boolean part =
        Syntax.isUnary(parent, IASTUnaryExpression.op_bracketedPrimary)
            || parent instanceof IASTFieldReference member && !member.isPointerDereference()
            || parent instanceof IASTArraySubscriptExpression element
                && element.getArrayExpression() == expression
                && isMemberArray(expression);
    return part ? widen((IASTExpression) parent) : expression;
  }

  private static boolean isMemberArray(IASTExpression expression) {
    return !(expression instanceof IASTIdExpression)
        && unwrap(expression.getExpressionType()) instanceof IArrayType;
  }

  /** A type without its typedefs and qualifiers. */
  public static IType unwrap(IType type) {
    return type instanceof ITypedef || type instanceof IQualifierType
        ? unwrap(type instanceof ITypedef name ? name.getType() : ((IQualifierType) type).getType())
        : type;
  }

  public static boolean isAssigned(IASTNode node) {
    return node.getParent() instanceof IASTBinaryExpression binary
            && binary.getOperand1() == node
            && isAssignment(binary.getOperator())
        || node.getParent() instanceof IASTUnaryExpression unary && isStep(unary.getOperator());
  }

  public static boolean isAssignment(int operator) {
    return operator >= IASTBinaryExpression.op_assign
        && operator <= IASTBinaryExpression.op_binaryOrAssign;
  }

  public static boolean isStep(int operator) {
    return operator == IASTUnaryExpression.op_prefixIncr
        || operator == IASTUnaryExpression.op_prefixDecr
        || operator == IASTUnaryExpression.op_postFixIncr
        || operator == IASTUnaryExpression.op_postFixDecr;
  }

  public static boolean isPostfix(int operator) {
    return operator == IASTUnaryExpression.op_postFixIncr
        || operator == IASTUnaryExpression.op_postFixDecr;
  }

  public static boolean isIncrement(int operator) {
    return operator == IASTUnaryExpression.op_prefixIncr
        || operator == IASTUnaryExpression.op_postFixIncr;
  }

  /**
   * The declarator of the first type that some code converts a variable to, by a cast or an
   * initialisation.
   */
  public static Optional<IASTDeclarator> conversionOf(IBinding variable, IASTNode code) {
    return Syntax.find(code, IASTIdExpression.class).stream()
        .filter(use -> variable.equals(use.getName().resolveBinding()))
        .map(use -> widen(use).getParent())
        .flatMap(
            parent ->
                parent instanceof IASTCastExpression cast
                    ? Stream.ofNullable(cast.getTypeId().getAbstractDeclarator())
                    : parent.getParent() instanceof IASTDeclarator declarator
                        ? Stream.of(declarator)
                        : Stream.empty())
        .filter(declarator -> declarator.getPointerOperators().length > 0)
        .findFirst();
  }

  /** Whether an object of this type, a part of it or what it points to is volatile. */
  public static boolean isVolatile(IType type) {
    return isVolatile(type, new HashSet<>());
  }

  private static boolean isVolatile(IType type, Set<IType> seen) {
    return switch (type) {
      case IQualifierType qualified ->
          qualified.isVolatile() || isVolatile(qualified.getType(), seen);
      case ITypedef name -> isVolatile(name.getType(), seen);
      case IArrayType array -> isVolatile(array.getType(), seen);
      case IPointerType pointer -> pointer.isVolatile() || isVolatile(pointer.getType(), seen);
      case ICompositeType struct ->
          seen.add(struct)
              && Stream.of(struct.getFields()).anyMatch(field -> isVolatile(field.getType(), seen));
      default -> false;
    };
  }

  /** Whether an object of this type, or each of its elements, is const. */
  public static boolean isConst(IType type) {
    return switch (type) {
      case IQualifierType qualified -> qualified.isConst() || isConst(qualified.getType());
      case ITypedef name -> isConst(name.getType());
      case IArrayType array -> isConst(array.getType());
      case IPointerType pointer -> pointer.isConst();
      default -> false;
    };
  }
}
