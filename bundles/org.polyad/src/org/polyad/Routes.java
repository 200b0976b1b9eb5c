package org.polyad;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.Compilation;
import org.polyad.core.FrontEnd;
import org.polyad.core.Request;
import org.polyad.core.driver.RowLengths;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Procedure;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Rejection;
import org.polyad.core.whole.WholeCompiler;

/**
 * Chooses how a function is differentiated: as one kernel with its calls inlined, which gives the
 * faster code, or else procedure by procedure.
 */
record Routes(Program program, FrontEnd.Unit unit, Options options, long operations) {
  /** With fewer statements in its calls, a function is inlined without a look at the whole. */
  private static final int FEW_STATEMENTS = 100;

  Derivative derive() {
    String function = program.function(unit);
    Request plain = request(function, Map.of());
    if (!WholeCompiler.serves(plain)) {
      return asKernel(lowerAlone(function));
    }
    Optional<Rejection> refusal = Optional.empty();
    Optional<FrontEnd.Translated> whole = Optional.empty();
    try {
      if (!WholeCompiler.mayInline() || unit.inlinedStatements(function) > FEW_STATEMENTS) {
        whole = translate();
      }
      if (whole.isPresent()
          && (!WholeCompiler.mayInline()
              || WholeCompiler.outgrowsInlining(whole.get().program()))) {
        return asWhole(whole.get(), plain);
      }
    } catch (Rejection obstacles) {
      if (!WholeCompiler.mayInline()) {
        throw obstacles;
      }
      refusal = Optional.of(obstacles);
    }
    try {
      return asKernel(program.lower(unit));
    } catch (Rejection inlined) {
      if (refusal.isPresent()) {
        throw (Rejection) Refusals.ofBoth(inlined, refusal.get()).initCause(inlined);
      }
      return after(inlined, whole, plain);
    }
  }

  /** As a kernel, however large. */
  Derivative inlined() {
    return asKernel(program.lower(unit));
  }

  /** The second route, once the first has failed. */
  private Derivative after(
      Rejection inlined, Optional<FrontEnd.Translated> known, Request request) {
    Optional<Derivative> derivative;
    try {
      derivative =
          known
              .or(this::translate)
              .map(
                  whole ->
                      new Derivative(
                          program,
                          options,
                          Refusals.explained(compile(whole, request, this::extents), inlined)));
    } catch (Rejection obstacles) {
      throw (Rejection) Refusals.ofBoth(inlined, obstacles).initCause(obstacles);
    }
    return derivative.filter(any -> !inlined.isConclusive()).orElseThrow(() -> inlined);
  }

  /** The parameters and the result, whichever route reads them. */
  Procedure outline() {
    try {
      return program.lower(unit);
    } catch (Rejection inlined) {
      if (inlined.isConclusive()) {
        throw inlined;
      }
      return WholeCompiler.outline(
          translate().filter(whole -> whole.obstacles().isEmpty()).orElseThrow(() -> inlined));
    }
  }

  /** For a request that only a kernel can serve. */
  private Procedure lowerAlone(String function) {
    try {
      return program.lower(unit);
    } catch (Rejection inlined) {
      throw !inlined.isConclusive() && hasWholeAdjoint(function)
          ? Refusals.unserved(inlined)
          : inlined;
    }
  }

  private boolean hasWholeAdjoint(String function) {
    Request adjoint =
        request(function, Map.of())
            .forPart(Request.Mode.ADJOINT, function + "_b")
            .choosing(options.wrt(), options.of())
            .unscheduled();
    try {
      return translate().map(whole -> compile(whole, adjoint, original -> Map.of())).isPresent();
    } catch (Rejection obstacles) {
      return false;
    }
  }

  private Optional<FrontEnd.Translated> translate() {
    return program.translate(unit);
  }

  private Derivative asKernel(Procedure original) {
    return new Derivative(program, options, RowLengths.compile(original, request(original)));
  }

  private Derivative asWhole(FrontEnd.Translated whole, Request request) {
    return new Derivative(program, options, compile(whole, request, this::extents));
  }

  private Compilation compile(
      FrontEnd.Translated whole, Request request, Function<Procedure, Map<String, Expr>> extents) {
    Map<Boolean, List<Diagnostic>> audit =
        unit.audit(whole.program()).stream()
            .collect(
                Collectors.partitioningBy(found -> found.severity() == Diagnostic.Severity.ERROR));
    program.accept(whole.program(), audit.getOrDefault(false, List.of()));
    List<Diagnostic> obstacles =
        Stream.concat(audit.getOrDefault(true, List.of()).stream(), whole.obstacles().stream())
            .toList();
    try {
      return WholeCompiler.compile(whole.with(obstacles), request, extents);
    } catch (Rejection found) {
      throw (Rejection) Refusals.byKind(found.diagnostics()).initCause(found);
    }
  }

  Request request(Procedure original) {
    return request(original.name(), extents(original));
  }

  private Map<String, Expr> extents(Procedure original) {
    Map<String, Expr> extents = new LinkedHashMap<>();
    options
        .extents()
        .forEach(
            (name, count) ->
                extents.putAll(
                    Extents.of(original, name, () -> unit.lowerExtent(original, count))));
    return extents;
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
        options.python(),
        false);
  }
}
