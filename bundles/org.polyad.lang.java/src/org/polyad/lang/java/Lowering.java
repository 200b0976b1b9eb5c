package org.polyad.lang.java;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.eclipse.jdt.core.dom.ASTNode;
import org.eclipse.jdt.core.dom.IBinding;
import org.eclipse.jdt.core.dom.IVariableBinding;
import org.eclipse.jdt.core.dom.MethodDeclaration;
import org.eclipse.jdt.core.dom.VariableDeclaration;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.code.BlockBuilder;
import org.polyad.core.lower.code.Exits;
import org.polyad.core.lower.code.InlinedCalls;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/**
 * The code written so far for one method and all that it calls, and what their names stand for. No
 * call that is inlined recurses, so inlining a method again simply binds its names anew.
 */
final class Lowering extends BlockBuilder {

  private static final int DEEPEST = 500;

  private final Sources sources;
  private final Optional<Frame> frame;
  private final Map<IBinding, Variable> scalars = new HashMap<>();
  private final Map<IBinding, ArrayValue> arrays = new HashMap<>();
  private final Map<Object, Global> globals = new LinkedHashMap<>();
  private final Map<Object, Label> exits = new HashMap<>();
  private final Map<ASTNode, Variable> results = new HashMap<>();
  private final Set<IBinding> reassigned = new HashSet<>();
  private final InlinedCalls<ASTNode> expansion =
      new InlinedCalls<>(Long.MAX_VALUE, span -> InlinedCalls.tooLarge("method", span));

  private final Handles handles = new Handles(this);

  Lowering(Sources sources, Optional<Frame> frame) {
    super(
        DEEPEST,
        span ->
            Rejection.at(
                span,
                "this is nested more than " + DEEPEST + " levels deep",
                "move inner parts into statements of their own"));
    this.sources = sources;
    this.frame = frame;
  }

  /** Present where a method is one of a whole program, and its calls are not inlined. */
  Optional<Frame> frame() {
    return frame;
  }

  Sources sources() {
    return sources;
  }

  Map<IBinding, ArrayValue> arrays() {
    return arrays;
  }

  Handles handles() {
    return handles;
  }

  /** By any key that tells them apart. */
  Map<Object, Global> globals() {
    return globals;
  }

  /** Where each method and switch expression under way puts its value. */
  Map<ASTNode, Variable> results() {
    return results;
  }

  @Override
  public void add(Stmt stmt) {
    expansion.charge(1, 0, stmt::span);
    super.add(stmt);
  }

  <T> T deeper(ASTNode node, Supplier<T> work) {
    expansion.charge(0, 1, () -> Sources.span(node));
    return nested(() -> Sources.span(node), work);
  }

  /** Lowers the inside of a method, or a field's first value. */
  <T> T within(ASTNode declaration, ASTNode use, Supplier<T> work) {
    Span span = Sources.span(use);
    String name =
        declaration instanceof MethodDeclaration method ? method.getName().getIdentifier() : "this";
    return expansion.within(
        declaration,
        name,
        span,
        () -> {
          expansion.charge(1, 0, () -> span);
          Sources.requireCorrect(declaration);
          sources.readConstantsOf(declaration);
          reassigned.addAll(Trees.changedIn(declaration));
          return deeper(use, work);
        });
  }

  boolean isReassigned(IBinding variable) {
    return reassigned.contains(variable);
  }

  /** A variable for a user's scalar, which is not yet declared. */
  Variable bind(VariableDeclaration declaration) {
    IVariableBinding binding = declaration.resolveBinding();
    if (binding == null) {
      throw Trees.unresolved(declaration);
    }
    Variable variable =
        Variable.scalar(
            declaration.getName().getIdentifier(),
            Trees.elementType(binding.getType(), declaration),
            Sources.span(declaration.getName()));
    scalars.put(binding, variable);
    if (!reassigned.contains(binding)) {
      facts().addStable(variable);
    }
    return variable;
  }

  void define(VariableDeclaration declaration, Expr value) {
    Stmts.define(bind(declaration), value, Sources.span(declaration)).forEach(this::add);
  }

  Optional<Variable> scalar(IBinding binding) {
    return Optional.ofNullable(scalars.get(binding));
  }

  Variable markStable(Variable variable) {
    facts().addStable(variable);
    return variable;
  }

  /** A value that was computed before some statements, in a form that is right after them. */
  Expr keep(Expr value, List<Stmt> later, Span span) {
    return !later.isEmpty() && Exprs.contains(value, Expr.OfMemory.class::isInstance)
        ? temporary("earlier", value, span)
        : stableOver(later, "earlier", value, span);
  }

  @Override
  public Predicate<Variable> changedBy(List<Stmt> block) {
    return handles.changedBy(block);
  }

  /** Lowers a statement that jumps may leave. */
  void exitable(ASTNode target, Runnable work) {
    exitable(target, Sources.span(target), work);
  }

  /** The target is whatever {@link #exit} names it by. */
  void exitable(Object target, Span span, Runnable work) {
    List<Stmt> body = block(work);
    addAll(
        Optional.ofNullable(exits.remove(target))
            .map(label -> Exits.catching(label, body, span))
            .orElse(body));
  }

  void exit(Object target, String name, Span span) {
    add(new Stmt.Exit(label(target, name), span));
  }

  /** The name serves only the first jump. */
  Label label(Object target, String name) {
    return exits.computeIfAbsent(target, key -> new Label(name));
  }
}
