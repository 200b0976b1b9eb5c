package org.polyad.core.schedule.locality;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Bounds;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Frame;
import org.polyad.core.model.LoopModel;
import org.polyad.core.model.WholeBlocks;
import org.polyad.core.schedule.cleanup.Sums;
import org.polyad.core.schedule.common.Counters;
import org.polyad.core.schedule.common.Tunables;
import org.polyad.core.source.Span;
import org.polyad.core.verify.Reordering;

/**
 * Writes the nests of a {@link Product}: one over whole blocks, and then those over what is left.
 *
 * @param model of the product's own nest
 */
record Unrolling(Product product, LoopModel model) {
  /**
   * Nests that are still to be scheduled.
   *
   * @param steps from the product's own nest to them, apart from loops that isl has written
   */
  record Nests(List<Stmt> code, List<Reordering> steps) {}

  /** Nothing unless the loops are affine. */
  static Optional<Nests> of(Product product, LoopModel place) {
    return new Unrolling(product, place.with(product.nest())).nests();
  }

  private Optional<Nests> nests() {
    List<For> loops = product.loops();
    RectangularBlocks rectangles = new RectangularBlocks(product);
    Optional<WholeBlocks.Parts> parts =
        isRectangular()
            ? Optional.of(rectangles.cut(this::block, this::at))
            : new WholeBlocks(model, model.accesses().of(product.increment()).getLast())
                .cut(
                    product.order().stream().map(loops::indexOf).toList(),
                    offsets(),
                    this::block,
                    this::at);
    return parts.map(
        found -> {
          // Within a tile, isl could not see that the reads and the writes of one array are apart.
          List<Stmt> whole =
              Product.readsItsArray(product.increment()) ? found.whole() : tiled(found.whole());
          List<Reordering> steps = new ArrayList<>();
          if (isRectangular()) {
            steps.add(
                new Reordering.NewLoops(
                    model.outside(), List.of(model.loop()), rectangles.asLoops()));
          }
          if (!Stmts.areSame(whole, found.whole())) {
            steps.add(new Reordering.NewLoops(model.outside(), found.whole(), whole));
          }
          return new Nests(Stmts.concat(whole, found.rest()), steps);
        });
  }

  private boolean isRectangular() {
    return Exprs.is(product.guard(), 1)
        && product.loops().stream()
            .flatMap(loop -> Stream.of(loop.first(), loop.last()))
            .allMatch(model.accesses()::isStable);
  }

  /** The iterations of the block with this first corner, with one statement for each element. */
  private List<Stmt> block(List<Expr> corner) {
    Map<Load, List<Stmt>> byTarget = new LinkedHashMap<>();
    for (List<Integer> offset : offsets()) {
      at(IntStream.range(0, corner.size())
              .mapToObj(depth -> Integers.plus(corner.get(depth), offset.get(depth)))
              .toList())
          .forEach(
              stmt ->
                  byTarget
                      .computeIfAbsent(((Increment) stmt).target(), key -> new ArrayList<>())
                      .add(stmt));
    }
    return readOnce(
        Sums.merge(byTarget.values().stream().flatMap(List::stream).toList()),
        corner.get(product.loops().indexOf(product.vector())));
  }

  private List<Stmt> at(List<Expr> counters) {
    return Counters.substitute(
        List.of(product.increment()),
        product.loops().stream().map(For::counter).toList(),
        counters);
  }

