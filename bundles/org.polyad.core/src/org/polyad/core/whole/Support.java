package org.polyad.core.whole;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.polyad.core.algebra.Interval;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Type;
import org.polyad.core.source.Span;

/**
 * Calls of the helpers that generated code brings along. Each takes the state of the call first.
 */
public final class Support {

  /** The state of one call of the derivative. */
  public static final Cell RUN =
      new Cell(
          "run",
          new DataType.Opaque("polyad_run", Home.Generated.HELPER).pointer(),
          Cell.Kind.REGISTER,
          Span.NONE);

  static final int ACTIVE = 1;
  static final int PASSIVE = 2;
  static final int WRITTEN = 4;
  static final int OUTPUT = 8;
  static final int NAMED = 16;

  private static final int TABLE = 256;

  private Support() {}

  /** The flags of a root that count the tables of pointers between a pointer and its numbers. */
  static int tables(DataType.PointerTo pointer) {
    return pointer.target().leaf() instanceof DataType.PointerTo inner ? TABLE + tables(inner) : 0;
  }

  static boolean isCall(Stmt stmt, String helper) {
    return isBookkeeping(stmt) && ((Call) stmt).callee().orElseThrow().name().equals(helper);
  }

  static boolean isAsked(Expr expr, String helper) {
    return expr instanceof Expr.Asked asked && asked.helper().name().equals(helper);
  }

  private static List<Operand> withRun(Operand... arguments) {
    return Stream.concat(Stream.of(RUN.place().value()), Stream.of(arguments)).toList();
  }

  private static Callee helper(String name, DataType result) {
    return new Callee(
        name,
        new DataType.Code(result, List.of(), true),
        Callee.Nature.CONTAINED,
        Home.Generated.HELPER,
        false);
  }

  static Stmt call(String name, Span span, Operand... arguments) {
    return new Call(
        new Address.Entry(helper(name, DataType.NOTHING)),
        withRun(arguments),
        Optional.empty(),
        span);
  }

  /** For a helper that has a variant for each type of result. */
  static Stmt discarded(String name, Type result, Span span) {
    return new Call(
        new Address.Entry(helper(name, DataType.of(result))), withRun(), Optional.empty(), span);
  }

  static Expr ask(String name, Type result, Operand... arguments) {
    return new Expr.Asked(helper(name, DataType.of(result)), withRun(arguments));
  }

  static Address address(String name, Operand... arguments) {
    return new Address.Asked(helper(name, DataType.NOTHING.pointer()), withRun(arguments));
  }

  static Operand number(long value) {
    return Operand.of(Exprs.integer(value));
  }

  /** The size of some elements. */
  static Operand bytes(Interval range, Type element) {
    return Operand.of(
        Exprs.binary(
            BinaryOp.MULTIPLY,
            Exprs.cast(Type.ULONG, range.size()),
            new Expr.SizeOf(DataType.of(element))));
  }

  static Stmt save(Expr value, Span span) {
    return call("save", span, Operand.of(value));
  }

  static Expr restore(Type type) {
    return ask("restore", type);
  }

  /** Whether a statement only keeps the books, so that several may share a line. */
  public static boolean isBookkeeping(Stmt stmt) {
    return stmt instanceof Call call
        && call.callee().filter(callee -> callee.home().equals(Home.Generated.HELPER)).isPresent();
  }
}
