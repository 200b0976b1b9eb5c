package org.polyad.lang.c.lower;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTNamedTypeSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclaration;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmt.Push;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.integers.Sums;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.memory.Address;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Numeric;
import org.polyad.lang.c.memory.Pointer;
import org.polyad.lang.c.memory.Value;
import org.polyad.lang.c.syntax.Declarators;
import org.polyad.lang.c.syntax.Subroutine;
import org.polyad.lang.c.syntax.Syntax;

/**
 * Reads the helpers of Polyad's own C as what they were printed for, so that a derivative can be
 * differentiated again. Their bodies compare addresses and grow untyped blocks.
 */
final class Support {
  private static final Pattern HELPER = Pattern.compile("polyad_([a-z]+)(_\\w+)?");

  private final Lowering lowering;
  private final Map<IBinding, Variable> tapes = new HashMap<>();

  Support(Lowering lowering) {
    this.lowering = lowering;
  }

  /** Whether it has dealt with a declaration: a tape, or a table for the test of overlap. */
  boolean declare(IASTSimpleDeclaration declaration) {
    String type =
        declaration.getDeclSpecifier() instanceof IASTNamedTypeSpecifier named
            ? named.getName().toString()
            : "";
    if ("polyad_tape".equals(type)) {
      Arrays.stream(declaration.getDeclarators()).forEach(this::declareTape);
    }
    return List.of("polyad_tape", "polyad_array", "polyad_spans").contains(type);
  }

  /** A tape's elements have the type that its pop returns. */
  private void declareTape(IASTDeclarator declarator) {
    IBinding binding = Declarators.name(declarator).resolveBinding();
    Span span = lowering.span(declarator);
    Subroutine function = lowering.frame().function;
    CType element =
        Syntax.find(function.definition(), IASTFunctionCallExpression.class).stream()
            .filter(
                call ->
                    call.getArguments().length == 1
                        && named(call.getArguments()[0]).contains(binding))
            .flatMap(
                call ->
                    function
                        .unit()
                        .function(call.getFunctionNameExpression().getRawSignature())
                        .stream())
            .map(pop -> lowering.types.result(pop.definition().getDeclarator()))
            .findFirst()
            .orElse(CType.VOID);
    if (!(element instanceof CType.Scalar(Type type))) {
      throw Rejection.at(span, "nothing takes numbers off this tape", "generate the file again");
    }
    Variable tape =
        new Variable(binding.getName(), type, List.of(), Variable.Layout.TAPE, Span.NONE);
    tapes.put(binding, tape);
    lowering.code.add(new Declare(tape, span));
  }

  private static List<IBinding> named(IASTNode node) {
    return Syntax.find(node, IASTIdExpression.class).stream()
        .map(name -> name.getName().resolveBinding())
        .toList();
  }

  private Optional<Variable> tapeIn(Site site) {
    return site.count() == 0 || tapes.isEmpty()
        ? Optional.empty()
        : named(site.source().getArguments()[0]).stream()
            .filter(tapes::containsKey)
            .map(tapes::get)
            .findFirst();
  }

  /** Nothing if it is no such call. */
  Optional<Value> lower(Site site) {
    if ("free".equals(site.name())) {
      return tapeIn(site).map(tape -> Value.NONE);
    }
    // Which of several messages it prints is lost. The abort that follows still fails.
    if ("fprintf".equals(site.name())
        && site.source().getRawSignature().startsWith("POLYAD_FAIL(failure")) {
      return Optional.of(Value.NONE);
    }
    Matcher name = HELPER.matcher(site.name());
    return lowering
        .frame()
        .function
        .unit()
        .function(site.name())
        .filter(helper -> name.matches() && !helper.isExported())
        .flatMap(helper -> lower(name.group(1), site));
  }

  private Optional<Value> lower(String helper, Site site) {
    return switch (helper) {
      // The new derivative has its own test.
      case "overlap", "collision" -> Optional.of(new Pointer(Address.NULL, CType.VOID));
      case "apart" -> Optional.of(new Numeric(Integers.ONE));
      case "found", "use", "forget", "drop", "release" -> Optional.of(Value.NONE);
      case "team" -> {
        lowering.openMp.noteOrphan(site.span());
        yield Optional.of(new Numeric(Integers.ONE));
      }
      case "count" -> Optional.of(new Numeric(count(site)));
      case "scale" -> Optional.of(guarded(BinaryOp.MULTIPLY, site));
      case "over" -> Optional.of(guarded(BinaryOp.DIVIDE, site));
      case "zeros", "dense" ->
          Optional.of(lowering.heap.allocate(site, bytes(site, site.arguments(2))));
      case "clear" -> {
        List<Value> arguments = site.arguments(3);
        yield Optional.of(
            new BlockCalls(site)
                .fill(arguments.getFirst(), Integers.ZERO, bytes(site, arguments.subList(1, 3))));
      }
      case "push" -> tapeIn(site).map(tape -> push(tape, site));
      case "pop" -> tapeIn(site).map(tape -> pop(tape, site));
      default -> Optional.empty();
    };
  }

  /**
   * The helper tests only its first operand, which would lose the slope in that operand at zero.
   */
  private Value guarded(BinaryOp op, Site site) {
    Type type =
        site.name().endsWith("_float")
            ? Type.FLOAT
            : site.name().endsWith("_long_double") ? Type.LONG_DOUBLE : Type.DOUBLE;
    List<Expr> operands =
        site.arguments(2).stream()
            .map(value -> Exprs.cast(type, Operators.number(value, site.span())))
            .toList();
    Load derivative = lowering.code.declare("derivative", type, site.span());
    Load result = lowering.code.declare("result", type, site.span());
    lowering.code.add(new Assign(derivative, operands.getFirst(), site.span()));
    lowering.code.add(
        new Assign(result, Exprs.binary(op, derivative, operands.getLast()), site.span()));
    Expr zero = Exprs.constant(0, type);
    return new Numeric(
        Exprs.select(
            Exprs.binary(
                BinaryOp.AND,
                Exprs.binary(BinaryOp.EQUAL, derivative, zero),
                Exprs.call(MathFunction.ISNAN, type, List.of(result))),
            zero,
            result));
  }

  private static Expr count(Site site) {
    return Sums.product(
        site.arguments(2).stream()
            .map(site::bytes)
            .map(extent -> Exprs.binary(BinaryOp.MAX, extent, Integers.ZERO))
            .toList());
  }

  private static Expr bytes(Site site, List<Value> countAndSize) {
    return Sums.product(countAndSize.stream().map(site::bytes).toList());
  }

  /** It succeeds, since a lack of memory ends the new derivative in its own way. */
  private Value push(Variable tape, Site site) {
    IASTExpression argument = site.expressions(2).getLast();
    Expr value = Operators.number(lowering.expressions.value(argument), site.span());
    lowering.code.add(new Push(tape, Exprs.cast(tape.type(), value), site.span()));
    return new Numeric(Integers.ONE);
  }

  private Value pop(Variable tape, Site site) {
    Load value = lowering.code.declare("popped", tape.type(), site.span());
    lowering.code.add(new Pop(tape, value, site.span()));
    return new Numeric(value);
  }
}
