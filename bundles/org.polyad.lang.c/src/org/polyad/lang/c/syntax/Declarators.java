package org.polyad.lang.c.syntax;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTArrayDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTCompositeTypeSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclarationStatement;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTEnumerationSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTEqualsInitializer;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTLiteralExpression;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTParameterDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTPointer;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTStandardFunctionDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IASTTypeId;
import org.eclipse.cdt.core.dom.ast.IBasicType;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.c.ICASTArrayModifier;
import org.eclipse.cdt.core.dom.ast.gnu.c.ICASTKnRFunctionDeclarator;
import org.eclipse.cdt.internal.core.dom.parser.c.CEnumerator;
import org.eclipse.cdt.internal.core.dom.parser.c.CStructure;
import org.eclipse.cdt.internal.core.dom.parser.c.CVisitor;
import org.polyad.core.ir.Type;

/** Small questions about declarations. */
public final class Declarators {
  private Declarators() {}

  /** The string that is a declarator's whole initialiser. */
  public static Optional<String> stringIn(IASTDeclarator declarator) {
    return declarator.getInitializer() instanceof IASTEqualsInitializer equals
            && equals.getInitializerClause() instanceof IASTLiteralExpression literal
            && literal.getKind() == IASTLiteralExpression.lk_string_literal
        ? Optional.of(Syntax.string(literal))
        : Optional.empty();
  }

  /** The type that a declarator starts from. */
  public static IASTDeclSpecifier specifier(IASTDeclarator declarator) {
    return switch (declarator.getParent()) {
      case IASTSimpleDeclaration declaration -> declaration.getDeclSpecifier();
      case IASTParameterDeclaration parameter -> parameter.getDeclSpecifier();
      case IASTFunctionDefinition function -> function.getDeclSpecifier();
      case IASTTypeId type -> type.getDeclSpecifier();
      case null, default -> specifier((IASTDeclarator) declarator.getParent());
    };
  }

