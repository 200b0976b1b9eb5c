package org.polyad.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Constants;
import org.polyad.core.algebra.Notation;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;

/** The arrays that the user gives in files, and what their shapes say of the sizes. */
final class GivenData {
  /** A size is sought up to this multiple of the extent that it is to give, as in n / 8. */
  private static final long MOST_PER_ELEMENT = 1024;

  private final Routine routine;
  private final Map<Slot, GivenArray> arrays = new LinkedHashMap<>();
  private final List<Demand> demands = new ArrayList<>();

  /** These may settle a size, but need not hold. */
  private final List<Demand> hints = new ArrayList<>();

  /** An extent or a count of a slot, and the value that its file has for that. */
  private record Demand(Slot slot, Expr extent, long value) {}

  /**
   * @throws RunFailure if a file has the wrong number of dimensions, or is for a size
   */
  GivenData(Routine routine, List<Slot> slots, Map<String, GivenArray.Source> files) {
    this.routine = routine;
    files.forEach(
        (name, file) -> {
          Slot slot = Slot.named(slots, name, "--data");
          if (slot.isSize()) {
            throw new RunFailure(
                "--data names "
                    + name
                    + ", which is an integer scalar; give it a value with --size");
          }
          arrays.put(
              slot, file.read(new Formula.Quantity(name, slot.variable().type(), slot.index())));
        });
    arrays.forEach(this::demand);
  }

  private void demand(Slot slot, GivenArray array) {
    Variable variable = slot.variable();
    Optional<List<Long>> shape = array.shapeIn(variable.rank());
    if (slot.isFound() && (shape.isEmpty() || variable.isScalar())) {
      return;
    }
    boolean vector = array.shapeIn(1).isPresent() || array.values().length == 1;
    boolean rows = variable.layout() == Variable.Layout.ROWS;
    // A contiguous array may be flat on either side.
    if (shape.isEmpty() && (rows || variable.isScalar() || variable.rank() > 1 && !vector)) {
      throw new RunFailure(
          has(slot)
              + ", but "
              + slot.name()
              + (variable.isScalar() ? " is a scalar" : " has " + variable.rank() + " dimensions")
              + "; give a file of that shape");
    }
    Optional<Expr> count = statedCount(slot);
    // So one row or column is taken for a matrix of that shape only if nothing says otherwise.
    boolean flat = variable.rank() > 1 && vector && !rows;
    List<Demand> kind = flat ? hints : demands;
    // A stated count wins over the first extent.
    for (int at = count.isPresent() ? 1 : 0; shape.isPresent() && at < variable.rank(); at++) {
      long length = shape.get().get(at);
      variable.extents().get(at).ifPresent(extent -> kind.add(new Demand(slot, extent, length)));
    }
    if ((flat || shape.isEmpty()) && variable.knownExtents().size() == variable.rank()) {
      count =
          count.or(
              () ->
                  variable.knownExtents().stream()
                      .map(extent -> Exprs.cast(Type.LONG, extent))
                      .reduce((left, right) -> Exprs.binary(BinaryOp.MULTIPLY, left, right)));
    }
    count
        .filter(any -> !rows)
        .ifPresent(known -> demands.add(new Demand(slot, known, array.values().length)));
  }

  private Optional<Expr> statedCount(Slot slot) {
    return Optional.ofNullable(routine.request().extents().get(slot.part().name()));
  }

  Set<Slot> slots() {
    return arrays.keySet();
  }

  double[] values(Slot slot) {
    return array(slot).values();
  }

  private GivenArray array(Slot slot) {
    return Objects.requireNonNull(arrays.get(slot));
  }

