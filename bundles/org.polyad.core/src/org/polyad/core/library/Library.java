package org.polyad.core.library;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Argument;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/**
 * The routines that need no pragma. A front end gives {@link #call} a symbol and its arguments; the
 * derivation and the printers ask the rest of the calls that it has made.
 */
public final class Library {
  /** For a call that does not fit its routine. */
  static final String REMEDY =
      "declare and call it as the library does; if it is your own, give the file that defines it";

  private Library() {}

  /** How an interface takes an argument. */
  public enum Passing {
    VALUE,
    /** One number, by its address. It is only read. */
    REFERENCE,
    READ_ARRAY,
    /** An array that is written, or LAPACK's info. */
    WRITTEN
  }

  /**
   * A parameter of a routine.
   *
   * @param type of the number or the elements, in a library whose sizes have 32 bits
   */
  public record Expected(String name, Passing passing, Type type) {}

  /**
   * What a routine takes and returns.
   *
   * @param parameters without the hidden lengths of Fortran's options
   */
  public record Shape(List<Expected> parameters, Optional<Type> result) {}

  /**
   * What a derivation knows of a call.
   *
   * @param varies whether an argument, or an array by its first element, has a derivative there
   * @param of the same element of the derivative
   */
  public record Slopes(Predicate<Expr> varies, UnaryOperator<Load> of) {}

  /** Nothing if no rule has this symbol, which is the linker's: cblas_dgemm, or dgemm_. */
  public static Optional<Shape> shape(String name) {
    return Symbol.named(name)
        .map(
            symbol -> {
              List<Formal> formals = Binding.formals(symbol);
              return new Shape(
                  formals.stream()
                      .map(
                          formal ->
                              new Expected(
                                  formal == Formal.RESULT ? "info" : formal.spelling(),
                                  passing(symbol, formal),
                                  symbol.type(formal)))
                      .toList(),
                  symbol.result().filter(any -> !formals.contains(Formal.RESULT)));
            });
  }

  /** For an argument that is a number where an address is due, or the other way round. */
  public static Rejection misfit(String name, int position, Expected expected, Span span) {
    return Rejection.at(
        span,
        "the library's "
            + name
            + " takes "
            + (expected.passing() == Passing.VALUE ? "a number" : "an address of numbers")
            + " as argument "
            + (position + 1),
        REMEDY);
  }

  private static Passing passing(Symbol symbol, Formal formal) {
    if (formal == Formal.RESULT || symbol.operation().writes(formal)) {
      return Passing.WRITTEN;
    }
    if (formal.isArray()) {
      return Passing.READ_ARRAY;
    }
    return symbol.fortran() ? Passing.REFERENCE : Passing.VALUE;
  }

  /**
   * The statements for a call of a routine that has a {@link #shape}. Each address in them has its
   * intent, and the count of elements from it to the last that the routine may touch.
   *
   * @param arguments as the source has them, with or without hidden lengths. A scalar or an
   *     option's first letter may be a value or an address. The counts and intents of addresses are
   *     ignored. The type of the sizes tells whether the library's have 32 or 64 bits.
   * @throws Rejection if they do not fit the routine
   */
  public static List<Stmt> call(
      String name, List<Argument> arguments, Optional<Load> result, Span span) {
    return new Binding(Symbol.named(name).orElseThrow(), arguments, span).statements(result);
  }

  /** The calls of routines in a block, at any depth. */
  public static List<Invoke> calls(List<Stmt> block) {
    return Stmts.all(block).stream()
        .filter(stmt -> stmt instanceof Invoke call && call.callee().hasRule())
        .map(Invoke.class::cast)
        .toList();
  }

  /** The usual names of the libraries that a block calls, in the order for a linker. */
  public static List<String> linked(List<Stmt> block) {
    List<Symbol> symbols = calls(block).stream().map(Symbol::of).toList();
    List<String> names = new ArrayList<>();
    if (symbols.stream().anyMatch(symbol -> symbol.isLapack() && !symbol.fortran())) {
      names.add("lapacke");
    }
    if (symbols.stream().anyMatch(Symbol::isLapack)) {
      names.add("lapack");
    }
    if (!symbols.isEmpty()) {
      names.add("blas");
    }
    return names;
  }

