package org.polyad.core.ir;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.polyad.core.source.Span;

/** A variable at file scope, which only unseen functions may write. It has no derivative. */
public sealed interface Global {
  Variable variable();

  /**
   * Defined elsewhere, so it is declared {@code extern} under exactly its name. With the FLAT
   * layout it is a pointer.
   */
  record Extern(Variable variable, boolean constant, Instances instances) implements Global {
    public Extern(Variable variable, boolean constant) {
      this(variable, constant, Instances.ONE);
    }
  }

  /** How many objects an {@link Extern} stands for. The body means that of the calling thread. */
  enum Instances {
    ONE,
    /** One for each thread. */
    THREAD_LOCAL,
    /** One for each thread if OpenMP is on. */
    THREADPRIVATE
  }

  /**
   * A constant table, with a constant expression for every element in row-major order. It is
   * copied.
   */
  record Table(Variable variable, List<Expr> elements) implements Global {}

  /**
   * An INT of Polyad's own, above zero, that users may define as a macro of the variable's name.
   */
  record Tunable(Variable variable, int value, String meaning) implements Global {}

  /** The length of a parameter that is a Java array. With subscripts, that of one of its rows. */
  record Length(Variable variable, String parameter) implements Global {
    /** A new variable for the lengths at some depth; at depth 0, for the parameter's own. */
    public static Length of(String parameter, int depth) {
      return new Length(
          new Variable(
              name(parameter, depth),
              Type.INT,
              Collections.nCopies(depth, Optional.empty()),
              depth > 1 ? Variable.Layout.ROWS : Variable.Layout.NESTED,
              Span.NONE),
          parameter);
    }

    /** That of its variable, such as {@code a[].length} at depth 1. */
    public static String name(String parameter, int depth) {
      return parameter + "[]".repeat(depth) + ".length";
    }
  }
}
