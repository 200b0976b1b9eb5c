package org.polyad.lang.java;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.eclipse.jdt.core.dom.ASTNode;
import org.eclipse.jdt.core.dom.EnhancedForStatement;
import org.eclipse.jdt.core.dom.Expression;
import org.eclipse.jdt.core.dom.IBinding;
import org.eclipse.jdt.core.dom.MethodDeclaration;
import org.eclipse.jdt.core.dom.Name;
import org.eclipse.jdt.core.dom.SimpleName;
import org.eclipse.jdt.core.dom.SingleVariableDeclaration;
import org.eclipse.jdt.core.dom.Statement;
import org.eclipse.jdt.core.dom.VariableDeclaration;
import org.eclipse.jdt.core.dom.VariableDeclarationFragment;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/**
 * One method of a whole program. Its numbers and its control flow are lowered as a kernel's are, by
 * {@link Statements} and {@link Expressions}, which come here for references, memory and calls.
 */
final class Frame {
  private final Translation program;
  private final Lowering code;
  private final Map<IBinding, Place> references = new HashMap<>();

  /** Where each method and switch expression under way puts a reference. */
  private final Map<ASTNode, Place> results = new HashMap<>();

  /** The locals whose declarations were refused. */
  private final Set<IBinding> lost = new HashSet<>();

  Frame(Translation program, Sources sources) {
    this.program = program;
    this.code = new Lowering(sources, Optional.of(this));
  }

  Translation program() {
    return program;
  }

  Lowering code() {
    return code;
  }

  Subprogram subprogram(MethodDeclaration method) {
    Callee callee = program.callee(method);
    Optional<Place> result =
        Optional.of(callee.type().result())
            .filter(type -> !(type instanceof DataType.Nothing))
            .map(type -> Place.local("result", type, false, Span.NONE));
    result.ifPresent(place -> expect(method, place));
    return code.within(
        method,
        method,
        () -> {
          List<Place> parameters =
              Sources.nodes(method.parameters(), SingleVariableDeclaration.class).stream()
                  .map(this::bind)
                  .toList();
          List<Stmt> body =
              code.block(
                  () -> code.exitable(method, () -> new Statements(code).lower(method.getBody())));
          return new Subprogram(callee, parameters, result, body, Sources.span(method.getName()));
        });
  }

  /** Says where a method or a switch expression puts its value. */
  void expect(ASTNode target, Place result) {
    if (result instanceof Place.Register(Variable variable)) {
      code.results().put(target, variable);
    } else {
      results.put(target, result);
    }
  }

  /** Lowers a statement, or else notes why not. One that needs a refused local is no news. */
  void attempt(Statement statement, Runnable work) {
    try {
      if (ExemptionComments.cover(statement)) {
        program.exempt(Sources.span(statement));
      }
      code.addAll(code.block(work));
    } catch (Rejection obstacle) {
      if (obstacle.isConclusive()) {
        throw obstacle;
      }
      if (Trees.all(statement, SimpleName.class).stream()
          .noneMatch(name -> lost.contains(name.resolveBinding()))) {
        program.note(obstacle);
      }
      Trees.all(statement, VariableDeclaration.class)
          .forEach(local -> Optional.ofNullable(local.resolveBinding()).ifPresent(lost::add));
    }
  }

  private Place bind(VariableDeclaration declaration) {
    DataType type = DataTypes.of(declaration);
    if (type instanceof DataType.Scalar) {
      return new Place.Register(code.bind(declaration));
    }
    Place local =
        Place.local(
            declaration.getName().getIdentifier(),
            type,
            false,
            Sources.span(declaration.getName()));
    references.put(declaration.resolveBinding(), local);
    return local;
  }

  /** Brings a local into scope, without a value. */
  Place declare(VariableDeclaration declaration) {
    Place local = bind(declaration);
    code.add(local.declaration(Sources.span(declaration)));
    return local;
  }

  void define(VariableDeclarationFragment declaration) {
    Place local = declare(declaration);
    Optional.ofNullable(declaration.getInitializer())
        .ifPresent(value -> set(local, value, Sources.span(declaration)));
  }

  /** The local that a name stands for, if that holds a reference. */
  Optional<Place> reference(Name name) {
    return Optional.ofNullable(references.get(name.resolveBinding()));
  }

  /** Returns or yields a value. False if that is a number. */
  boolean leaves(ASTNode target, Expression value, Span span) {
    Optional.ofNullable(results.get(target)).ifPresent(result -> set(result, value, span));
    return results.containsKey(target);
  }

  /** For a local. */
  void set(Place local, Expression value, Span span) {
    code.add(local.set(new Values(this).of(value, local.type()), span));
  }

  Place temporary(String name, DataType type, Span span) {
    Place local = Place.local(name, type, false, Span.NONE);
    code.add(local.declaration(span));
    return local;
  }

  /** An operand that keeps the present value, whatever runs next. */
  Operand freeze(String name, Operand value, Span span) {
    if (!(value instanceof Address reference)) {
      return Operand.of(code.stable(name, value.number(), span));
    }
    if (!(reference instanceof Address.Stored(Place holder)) || isSteady(holder)) {
      return value;
    }
    Place copy = temporary(name, value.type(), span);
    code.add(copy.set(value, span));
    return copy.value();
  }

  /** A temporary is not set again once it has been read. */
  private boolean isSteady(Place holder) {
    return holder.isRegister()
        && references.entrySet().stream()
            .noneMatch(
                local -> local.getValue().equals(holder) && code.isReassigned(local.getKey()));
  }

  /** A value that was computed before some statements, in a form that is right after them. */
  Operand keep(Operand value, List<Stmt> later, Span span) {
    if (value instanceof Address.Stored(Place holder)) {
      return later.isEmpty()
              || holder.isRegister()
                  && Stmts.all(later).stream()
                      .noneMatch(
                          stmt -> stmt instanceof Stmt.Store store && store.target().equals(holder))
          ? value
          : freeze(holder.subject(), value, span);
    }
    return value instanceof Operand.Number(Expr number)
        ? Operand.of(code.keep(number, later, span))
        : value;
  }

  /** Runs some code for each of a number of subscripts from 0. */
  void repeat(Expr count, Span span, Consumer<Expr> round) {
    Expr end = code.stable("count", count, span);
    Expr.Load counter = code.declare("k", Type.INT, span);
    code.assign(counter, Integers.ZERO, span);
    code.add(
        new Stmt.While(
            Exprs.binary(BinaryOp.LESS, counter, end),
            code.block(
                () -> {
                  round.accept(counter);
                  code.assign(counter, Exprs.binary(BinaryOp.ADD, counter, Exprs.integer(1)), span);
                }),
            span));
  }

  /** Lowers a loop over an array, given how to lower its body. */
  void overArray(EnhancedForStatement loop, Runnable body) {
    Span span = Sources.span(loop);
    if (!Trees.typeOf(loop.getExpression()).isArray()) {
      throw Expressions.object(loop.getExpression());
    }
    Address array =
        (Address) freeze("elements", new Values(this).reference(loop.getExpression()), span);
    code.exitable(
        loop,
        () ->
            repeat(
                new Expr.Length(array),
                span,
                at -> {
                  Place each = declare(loop.getParameter());
                  code.add(
                      each.set(
                          Values.converted(array.plus(at).pointee().value(), each.type()), span));
                  body.run();
                }));
  }
}
