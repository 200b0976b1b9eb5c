package org.polyad.core.library;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Stmt.Invoke;

/** A call while its tangent is written. */
final class Forward {
  private final Script script;
  private final LibraryCall call;
  private final Invoke pinned;
  private final Map<Formal, Expr> original;
  private final Library.Slopes slopes;
  private final Map<Formal, Expr> scalars = new EnumMap<>(Formal.class);

  Forward(Invoke invoke, Library.Slopes slopes, UnaryOperator<Expr> tangentOf) {
    Symbol symbol = Symbol.of(invoke);
    this.script = new Script(symbol, invoke.span());
    this.slopes = slopes;
    this.original = LibraryCall.arguments(invoke);
    original.forEach(
        (formal, value) -> {
          if (formal.kind() == Formal.Kind.REAL && slopes.varies().test(value)) {
            scalars.put(formal, script.define(formal.spelling() + "d", tangentOf.apply(value)));
          }
        });
    this.pinned = Library.pinned(invoke, script);
    this.call = new LibraryCall(symbol, LibraryCall.arguments(pinned), script::define);
  }

  Script script() {
    return script;
  }

  Algebra algebra() {
    return new Algebra(script);
  }

  LibraryCall arguments() {
    return call;
  }

  /** As it is at this point, before or after {@link #run}. */
  Operand value(Formal array) {
    return call.operand(array);
  }

  /** Of an array that is only read. Nothing if it does not vary. */
  Optional<Operand> tangent(Formal array) {
    return Optional.ofNullable(original.get(array))
        .filter(slopes.varies())
        .map(any -> target(array));
  }

  /** The tangent of an array that is written. */
  Operand target(Formal array) {
    return value(array).from(slopes.of().apply(value(array).start()));
  }

  /** The tangent of alpha or beta. Nothing if it does not vary. */
  Optional<Expr> scalar(Formal factor) {
    return Optional.ofNullable(scalars.get(factor));
  }

  /** Makes the call itself. */
  void run() {
    script.add(pinned);
  }

  /** Sets the result's tangent. */
  void give(Expr tangent) {
    script.assign(slopes.of().apply((Load) call.get(Formal.RESULT)), tangent);
  }
}
