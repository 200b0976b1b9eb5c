package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.integers.KnownIntegers;
import org.polyad.core.source.Span;
import org.polyad.lang.c.memory.Address;
import org.polyad.lang.c.memory.Memory;
import org.polyad.lang.c.memory.Numeric;
import org.polyad.lang.c.memory.Place;
import org.polyad.lang.c.memory.Pointer;
import org.polyad.lang.c.memory.Value;
import org.polyad.lang.c.syntax.SourceSize;

/**
 * Collects statements. The value of an expression is a tree that reads variables only where it is
 * used, so it must be pinned in a temporary if statements that come before that use may change
 * them.
 */
final class Code {
  /** A larger expression is given a variable rather than repeated at each use. */
  private static final int LARGEST_REPEATED = 24;

  private final KnownIntegers facts;
  private final Memory memory;
  private final List<Variable> declared = new ArrayList<>();
  private List<Stmt> current = new ArrayList<>();
  private int statements;
  private int operations;
  private int depth;

  /** A value, and the statements that must run before it is used. */
  record Piece<T>(List<Stmt> statements, T value) {}

  Code(KnownIntegers facts, Memory memory) {
    this.facts = facts;
    this.memory = memory;
  }

  /** Counts work, and stops it if there is too much. */
  void count(boolean statement, Supplier<Span> span) {
    statements += statement ? 1 : 0;
    operations++;
    if (statements > SourceSize.STATEMENTS || operations > SourceSize.OPERATIONS) {
      throw SourceSize.tooLong(span.get());
    }
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
  }

  void add(Stmt stmt) {
    if (stmt instanceof Declare declare) {
      declared.add(declare.variable());
    }
    count(false, stmt::span);
    current.add(stmt);
  }

  /** Adds statements that were captured. */
  void addAll(List<Stmt> block) {
    current.addAll(block);
  }

  /** The block that is being written, which may be edited. */
  List<Stmt> current() {
    return current;
  }

  /** Every local so far, in the order of declaration. */
  List<Variable> declared() {
    return declared;
  }

  /** Keeps the statements that some work adds apart. */
  <T> Piece<T> capture(Supplier<T> work) {
    List<Stmt> outer = current;
    current = new ArrayList<>();
    try {
      T value = work.get();
      return new Piece<>(current, value);
    } finally {
      current = outer;
    }
  }

  List<Stmt> block(Runnable work) {
    return capture(
            () -> {
              work.run();
              return Value.NONE;
            })
        .statements();
  }

  /** Does some work one level deeper in blocks or calls. */
  <T> T nested(Span span, Supplier<T> work) {
    depth++;
    try {
      if (depth > SourceSize.NESTING) {
        throw SourceSize.tooDeep(span);
      }
      return work.get();
    } finally {
      depth--;
    }
  }

  /** The block of a branch or a loop. */
  List<Stmt> inner(Span span, Runnable work) {
    return nested(span, () -> block(work));
  }

  /** Adds a branch, or only the side that a constant condition chooses. */
  void branch(Expr condition, Runnable whenTrue, Runnable whenFalse, Span span) {
    OptionalLong known = facts.constant(condition);
    if (known.isPresent()) {
      (known.getAsLong() == 0 ? whenFalse : whenTrue).run();
    } else {
      add(new If(condition, inner(span, whenTrue), inner(span, whenFalse), span));
    }
  }

  void when(Expr condition, Runnable work, Span span) {
    branch(condition, work, () -> {}, span);
  }

  Load declare(String name, Type type, Span span) {
    Variable variable = Variable.scalar(name, type, Span.NONE);
    add(new Declare(variable, span));
    return new Load(variable, List.of(), span);
  }

  /** A new variable that keeps the present value. */
  Expr temporary(String name, Expr value, Span span) {
    return define(Variable.scalar(name, value.type(), Span.NONE), value, span);
  }

  /** Declares a scalar with the only value that it ever has. */
  Expr define(Variable variable, Expr value, Span span) {
    Load load = new Load(variable, List.of(), span);
    Expr converted = Exprs.cast(variable.type(), value);
    add(new Declare(variable, span));
    add(new Assign(load, converted, span));
    facts.define(variable, converted);
    return load;
  }

  private boolean isRepeatable(Expr value) {
    int largest = value.type().isReal() ? 1 : LARGEST_REPEATED;
    return Exprs.size(value) <= largest && facts.isStable(value);
  }

  /** The present value, in a form that may be used often and at any later time. */
  Expr stable(String name, Expr value, Span span) {
    if (isRepeatable(value)) {
      return value;
    }
    // A count of bytes keeps its visible factor.
    if (value instanceof Binary product
        && product.op() == BinaryOp.MULTIPLY
        && !product.type().isReal()
        && Exprs.size(value) <= LARGEST_REPEATED
        && Exprs.children(product).stream().anyMatch(IntConst.class::isInstance)) {
      return Exprs.mapChildren(product, factor -> stable(name, factor, span));
    }
    return temporary(name, value, span);
  }

  Address stable(String name, Address address, Span span) {
    List<Expr> parts = new ArrayList<>();
    for (Expr part : address.parts()) {
      // A choice between bases needs a selector, which can be tested outside of loops.
      boolean kept =
          isRepeatable(part)
              && (!parts.isEmpty() || part instanceof IntConst || part instanceof Load);
      parts.add(
          kept
              ? part
              : define(memory.pointerPart(name, Math.min(parts.size(), 2), List.of()), part, span));
    }
    return Address.from(parts);
  }

  /** Of a place, it keeps where that is and not what it holds. */
  Value stable(String name, Value value, Span span) {
    return switch (value) {
      case Numeric number -> new Numeric(stable(name, number.expr(), span));
      case Pointer pointer -> new Pointer(stable(name, pointer.address(), span), pointer.target());
      case Place place -> new Place(stable(name, place.address(), span), place.type());
      case Value.None none -> none;
    };
  }

  /** Adds operands from left to right, and pins those that the effects of later ones may change. */
  List<Value> inOrder(List<Piece<Value>> pieces, Supplier<Span> span) {
    List<Value> values = new ArrayList<>();
    for (Piece<Value> piece : pieces) {
      addAll(piece.statements());
      List<Stmt> later =
          pieces.subList(values.size() + 1, pieces.size()).stream()
              .flatMap(other -> other.statements().stream())
              .toList();
      values.add(
          mayChange(later, piece.value().parts())
              ? stable("operand", piece.value(), span.get())
              : piece.value());
    }
    return values;
  }

  /** Whether some statements may change the value of any of some expressions. */
  boolean mayChange(List<Stmt> block, List<Expr> values) {
    if (block.isEmpty() || values.stream().allMatch(facts::isStable)) {
      return false;
    }
    Set<Variable> written = Stmts.written(block);
    return values.stream()
        .anyMatch(
            value ->
                Exprs.reads(
                    value,
                    read ->
                        written.stream()
                            .anyMatch(target -> memory.queries().mayOverlap(read, target))));
  }
}
