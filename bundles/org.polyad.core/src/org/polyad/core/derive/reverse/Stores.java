package org.polyad.core.derive.reverse;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Bounds;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.algebra.Notation;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmt.Push;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Site;
import org.polyad.core.source.Span;

/**
 * The arrays and tapes that hold values for the reverse sweep, and the code that they add to both
 * sweeps.
 */
public final class Stores {
  /** Where code goes, relative to a statement. */
  public enum Position {
    BEFORE,
    BODY_START,
    BODY_END,
    AFTER
  }

  /**
   * Room for something, once for each iteration of the loops around a site from a depth on.
   *
   * @param holder the declaration of the array or the tape that outlives those loops
   */
  public record Room(Variable array, Site site, int depth, Declare holder) {
    boolean isTaped() {
      return !holder.variable().equals(array);
    }

    /** For the report. */
    String size() {
      return Notation.bytes(array)
          + (isTaped()
              ? " for each iteration of the loop at line "
                  + site.loops().get(depth - 1).owner().span().line()
              : "");
    }
  }

  private record Addition(Position position, int level, Supplier<List<Stmt>> code) {}

  private final Reach reach;
  private final Map<Stmt, List<Addition>> additions = new IdentityHashMap<>();
  private final Map<Stmt, List<Stmt>> pops = new IdentityHashMap<>();
  private final Set<Stmt> storing = Collections.newSetFromMap(new IdentityHashMap<>());

  Stores(Reach reach) {
    this.reach = reach;
  }

  /**
   * The subscript for a value of a loop's counter. A range that starts just above zero is not
   * shifted, since that reads better.
   */
  static Expr position(For loop, Expr low, Expr counter) {
    Expr origin =
        Math.abs(loop.step()) == 1 ? new Interval(loop.low(), loop.high()).fromZero().low() : low;
    return Integers.apply(
        BinaryOp.DIVIDE,
        Integers.minus(counter, origin instanceof IntConst ? origin : low),
        Exprs.integer(Math.abs(loop.step())));
  }

  /**
   * The code is written only when its level is, by which time all that it needs has been asked for.
   */
  public void add(Stmt stmt, Position position, int level, Supplier<List<Stmt>> code) {
    additions
        .computeIfAbsent(stmt, key -> new ArrayList<>())
        .add(new Addition(position, level, code));
  }

  List<Stmt> code(Stmt stmt, Position position, int level) {
    return List.copyOf(additions.getOrDefault(stmt, List.of())).stream()
        .filter(addition -> addition.position() == position && addition.level() == level)
        .flatMap(addition -> addition.code().get().stream())
        .toList();
  }

  /** Whether a level stores anything inside a statement. */
  boolean fillsWithin(Stmt outer, int level) {
    return Stmts.all(List.of(outer)).stream()
        .anyMatch(
            stmt ->
                additions.getOrDefault(stmt, List.of()).stream()
                    .anyMatch(
                        addition ->
                            addition.level() == level
                                && (stmt != outer
                                    || addition.position() == Position.BODY_START
                                    || addition.position() == Position.BODY_END)));
  }

  /** What a reversed iteration of a loop takes off tapes before it starts. */
  List<Stmt> pops(Stmt loop) {
    return pops.getOrDefault(loop, List.of());
  }

  /** Whether something that outlives a loop is stored in each of its iterations. */
  public boolean growsWith(Stmt loop) {
    return storing.contains(loop);
  }

  /**
   * Whether both sweeps know some extents at a site, so that {@link #store} can make room for them.
   */
  static boolean fits(Reach reach, Site site, List<Expr> extents) {
    return widest(reach, site, site.loops().size(), extents).isPresent();
  }

  private static Optional<List<Expr>> widest(
      Reach reach, Site site, int depth, List<Expr> extents) {
    Bounds outer = reach.bounds(site, depth);
    return Optional.of(extents.stream().flatMap(extent -> outer.upper(extent).stream()).toList())
        .filter(found -> found.size() == extents.size());
  }

  /** The least depth, from a level on, from which the loops around a site fit an array. */
  public static int depth(Reach reach, Site site, int level) {
    int depth = level;
    while (reach.box(site, depth).isEmpty()) {
      depth++;
    }
    return depth;
  }

  /**
   * Makes room that a level fills. Past a loop whose trips are not known, the array lasts one
   * iteration and then goes on a tape.
   *
   * @param extents of what is stored each time
   * @param span of the value
   */
  public Room room(String name, Type type, List<Expr> extents, Site site, int level, Span span) {
    return room(name, type, extents, site, level, span, Variable.Use.VALUE);
  }

  /** Likewise, but it need not start as zeros, since only what has been written is read. */
  Room store(String name, Type type, List<Expr> extents, Site site, int level, Span span) {
    return room(name, type, extents, site, level, span, Variable.Use.STORE);
  }

  private Room room(
      String name,
      Type type,
      List<Expr> extents,
      Site site,
      int level,
      Span span,
      Variable.Use use) {
    int depth =
        IntStream.rangeClosed(level, site.loops().size())
            .filter(
                from ->
                    reach.box(site, from).isPresent()
                        && (use != Variable.Use.STORE
                            || widest(reach, site, from, extents).isPresent()))
            .findFirst()
            .orElseThrow();
    List<Expr> own =
        use == Variable.Use.STORE ? widest(reach, site, depth, extents).orElseThrow() : extents;
    Variable plain =
        Variable.array(
            name,
            type,
            Stream.concat(reach.box(site, depth).orElseThrow().stream(), own.stream()).toList(),
            Span.NONE);
    Variable array = plain.isScalar() ? plain : plain.as(use);
    Variable tape = new Variable(name + "_tape", type, List.of(), Variable.Layout.TAPE, Span.NONE);
    Declare holder = new Declare(depth == level ? array : tape, span);
    Site top =
        site.enclosing(level == 0 ? 0 : site.frames().indexOf(site.loops().get(level - 1)) + 1);
    add(top.stmt(), Position.BEFORE, level, () -> List.of(holder));
    site.loops().stream().skip(level).map(Frame::owner).forEach(storing::add);
    if (depth > level) {
      Stmt loop = site.loops().get(depth - 1).owner();
      add(loop, Position.BODY_START, level, () -> List.of(new Declare(array, span)));
      add(
          loop,
          Position.BODY_END,
          level,
          () -> List.of(sweep(array, List.of(), true, element -> new Push(tape, element, span))));
      pops.computeIfAbsent(loop, key -> new ArrayList<>())
          .addAll(
              List.of(
                  new Declare(array, span),
                  sweep(array, List.of(), false, element -> new Pop(tape, element, span))));
    }
    return new Room(array, site, depth, holder);
  }

  private static Stmt sweep(
      Variable array, List<Expr> outer, boolean upwards, Function<Load, Stmt> statement) {
    if (outer.size() == array.rank()) {
      return statement.apply(Exprs.load(array, outer));
    }
    Expr extent = array.knownExtents().get(outer.size());
    Variable counter = Variable.scalar("k", extent.type(), Span.NONE);
    Stmt inner =
        sweep(
            array,
            Stream.concat(outer.stream(), Stream.of(Exprs.load(counter))).toList(),
            upwards,
            statement);
    For loop =
        Integers.loop(
            counter, Integers.ZERO, Integers.plus(extent, -1), List.of(inner), inner.span());
    return upwards ? loop : Integers.reversed(loop);
  }
}
