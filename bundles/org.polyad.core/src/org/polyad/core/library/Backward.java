package org.polyad.core.library;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Variable;

/** A call while its adjoint is written. */
final class Backward {
  private final Script script;
  private final LibraryCall call;
  private final Map<Formal, Expr> original;
  private final Library.Slopes slopes;
  private final Function<Saving.Need, Optional<Variable>> copies;
  private final Map<Formal, Expr> scalars = new EnumMap<>(Formal.class);

  /** See {@link Library#adjoint}. */
  Backward(
      Invoke invoke,
      Invoke resolved,
      Library.Slopes slopes,
      Function<Saving.Need, Optional<Variable>> copies) {
    Symbol symbol = Symbol.of(invoke);
    this.script = new Script(symbol, invoke.span());
    this.slopes = slopes;
    this.copies = copies;
    this.original = LibraryCall.arguments(invoke);
    this.call = new LibraryCall(symbol, LibraryCall.arguments(resolved), script::define);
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

  /** As the call found it. Only what is asked for is stored. */
  Operand before(Formal array) {
    return saved(array, false);
  }

  /** As the call left it. */
  Operand after(Formal array) {
    return saved(array, true);
  }

  private Operand saved(Formal array, boolean after) {
    Operand operand = call.operand(array);
    return copies
        .apply(new Saving.Need(array.name(), after))
        .map(operand::packedIn)
        .orElse(operand);
  }

  Expr result() {
    return copies
        .apply(new Saving.Need(Formal.RESULT.name(), true))
        .<Expr>map(Exprs::load)
        .orElse(call.get(Formal.RESULT));
  }

  boolean varies(Formal formal) {
    return Optional.ofNullable(original.get(formal)).filter(slopes.varies()).isPresent();
  }

  /** Of an array that is only read. Nothing if it does not vary. */
  Optional<Operand> adjoint(Formal array) {
    return varies(array) ? Optional.of(target(array)) : Optional.empty();
  }

  /** The adjoint of an array that is written. */
  Operand target(Formal array) {
    Operand operand = call.operand(array);
    return operand.from(slopes.of().apply(operand.start()));
  }

  /** Takes the result's adjoint, and leaves zero in its place. */
  Expr seed() {
    Load adjoint = slopes.of().apply((Load) call.get(Formal.RESULT));
    Expr seed = script.define("seed", adjoint);
    script.assign(adjoint, script.real(0));
    return seed;
  }

  /** Computes the adjoint of alpha or beta if that varies, outside any branch or loop. */
  void scalar(Formal factor, Supplier<Expr> adjoint) {
    if (varies(factor)) {
      scalars.put(factor, adjoint.get());
    }
  }

  /** All the code, which ends by passing the adjoints of alpha and beta on. */
  List<Stmt> finish(BiFunction<Expr, Expr, List<Stmt>> spread) {
    scalars.forEach(
        (factor, adjoint) ->
            spread
                .apply(Objects.requireNonNull(original.get(factor)), adjoint)
                .forEach(script::add));
    return script.statements();
  }
}
