package org.polyad.lang.java;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.jdt.core.dom.ASTNode;
import org.eclipse.jdt.core.dom.ArrayAccess;
import org.eclipse.jdt.core.dom.ArrayCreation;
import org.eclipse.jdt.core.dom.ArrayInitializer;
import org.eclipse.jdt.core.dom.Assignment;
import org.eclipse.jdt.core.dom.ConditionalExpression;
import org.eclipse.jdt.core.dom.Expression;
import org.eclipse.jdt.core.dom.ITypeBinding;
import org.eclipse.jdt.core.dom.IVariableBinding;
import org.eclipse.jdt.core.dom.MethodDeclaration;
import org.eclipse.jdt.core.dom.MethodInvocation;
import org.eclipse.jdt.core.dom.Name;
import org.eclipse.jdt.core.dom.NullLiteral;
import org.eclipse.jdt.core.dom.SimpleName;
import org.eclipse.jdt.core.dom.SwitchExpression;
import org.eclipse.jdt.core.dom.VariableDeclarationFragment;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/** Lowers the expressions whose value is an array. */
record References(Lowering code) {
  /** A new array is given the name. */
  ArrayValue array(Expression expression, String name) {
    return code.deeper(
        expression,
        () ->
            switch (Trees.bare(expression)) {
              case Name reference -> named(reference);
              case ArrayAccess access ->
                  array(access.getArray(), name)
                      .row(
                          code.stable(
                              "row",
                              new Expressions(code).value(access.getIndex()),
                              Sources.span(access)));
              case ArrayCreation creation ->
                  creation.getInitializer() == null
                      ? create(creation, name)
                      : initialize(creation.getInitializer(), name);
              case ArrayInitializer elements -> initialize(elements, name);
              case MethodInvocation call -> new Calls(code, call).array(name);
              case ConditionalExpression choice -> either(choice, name);
              default -> throw unknown(expression);
            });
  }

  static Rejection unknown(ASTNode place) {
    return Sources.error(
        place,
        "Polyad must know which array this is, wherever it is used",
        "assign arrays only to local variables and parameters, in statements of their own; to move a row, copy it with System.arraycopy");
  }

  /** Gives an array variable its first value. */
  void bind(IVariableBinding variable, ArrayValue value, Span span) {
    code.arrays()
        .put(
            variable,
            code.handles().keep(variable.getName(), value, code.isReassigned(variable), span));
  }

  /** Declares a local, which may lack a value. */
  void declare(VariableDeclarationFragment local, IVariableBinding variable) {
    Expression value = local.getInitializer();
    if (value == null || Trees.bare(value) instanceof NullLiteral) {
      code.arrays().put(variable, handle(variable.getName(), variable.getType(), local));
    } else {
      bind(variable, array(value, variable.getName()), Sources.span(local));
    }
  }

  private ArrayValue handle(String name, ITypeBinding type, ASTNode place) {
    return code.handles()
        .declare(name, Trees.elementType(type, place), type.getDimensions(), Sources.span(place));
  }

  /** A statement that gives a variable another array. */
  void assign(Expression statement) {
    // Inside an expression, the variable might already have been read.
    if (!(statement instanceof Assignment assignment)
        || !(Trees.bare(assignment.getLeftHandSide()) instanceof SimpleName name)
        || !code.arrays().containsKey(name.resolveBinding())
        || Trees.around(
                statement,
                node -> node instanceof SwitchExpression || node instanceof MethodDeclaration)
            instanceof SwitchExpression) {
      throw unknown(statement);
    }
    assign(named(name), assignment.getRightHandSide());
  }

  private void assign(ArrayValue handle, Expression value) {
    Span span = Sources.span(value.getParent());
    if (Trees.bare(value) instanceof NullLiteral) {
      code.assign(code.handles().selectorOf(handle), Integers.ZERO, span);
    } else {
      code.handles().assign(handle, array(value, handle.variable().name()), span);
    }
  }

  private ArrayValue either(ConditionalExpression choice, String name) {
    Expr condition = new Expressions(code).value(choice.getExpression());
    ArrayValue chosen = handle(name, Trees.typeOf(choice), choice);
    code.add(
        new Stmt.If(
            condition,
            code.block(() -> assign(chosen, choice.getThenExpression())),
            code.block(() -> assign(chosen, choice.getElseExpression())),
            Sources.span(choice)));
    return chosen;
  }

