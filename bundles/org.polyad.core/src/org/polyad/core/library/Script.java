package org.polyad.core.library;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.library.Operand.Matrix;
import org.polyad.core.library.Operand.Vector;
import org.polyad.core.source.Span;

/** Collects the statements of a rule. */
final class Script {
  private final Symbol symbol;
  private final Span span;
  private List<Stmt> current = new ArrayList<>();

  /** Calls go to the library of this symbol. */
  Script(Symbol symbol, Span span) {
    this.symbol = symbol;
    this.span = span;
  }

  List<Stmt> statements() {
    return current;
  }

  Expr real(double value) {
    return Exprs.constant(value, symbol.real());
  }

  void add(Stmt stmt) {
    current.add(stmt);
  }

  void assign(Load target, Expr value) {
    add(new Assign(target, Exprs.cast(target.type(), value), span));
  }

  void increment(Load target, Expr value) {
    add(new Increment(target, value, span));
  }

  /** A new scalar, which is zero. */
  Load declare(String name, Type type) {
    Variable scalar = Variable.scalar(name, type, Span.NONE);
    add(new Declare(scalar, span));
    return Exprs.load(scalar);
  }

  Load declareReal(String name) {
    return declare(name, symbol.real());
  }

  /** The present value, for use at any later time. */
  Expr define(String name, Expr value) {
    if (value instanceof IntConst || value instanceof RealConst) {
      return value;
    }
    Load scalar = declare(name, value.type());
    assign(scalar, value);
    return scalar;
  }

  /** Zeros of the same shape. Their declaration is the last statement. */
  Operand like(String name, Operand model) {
    List<Expr> extents = model.packedExtents().stream().map(size -> define("size", size)).toList();
    Variable array = Variable.array(name, model.start().type(), extents, Span.NONE);
    add(new Declare(array, span));
    return model.packedIn(array);
  }

  /** From one number up to just before another. */
  void loop(String name, Expr from, Expr to, Consumer<Expr> body) {
    add(counted(name, from, to, body));
  }

  /** The same iterations in the opposite order. */
  void loopBack(String name, Expr from, Expr to, Consumer<Expr> body) {
    add(Integers.reversed(counted(name, from, to, body)));
  }

  private Stmt.For counted(String name, Expr from, Expr to, Consumer<Expr> body) {
    Type type = symbol.integer() == Type.INT ? Type.INT : Type.LONG;
    Variable counter = Variable.scalar(name, type, Span.NONE);
    return Integers.loop(
        counter, from, Integers.plus(to, -1), block(() -> body.accept(Exprs.load(counter))), span);
  }

  /** Visits the elements of one operand in the order of memory, with those of another. */
  void each(Operand one, Operand other, BiConsumer<Load, Load> body) {
    if (one instanceof Vector vector) {
      loop(
          "i",
          Integers.ZERO,
          vector.length(),
          i -> body.accept(vector.element(i), other.vector().element(i)));
      return;
    }
    Matrix stored = one.matrix().stored();
    Matrix beside = other.matrix().transposedIf(one.matrix().flipped());
    loop(
        "j",
        Integers.ZERO,
        stored.columns(),
        j ->
            loop(
                "i",
                stored.top(j),
                stored.bottom(j),
                i -> body.accept(stored.element(i, j), beside.element(i, j))));
  }

  void each(Operand operand, Consumer<Load> body) {
    each(operand, operand, (element, same) -> body.accept(element));
  }

  void either(Flag flag, Runnable yes, Runnable no) {
    if (flag.terms().isEmpty()) {
      (flag.constant() ? yes : no).run();
    } else {
      add(new If(flag.condition(), block(yes), block(no), span));
    }
  }

  void when(Flag flag, Runnable work) {
    either(flag, work, () -> {});
  }

  void when(BinaryOp comparison, Expr left, Expr right, Runnable work) {
    when(Flag.of(Integers.apply(comparison, left, right)), work);
  }

  private List<Stmt> block(Runnable work) {
    List<Stmt> outer = current;
    current = new ArrayList<>();
    work.run();
    List<Stmt> inner = current;
    current = outer;
    return inner;
  }

  /**
   * Calls a routine of BLAS by columns.
   *
   * @param arguments in Fortran's order: a {@link Flag} for each option, an {@link Operand} for an
   *     array and its step, an expression for any other, and last the place of any result
   */
  void call(Operation operation, Object... arguments) {
    Symbol callee = symbol.sibling(operation);
    Map<Formal, Expr> given = new EnumMap<>(Formal.class);
    given.put(Formal.LAYOUT, callee.option(Formal.LAYOUT, Flag.NO));
    List<Formal> open = new ArrayList<>(operation.formals());
    open.add(Formal.RESULT);
    for (Object argument : arguments) {
      Formal formal = open.removeFirst();
      if (argument instanceof Operand operand) {
        given.put(formal, operand.start());
        given.put(
            open.removeFirst(),
            operand instanceof Matrix matrix ? matrix.lead() : operand.vector().stride());
      } else {
        given.put(
            formal, argument instanceof Flag set ? callee.option(formal, set) : (Expr) argument);
      }
    }
    add(new LibraryCall(callee, given).statement(span));
  }
}