  /** About the trips of the loops, one within the other, that a call stands for. */
  public static List<Expr> trips(Invoke call) {
    Map<Formal, Expr> given = LibraryCall.arguments(call);
    Expr n = Objects.requireNonNull(given.get(Formal.N));
    return List.of(n, given.getOrDefault(Formal.M, n), given.getOrDefault(Formal.K, n))
        .subList(0, Symbol.of(call).operation().level().depth());
  }

  /** Replaces a call through which a derivative passes. */
  public static List<Stmt> tangent(Invoke call, Slopes slopes, UnaryOperator<Expr> tangentOf) {
    Forward forward = new Forward(call, slopes, tangentOf);
    Symbol.of(call).operation().rule().tangent(forward);
    return forward.script().statements();
  }

  /**
   * The reversed code of a call through which a derivative passes.
   *
   * @param resolved the call, with the scalars and subscripts that it had
   * @param copies for each of its {@link #savings}, that variable with the values that it had, or
   *     nothing if they are still in their place
   * @param spread passes an adjoint on to what an expression of the call reads
   */
  public static List<Stmt> adjoint(
      Invoke call,
      Invoke resolved,
      Slopes slopes,
      Function<Saving.Need, Optional<Variable>> copies,
      BiFunction<Expr, Expr, List<Stmt>> spread) {
    Backward backward = new Backward(call, resolved, slopes, copies);
    Symbol.of(call).operation().rule().adjoint(backward);
    return backward.finish(spread);
  }

  /** All that the adjoint of a {@link #pinned} call would ask for, if all but constants varied. */
  public static List<Saving> savings(Invoke call) {
    Set<Saving.Need> needs = new LinkedHashSet<>();
    adjoint(
        call,
        call,
        new Slopes(value -> !(value instanceof RealConst), load -> load),
        need -> {
          needs.add(need);
          return Optional.empty();
        },
        (value, adjoint) -> List.of());
    return needs.stream().map(need -> Saving.of(call, need)).toList();
  }

  /** Ends with the call, none of whose scalars and subscripts then reads what it writes. */
  public static List<Stmt> pinned(Invoke call) {
    Script script = new Script(Symbol.of(call), call.span());
    script.add(pinned(call, script));
    return script.statements();
  }

  static Invoke pinned(Invoke call, Script script) {
    Set<Variable> written = Stmts.written(List.of(call));
    return (Invoke)
        Stmts.mapOperands(
            call,
            value -> Exprs.reads(value, written::contains) ? script.define("given", value) : value);
  }

  /** What must hold after a call for it to have second derivatives. */
  public static List<Stmt> smoothness(Invoke call) {
    Symbol symbol = Symbol.of(call);
    if (symbol.operation() != Operation.NRM2) {
      return List.of();
    }
    LibraryCall norm = new LibraryCall(symbol, LibraryCall.arguments(call));
    Expr smooth =
        Exprs.binary(
            BinaryOp.OR,
            Exprs.binary(BinaryOp.NOT_EQUAL, norm.get(Formal.RESULT), Integers.ZERO),
            Exprs.binary(BinaryOp.LESS_EQUAL, norm.get(Formal.N), Integers.ZERO));
    return List.of(
        new Require(smooth, symbol.name() + " has no second derivatives at zero", call.span()));
  }

  /**
   * The body of a finished procedure for a printer of C, to which no rule applies any more. Options
   * are spelled as letters. The header that defines a struct may declare the same routines with
   * other types, so beside one they get other names.
   */
  public static List<Stmt> forC(Procedure procedure) {
    return forC(
        procedure,
        procedure.parameters().stream()
            .anyMatch(
                parameter ->
                    parameter instanceof Parameter.Struct struct
                        && struct.declarations().stream()
                            .anyMatch(line -> line.contains("#include"))));
  }

  /** Likewise, where the printer knows whether it includes the user's headers. */
  public static List<Stmt> forC(Procedure procedure, boolean besideHeaders) {
    return Stmts.rewrite(
        procedure.body(),
        stmt ->
            List.of(
                stmt instanceof Invoke call && call.callee().hasRule()
                    ? new Invoke(
                        new CInterface(Symbol.of(call), besideHeaders).external(),
                        call.arguments().stream().map(Library::spelled).toList(),
                        call.result(),
                        call.span())
                    : stmt));
  }

  private static Argument spelled(Argument argument) {
    return argument instanceof Argument.Value(IntConst(long code, Type type))
            && type == Type.CHAR
            && code >= 'A'
            && code <= 'z'
            && Character.isLetter((char) code)
        ? new Argument.Verbatim("'" + (char) code + "'")
        : argument;
  }
}
