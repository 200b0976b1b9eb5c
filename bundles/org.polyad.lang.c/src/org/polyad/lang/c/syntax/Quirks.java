package org.polyad.lang.c.syntax;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.eclipse.cdt.core.dom.ast.IASTArrayModifier;
import org.eclipse.cdt.core.dom.ast.IASTArraySubscriptExpression;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTCompositeTypeSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTEnumerationSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTLiteralExpression;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTParameterDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTTypeIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.eclipse.cdt.core.dom.ast.IBasicType;
import org.eclipse.cdt.core.dom.ast.IPointerType;
import org.eclipse.cdt.core.dom.ast.IQualifierType;
import org.eclipse.cdt.core.dom.ast.IType;
import org.eclipse.cdt.core.dom.ast.ITypedef;
import org.polyad.core.source.Rejection;
import org.polyad.lang.c.preprocess.Quirk;

/** Refuses the first construct to which the user's compiler or flags give another meaning. */
final class Quirks {
  private static final Map<Quirk, Pattern> NAMES =
      new EnumMap<>(
          Map.of(
              Quirk.UNSIGNED_CHAR, Pattern.compile("CHAR_M(IN|AX)"),
              Quirk.NARROW_LONG, Pattern.compile("(U?LONG|SIZE|PTRDIFF)_M(IN|AX)"),
              Quirk.OTHER_LONG_DOUBLE, Pattern.compile("LDBL_.*|DECIMAL_DIG"),
              Quirk.EXCESS_PRECISION, Pattern.compile("FLT_EVAL_METHOD|float_t|double_t"),
              Quirk.SHORT_WCHAR, Pattern.compile("wchar_t")));

  private static final Set<Integer> OVERFLOWING =
      Set.of(
          IASTBinaryExpression.op_plus,
          IASTBinaryExpression.op_minus,
          IASTBinaryExpression.op_multiply,
          IASTBinaryExpression.op_shiftLeft,
          IASTBinaryExpression.op_plusAssign,
          IASTBinaryExpression.op_minusAssign,
          IASTBinaryExpression.op_multiplyAssign,
          IASTBinaryExpression.op_shiftLeftAssign);

  private Quirks() {}

  /** The build is asked only about what the code could notice, since that may start a compiler. */
  static void check(TranslationUnit unit, List<IASTDeclaration> declarations, Set<String> names) {
    if (declarations.isEmpty() || !unit.build().mayHaveQuirks()) {
      return;
    }
    IASTNode first =
        declarations.getFirst() instanceof IASTFunctionDefinition function
            ? Declarators.name(function.getDeclarator())
            : declarations.getFirst();
    List<IASTNode> nodes =
        declarations.stream().flatMap(one -> Syntax.find(one, IASTNode.class).stream()).toList();
    boolean hasSizeof = nodes.stream().anyMatch(Quirks::isSizeof);
    for (Quirk quirk : Quirk.values()) {
      if (quirk == Quirk.WRAPPING && unit.build().cause(quirk).isEmpty()) {
        continue;
      }
      Optional<IASTNode> place =
          nodes.stream()
              .filter(node -> notices(quirk, node, hasSizeof))
              .findFirst()
              .map(node -> unit.span(node).file().name().startsWith("<") ? first : node)
              .or(() -> Optional.of(first).filter(any -> isNamed(quirk, names)));
      Optional<String> cause = place.flatMap(any -> unit.build().cause(quirk));
      if (cause.isPresent()) {
        throw Rejection.at(
            unit.span(place.get()),
            quirk.effect() + " under " + cause.get() + ", and Polyad does not follow that",
            quirk.remedy());
      }
    }
  }

  private static boolean isNamed(Quirk quirk, Set<String> names) {
    return NAMES.containsKey(quirk) && names.stream().anyMatch(NAMES.get(quirk).asMatchPredicate());
  }

