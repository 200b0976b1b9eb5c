package org.polyad.lang.c.syntax;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTASMDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTArraySubscriptExpression;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTCastExpression;
import org.eclipse.cdt.core.dom.ast.IASTConditionalExpression;
import org.eclipse.cdt.core.dom.ast.IASTDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTEqualsInitializer;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpressionList;
import org.eclipse.cdt.core.dom.ast.IASTExpressionStatement;
import org.eclipse.cdt.core.dom.ast.IASTFieldReference;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTInitializer;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTProblem;
import org.eclipse.cdt.core.dom.ast.IASTReturnStatement;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IASTTranslationUnit;
import org.eclipse.cdt.core.dom.ast.IASTTypeIdInitializerExpression;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.eclipse.cdt.core.dom.ast.IArrayType;
import org.eclipse.cdt.core.dom.ast.IBasicType;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.ICompositeType;
import org.eclipse.cdt.core.dom.ast.IFunction;
import org.eclipse.cdt.core.dom.ast.IPointerType;
import org.eclipse.cdt.core.dom.ast.IProblemType;
import org.eclipse.cdt.core.dom.ast.IType;
import org.eclipse.cdt.core.dom.ast.IVariable;

/**
 * Finds what may write a static variable. Its address is followed through casts, pointers and calls
 * whatever their qualifiers say, and one that gets out of sight counts as written.
 */
public final class Writers {
  /** For each library function that keeps no pointer, the first argument that it only reads. */
  private static final Map<String, Integer> READERS =
      Map.of(
          "memcpy", 1, "memmove", 1, "memcmp", 0, "printf", 0, "fprintf", 0, "puts", 0, "fputs", 0,
          "strlen", 0, "fwrite", 0, "strcmp", 0);

  private final Program program;
  private final Linker linker;
  private final Set<IBinding> followed = new HashSet<>();

  /** The structs and tables that have been followed because their initialisers hold an address. */
  private final Set<IBinding> holders;

  /** Whether what the variable's pointers lead to counts as a part of it. */
  private final boolean ownsTargets;

  private Writers(Program program, Linker linker, boolean ownsTargets, Set<IBinding> holders) {
    this.holders = holders;
    this.program = program;
    this.linker = linker;
    this.ownsTargets = ownsTargets;
  }

  /** A place in the variable's file that may write it, or hand out its address. */
  public static Optional<IASTNode> of(IASTDeclarator variable, Program program, Linker linker) {
    IASTName name = Declarators.name(variable);
    boolean ownsTargets = !Syntax.find(variable, IASTTypeIdInitializerExpression.class).isEmpty();
    return new Writers(program, linker, ownsTargets, new HashSet<>()).first(name);
  }

  /**
   * Whether this only steps a function's static integer that nothing reads, such as a count of
   * calls.
   */
  public static boolean isIdleCount(IASTExpression source) {
    return source instanceof IASTUnaryExpression step
        && step.getOperand() instanceof IASTIdExpression count
        && count.getName().resolveBinding() instanceof IVariable variable
        && variable.isStatic()
        && Stream.of(count.getTranslationUnit().getDeclarationsInAST(variable))
            .anyMatch(
                name ->
                    function(name).isPresent()
                        && uses(name)
                            .allMatch(
                                use ->
                                    use.getParent() instanceof IASTUnaryExpression own
                                        && Uses.isStep(own.getOperator())
                                        && own.getParent()
                                            instanceof IASTExpressionStatement statement
                                        && !(statement.getParent().getParent()
                                            instanceof IASTExpression)));
  }

  private Optional<IASTNode> first(IASTName name) {
    return uses(name)
        .filter(use -> !isRead(use))
        .map(IASTNode.class::cast)
        .findFirst()
        .or(() -> unreadable(name, program.unit(name), linker));
  }

