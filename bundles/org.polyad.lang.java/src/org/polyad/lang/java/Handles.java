package org.polyad.lang.java;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/** The {@link Handle}s of one method, and the arrays that they may hold. */
final class Handles {
  /** The highest rank of an array into which a handle may point. */
  private static final int HIGHEST_RANK = 4;

  private final Lowering code;
  private final Map<Variable, Handle> byStandIn = new HashMap<>();
  private final Set<Variable> selectors = new HashSet<>();
  private final Set<Variable> rows = new HashSet<>();
  private final List<Variable> arrays = new ArrayList<>();
  private final Set<Integer> ranksOfRows = new HashSet<>();

  /** By the rank of their operands. */
  private final Map<Integer, Span> comparisons = new HashMap<>();

  Handles(Lowering code) {
    this.code = code;
  }

  boolean isEmpty() {
    return selectors.isEmpty();
  }

  /** The handle of a stand-in for elements or lengths. */
  Optional<Handle> of(Variable standIn) {
    return Optional.ofNullable(byStandIn.get(standIn));
  }

  boolean isSelector(Variable variable) {
    return selectors.contains(variable);
  }

  boolean isRow(Variable variable) {
    return rows.contains(variable);
  }

  boolean mayHold(Variable array) {
    return arrays.contains(array);
  }

  /** From 1. */
  int numberOf(Variable array) {
    if (!arrays.contains(array)) {
      arrays.add(array);
    }
    return arrays.indexOf(array) + 1;
  }

  Variable array(int number) {
    return arrays.get(number - 1);
  }

  /** Declares one that holds null. */
  ArrayValue declare(String name, Type type, int rank, Span span) {
    Handle handle =
        new Handle(
            standIn(name, type, rank),
            IntStream.range(0, rank).mapToObj(depth -> standIn(name, Type.INT, depth)).toList(),
            code.declare(name + "_which", Type.INT, span).variable(),
            IntStream.range(rank, HIGHEST_RANK)
                .mapToObj(level -> code.declare(name + "_row", Type.INT, span).variable())
                .toList());
    add(handle);
    return new ArrayValue(handle.elements());
  }

  void add(Handle handle) {
    byStandIn.put(handle.elements(), handle);
    handle.lengths().forEach(length -> byStandIn.put(length, handle));
    selectors.add(handle.selector());
    rows.addAll(handle.rows());
  }

  static Variable standIn(String name, Type type, int rank) {
    return new Variable(
        name, type, Collections.nCopies(rank, Optional.empty()), Variable.Layout.ROWS, Span.NONE);
  }

  /**
   * A value for a name to keep. It is a handle of its own if the name is assigned to later, or if
   * the value comes from a handle, which may move on.
   */
  ArrayValue keep(String name, ArrayValue value, boolean reassigned, Span span) {
    if (!reassigned && of(value.variable()).isEmpty()) {
      return value;
    }
    ArrayValue kept = declare(name, value.variable().type(), value.rank(), span);
    assign(kept, value, span);
    return kept;
  }

  /** The target is what {@link #declare} gave. */
  void assign(ArrayValue target, ArrayValue value, Span span) {
    Handle handle = byStandIn.get(target.variable());
    Optional<Handle> source = of(value.variable());
    List<Expr> picks = new ArrayList<>(value.leading().reversed());
    if (!picks.isEmpty()) {
      ranksOfRows.add(handle.rank());
    }
    source.ifPresent(from -> from.rows().forEach(row -> picks.add(Exprs.load(row))));
    if (picks.size() > handle.rows().size()) {
      throw Rejection.at(
          span,
          "a variable that changes its array cannot hold a row of more than "
              + HIGHEST_RANK
              + " dimensions",
          "subscript the whole array");
    }
    code.assign(
        Exprs.load(handle.selector()),
        source
            .<Expr>map(from -> Exprs.load(from.selector()))
            .orElseGet(() -> Exprs.integer(numberOf(value.variable()))),
        span);
    for (int at = 0; at < picks.size(); at++) {
      code.assign(Exprs.load(handle.rows().get(at)), picks.get(at), span);
    }
  }

  Expr.Load selectorOf(ArrayValue handle) {
    return Exprs.load(byStandIn.get(handle.variable()).selector());
  }

  /** Its selector, which tells it from null, and from another whole array. */
  Expr identity(ArrayValue value, boolean againstAnother, Span span) {
    if (againstAnother) {
      comparisons.put(value.rank(), span);
    }
    boolean isHandle = of(value.variable()).isPresent() && value.leading().isEmpty();
    return selectorOf(isHandle ? value : keep("compared", value, true, span));
  }

  /** Selectors do not tell one row from another. */
  void requireNoComparedRows() {
    comparisons.forEach(
        (rank, span) -> {
          if (ranksOfRows.contains(rank)) {
            throw Rejection.at(
                span, "Polyad cannot compare arrays that may be rows", "compare their subscripts");
          }
        });
  }

  /** Nor do they tell whether the caller has passed one array for two inputs. */
  void requireNoComparedInputs(List<Stmt> resolved) {
    Set<Variable> others = Stmts.changing(resolved);
    comparisons.forEach(
        (rank, span) -> {
          List<Type> inputs =
              arrays.stream()
                  .filter(array -> array.rank() == rank && !others.contains(array))
                  .map(Variable::type)
                  .toList();
          if (Set.copyOf(inputs).size() < inputs.size()) {
            throw Rejection.at(
                span,
                "Polyad cannot compare arrays that may be two inputs",
                "compare them in the caller, and pass the answer");
          }
        });
  }

  /** Whether writing to one variable may change the other. */
  boolean mayShare(Variable one, Variable other) {
    return one.equals(other)
        || one.type() == other.type()
            && (holdsElements(one) && other.rank() > 0 || holdsElements(other) && one.rank() > 0);
  }

  private boolean holdsElements(Variable variable) {
    return of(variable).filter(handle -> handle.elements().equals(variable)).isPresent();
  }

  /** The variables whose values some statements may change. */
  Predicate<Variable> changedBy(List<Stmt> stmts) {
    Set<Variable> written = Stmts.written(stmts);
    return isEmpty()
        ? written::contains
        : variable ->
            written.stream().anyMatch(target -> mayShare(target, variable))
                || of(variable).filter(handle -> written.contains(handle.selector())).isPresent();
  }
}
