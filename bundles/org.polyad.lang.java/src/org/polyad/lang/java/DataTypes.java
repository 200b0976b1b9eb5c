package org.polyad.lang.java;

import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jdt.core.dom.ASTNode;
import org.eclipse.jdt.core.dom.ConditionalExpression;
import org.eclipse.jdt.core.dom.Expression;
import org.eclipse.jdt.core.dom.ITypeBinding;
import org.eclipse.jdt.core.dom.IVariableBinding;
import org.eclipse.jdt.core.dom.VariableDeclaration;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Jvm;

/**
 * The types of a whole program: numbers, the JDK's classes that carry no derivative, and arrays.
 */
final class DataTypes {
  private DataTypes() {}

  static DataType of(@Nullable ITypeBinding type, ASTNode place) {
    if (type != null && "void".equals(type.getName())) {
      return DataType.NOTHING;
    }
    if (type != null && type.isArray()) {
      return of(type.getComponentType(), place).pointer();
    }
    return type != null && JdkCalls.isPassive(type)
        ? Jvm.object(type.getQualifiedName())
        : DataType.of(Trees.elementType(type, place));
  }

  static DataType of(VariableDeclaration declaration) {
    IVariableBinding binding = declaration.resolveBinding();
    return of(binding == null ? null : binding.getType(), declaration);
  }

  static DataType of(Expression expression) {
    return of(own(expression), expression);
  }

  /**
   * A choice has the type of the place where it stands, which may be Object, unless both arms say
   * more.
   */
  static ITypeBinding own(Expression expression) {
    if (Trees.bare(expression) instanceof ConditionalExpression choice
        && isReference(choice.getThenExpression())) {
      ITypeBinding first = own(choice.getThenExpression());
      if (first.isEqualTo(own(choice.getElseExpression()))) {
        return first;
      }
    }
    return Trees.typeOf(expression);
  }

  static boolean isReference(Expression expression) {
    return !Trees.typeOf(expression).isPrimitive();
  }
}
