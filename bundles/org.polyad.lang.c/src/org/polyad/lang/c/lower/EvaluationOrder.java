package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.ASTTypeUtil;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTLiteralExpression;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTTypeId;
import org.eclipse.cdt.core.dom.ast.IASTTypeIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.eclipse.cdt.core.dom.ast.gnu.IGNUASTCompoundStatementExpression;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.External;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.common.OperatorTable;
import org.polyad.lang.c.lower.Effects.Access;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Numeric;
import org.polyad.lang.c.memory.Place;
import org.polyad.lang.c.memory.Value;
import org.polyad.lang.c.syntax.Syntax;

/**
 * Evaluates the operands, arguments and initialisers whose order C leaves to the compiler, and
 * refuses those for which the order can matter.
 *
 * <pre>
 * next(&amp;s) - next(&amp;s)     refused: gcc and clang need not agree
 * next(&amp;s) + next(&amp;s)     the same in either order
 * next(&amp;s) - next(&amp;t)     likewise
 * </pre>
 */
final class EvaluationOrder {
  private static final Pattern SYMMETRIC = Pattern.compile("(fmax|fmin|hypot)[fl]?");

  private final Lowering lowering;
  private final Set<Group> groups = new LinkedHashSet<>();

  /** The sums and products that may yet turn out to be parts of longer ones. */
  private final Map<IASTNode, Group> chains = new IdentityHashMap<>();

  /** One of the expressions, with what it has become. */
  private record Operand(IASTExpression source, Piece<Value> piece, boolean subtracted) {}

  /**
   * An access by an operand.
   *
   * @param calls whether the operand holds a call
   * @param twins the same for accesses inside the calls of operands that can trade places
   */
  private record Use(Access access, boolean calls, Optional<String> twins) {}

  /** Operands in an open order. A whole sum or product is one group. */
  private static final class Group {
    final List<Operand> operands = new ArrayList<>();

    /** Whether exchanging the values of two operands of one sign changes nothing. */
    final boolean symmetric;

    Group(boolean symmetric) {
      this.symmetric = symmetric;
    }
  }

  EvaluationOrder(Lowering lowering) {
    this.lowering = lowering;
  }

  /** The values of some parts of a whole, in a form that holds once all have been evaluated. */
  List<Value> evaluate(
      IASTNode whole, List<IASTExpression> parts, Function<IASTExpression, Value> evaluation) {
    List<Piece<Value>> pieces = pieces(whole, parts, evaluation);
    return lowering.code.inOrder(pieces, () -> lowering.span(whole));
  }

  /** For a caller that adds each piece, and uses its value before it adds the next. */
  List<Piece<Value>> pieces(
      IASTNode whole, List<IASTExpression> parts, Function<IASTExpression, Value> evaluation) {
    List<Piece<Value>> pieces = new ArrayList<>();
    parts.forEach(part -> pieces.add(lowering.code.capture(() -> evaluation.apply(part))));
    chains.remove(whole);
    if (parts.size() > 1 && pieces.stream().anyMatch(piece -> !piece.statements().isEmpty())) {
      copyStructs(parts, pieces);
      note(whole, parts, pieces);
    }
    return pieces;
  }

  /** A struct's value stays a place until it is used, so only a copy shows that it is read. */
  private void copyStructs(List<IASTExpression> parts, List<Piece<Value>> pieces) {
    for (int at = 0; at < parts.size(); at++) {
      Piece<Value> piece = pieces.get(at);
      if (piece.value() instanceof Place struct
          && struct.type() instanceof CType.Struct
          && parts.get(at).getPropertyInParent() != IASTBinaryExpression.OPERAND_ONE
          && pieces.stream()
              .anyMatch(other -> other != piece && Effects.escape(other.statements()))) {
        Span span = lowering.span(parts.get(at));
        pieces.set(
            at,
            lowering.code.capture(
                () -> {
                  lowering.code.addAll(piece.statements());
                  Place copy = lowering.accesses.declare("operand", struct.type(), false, span);
                  lowering.accesses.write(copy, struct, span);
                  return copy;
                }));
      }
    }
  }

  private void note(IASTNode whole, List<IASTExpression> parts, List<Piece<Value>> pieces) {
    Optional<BinaryOp> link =
        link(whole)
            .filter(op -> pieces.stream().allMatch(piece -> piece.value() instanceof Numeric));
    Group group = new Group(link.isPresent() || isSymmetric(whole));
    for (int at = 0; at < parts.size(); at++) {
      IASTExpression part = Syntax.withoutParentheses(parts.get(at));
      boolean subtracted = at > 0 && operator(whole).equals(Optional.of(BinaryOp.SUBTRACT));
      if (link.isPresent()
          && link.equals(link(part))
          && chains.containsKey(part)
          && keepsType(pieces, at)) {
        Group inner = chains.remove(part);
        groups.remove(inner);
        inner.operands.forEach(
            one ->
                group.operands.add(
                    subtracted ? new Operand(one.source(), one.piece(), !one.subtracted()) : one));
      } else {
        group.operands.add(new Operand(part, pieces.get(at), subtracted));
      }
    }
    groups.add(group);
    link.ifPresent(op -> chains.put(whole, group));
  }

  private static Optional<BinaryOp> operator(IASTNode node) {
    return node instanceof IASTBinaryExpression binary
        ? OperatorTable.plain(binary)
        : Optional.empty();
  }

