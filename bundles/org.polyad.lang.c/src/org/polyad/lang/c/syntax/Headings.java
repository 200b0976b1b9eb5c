package org.polyad.lang.c.syntax;

import java.util.List;
import java.util.Optional;
import org.eclipse.cdt.core.dom.ast.ASTTypeUtil;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IArrayType;
import org.eclipse.cdt.core.dom.ast.IBasicType;
import org.eclipse.cdt.core.dom.ast.ICompositeType;
import org.eclipse.cdt.core.dom.ast.IEnumeration;
import org.eclipse.cdt.core.dom.ast.IFunction;
import org.eclipse.cdt.core.dom.ast.IFunctionType;
import org.eclipse.cdt.core.dom.ast.IPointerType;
import org.eclipse.cdt.core.dom.ast.IQualifierType;
import org.eclipse.cdt.core.dom.ast.IType;
import org.eclipse.cdt.core.dom.ast.ITypedef;
import org.eclipse.cdt.core.dom.ast.IVariable;
import org.polyad.core.FrontEnd.Formal;
import org.polyad.core.FrontEnd.Heading;
import org.polyad.core.ir.Type;

/** Reads what a call of a function needs to know, without a look at its body. */
public final class Headings {
  private Headings() {}

  public static Heading of(Subroutine function) {
    List<Formal> parameters =
        function.parameters().stream().map(Declarators::name).map(Headings::parameter).toList();
    return new Heading(
        function.name(),
        function.unit().source(),
        parameters,
        function.nameNode().resolveBinding() instanceof IFunction known
            ? formal("", known.getType().getReturnType(), 0, "")
            : unknown(""));
  }

  private static Formal parameter(IASTName name) {
    if (!(name.resolveBinding() instanceof IVariable variable)) {
      return unknown(name.toString());
    }
    IType type = Uses.unwrap(variable.getType());
    boolean decays = type instanceof IArrayType || type instanceof IFunctionType;
    return formal(name.toString(), variable.getType(), decays ? 1 : 0, "");
  }

  private static Formal unknown(String name) {
    return new Formal(name, 0, "?", Optional.empty());
  }

  /** A struct without a tag goes by the nearest typedef. */
  private static Formal formal(String name, IType type, int pointers, String typedef) {
    return switch (type) {
      case ITypedef named -> formal(name, named.getType(), pointers, named.getName());
      case IQualifierType qualified -> formal(name, qualified.getType(), pointers, typedef);
      case IArrayType array -> formal(name, array.getType(), pointers, typedef);
      case IPointerType pointer -> formal(name, pointer.getType(), pointers + 1, typedef);
      case ICompositeType struct ->
          new Formal(
              name,
              pointers,
              struct.getName().isEmpty() ? typedef : "struct " + struct.getName(),
              Optional.empty());
      case IEnumeration constants -> new Formal(name, pointers, "int", Optional.of(Type.INT));
      case IBasicType basic ->
          new Formal(name, pointers, ASTTypeUtil.getType(basic), number(basic));
      case IFunctionType function -> new Formal(name, pointers, "function", Optional.empty());
      default -> unknown(name);
    };
  }

  private static Optional<Type> number(IBasicType type) {
    if (type.isComplex() || type.getKind() == IBasicType.Kind.eVoid) {
      return Optional.empty();
    }
    boolean real =
        type.getKind() == IBasicType.Kind.eFloat || type.getKind() == IBasicType.Kind.eDouble;
    return Optional.of(real ? Type.DOUBLE : Type.LONG);
  }
}