  /**
   * The sizes that are given, and those of the open ones that the files settle.
   *
   * @throws RunFailure if a file contradicts them
   */
  Map<Variable, Long> settle(Map<Variable, Long> given, List<Variable> all, Lengths lengths) {
    Map<Variable, Long> sizes = new LinkedHashMap<>(given);
    arrays.forEach((slot, array) -> settleLengths(slot, array, lengths, sizes));
    boolean found = true;
    while (found) {
      List<Variable> open = all.stream().filter(size -> !sizes.containsKey(size)).toList();
      // What is declared is surer than what the loops seem to use.
      Optional<Map.Entry<Variable, Long>> next =
          Stream.concat(demands.stream(), hints.stream())
              .flatMap(demand -> byDeclaration(demand, open, sizes).stream())
              .findFirst()
              .or(
                  () ->
                      slots().stream()
                          .flatMap(slot -> byWidth(slot, all, open).stream())
                          .findFirst())
              .or(() -> open.stream().flatMap(size -> byUse(size, sizes).stream()).findFirst());
      next.ifPresent(size -> sizes.put(size.getKey(), size.getValue()));
      found = next.isPresent();
    }
    contradiction(sizes)
        .ifPresent(
            cause -> {
              throw new RunFailure(cause + "; give files and --size that agree");
            });
    return sizes;
  }

  private void settleLengths(
      Slot slot, GivenArray array, Lengths lengths, Map<Variable, Long> sizes) {
    List<Long> shape =
        array.shapeIn(slot.variable().rank()).orElse(List.of((long) array.values().length));
    for (int depth = 0; depth < shape.size(); depth++) {
      long value = shape.get(depth);
      String name = Global.Length.name(slot.name(), depth);
      long settled =
          lengths
              .named(name, value)
              .map(length -> sizes.computeIfAbsent(length, any -> value))
              .orElse(value);
      if (settled != value) {
        throw new RunFailure(
            has(slot)
                + ", but "
                + name.replace("[]", "[0]")
                + " is "
                + settled
                + "; give files and --size that agree");
      }
    }
  }

  private static Optional<Map.Entry<Variable, Long>> byDeclaration(
      Demand demand, List<Variable> open, Map<Variable, Long> sizes) {
    return only(open.stream().filter(size -> Exprs.reads(demand.extent(), size::equals)))
        .flatMap(
            size ->
                solve(
                    size,
                    sizes,
                    demand.value(),
                    trial -> Constants.evaluate(demand.extent(), trial).orElse(-1L)));
  }

  /** A matrix for a flat array gives its width to the one size by which the subscripts multiply. */
  private Optional<Map.Entry<Variable, Long>> byWidth(
      Slot slot, List<Variable> all, List<Variable> open) {
    List<Long> shape = array(slot).shape();
    if (slot.variable().rank() != 1 || shape.size() != 2 || shape.contains(1L)) {
      return Optional.empty();
    }
    Set<Variable> factors = new HashSet<>();
    Stmts.all(routine.original().body()).stream()
        .flatMap(
            stmt ->
                Stream.concat(
                    Stmts.targets(stmt).stream(),
                    Stmts.operands(stmt).stream()
                        .flatMap(operand -> Exprs.loads(operand).stream())))
        .filter(load -> load.variable().equals(slot.variable()))
        .forEach(
            load ->
                Exprs.walk(
                    load,
                    part -> {
                      if (part instanceof Expr.Binary product
                          && product.op() == BinaryOp.MULTIPLY) {
                        Exprs.loads(product).forEach(factor -> factors.add(factor.variable()));
                      }
                    }));
    return only(all.stream().filter(factors::contains))
        .filter(open::contains)
        .filter(size -> Sizes.fits(shape.getLast(), size))
        .map(size -> Map.entry(size, shape.getLast()));
  }

  /** The value of a size with which the loops reach the end of one bare pointer, and pass none. */
  private Optional<Map.Entry<Variable, Long>> byUse(Variable size, Map<Variable, Long> sizes) {
    return slots().stream()
        .flatMap(
            slot ->
                rowsOfPointer(slot, sizes)
                    .flatMap(
                        rows ->
                            solve(
                                size,
                                sizes,
                                rows,
                                trial ->
                                    new Survey(routine.original(), trial).reach(slot.variable())))
                    .stream())
        .min(Map.Entry.comparingByValue());
  }

