package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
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
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.code.BlockBuilder;
import org.polyad.core.lower.code.InlinedCalls;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.source.Span;
import org.polyad.lang.c.memory.Address;
import org.polyad.lang.c.memory.Memory;
import org.polyad.lang.c.memory.Numeric;
import org.polyad.lang.c.memory.Place;
import org.polyad.lang.c.memory.Pointer;
import org.polyad.lang.c.memory.Value;
import org.polyad.lang.c.syntax.SourceSize;
import org.polyad.lang.c.syntax.Subroutine;

/** Collects the statements of a kernel, among which pointers are still parts of addresses. */
final class Code extends BlockBuilder {
  /** A larger expression is given a variable rather than repeated at each use. */
  private static final int LARGEST_REPEATED = 24;

  final Memory memory = new Memory(facts());
  final InlinedCalls<Subroutine> expansion =
      new InlinedCalls<>(SourceSize.OPERATIONS, SourceSize::tooLong);
  private final List<Variable> declared = new ArrayList<>();

  Code() {
    super(SourceSize.NESTING, SourceSize::tooDeep);
  }

  /** Counts work, and stops it if there is too much. */
  void count(boolean statement, Supplier<Span> span) {
    expansion.charge(statement ? 1 : 0, 1, span);
  }

  @Override
  public void add(Stmt stmt) {
    if (stmt instanceof Declare declare) {
      declared.add(declare.variable());
    }
    count(false, stmt::span);
    super.add(stmt);
  }

  /** Every local so far, in the order of declaration. */
  List<Variable> declared() {
    return declared;
  }

  /** It may stand for a parameter of an inlined function, so reports name the line that sets it. */
  @Override
  public Load declare(String name, Type type, Span span) {
    return new Load(super.declare(name, type, span).variable(), List.of(), span);
  }

  /** Declares a scalar with the only value that it ever has. */
  Expr define(Variable variable, Expr value, Span span) {
    Load load = new Load(variable, List.of(), span);
    Expr converted = Exprs.cast(variable.type(), value);
    add(new Declare(variable, span));
    add(new Assign(load, converted, span));
    facts().define(variable, converted);
    return load;
  }

  private boolean isRepeatable(Expr value) {
    int largest = value.type().isReal() ? 1 : LARGEST_REPEATED;
    return Exprs.size(value) <= largest && facts().isStable(value);
  }

  /** Also in a form that may be used often. */
  @Override
  public Expr stable(String name, Expr value, Span span) {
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

  @Override
  public Predicate<Variable> changedBy(List<Stmt> block) {
    Set<Variable> written = Stmts.written(block);
    return read -> written.stream().anyMatch(target -> memory.mayOverlap(read, target));
  }
}