  /** The declaration of a variable or a function that a name would stand for at a statement. */
  public static Optional<IASTName> visible(String name, IASTStatement statement) {
    for (IASTNode scope = statement.getParent(); scope != null; scope = scope.getParent()) {
      Stream<IASTDeclarator> declared =
          scope instanceof IASTFunctionDefinition function
              ? parameters(function.getDeclarator()).stream()
              : Arrays.stream(scope.getChildren())
                  .filter(child -> Syntax.start(child) < Syntax.start(statement))
                  .map(
                      child ->
                          child instanceof IASTDeclarationStatement local
                              ? local.getDeclaration()
                              : child)
                  .filter(IASTSimpleDeclaration.class::isInstance)
                  .flatMap(
                      simple -> Arrays.stream(((IASTSimpleDeclaration) simple).getDeclarators()));
      Optional<IASTName> found =
          declared.map(Declarators::name).filter(one -> one.toString().equals(name)).findFirst();
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  public static boolean isStatic(IASTDeclarator declarator) {
    return specifier(declarator).getStorageClass() == IASTDeclSpecifier.sc_static;
  }

  public static boolean isRestricted(IASTDeclarator parameter) {
    IASTDeclarator part = typeDeclarator(parameter);
    return part instanceof IASTArrayDeclarator array
        ? array.getArrayModifiers()[0] instanceof ICASTArrayModifier modifier
            && modifier.isRestrict()
        : part.getPointerOperators().length > 0
            && List.of(part.getPointerOperators()).getLast() instanceof IASTPointer pointer
            && pointer.isRestrict();
  }

  /** Where a constant of an enum is declared. */
  public static Optional<IASTEnumerationSpecifier.IASTEnumerator> enumerator(IBinding constant) {
    return constant instanceof CEnumerator known
            && known.getPhysicalNode().getParent()
                instanceof IASTEnumerationSpecifier.IASTEnumerator node
        ? Optional.of(node)
        : Optional.empty();
  }

  /** Where the members of a struct or a union are listed. */
  public static Optional<IASTCompositeTypeSpecifier> definition(IBinding tag) {
    if (tag instanceof CStructure struct) {
      // Asking for the fields makes CDT look for a definition that comes later.
      struct.getFields();
      if (struct.getDefinition() instanceof IASTName name
          && name.getParent() instanceof IASTCompositeTypeSpecifier definition) {
        return Optional.of(definition);
      }
    }
    return Optional.empty();
  }

  /**
   * What C calls a struct: by its tag or its typedef. One that has neither gets a description in
   * parentheses.
   */
  public static String spelling(IASTCompositeTypeSpecifier struct) {
    if (!struct.getName().toString().isEmpty()) {
      return (struct.getKey() == IASTCompositeTypeSpecifier.k_union ? "union " : "struct ")
          + struct.getName();
    }
    Stream<IASTDeclarator> typedefs =
        struct.getStorageClass() == IASTDeclSpecifier.sc_typedef
                && struct.getParent() instanceof IASTSimpleDeclaration declaration
            ? Arrays.stream(declaration.getDeclarators())
            : Stream.empty();
    return typedefs
        .filter(
            declarator ->
                declarator.getPointerOperators().length == 0
                    && !(declarator instanceof IASTArrayDeclarator)
                    && declarator.getNestedDeclarator() == null)
        .map(declarator -> declarator.getName().toString())
        .findFirst()
        .orElse("(the struct at character " + Syntax.start(struct) + ")");
  }

  private static IASTDeclarator innermost(IASTDeclarator declarator) {
    return declarator.getNestedDeclarator() == null
        ? declarator
        : innermost(declarator.getNestedDeclarator());
  }

  public static IASTName name(IASTDeclarator declarator) {
    return innermost(declarator).getName();
  }

  /** The part of a declarator that says whether its name is an array, a function or a pointer. */
  public static IASTDeclarator typeDeclarator(IASTDeclarator declarator) {
    IASTDeclarator part = innermost(declarator);
    while (part.getPointerOperators().length == 0
        && !(part instanceof IASTArrayDeclarator)
        && !(part instanceof IASTFunctionDeclarator)
        && part.getParent() instanceof IASTDeclarator outer) {
      part = outer;
    }
    return part;
  }

  /** The parameters of a function, in a prototype or in the style of Kernighan and Ritchie. */
  public static List<IASTDeclarator> parameters(IASTDeclarator function) {
    return ownParameters(typeDeclarator(function));
  }

  /** Those of this very part of a declarator. */
  public static List<IASTDeclarator> ownParameters(IASTDeclarator part) {
    if (part instanceof ICASTKnRFunctionDeclarator old) {
      return Arrays.stream(old.getParameterNames())
          .flatMap(
              name ->
                  Arrays.stream(old.getParameterDeclarations())
                      .flatMap(
                          line ->
                              line instanceof IASTSimpleDeclaration simple
                                  ? Arrays.stream(simple.getDeclarators())
                                  : Stream.empty())
                      .filter(parameter -> name(parameter).toString().equals(name.toString())))
          .toList();
    }
    if (!(part instanceof IASTStandardFunctionDeclarator prototype)) {
      return List.of();
    }
    return Arrays.stream(prototype.getParameters())
        .map(IASTParameterDeclaration::getDeclarator)
        .filter(
            parameter ->
                !(CVisitor.createType(parameter) instanceof IBasicType basic
                    && basic.getKind() == IBasicType.Kind.eVoid))
        .toList();
  }

  /** The type of number that a specifier names, or of whose parts a complex number is made. */
  public static Optional<Type> number(IASTSimpleDeclSpecifier specifier) {
    return switch (specifier.getType()) {
      case IASTSimpleDeclSpecifier.t_bool -> Optional.of(Type.BOOL);
      case IASTSimpleDeclSpecifier.t_char ->
          Optional.of(
              specifier.isUnsigned() ? Type.UCHAR : specifier.isSigned() ? Type.SCHAR : Type.CHAR);
      case IASTSimpleDeclSpecifier.t_int -> Optional.of(integer(specifier));
      case IASTSimpleDeclSpecifier.t_unspecified ->
          Optional.of(specifier.isComplex() ? Type.DOUBLE : integer(specifier));
      case IASTSimpleDeclSpecifier.t_float -> Optional.of(Type.FLOAT);
      case IASTSimpleDeclSpecifier.t_double ->
          Optional.of(specifier.isLong() ? Type.LONG_DOUBLE : Type.DOUBLE);
      default -> Optional.empty();
    };
  }

  /** An enumerator counts on from the latest one that was given a value. */
  public static long number(
      IASTEnumerationSpecifier.IASTEnumerator enumerator,
      ToLongFunction<IASTExpression> constants) {
    List<IASTEnumerationSpecifier.IASTEnumerator> all =
        List.of(((IASTEnumerationSpecifier) enumerator.getParent()).getEnumerators());
    int position = all.indexOf(enumerator);
    int given = position;
    while (given >= 0 && all.get(given).getValue() == null) {
      given--;
    }
    return given < 0
        ? position
        : constants.applyAsLong(all.get(given).getValue()) + position - given;
  }

  private static Type integer(IASTSimpleDeclSpecifier specifier) {
    boolean unsigned = specifier.isUnsigned();
    if (specifier.isLongLong()) {
      return unsigned ? Type.ULONG_LONG : Type.LONG_LONG;
    }
    if (specifier.isLong()) {
      return unsigned ? Type.ULONG : Type.LONG;
    }
    if (specifier.isShort()) {
      return unsigned ? Type.USHORT : Type.SHORT;
    }
    return unsigned ? Type.UINT : Type.INT;
  }

  public static boolean definesNothing(IASTDeclarator declarator) {
    return declarator.getInitializer() == null
        && specifier(declarator).getStorageClass() == IASTDeclSpecifier.sc_extern;
  }
}