  /** A number that tells an array from the others, and from null. */
  Expr identity(Expression operand, Expression other) {
    if (Trees.bare(operand) instanceof NullLiteral) {
      return Integers.ZERO;
    }
    // Only at run time is it known whether a parameter is null.
    boolean againstNull = Trees.bare(other) instanceof NullLiteral;
    if (againstNull && !mayHoldNull(operand)) {
      throw Trees.misusedArray(operand);
    }
    ArrayValue value = array(operand, "compared");
    Span span = Sources.span(operand.getParent());
    Expr selector = code.handles().identity(value, !againstNull, span);
    if (againstNull) {
      // A selector takes an argument or a row for an array. Reading its length throws if it is
      // none.
      code.add(
          new Stmt.Require(
              Exprs.binary(BinaryOp.GREATER_EQUAL, length(value), Integers.ZERO),
              operand + " is an argument or a row that is null",
              span));
    }
    return selector;
  }

  /** Whether it is a local array variable that changes, of which a selector can tell. */
  boolean mayHoldNull(Expression operand) {
    return Trees.bare(operand) instanceof SimpleName name
        && name.resolveBinding() instanceof IVariableBinding local
        && !local.isParameter()
        && code.isReassigned(local);
  }

  private ArrayValue named(Name name) {
    if (name.resolveBinding() instanceof IVariableBinding field && field.isField()) {
      return new Fields(code).table(name, field);
    }
    return Optional.ofNullable(code.arrays().get(name.resolveBinding()))
        .orElseThrow(() -> unknown(name));
  }

  private ArrayValue create(ArrayCreation creation, String name) {
    ITypeBinding type = Trees.typeOf(creation);
    if (creation.dimensions().size() < type.getDimensions()) {
      throw Sources.error(
          creation,
          "the rows of a new array must all have one length",
          "give every dimension, as in new double[n][m]");
    }
    List<Expr> extents =
        new Expressions(code).values(Sources.nodes(creation.dimensions(), Expression.class));
    return allocate(name, Trees.elementType(type, creation), extents, Sources.span(creation));
  }

  ArrayValue allocate(String name, Type type, List<Expr> extents, Span span) {
    Variable array =
        Variable.array(
            name,
            type,
            extents.stream().map(extent -> code.stable(name + "_length", extent, span)).toList(),
            span);
    code.add(new Stmt.Declare(array, span));
    return new ArrayValue(array);
  }

  private ArrayValue initialize(ArrayInitializer elements, String name) {
    List<Expr> extents = new ArrayList<>();
    ASTNode inner = elements;
    while (inner instanceof ArrayInitializer list) {
      extents.add(Exprs.integer(list.expressions().size()));
      inner =
          list.expressions().isEmpty()
              ? list.getParent().getRoot()
              : (ASTNode) list.expressions().getFirst();
    }
    if (extents.size() != Trees.typeOf(elements).getDimensions()) {
      throw ragged(elements);
    }
    ArrayValue array =
        allocate(
            name,
            Trees.elementType(Trees.typeOf(elements), elements),
            extents,
            Sources.span(elements));
    fill(array, elements);
    return array;
  }

  private void fill(ArrayValue array, Expression contents) {
    if (!(contents instanceof ArrayInitializer list)
        || !Exprs.is(length(array), list.expressions().size())) {
      throw ragged(contents);
    }
    List<Expression> elements = Sources.nodes(list.expressions(), Expression.class);
    for (int at = 0; at < elements.size(); at++) {
      Span span = Sources.span(elements.get(at));
      if (array.rank() == 1) {
        code.assign(
            array.element(Exprs.integer(at), Span.NONE),
            new Expressions(code).value(elements.get(at)),
            span);
      } else {
        fill(array.row(Exprs.integer(at)), elements.get(at));
      }
    }
  }

  private static Rejection ragged(ASTNode place) {
    return Sources.error(
        place,
        "the rows of a new array must be lists of one length",
        "pad the shorter rows, or pass the array as a parameter");
  }

  Expr length(ArrayValue array) {
    int depth = array.leading().size();
    Optional<Handle> handle = code.handles().of(array.variable());
    if (handle.isPresent()) {
      return Exprs.load(handle.get().lengths().get(depth), array.leading());
    }
    return array
        .variable()
        .extents()
        .get(depth)
        .orElseGet(() -> Exprs.load(lengths(array.variable().name(), depth), array.leading()));
  }

  /** The lengths of a parameter's rows at some depth; at depth 0, its own. */
  Variable lengths(String parameter, int depth) {
    Variable lengths =
        code.globals()
            .computeIfAbsent(
                Global.Length.name(parameter, depth), key -> Global.Length.of(parameter, depth))
            .variable();
    return depth == 0 ? code.markStable(lengths) : lengths;
  }

  /** Runs a statement for each of a number of subscripts from 0. */
  void repeat(Expr count, Span span, Consumer<Expr> body) {
    Expr last = Integers.plus(code.stable("count", count, span), -1);
    Variable counter = code.markStable(Variable.scalar("k", Type.INT, Span.NONE));
    code.add(
        new Stmt.For(
            counter,
            Integers.ZERO,
            last,
            1,
            code.block(() -> body.accept(Exprs.load(counter))),
            span));
  }
}
