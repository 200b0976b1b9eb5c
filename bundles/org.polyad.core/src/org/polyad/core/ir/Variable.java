package org.polyad.core.ir;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.polyad.core.source.Span;

/**
 * A scalar or an array. Compared by identity: the name is a wish, and printers settle clashes.
 * Distinct variables never share memory.
 */
public final class Variable {
  /** How subscripts find an element. */
  public enum Layout {
    /** Row-major, and declared as C does it: {@code a[n][m]}, {@code (*a)[m]} or {@code *a}. */
    NESTED,
    /** Row-major behind a flat pointer, as in the loop language. */
    FLAT,
    /** A table of pointers to distinct rows: {@code double **a}. No extent is known. */
    ROWS,
    /** A stack that grows, reached only by {@link Stmt.Push} and {@link Stmt.Pop}. Has rank 0. */
    TAPE
  }

  /** What a variable is to differentiation. The variables of a source have the first. */
  public enum Use {
    VALUE,
    /** An array of values, of which no element is read before it is written. It needs no zeros. */
    STORE,
    /** Has no derivative of any order, whatever it is computed from. */
    FROZEN,
    /**
     * Measures how far derivatives have converged. A tangent does not differentiate what assigns a
     * gauge, but measures its own derivatives in the same way. A real gauge has a twin for that; an
     * integer one is a count, to which all orders and directions add.
     */
    GAUGE,
    /** Says which elements of an array the function writes. What it guards touches no others. */
    MARKS
  }

  private final String name;
  private final Type type;
  private final List<Optional<Expr>> extents;
  private final Layout layout;
  private final Span span;
  private final Optional<Variable> declared;
  private final Use use;

  /**
   * Extents read only integer scalars that keep their value while the variable is in scope. Only a
   * parameter or a global may lack one: the first, or any with the ROWS layout.
   *
   * @param span the user's declaration, or {@link Span#NONE} for a variable of Polyad's own
   */
  public Variable(String name, Type type, List<Optional<Expr>> extents, Layout layout, Span span) {
    this(name, type, extents, layout, span, Optional.empty(), Use.VALUE);
  }

  private Variable(
      String name,
      Type type,
      List<Optional<Expr>> extents,
      Layout layout,
      Span span,
      Optional<Variable> declared,
      Use use) {
    this.use = use;
    this.declared = declared;
    this.name = name;
    this.type = type;
    this.extents = List.copyOf(extents);
    this.layout = layout;
    this.span = span;
  }

  public static Variable scalar(String name, Type type, Span span) {
    return array(name, type, List.of(), span);
  }

  public static Variable array(String name, Type type, List<Expr> extents, Span span) {
    return new Variable(
        name, type, extents.stream().map(Optional::of).toList(), Layout.NESTED, span);
  }

  /** Another variable of the same type and shape, which the user did not declare. */
  public Variable twin(String otherName) {
    return new Variable(otherName, type, extents, layout, Span.NONE, declared, use);
  }

  /** Another variable like this one, with another use. */
  public Variable as(Use other) {
    return new Variable(name, type, extents, layout, span, declared, other);
  }

  public Use use() {
    return use;
  }

  /** Whether it is a gauge that all directions share. */
  public boolean isCount() {
    return use == Use.GAUGE && !type.isReal();
  }

  /** A variable that takes this parameter's place in another shape. */
  public Variable seenAs(List<Optional<Expr>> otherExtents, Layout otherLayout) {
    return new Variable(
        name, type, otherExtents, otherLayout, span, declared.or(() -> Optional.of(this)), use);
  }

  /** For one that is {@link #seenAs} another shape, and for its twins: the parameter itself. */
  public Optional<Variable> declared() {
    return declared;
  }

  /** A variable that takes this one's place, with changed extents. */
  public Variable reshaped(UnaryOperator<Expr> change) {
    return new Variable(
        name,
        type,
        extents.stream().map(extent -> extent.map(change)).toList(),
        layout,
        span,
        declared,
        use);
  }

  public String name() {
    return name;
  }

  public Type type() {
    return type;
  }

  public List<Optional<Expr>> extents() {
    return extents;
  }

  /** Those extents that are known: all of them for a local. */
  public List<Expr> knownExtents() {
    return extents.stream().flatMap(Optional::stream).toList();
  }

  public int rank() {
    return extents.size();
  }

  /** Of a parameter: whether its first extent is a C declarator's, which binds nobody. */
  public boolean isDeclaredInC() {
    return layout == Layout.NESTED && rank() > 0 && extents.getFirst().isPresent();
  }

  public boolean isScalar() {
    return extents.isEmpty() && layout != Layout.TAPE;
  }

  public Layout layout() {
    return layout;
  }

  public Span span() {
    return span;
  }

  @Override
  public String toString() {
    return name;
  }
}
