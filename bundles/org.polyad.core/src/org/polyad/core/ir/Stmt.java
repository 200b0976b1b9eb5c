package org.polyad.core.ir;

import java.util.List;
import java.util.Optional;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.source.Span;

/** A statement. A block is a list of them, and is the scope of what it declares. */
public sealed interface Stmt {
  Span span();

  /** Brings a local into scope, filled with zeros. An extent below zero counts as zero. */
  record Declare(Variable variable, Span span) implements Stmt {}

  /** {@code target = value}, where both have one type. */
  record Assign(Load target, Expr value, Span span) implements Stmt {}

  /**
   * {@code target += value}, where both have one type. A kind of its own, since increments commute.
   *
   * @param atomic whether threads may run it on one element at the same time
   */
  record Increment(Load target, Expr value, boolean atomic, Span span) implements Stmt {
    public Increment(Load target, Expr value, Span span) {
      this(target, value, false, span);
    }
  }

  /**
   * Counts from first to last inclusive, by a step that is not zero. The loop declares its counter,
   * an INT or a LONG like its bounds. The body changes neither it nor the values of the bounds.
   */
  record For(
      Variable counter,
      Expr first,
      Expr last,
      long step,
      List<Stmt> body,
      Execution execution,
      Span span)
      implements Stmt {
    public For {
      body = List.copyOf(body);
    }

    public For(Variable counter, Expr first, Expr last, long step, List<Stmt> body, Span span) {
      this(counter, first, last, step, body, Execution.IN_ORDER, span);
    }

    public For withBody(List<Stmt> other) {
      return new For(counter, first, last, step, other, execution, span);
    }

    public For run(Execution other) {
      return new For(counter, first, last, step, body, other, span);
    }

    /** The bound that no value of the counter is below. */
    public Expr low() {
      return step > 0 ? first : last;
    }

    /** The bound that no value of the counter is above. */
    public Expr high() {
      return step > 0 ? last : first;
    }
  }

  /**
   * A loop whose trip count is not known when it starts.
   *
   * @param execution in order, and perhaps marked for checkpoints or as a solver
   */
  record While(Expr condition, List<Stmt> body, Execution execution, Span span) implements Stmt {
    public While {
      body = List.copyOf(body);
    }

    public While(Expr condition, List<Stmt> body, Span span) {
      this(condition, body, Execution.IN_ORDER, span);
    }

    public While run(Execution other) {
      return new While(condition, body, other, span);
    }

    public boolean fixedPoint() {
      return execution instanceof Execution.FixedPoint;
    }
  }

  /** A branch. Either block may be empty. */
  record If(Expr condition, List<Stmt> whenTrue, List<Stmt> whenFalse, Span span) implements Stmt {
    public If {
      whenTrue = List.copyOf(whenTrue);
      whenFalse = List.copyOf(whenFalse);
    }
  }

  /**
   * A block that {@link Exit} may leave early: the form of break, continue, return, switch and a
   * forward goto. Only front ends write it; normalising removes it.
   */
  record Exitable(Label label, List<Stmt> body, Span span) implements Stmt {
    public Exitable {
      body = List.copyOf(body);
    }
  }

  /** Goes on after the enclosing {@link Exitable} that has this label. */
  record Exit(Label label, Span span) implements Stmt {}

  /** Fails through POLYAD_FAIL unless the condition holds. Runs once, in the forward sweep. */
  record Require(Expr condition, String message, Span span) implements Stmt {}

  /** Calls a function whose body is not seen. It is never repeated, and never runs in parallel. */
  record Invoke(External callee, List<Argument> arguments, Optional<Load> result, Span span)
      implements Stmt {
    public Invoke {
      arguments = List.copyOf(arguments);
    }
  }

  /** Puts a value on a tape. */
  record Push(Variable tape, Expr value, Span span) implements Stmt {}

  /** Takes the latest value off a tape. */
  record Pop(Variable tape, Load target, Span span) implements Stmt {}

  /** What only a {@link WholeProgram} has. */
  sealed interface OnMemory extends Stmt {
    /** For a pass over kernels, which never meets one. */
    default IllegalArgumentException inKernel() {
      return new IllegalArgumentException("a kernel has no memory but its variables: " + this);
    }
  }

  /** Brings a cell into scope. A register starts as null, and anything else without a value. */
  record Create(Cell cell, Span span) implements OnMemory {}

  /** {@code target = value}, where both have one type. */
  record Store(Place target, Operand value, Span span) implements OnMemory {}

  /**
   * Calls a procedure.
   *
   * @param result a whole local
   */
  record Call(Address target, List<Operand> arguments, Optional<Place> result, Span span)
      implements OnMemory {
    public Call {
      arguments = List.copyOf(arguments);
    }

    /** Nothing for a call through a pointer. */
    public Optional<Callee> callee() {
      return target instanceof Address.Entry(Callee callee)
          ? Optional.of(callee)
          : Optional.empty();
    }

    public Callee.Nature nature() {
      return callee().map(Callee::nature).orElse(Callee.Nature.UNSEEN);
    }

    public boolean isExempt() {
      return callee().filter(Callee::isExempt).isPresent();
    }

    /** Whether a rule or the user gives the derivative of what it calls. */
    public boolean isRuled() {
      return callee().flatMap(Callee::kernel).isPresent();
    }

    public DataType.Code type() {
      return (DataType.Code) target.type().target();
    }
  }

  /**
   * A comment about the code that follows. May hold users' names.
   *
   * @param text steers no pass
   * @param starts present at a boundary between the sweeps of an adjoint
   */
  record Note(String text, Optional<Sweep> starts, Span span) implements Stmt {
    public Note(String text, Span span) {
      this(text, Optional.empty(), span);
    }

    public Note(Sweep starts, Span span) {
      this(starts.title(), Optional.of(starts), span);
    }
  }
}
