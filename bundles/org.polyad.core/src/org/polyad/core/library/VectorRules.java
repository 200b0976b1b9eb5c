package org.polyad.core.library;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.library.Operand.Vector;

/** Level 1 of BLAS, where a stride may be zero and the target may be the source. */
final class VectorRules {
  private VectorRules() {}

  /** {@code result = a . b}. */
  record Dot() implements Rule {
    @Override
    public void tangent(Forward call) {
      Expr sum = call.script().real(0);
      for (Formal side : List.of(Formal.A, Formal.B)) {
        Optional<Operand> tangent = call.tangent(side);
        if (tangent.isPresent()) {
          sum = Reals.plus(sum, call.algebra().inner(tangent.get(), call.value(other(side))));
        }
      }
      call.give(sum);
      call.run();
    }

    @Override
    public void adjoint(Backward call) {
      Expr seed = call.seed();
      for (Formal side : List.of(Formal.A, Formal.B)) {
        call.adjoint(side)
            .ifPresent(adjoint -> call.algebra().add(seed, call.before(other(side)), adjoint));
      }
    }

    private static Formal other(Formal side) {
      return side == Formal.A ? Formal.B : Formal.A;
    }
  }

  /** {@code result = |a|}, whose slope at zero is zero, like that of fabs. */
  record Norm() implements Rule {
    @Override
    public void tangent(Forward call) {
      call.run();
      Load slope = call.script().declareReal("slope");
      withDirection(
          call.script(),
          call.value(Formal.A),
          call.arguments().get(Formal.RESULT),
          unit -> call.script().assign(slope, call.algebra().inner(unit, call.target(Formal.A))));
      call.give(slope);
    }

    @Override
    public void adjoint(Backward call) {
      Expr seed = call.seed();
      withDirection(
          call.script(),
          call.before(Formal.A),
          call.result(),
          unit -> call.algebra().add(seed, unit, call.target(Formal.A)));
    }

    /** Dividing first keeps the range that nrm2 has. */
    private static void withDirection(Script script, Operand a, Expr norm, Consumer<Operand> use) {
      script.when(
          BinaryOp.NOT_EQUAL,
          norm,
          script.real(0),
          () -> {
            Operand unit = script.like("direction", a);
            script.each(unit, a, (to, from) -> script.assign(to, Reals.over(from, norm)));
            use.accept(unit);
          });
    }
  }

  /** {@code c += alpha * a}. */
  record Sum() implements Rule {
    @Override
    public void tangent(Forward call) {
      Operand target = call.target(Formal.C);
      Expr alpha = call.arguments().factor(Formal.ALPHA);
      call.tangent(Formal.A).ifPresent(tangent -> call.algebra().add(alpha, tangent, target));
      call.scalar(Formal.ALPHA)
          .ifPresent(tangent -> call.algebra().add(tangent, call.value(Formal.A), target));
      call.run();
    }

    @Override
    public void adjoint(Backward call) {
      Operand seed = call.target(Formal.C);
      Expr alpha = call.arguments().factor(Formal.ALPHA);
      call.scalar(Formal.ALPHA, () -> call.algebra().inner(seed, call.before(Formal.A)));
      call.adjoint(Formal.A).ifPresent(adjoint -> call.algebra().add(alpha, seed, adjoint));
    }
  }

  /** {@code c *= alpha}. */
  record Scaling() implements Rule {
    @Override
    public void tangent(Forward call) {
      Operand target = call.target(Formal.C);
      scale(call.script(), call.arguments(), target);
      call.scalar(Formal.ALPHA)
          .ifPresent(tangent -> call.algebra().add(tangent, call.value(Formal.C), target));
      call.run();
    }

    @Override
    public void adjoint(Backward call) {
      Operand seed = call.target(Formal.C);
      call.scalar(Formal.ALPHA, () -> call.algebra().inner(seed, call.before(Formal.C)));
      scale(call.script(), call.arguments(), seed);
    }

    private static void scale(Script script, LibraryCall call, Operand target) {
      script.call(Operation.SCAL, call.get(Formal.N), call.factor(Formal.ALPHA), target);
    }
  }

  /** {@code c = a}. */
  record Copy() implements Rule {
    @Override
    public void tangent(Forward call) {
      Operand target = call.target(Formal.C);
      call.tangent(Formal.A)
          .ifPresentOrElse(
              tangent -> call.algebra().copy(tangent, target), () -> call.algebra().clear(target));
      call.run();
    }

    @Override
    public void adjoint(Backward call) {
      Vector seed = call.target(Formal.C).vector();
      Optional<Vector> source = call.adjoint(Formal.A).map(Operand::vector);
      boolean apart =
          seed.stands().equals(Flag.NO)
              && source.filter(a -> a.start().variable().equals(seed.start().variable())).isEmpty();
      if (apart || source.isEmpty()) {
        source.ifPresent(adjoint -> call.algebra().add(call.algebra().one(), seed, adjoint));
        call.algebra().clear(seed);
        return;
      }
      Script script = call.script();
      script.loopBack(
          "i",
          Integers.ZERO,
          seed.length(),
          i -> {
            Expr taken = script.define("seed", seed.element(i));
            script.assign(seed.element(i), script.real(0));
            script.increment(source.get().element(i), taken);
          });
    }
  }

  /** Exchanges a and c. */
  record Swap() implements Rule {
    @Override
    public void tangent(Forward call) {
      Vector a = call.target(Formal.A).vector();
      call.script().call(Operation.SWAP, a.length(), a, call.target(Formal.C));
      call.run();
    }

    /** The order matters only where a stride is zero. */
    @Override
    public void adjoint(Backward call) {
      Vector a = call.target(Formal.A).vector();
      Vector c = call.target(Formal.C).vector();
      boolean anyOrder = a.stands().equals(Flag.NO) && c.stands().equals(Flag.NO);
      call.script()
          .call(
              Operation.SWAP, a.length(), anyOrder ? a : a.reversed(), anyOrder ? c : c.reversed());
    }
  }
}