  /** A place that may use a name in a way that the syntax tree does not show. */
  static Optional<IASTNode> unreadable(IASTName name, TranslationUnit unit, Linker linker) {
    return Stream.<IASTNode>concat(
            Syntax.find(unit.tree(), IASTProblem.class).stream(),
            Syntax.find(unit.tree(), IASTASMDeclaration.class).stream())
        .filter(text -> Syntax.mentions(unit.span(text).text(), name.toString()))
        .findFirst()
        .or(
            () ->
                Optional.<IASTNode>of(name).filter(any -> linker.isAliased(name.toString(), unit)));
  }

  /** An extern declaration in a block names the same variable by a binding of its own. */
  static Stream<IASTIdExpression> uses(IASTName declared) {
    IBinding variable = declared.resolveBinding();
    IASTNode scope = declared;
    while (!(scope instanceof IASTFunctionDefinition || scope instanceof IASTTranslationUnit)) {
      scope = scope.getParent();
    }
    boolean global = scope instanceof IASTTranslationUnit;
    return Syntax.find(scope, IASTIdExpression.class).stream()
        .filter(use -> use.getName().toString().equals(declared.toString()))
        .filter(
            use ->
                variable.equals(use.getName().resolveBinding())
                    || global
                        && use.getName().resolveBinding() instanceof IVariable other
                        && other.isExtern());
  }

  private static boolean isPointer(IASTExpression expression) {
    return Uses.unwrap(expression.getExpressionType()) instanceof IPointerType;
  }

  /** Whether this use of an object, or of a part of it, leaves it as it is. */
  private boolean isRead(IASTExpression object) {
    IASTNode parent = object.getParent();
    if (Syntax.isUnary(parent, IASTUnaryExpression.op_bracketedPrimary)
        || parent instanceof IASTFieldReference member && !member.isPointerDereference()) {
      return isRead((IASTExpression) parent);
    }
    if (Syntax.isUnary(parent, IASTUnaryExpression.op_amper)) {
      return isReadThrough((IASTExpression) parent);
    }
    IType type = Uses.unwrap(object.getExpressionType());
    // The pointers in a copy of a struct are not followed.
    return !Uses.isAssigned(object)
        && !(ownsTargets
            && type instanceof ICompositeType
            && !Syntax.isUnary(parent, IASTUnaryExpression.op_sizeof))
        && (!(type instanceof IArrayType
                || type instanceof IProblemType
                || ownsTargets && isPointer(object))
            || isReadThrough(object));
  }

  /** Whether nothing is written through this value of a pointer. */
  private boolean isReadThrough(IASTExpression pointer) {
    return switch (pointer.getParent()) {
      case IASTArraySubscriptExpression element -> isRead(element);
      case IASTFieldReference member -> isRead(member);
      case IASTUnaryExpression unary ->
          switch (unary.getOperator()) {
            case IASTUnaryExpression.op_star -> isRead(unary);
            case IASTUnaryExpression.op_sizeof,
                IASTUnaryExpression.op_alignOf,
                IASTUnaryExpression.op_not ->
                true;
            case IASTUnaryExpression.op_amper -> false;
            default -> isReadThrough(unary);
          };
      case IASTBinaryExpression binary
          when binary.getOperator() == IASTBinaryExpression.op_assign ->
          binary.getOperand1() == pointer
              || Syntax.withoutParentheses(binary.getOperand1()) instanceof IASTIdExpression holder
                  && Arrays.stream(
                          holder
                              .getTranslationUnit()
                              .getDeclarationsInAST(holder.getName().resolveBinding()))
                      .findFirst()
                      .filter(this::onlyLeadsToReads)
                      .isPresent()
                  && isReadThrough(binary);
      case IASTBinaryExpression binary -> isNumber(binary) || isReadThrough(binary);
      case IASTCastExpression cast ->
          isPointer(cast)
              ? isReadThrough(cast)
              : cast.getParent() instanceof IASTExpressionStatement;
      case IASTConditionalExpression choice -> isReadThrough(choice);
      case IASTExpressionList list -> isReadThrough(list);
      case IASTEqualsInitializer initializer ->
          initializer.getParent() instanceof IASTDeclarator holder
              && onlyLeadsToReads(Declarators.name(holder));
      case IASTInitializer part -> isOnlyReadThroughHolder(part);
      case IASTFunctionCallExpression call ->
          isOnlyReadBy(call, List.of(call.getArguments()).indexOf(pointer));
      case IASTReturnStatement result -> isOnlyReadByCallers(result);
      case IASTExpressionStatement statement ->
          !(statement.getParent().getParent() instanceof IASTExpression);
      case IASTStatement test -> true;
      case IASTDeclSpecifier typeOf -> true;
      case null, default -> false;
    };
  }

