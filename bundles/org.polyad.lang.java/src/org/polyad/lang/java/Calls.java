package org.polyad.lang.java;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.jdt.core.dom.Expression;
import org.eclipse.jdt.core.dom.IMethodBinding;
import org.eclipse.jdt.core.dom.IVariableBinding;
import org.eclipse.jdt.core.dom.MethodDeclaration;
import org.eclipse.jdt.core.dom.MethodInvocation;
import org.eclipse.jdt.core.dom.ReturnStatement;
import org.eclipse.jdt.core.dom.SingleVariableDeclaration;
import org.eclipse.jdt.core.dom.Statement;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/**
 * Lowers one call: of Math, of the JDK's array methods, or of a static method, which is inlined.
 */
final class Calls {
  private final Lowering code;
  private final MethodInvocation call;
  private final IMethodBinding method;
  private final String name;
  private final Span span;
  private final References references;

  /** The arguments, by their places. */
  private final Map<Integer, Expr> numbers = new HashMap<>();

  private final Map<Integer, ArrayValue> arrays = new HashMap<>();

  Calls(Lowering code, MethodInvocation call) {
    this.code = code;
    this.call = call;
    this.span = Sources.span(call);
    this.references = new References(code);
    this.method = Optional.ofNullable(call.resolveMethodBinding()).orElseThrow(() -> unseen(call));
    this.name = method.getDeclaringClass().getErasure().getQualifiedName() + "." + method.getName();
  }

  Expr value() {
    if (MathCalls.has(method)) {
      evaluateArguments();
      return MathCalls.apply(
          code, call, IntStream.range(0, numbers.size()).mapToObj(numbers::get).toList());
    }
    MethodDeclaration callee = callee();
    evaluateArguments();
    Expr.Load result = code.declare(method.getName(), Trees.scalarType(call), span);
    code.results().put(callee, result.variable());
    inline(callee);
    return result;
  }

  void run() {
    switch (name) {
      case "java.lang.System.arraycopy" -> {
        evaluateArguments();
        copy(row(0), number(1), row(2), number(3), number(4));
      }
      case "java.util.Arrays.fill" -> fill();
      case "java.util.Objects.requireNonNull" ->
          references.array((Expression) call.arguments().getFirst(), "array");
      default -> {
        if ("void".equals(method.getReturnType().getName())) {
          MethodDeclaration callee = callee();
          evaluateArguments();
          inline(callee);
        } else if (method.getReturnType().isArray()) {
          array(method.getName());
        } else {
          value();
        }
      }
    }
  }

  /** A new array is given the name. */
  ArrayValue array(String wish) {
    boolean clones =
        "clone".equals(method.getName())
            && call.getExpression() != null
            && Trees.typeOf(call.getExpression()).isArray();
    if (clones || "java.util.Arrays.copyOf".equals(name)) {
      if (clones) {
        arrays.put(0, references.array(call.getExpression(), wish));
      }
      evaluateArguments();
      Expr old = references.length(row(0));
      ArrayValue copy =
          references.allocate(
              wish, row(0).variable().type(), List.of(clones ? old : number(1)), span);
      copyApart(
          row(0),
          Integers.ZERO,
          copy,
          Integers.ZERO,
          clones ? old : Integers.min(old, references.length(copy)));
      return copy;
    }
    MethodDeclaration callee = callee();
    List<Statement> body = Sources.nodes(callee.getBody().statements(), Statement.class);
    if (Trees.all(callee, ReturnStatement.class).size() != 1
        || !(body.getLast() instanceof ReturnStatement last)) {
      throw Sources.error(
          call,
          method.getName() + " must return its array in one place, at its end",
          "let it fill an array that it is given");
    }
    evaluateArguments();
    return code.within(
        callee,
        call,
        () -> {
          bindParameters(callee);
          body.subList(0, body.size() - 1).forEach(new Statements(code)::lower);
          return references.array(last.getExpression(), wish);
        });
  }

