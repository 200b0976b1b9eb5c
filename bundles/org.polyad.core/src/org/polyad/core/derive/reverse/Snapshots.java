package org.polyad.core.derive.reverse;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.polyad.core.algebra.Linear;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Box;
import org.polyad.core.model.Footprints;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Overwrites;
import org.polyad.core.model.Site;
import org.polyad.core.source.Span;

/**
 * Copies the elements that a nest reads before it starts, where that takes less room than storing
 * each read.
 */
final class Snapshots {
  /**
   * A copy of some elements.
   *
   * @param reads those that it serves, as the nest's own accesses
   */
  record Snapshot(Stores.Room room, List<Access> reads, Box box) {}

  /** Reads whose subscripts differ only by constants, or by wrapping around, share a copy. */
  private record Shape(Variable array, List<Map<Expr, Long>> terms) {
    Shape(Load load) {
      this(
          load.variable(),
          load.subscripts().stream().map(subscript -> unwrapped(subscript).terms()).toList());
    }

    private static Linear unwrapped(Expr subscript) {
      return subscript instanceof Binary remainder
              && (remainder.op() == BinaryOp.REMAINDER || remainder.op() == BinaryOp.FLOOR_MODULO)
              && remainder.right() instanceof Load period
          ? Linear.of(remainder.left()).without(period)
          : Linear.of(subscript);
    }
  }

  private record Nest(
      Site site,
      Accesses accesses,
      Overwrites lifetimes,
      Map<Shape, Optional<Snapshot>> snapshots) {}

  private final Reach reach;
  private final Stores stores;
  private final ValueRecovery values;
  private final Map<Stmt, Nest> nests = new IdentityHashMap<>();

  Snapshots(Reach reach, Stores stores, ValueRecovery values) {
    this.reach = reach;
    this.stores = stores;
    this.values = values;
  }

  /** Takes the outermost nest that does not write the element before reading it. */
  Optional<Snapshot> serving(Access read, int level) {
    return read.site().loops().stream()
        .skip(reach.accesses().privateDepth(read.variable()))
        .map(Frame::owner)
        .filter(For.class::isInstance)
        .flatMap(loop -> serving(read, level, nests.computeIfAbsent(loop, this::nest)).stream())
        .findFirst();
  }

  private Nest nest(Stmt loop) {
    Site site = reach.accesses().site(loop);
    Accesses own = new Accesses(List.of(loop));
    return new Nest(
        site, own, new Overwrites(reach.solver(), reach.around(site), own), new HashMap<>());
  }

  private Optional<Snapshot> serving(Access read, int level, Nest nest) {
    List<Access> own =
        nest.accesses().of(read.site().stmt()).stream()
            .filter(access -> !access.writes() && access.load().equals(read.load()))
            .toList();
    if (!own.stream().allMatch(access -> nest.lifetimes().seesEntryValue(access, 0))) {
      return Optional.empty();
    }
    return nest.snapshots()
        .computeIfAbsent(
            new Shape(read.load()), shape -> take(shape, nest, level, read.load().span()))
        .filter(snapshot -> snapshot.reads().containsAll(own));
  }

  private Optional<Snapshot> take(Shape shape, Nest nest, int level, Span span) {
    Footprints footprints =
        new Footprints(reach.solver(), reach.around(nest.site()), nest.accesses(), span);
    List<Access> reads =
        footprints.safeToCopy(
            nest.accesses().to(shape.array()).stream()
                .filter(
                    access ->
                        !access.writes()
                            && new Shape(access.load()).equals(shape)
                            && nest.lifetimes().seesEntryValue(access, 0))
                .toList());
    Optional<Box> found =
        Box.around(reads, expr -> reach.isLasting(expr, nest.site()))
            .or(() -> moving(reads, nest, level));
    if (found.isEmpty() || !pays(reads, found.get())) {
      return Optional.empty();
    }
    Box box = found.get();

    Optional<List<Stmt>> loops =
        footprints
            .visit(reads)
            .filter(code -> level == 0 || reach.isLasting(code, shape.array(), nest.site()));
    if (loops.isEmpty() || !Stores.fits(reach, nest.site(), box.extents())) {
      return Optional.empty();
    }
    Stores.Room room =
        stores.store(
            shape.array().name() + "_saved",
            shape.array().type(),
            box.extents(),
            nest.site(),
            level,
            span);
    stores.add(
        nest.site().stmt(),
        Stores.Position.BEFORE,
        level,
        () ->
            Footprints.forEach(
                loops.get(),
                element ->
                    List.of(
                        new Assign(
                            values.element(room, box.position(element), level), element, span))));
    return Optional.of(new Snapshot(room, reads, box));
  }

  /**
   * A box at an offset that the reverse sweep does not have, such as that of one level in a
   * multigrid. The forward sweep has it, and it must cancel in the position of each read.
   */
  private Optional<Box> moving(List<Access> reads, Nest nest, int level) {

    return Box.around(reads, nest.accesses()::isStable)
        .filter(
            box ->
                level == 0
                    && reads.stream()
                        .flatMap(read -> box.position(read.load()).stream())
                        .allMatch(part -> reach.isLasting(part, nest.site())));
  }

  /** Whether several reads see each element. */
  private static boolean pays(List<Access> reads, Box box) {
    return reads.stream().map(Access::load).distinct().count() > 1
        || reads.stream().anyMatch(read -> read.site().loops().size() > box.extents().size());
  }
}
