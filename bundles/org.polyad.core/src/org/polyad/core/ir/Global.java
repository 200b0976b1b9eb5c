package org.polyad.core.ir;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.polyad.core.source.Span;

/** A variable that outlives the call. */
public sealed interface Global {
  Variable variable();

  /**
   * A scalar or an array of the program's own, which the body may read and write as it does a
   * parameter that is passed by address. Its extents are binding.
   *
   * @param constant whether the body may not write it
   * @param member present if the symbol is a struct, and this is one of its members
   */
  record Extern(Variable variable, boolean constant, Symbol symbol, Optional<Member> member)
      implements Global {
    /** One that is a symbol by itself. */
    public Extern(Variable variable, boolean constant) {
      this(
          variable,
          constant,
          new Symbol(variable.name(), Instances.ONE, false, false, List.of()),
          Optional.empty());
    }

    /** How the body reaches it. */
    public Parameter.Plain part() {
      return new Parameter.Plain(variable, constant ? Intent.IN : Intent.INOUT, true, false);
    }

    /** What options call it, or the struct that holds it. */
    public String root() {
      return member.map(one -> one.owner().name()).orElse(variable.name());
    }

    /** With another variable, if the map has one for its own. */
    public Extern with(Map<Variable, Variable> others) {
      return new Extern(others.getOrDefault(variable, variable), constant, symbol, member);
    }
  }

  /**
   * What the program defines, and generated code only declares.
   *
   * @param name for the linker
   * @param pointer whether it holds the address of the data, which the body never changes
   * @param blank whether the sources define it without a value, so that a set-up must give it one
   * @param header lines that also declare it, with a type that the variable does not tell exactly;
   *     mostly none
   */
  record Symbol(
      String name, Instances instances, boolean pointer, boolean blank, List<String> header) {}

  /**
   * The place of an {@link Extern} in a struct.
   *
   * @param owner without any members
   * @param path as for a {@link Parameter.Member}
   */
  record Member(Parameter.Struct owner, String path) {}

  /** How many objects a {@link Symbol} stands for. The body means that of the calling thread. */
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