  private MethodDeclaration callee() {
    MethodDeclaration callee = code.sources().calledBy(call).orElseThrow(() -> unseen(call));
    if (method.isVarargs()) {
      throw Sources.error(
          call, method.getName() + " takes a variable number of arguments", "let it take an array");
    }
    return callee;
  }

  static Rejection unseen(MethodInvocation call) {
    return Sources.error(
        call,
        "Polyad cannot see what " + call.getName() + " does",
        "call only Math and static methods whose source is beside this file or on --source-path");
  }

  private void evaluateArguments() {
    List<Expression> arguments = Sources.nodes(call.arguments(), Expression.class);
    for (int place = 0; place < arguments.size(); place++) {
      int at = place;
      Expression argument = arguments.get(at);
      Map<Integer, Expr> next = new HashMap<>();
      List<Stmt> before =
          code.block(
              () -> {
                if (Trees.typeOf(argument).isArray()) {
                  arrays.put(at, references.array(argument, "argument"));
                } else {
                  next.put(
                      at,
                      Exprs.cast(
                          Trees.elementType(method.getParameterTypes()[at], argument),
                          new Expressions(code).value(argument)));
                }
              });
      numbers.replaceAll((earlier, value) -> code.keep(value, before, span));
      code.addAll(before);
      numbers.putAll(next);
    }
  }

  private void inline(MethodDeclaration callee) {
    code.within(
        callee,
        call,
        () -> {
          bindParameters(callee);
          code.exitable(callee, () -> new Statements(code).lower(callee.getBody()));
          return callee;
        });
  }

  private void bindParameters(MethodDeclaration callee) {
    List<SingleVariableDeclaration> parameters =
        Sources.nodes(callee.parameters(), SingleVariableDeclaration.class);
    for (int at = 0; at < parameters.size(); at++) {
      if (arrays.containsKey(at)) {
        IVariableBinding parameter = parameters.get(at).resolveBinding();
        // The caller's variables stand still during the call.
        if (code.isReassigned(parameter)) {
          references.bind(parameter, arrays.get(at), span);
        } else {
          code.arrays().put(parameter, arrays.get(at));
        }
      } else {
        code.define(parameters.get(at), numbers.get(at));
      }
    }
  }

  private Expr number(int at) {
    return numbers.computeIfPresent(at, (place, value) -> code.stable("argument", value, span));
  }

  private ArrayValue row(int at) {
    if (!arrays.containsKey(at) || arrays.get(at).rank() > 1) {
      throw Sources.error(
          call, "this would make two arrays share their rows", "copy or fill each row in a loop");
    }
    return arrays.get(at);
  }

  private void fill() {
    evaluateArguments();
    ArrayValue array = row(0);
    boolean whole = call.arguments().size() == 2;
    Expr from = whole ? Integers.ZERO : number(1);
    Expr value = number(whole ? 1 : 3);
    references.repeat(
        Integers.minus(whole ? references.length(array) : number(2), from),
        span,
        at -> code.assign(array.element(Integers.plus(from, at), Span.NONE), value, span));
  }

  /** Ranges of one array may overlap, so those go through a third. */
  private void copy(ArrayValue source, Expr from, ArrayValue target, Expr to, Expr count) {
    if (code.handles().mayShare(source.variable(), target.variable())) {
      ArrayValue moved =
          references.allocate("moved", source.variable().type(), List.of(count), span);
      copyApart(source, from, moved, Integers.ZERO, count);
      copyApart(moved, Integers.ZERO, target, to, count);
    } else {
      copyApart(source, from, target, to, count);
    }
  }

  private void copyApart(ArrayValue source, Expr from, ArrayValue target, Expr to, Expr count) {
    references.repeat(
        count,
        span,
        at ->
            code.assign(
                target.element(Integers.plus(to, at), Span.NONE),
                source.element(Integers.plus(from, at), Span.NONE),
                span));
  }
}