  private static boolean notices(Quirk quirk, IASTNode node, boolean hasSizeof) {
    return switch (quirk) {
      case UNSIGNED_CHAR ->
          node instanceof IASTSimpleDeclSpecifier type
                  && type.getType() == IASTSimpleDeclSpecifier.t_char
                  && !type.isSigned()
                  && !type.isUnsigned()
                  && !isOfPrototype(type)
              || isLiteral(node, "'(\\\\x|\\\\[23]\\d\\d).*");
      case NARROW_LONG ->
          node instanceof IASTSimpleDeclSpecifier type
                  && type.isLong()
                  && type.getType() != IASTSimpleDeclSpecifier.t_double
              || isLiteral(node, "(?i)(0x[0-9a-f]+|\\d+)(ul?(?<=l)|lu?)")
              || isSizeof(node);
      case OTHER_LONG_DOUBLE ->
          hasSizeof
              && node instanceof IASTSimpleDeclSpecifier type
              && type.isLong()
              && type.getType() == IASTSimpleDeclSpecifier.t_double;
      case SHORT_ENUMS ->
          node instanceof IASTEnumerationSpecifier type
              && (!type.getName().toString().isEmpty()
                  || !(type.getParent() instanceof IASTSimpleDeclaration alone
                      && alone.getDeclarators().length == 0));
      case PACKED_STRUCTS -> hasSizeof && node instanceof IASTCompositeTypeSpecifier;
      case OTHER_CHARACTERS -> isLiteral(node, "\\w*'.*");
      case FLOAT_CONSTANTS, NARROW_INT, CPLUSPLUS -> node instanceof IASTFunctionDefinition;
      case WRAPPING -> mayOverflow(node) && !countsOrSubscripts(node);
      case SHORT_WCHAR, EXCESS_PRECISION -> false;
    };
  }

  private static boolean isLiteral(IASTNode node, String pattern) {
    return node instanceof IASTLiteralExpression literal
        && literal.getKind() != IASTLiteralExpression.lk_string_literal
        && literal.getKind() != IASTLiteralExpression.lk_float_constant
        && literal.toString().matches(pattern);
  }

  private static boolean isSizeof(IASTNode node) {
    return node instanceof IASTTypeIdExpression
        || Syntax.isUnary(node, IASTUnaryExpression.op_sizeof);
  }

  private static boolean isOfPrototype(IASTNode type) {
    return type.getParent() instanceof IASTParameterDeclaration parameter
        && parameter.getParent() instanceof IASTFunctionDeclarator function
        && function.getParent() instanceof IASTSimpleDeclaration;
  }

  private static boolean mayOverflow(IASTNode node) {
    boolean computes =
        node instanceof IASTBinaryExpression binary && OVERFLOWING.contains(binary.getOperator())
            || node instanceof IASTUnaryExpression unary
                && (Uses.isStep(unary.getOperator())
                    || unary.getOperator() == IASTUnaryExpression.op_minus
                        && !(unary.getOperand() instanceof IASTLiteralExpression));
    return computes
        && bare(((IASTExpression) node).getExpressionType()) instanceof IBasicType type
        && type.getKind() == IBasicType.Kind.eInt
        && !type.isUnsigned();
  }

  /** Such a number cannot wrap around without leaving its array, or its loop's range. */
  private static boolean countsOrSubscripts(IASTNode node) {
    IASTNode parent = node.getParent();
    if (parent instanceof IASTBinaryExpression outer
        && bare(outer.getExpressionType()) instanceof IPointerType) {
      return true;
    }
    if (Syntax.isUnary(parent, IASTUnaryExpression.op_bracketedPrimary) || mayOverflow(parent)) {
      return countsOrSubscripts(parent);
    }
    boolean offsets =
        !(node instanceof IASTBinaryExpression binary)
            || Syntax.withoutParentheses(binary.getOperand2()) instanceof IASTLiteralExpression
                && binary.getOperator() != IASTBinaryExpression.op_multiplyAssign
                && binary.getOperator() != IASTBinaryExpression.op_shiftLeftAssign;
    return parent instanceof IASTArraySubscriptExpression
        || parent instanceof IASTArrayModifier
        || offsets
            && (parent instanceof IASTForStatement
                || parent.getParent() instanceof IASTForStatement loop
                    && parent == loop.getConditionExpression());
  }

  private static IType bare(IType type) {
    return switch (type) {
      case ITypedef typedef -> bare(typedef.getType());
      case IQualifierType qualified -> bare(qualified.getType());
      default -> type;
    };
  }
}