  /** The length of the first dimension in the file, if nothing declares that. */
  private Optional<Long> rowsOfPointer(Slot slot, Map<Variable, Long> sizes) {
    Variable variable = slot.variable();
    if (variable.isScalar()
        || variable.extents().getFirst().isPresent()
        || statedCount(slot).isPresent()) {
      return Optional.empty();
    }
    Optional<Long> rows = Optional.of((long) values(slot).length);
    for (Optional<Expr> extent : variable.extents().subList(1, variable.rank())) {
      Optional<Long> width =
          extent.flatMap(known -> Constants.evaluate(known, sizes)).filter(known -> known > 0);
      rows = rows.flatMap(count -> width.map(known -> count / known));
    }
    return rows.or(() -> array(slot).shapeIn(variable.rank()).map(List::getFirst));
  }

  /**
   * The greatest value of a size at which a growing function of it has a value, if that is not for
   * every one.
   */
  private static Optional<Map.Entry<Variable, Long>> solve(
      Variable size,
      Map<Variable, Long> sizes,
      long wanted,
      ToLongFunction<Map<Variable, Long>> function) {
    LongUnaryOperator at =
        value -> {
          Map<Variable, Long> trial = new HashMap<>(sizes);
          trial.put(size, value);
          return function.applyAsLong(trial);
        };
    // Doubling stops long before a power of the size can overflow.
    long high = 1;
    while (at.applyAsLong(high) <= wanted) {
      high *= 2;
      if (high > MOST_PER_ELEMENT * (wanted + 1) || !Sizes.fits(high, size)) {
        return Optional.empty();
      }
    }
    long low = 0;
    while (high - low > 1) {
      long middle = (low + high) / 2;
      if (at.applyAsLong(middle) <= wanted) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return at.applyAsLong(low) == wanted ? Optional.of(Map.entry(size, low)) : Optional.empty();
  }

  private static Optional<Variable> only(Stream<Variable> candidates) {
    List<Variable> all = candidates.toList();
    return all.size() == 1 ? Optional.of(all.getFirst()) : Optional.empty();
  }

  /** Whether the files have the shapes that some sizes call for, and seem long enough. */
  boolean suit(Survey survey) {
    return contradiction(survey.sizes()).isEmpty()
        && slots().stream()
            .allMatch(
                slot ->
                    rowsOfPointer(slot, survey.sizes()).stream()
                        .allMatch(rows -> survey.reach(slot.variable()) <= Math.max(1, rows)));
  }

  private Optional<String> contradiction(Map<Variable, Long> sizes) {
    return demands.stream()
        .flatMap(
            demand ->
                Constants.evaluate(demand.extent(), sizes)
                    .filter(value -> value != demand.value())
                    .map(
                        value ->
                            has(demand.slot())
                                + ", but "
                                + demand.slot().name()
                                + " needs "
                                + need(demand, value))
                    .stream())
        .findFirst();
  }

  private static String need(Demand demand, long value) {
    return (demand.extent() instanceof Expr.IntConst ? "" : Notation.of(demand.extent()) + " = ")
        + value
        + " in place of "
        + demand.value();
  }

  private String has(Slot slot) {
    return array(slot).origin() + " has " + array(slot).size();
  }

  /** The file's elements, which may not grow. */
  Shape shape(Slot slot, Shape guessed, Survey survey) {
    contradiction(survey.sizes())
        .ifPresent(
            cause -> {
              throw new RunFailure(
                  cause + "; the files do not settle the sizes, so give them with --size");
            });
    GivenArray array = array(slot);
    List<Long> lengths =
        slot.variable().layout() == Variable.Layout.ROWS
            ? array.shapeIn(slot.variable().rank()).orElseThrow()
            : List.of((long) array.values().length);
    return new Shape(
        lengths.stream().map(length -> new Shape.Level(0, length, true)).toList(), guessed.inner());
  }

  /** A line for each file, so that users see how it was read. */
  List<String> describe() {
    return arrays.entrySet().stream()
        .map(
            given ->
                given.getKey().name()
                    + " is from "
                    + given.getValue().origin()
                    + ", which has "
                    + given.getValue().size()
                    + ".")
        .toList();
  }
}