  private static Optional<BinaryOp> link(IASTNode node) {
    return operator(node)
        .map(op -> op == BinaryOp.SUBTRACT ? BinaryOp.ADD : op)
        .filter(Effects.COMMUTING::contains);
  }

  /** A part that wraps or rounds in a narrower type cannot trade terms with the whole. */
  private static boolean keepsType(List<Piece<Value>> pieces, int at) {
    return Operators.common(pieces.getFirst().value(), pieces.getLast().value())
        .equals(pieces.get(at).value().type());
  }

  private static boolean isSymmetric(IASTNode whole) {
    return operator(whole)
            .filter(op -> op == BinaryOp.EQUAL || op == BinaryOp.NOT_EQUAL)
            .isPresent()
        || whole instanceof IASTFunctionCallExpression call
            && SYMMETRIC.matcher(name(call)).matches();
  }

  private static String name(IASTFunctionCallExpression call) {
    return call.getFunctionNameExpression() instanceof IASTIdExpression name
        ? name.getName().toString()
        : "";
  }

  /** Refuses the first two operands whose order can matter. */
  void check(List<Stmt> body) {
    List<Group> open =
        groups.stream()
            .filter(
                group ->
                    group.operands.stream()
                        .anyMatch(one -> Effects.escape(one.piece().statements())))
            .toList();
    if (open.isEmpty()) {
      return;
    }
    Effects effects = new Effects(lowering, body, call -> true);
    open.forEach(group -> check(group, effects));
  }

  private void check(Group group, Effects effects) {
    Map<Variable, Set<Use>> earlier = new HashMap<>();
    for (Operand operand : group.operands) {
      Span span = lowering.span(operand.source());
      Optional<String> shape = group.symmetric ? shapeOfOneCall(operand) : Optional.empty();
      boolean calls = !calls(operand.source()).isEmpty();
      Set<Use> own = new LinkedHashSet<>();
      effects
          .of(operand.piece().statements(), operand.piece().value().parts())
          .forEach(
              access ->
                  own.add(
                      new Use(
                          access.anywhere(),
                          calls,
                          shape.filter(text -> !encloses(span, access.span())))));
      for (Use use : own) {
        for (Use other : earlier.getOrDefault(use.access().variable(), Set.of())) {
          // Without a call, a conflict would be undefined behaviour, so there is none.
          if ((use.calls() || other.calls())
              && (use.twins().isEmpty() || !use.twins().equals(other.twins()))
              && effects.conflict(use.access(), other.access())) {
            throw refusal(span, use.access(), other.access(), effects);
          }
        }
      }
      own.forEach(
          use ->
              earlier
                  .computeIfAbsent(use.access().variable(), key -> new LinkedHashSet<>())
                  .add(use));
    }
  }

  private static boolean encloses(Span outer, Span inner) {
    return outer.file().equals(inner.file())
        && outer.offset() <= inner.offset()
        && inner.offset() < outer.offset() + outer.length();
  }

  /**
   * With GNU's blocks in expressions, and without the functions of math.h that only give a value.
   */
  private static List<IASTExpression> calls(IASTExpression source) {
    return Syntax.find(source, IASTExpression.class).stream()
        .filter(
            part ->
                part instanceof IGNUASTCompoundStatementExpression
                    || part instanceof IASTFunctionCallExpression call && !isMath(call))
        .toList();
  }

  private static boolean isMath(IASTFunctionCallExpression call) {
    return Stream.of(name(call), name(call).replaceFirst("[fl]$", ""))
        .anyMatch(name -> MathFunction.named(name).isPresent());
  }

  /** Of an operand with two calls, one may run between those of its twin. */
  private static Optional<String> shapeOfOneCall(Operand operand) {
    List<IASTExpression> calls = calls(operand.source());
    return calls.size() == 1 && calls.getFirst() instanceof IASTFunctionCallExpression
        ? Optional.of(operand.subtracted() + shape(operand.source()))
        : Optional.empty();
  }

  /** The same for expressions that are alike once their macros are expanded. */
  private static String shape(IASTNode node) {
    String head =
        switch (node) {
          case IASTName name -> name.toString();
          case IASTLiteralExpression literal -> literal.toString();
          case IASTTypeId type -> ASTTypeUtil.getType(type);
          case IASTUnaryExpression unary -> "unary" + unary.getOperator();
          case IASTBinaryExpression binary -> "binary" + binary.getOperator();
          case IASTTypeIdExpression query -> "type" + query.getOperator();
          default -> node.getClass().getName();
        };
    return Arrays.stream(node.getChildren())
        .map(EvaluationOrder::shape)
        .collect(Collectors.joining(",", head + "(", ")"));
  }

  private static Rejection refusal(Span span, Access one, Access other, Effects effects) {
    Optional<External> callee =
        Stream.of(one, other)
            .flatMap(access -> access.callee().stream())
            .max(Comparator.comparing(External::touchesGlobals));
    Rejection refusal =
        Rejection.at(
            span,
            "C leaves the order of this and an earlier operand to the compiler, and one may change "
                + effects.subject(one)
                + ", which the other uses",
            "give each call a statement of its own, in the order that you mean"
                + callee
                    .filter(External::touchesGlobals)
                    .map(
                        function ->
                            "; or, if %1$s shares no variable with the rest of the program, add #pragma polyad no_globals(%1$s)"
                                .formatted(function.name()))
                    .orElse(""));
    // The effects of a function without a body are a guess, which a whole program may better.
    return callee.isPresent() ? refusal : refusal.conclusive();
  }
}
