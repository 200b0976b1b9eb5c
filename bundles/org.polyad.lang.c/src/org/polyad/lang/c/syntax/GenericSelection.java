package org.polyad.lang.c.syntax;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFieldReference;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTTypeId;
import org.eclipse.cdt.core.dom.ast.IASTTypeIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.eclipse.cdt.core.dom.ast.IArrayType;
import org.eclipse.cdt.core.dom.ast.IEnumeration;
import org.eclipse.cdt.core.dom.ast.IPointerType;
import org.eclipse.cdt.core.dom.ast.ISemanticProblem;
import org.eclipse.cdt.core.dom.ast.IType;
import org.eclipse.cdt.internal.core.dom.parser.c.CPointerType;
import org.eclipse.cdt.internal.core.dom.parser.c.CVisitor;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/**
 * A use of {@code _Generic}. CDT has no node for it, so the parser makes a call of it.
 *
 * <pre>
 * _Generic(x, float: a, default: b)      _Generic(x, sizeof(float), a, 0, b)
 * </pre>
 */
public record GenericSelection(List<IASTExpression> parts) {
  static final String KEYWORD = "_Generic";

  /** A route's own view of types. */
  public interface Typing<T> {
    /** That of an expression's value, which is not evaluated. */
    T of(IASTExpression value);

    /** Nothing for a const type, which no value has. */
    Optional<T> named(IASTTypeId type);

    /**
     * Whether it is real or complex. Of others the IR drops details, such as that one is an enum.
     */
    boolean isExact(T type);

    Span span(IASTExpression node);
  }

  /** What an expression stands for, without the parentheses and selections around it. */
  public static <T> IASTExpression resolve(IASTExpression source, Typing<T> typing) {
    IASTExpression bare = Syntax.withoutParentheses(source);
    if (!isSelection(bare)) {
      return bare;
    }
    if (isObject(bare)) {
      throw Rejection.at(
          typing.span(bare), "Polyad reads _Generic only as a value", "let it choose a pointer");
    }
    List<IASTExpression> parts =
        Stream.of(((IASTFunctionCallExpression) bare).getArguments())
            .map(IASTExpression.class::cast)
            .toList();
    return resolve(new GenericSelection(parts).chosen(typing, typing.span(bare)), typing);
  }

  /**
   * The searches for what a function writes take the operands for arguments, which stay as they
   * are.
   */
  private static boolean isObject(IASTNode node) {
    IASTNode parent = node.getParent();
    return Syntax.isUnary(parent, IASTUnaryExpression.op_bracketedPrimary)
        ? isObject(parent)
        : Uses.isAssigned(node)
            || Syntax.isUnary(parent, IASTUnaryExpression.op_amper)
            || parent instanceof IASTFieldReference member && !member.isPointerDereference();
  }

  public static boolean isSelection(IASTExpression source) {
    return source instanceof IASTFunctionCallExpression call
        && call.getFunctionNameExpression() instanceof IASTIdExpression name
        && KEYWORD.equals(name.getName().toString());
  }

  /** Where Polyad's types could mislead, CDT's must choose the same. */
  private <T> IASTExpression chosen(Typing<T> typing, Span span) {
    T own = typing.of(parts.getFirst());
    Optional<IASTExpression> chosen =
        matching(type -> typing.named(type).filter(own::equals).isPresent());
    IType seen = decayed(parts.getFirst().getExpressionType());
    boolean certain =
        types()
                .noneMatch(
                    type ->
                        mayBeAnother(
                            Uses.unwrap(CVisitor.createType(type.getAbstractDeclarator()))))
            && (typing.isExact(own)
                || !mayBeAnother(seen)
                    && chosen.equals(
                        matching(
                            type ->
                                CVisitor.createType(type.getAbstractDeclarator())
                                    .isSameType(seen))));
    if (!certain) {
      throw Rejection.at(
          span,
          "Polyad cannot tell which of these types the compiler chooses",
          "write the chosen expression");
    }
    return chosen.orElseThrow(
        () ->
            Rejection.at(
                span, "none of these types is that of the first operand", "add it, or a default"));
  }

  /** Compilers differ on the integer that an enum is. */
  private static boolean mayBeAnother(IType type) {
    return type instanceof IPointerType pointer
        ? mayBeAnother(Uses.unwrap(pointer.getType()))
        : type instanceof IEnumeration || type instanceof ISemanticProblem;
  }

  private static IType decayed(IType declared) {
    IType type = Uses.unwrap(declared);
    return switch (type) {
      case IArrayType array -> new CPointerType(array.getType(), 0);
      case IPointerType pointer -> new CPointerType(pointer.getType(), 0);
      default -> type;
    };
  }

  private Stream<IASTTypeId> types() {
    return IntStream.iterate(1, at -> at < parts.size(), at -> at + 2)
        .mapToObj(parts::get)
        .flatMap(
            part ->
                part instanceof IASTTypeIdExpression named
                    ? Stream.of(named.getTypeId())
                    : Stream.empty());
  }

  private Optional<IASTExpression> matching(Predicate<IASTTypeId> matches) {
    Optional<IASTExpression> fallback = Optional.empty();
    for (int at = 1; at < parts.size(); at += 2) {
      if (!(parts.get(at) instanceof IASTTypeIdExpression named)) {
        fallback = Optional.of(parts.get(at + 1));
      } else if (matches.test(named.getTypeId())) {
        return Optional.of(parts.get(at + 1));
      }
    }
    return fallback;
  }
}