  /**
   * Names the vectors that several statements of a block read. Within an OpenMP region C compilers
   * forget {@code restrict}, and would read them again after every store.
   */
  private List<Stmt> readOnce(List<Stmt> block, Expr along) {
    Increment increment = product.increment();
    if (!Product.moves(increment.target(), product.vector())
        || !block.stream().allMatch(Increment.class::isInstance)) {
      return block;
    }
    Set<Variable> counters =
        Exprs.loads(along).stream().map(Load::variable).collect(Collectors.toSet());
    Map<Load, Integer> readers = new LinkedHashMap<>();
    block.stream()
        .map(stmt -> ((Increment) stmt).value())
        .filter(value -> !Exprs.contains(value, part -> part.type() == Type.BOOL))
        .flatMap(value -> Exprs.loads(value).stream().distinct())
        .filter(load -> load.type().isReal() && Exprs.reads(load, counters::contains))
        .forEach(load -> readers.merge(load, 1, Integer::sum));
    readers.values().removeIf(count -> count == 1);
    List<Stmt> code = new ArrayList<>();
    Map<Load, Expr> names = new HashMap<>();
    for (Load load : readers.keySet()) {
      Variable name = Variable.scalar(load.variable().name() + "_value", load.type(), Span.NONE);
      code.addAll(Stmts.define(name, load, increment.span()));
      names.put(load, Exprs.load(name));
    }
    code.addAll(Stmts.mapLoads(block, load -> names.getOrDefault(load, load)));
    return code;
  }

  /** In lexicographic order, so that the last is the far corner. */
  private List<List<Integer>> offsets() {
    List<List<Integer>> offsets = List.of(List.of());
    for (For loop : product.loops()) {
      offsets =
          offsets.stream()
              .flatMap(
                  outer ->
                      IntStream.range(0, product.side(loop))
                          .mapToObj(
                              offset -> Stream.concat(outer.stream(), Stream.of(offset)).toList()))
              .toList();
    }
    return offsets;
  }

  /**
   * Runs the inner unrolled loop a tile at a time, so that the rows that it visits stay in the
   * cache for the loops around it.
   */
  private List<Stmt> tiled(List<Stmt> whole) {
    Accesses accesses = new Accesses(whole);
    List<For> stepping =
        Stmts.all(whole).stream()
            .filter(
                stmt ->
                    stmt instanceof For loop
                        && loop.step() > 1
                        && !accesses.site(stmt).loops().isEmpty())
            .map(For.class::cast)
            .toList();
    if (stepping.size() != 1
        || Stmts.all(whole).stream()
                .filter(stmt -> stmt instanceof For && accesses.site(stmt).loops().isEmpty())
                .count()
            != 1) {
      return whole;
    }
    For inner = stepping.getFirst();
    List<For> around =
        Frame.countedLoops(Frame.enter(accesses.site(inner).frames(), inner, true, 0));
    Optional<Interval> range =
        new Bounds(around, model.accesses()::isInvariant).of(Exprs.load(inner.counter()));
    // A piece that isl has written beside that loop would run again for each tile.
    if (range.isEmpty()
        || !accesses.writesTo(product.increment().target().variable()).stream()
            .allMatch(write -> write.site().isInside(accesses.site(inner)))) {
      return whole;
    }
    Type type = inner.counter().type();
    Expr size = Integers.times(Exprs.load(Tunables.BLOCKS.variable()), Product.SIDE);
    Variable tile = Variable.scalar(inner.counter().name() + "_tile", type, Span.NONE);
    // Blocks start at the loop's first value in a rectangle, and elsewhere at multiples of their
    // side.
    boolean fixed = isRectangular();
    Expr origin = fixed ? inner.first() : Integers.ZERO;
    Expr start = Integers.plus(origin, Integers.apply(BinaryOp.MULTIPLY, Exprs.load(tile), size));
    For part =
        new For(
            inner.counter(),
            Exprs.cast(type, fixed ? start : Integers.max(inner.first(), start)),
            Exprs.cast(
                type, Integers.min(inner.last(), Integers.plus(Integers.plus(start, size), -1))),
            inner.step(),
            inner.body(),
            inner.span());
    List<Stmt> body =
        Stmts.rewrite(
            whole,
            stmt ->
                List.of(
                    stmt instanceof For loop && loop.counter().equals(inner.counter())
                        ? part
                        : stmt));
    UnaryOperator<Expr> tileOf =
        value -> Exprs.is(value, 0) ? value : Integers.apply(BinaryOp.FLOOR_DIVIDE, value, size);
    return List.of(
        Integers.loop(
            tile,
            tileOf.apply(Integers.minus(range.get().low(), origin)),
            tileOf.apply(Integers.minus(range.get().high(), origin)),
            body,
            inner.span()));
  }
}
