package org.polyad;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.polyad.core.FrontEnd;
import org.polyad.core.Request;
import org.polyad.core.driver.RowLengths;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Procedure;
import org.polyad.core.source.Rejection;
import org.polyad.core.whole.WholeCompiler;

/**
 * Chooses how a function is differentiated: as one kernel with its calls inlined, which gives the
 * faster code, or else procedure by procedure.
 */
record Routes(Program program, FrontEnd.Unit unit, Options options, long operations) {
  Derivative derive() {
    String function = program.function(unit);
    Request plain = request(function, Map.of());
    Optional<FrontEnd.Translated> whole = translated(function);
    boolean served = whole.isPresent() && WholeCompiler.serves(plain);
    if (served && !WholeCompiler.mayInline()) {
      return asWhole(whole.get(), plain);
    }
    Optional<Rejection> refusal = Optional.empty();
    if (served && WholeCompiler.outgrowsInlining(whole.get().program())) {
      try {
        return asWhole(whole.get(), plain);
      } catch (Rejection rejection) {
        refusal = Optional.of(rejection);
      }
    }
    try {
      Procedure original = program.lower(unit);
      return new Derivative(program, options, RowLengths.compile(original, request(original)));
    } catch (Rejection inlined) {
      if (!served || inlined.isConclusive()) {
        throw inlined;
      }
      try {
        if (refusal.isPresent()) {
          throw refusal.get();
        }
        return asWhole(whole.get(), plain);
      } catch (Rejection obstacles) {
        throw (Rejection) obstacles.worded(inlined).initCause(obstacles);
      }
    }
  }

  /** What stops even the reading of a signature stops a kernel too, which then reports it. */
  private Optional<FrontEnd.Translated> translated(String function) {
    try {
      return unit.translate(function);
    } catch (Rejection unreadable) {
      return Optional.empty();
    }
  }

  private Derivative asWhole(FrontEnd.Translated whole, Request request) {
    program.accept(whole.program());
    return new Derivative(program, options, WholeCompiler.compile(whole, request));
  }

  Request request(Procedure original) {
    Map<String, Expr> extents = new LinkedHashMap<>();
    options
        .extents()
        .forEach(
            (name, count) ->
                extents.putAll(
                    Extents.of(original, name, () -> unit.lowerExtent(original, count))));
    return request(original.name(), extents);
  }

  private Request request(String function, Map<String, Expr> extents) {
    Request.Mode mode =
        switch (options.mode()) {
          case ADJOINT -> Request.Mode.ADJOINT;
          case TANGENT -> Request.Mode.TANGENT;
          case PRIMAL -> Request.Mode.PRIMAL;
          case HESSIAN -> Request.Mode.HESSIAN;
          case JACOBIAN -> options.sparse() ? Request.Mode.SPARSE_JACOBIAN : Request.Mode.JACOBIAN;
        };
    String name = options.name().orElse(function + options.suffix());
    return new Request(
        mode,
        name,
        options.wrt(),
        options.of(),
        options.gradientOnly(),
        options.target() != Target.C,
        options.checkpoints(),
        extents,
        operations,
        options.target() == Target.CUDA,
        switch (options.strategy()) {
          case GATHER -> options.tiling() ? Request.Strategy.TILED : Request.Strategy.PLAIN;
          case SCATTER -> Request.Strategy.SCATTER;
        },
        options.vector() || options.mode() == Mode.JACOBIAN,
        options.python());
  }
}