  /** For a pointer in a list of initial values: whether the list's variable only leads to reads. */
  private boolean isOnlyReadThroughHolder(IASTNode part) {
    if (part instanceof IASTInitializer) {
      return isOnlyReadThroughHolder(part.getParent());
    }
    return part instanceof IASTDeclarator declarator
        && Declarators.name(declarator).resolveBinding() instanceof IVariable holder
        && isPrivate(Declarators.name(declarator))
        && (!holders.add(holder)
            || new Writers(program, linker, true, holders)
                .first(Declarators.name(declarator))
                .isEmpty());
  }

  private static boolean isPrivate(IASTName name) {
    return name.resolveBinding() instanceof IVariable variable
        && (variable.isStatic() || !variable.isExtern() && function(name).isPresent());
  }

  /** A comparison, or the distance between two pointers. */
  private static boolean isNumber(IASTBinaryExpression binary) {
    return Uses.unwrap(binary.getExpressionType()) instanceof IBasicType;
  }

  /** Whether a pointer variable is out of other files' reach, and nothing is written through it. */
  private boolean onlyLeadsToReads(IASTName holder) {
    return isPrivate(holder)
        && (!followed.add(holder.resolveBinding()) || uses(holder).allMatch(this::isReadThrough));
  }

  static Optional<IASTFunctionDefinition> function(IASTNode node) {
    return node instanceof IASTFunctionDefinition function
        ? Optional.of(function)
        : Optional.ofNullable(node.getParent()).flatMap(Writers::function);
  }

  private boolean isOnlyReadByCallers(IASTReturnStatement result) {
    Subroutine function = new Subroutine(function(result).orElseThrow(), program.unit(result));
    return !function.isExported()
        && (!followed.add(function.nameNode().resolveBinding())
            || Syntax.find(function.unit().tree(), IASTIdExpression.class).stream()
                .filter(use -> use.getName().toString().equals(function.name()))
                .allMatch(
                    use ->
                        Syntax.isCalled(use.getName())
                            && isReadThrough((IASTExpression) use.getParent())));
  }

  private boolean isOnlyReadBy(IASTFunctionCallExpression call, int position) {
    if (position < 0
        || !(call.getFunctionNameExpression() instanceof IASTIdExpression callee)
        || callee.getName().resolveBinding() instanceof IVariable) {
      return false;
    }
    String name = callee.getName().toString();
    TranslationUnit unit = program.unit(call);
    Optional<Subroutine> function = linker.function(name, linker.linkage(name, unit), unit);
    if (function.isPresent()) {
      List<IASTDeclarator> parameters = function.get().parameters();
      return position < parameters.size()
          && Syntax.find(function.get().definition(), IASTProblem.class).isEmpty()
          && onlyLeadsToReads(Declarators.name(parameters.get(position)));
    }
    // A function that does more than print could copy the pointers that a holder has.
    if (!holders.isEmpty()
        && ownsTargets
        && (name.startsWith("mem") || !READERS.containsKey(name))) {
      return false;
    }
    if (READERS.containsKey(name)) {
      return position >= READERS.get(name);
    }
    // A pragma is the user's word that the prototype tells the truth.
    return (program.derivative(name, unit).isPresent() || linker.touchesNoGlobals(name, unit))
        && callee.getName().resolveBinding() instanceof IFunction declared
        && position < declared.getType().getParameterTypes().length
        && Uses.unwrap(declared.getType().getParameterTypes()[position])
            instanceof IPointerType type
        && Uses.isConst(type.getType());
  }
}
