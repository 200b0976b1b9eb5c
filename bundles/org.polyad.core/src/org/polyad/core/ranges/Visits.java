package org.polyad.core.ranges;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.algebra.Linear;
import org.polyad.core.algebra.Simplifier;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Site;
import org.polyad.core.source.Span;

/**
 * Cuts the way to an access out of a block, so that it can be gone before the block or after it. A
 * way reads only what the block leaves alone, and does no arithmetic on reals.
 */
public final class Visits {
  /** Definitions that use each other twice would grow without end. */
  private static final int LARGEST_DEFINITION = 100;

  private final Accesses accesses;
  private final List<Site> checks;
  private final boolean solversStep;

  /** The block must declare each variable once. */
  public Visits(List<Stmt> block) {
    this(block, false);
  }

  /** A derivative takes a step of each marked solver, even of one that starts at its solution. */
  static Visits ofDerivative(List<Stmt> block) {
    return new Visits(block, true);
  }

  private Visits(List<Stmt> block, boolean solversStep) {
    this.solversStep = solversStep;
    this.accesses = new Accesses(block);
    this.checks =
        Stmts.all(block).stream().filter(Require.class::isInstance).map(accesses::site).toList();
  }

  public Accesses accesses() {
    return accesses;
  }

  /** Visits to elements that the block touches, among them all of some accesses. */
  public Optional<List<Visit>> exactly(
      List<Access> some, Function<Access, Optional<List<Interval>>> sides) {
    return some.stream().allMatch(access -> way(access).isTrue())
        ? atLeast(some, sides)
        : Optional.empty();
  }

  /** Likewise, but a test that cannot be repeated counts as passed, whatever it guards. */
  public Optional<List<Visit>> atLeast(
      List<Access> some, Function<Access, Optional<List<Interval>>> sides) {
    List<Visit> visits = new ArrayList<>();
    for (Access access : some) {
      Way way = way(access);
      Optional<Visit> visit =
          sides.apply(access).flatMap(way::sides).map(ends -> way.to(ends, false));
      if (visit.isEmpty()) {
        return Optional.empty();
      }
      visits.add(visit.get());
    }
    return Optional.of(visits);
  }

  /** Visits that tell, before the block runs, where a parameter is used. */
  public Optional<List<Visit>> inAdvance(Variable array) {
    return areTrue(array) ? atLeast(accesses.to(array), Sides::unbounded) : Optional.empty();
  }

  /** Whether the ways to an array lead to no memory that is not its own. */
  private boolean areTrue(Variable array) {
    Variable declared = array.declared().orElse(array);
    // The rows of a view are no unit of memory.
    boolean shaped = array.layout() != Variable.Layout.ROWS && declared.rank() == array.rank();
    boolean sized = shaped && declared.knownExtents().size() == array.rank();
    return accesses.to(array).stream()
        .allMatch(
            access ->
                way(access).isTrue()
                    || shaped && array.rank() > 1 && way(access).hasSureRow()
                    || sized
                        && Confinement.isEvident(
                            access,
                            Sides.likely(access).subList(0, 1),
                            declared.knownExtents(),
                            accesses));
  }

  Way way(Access access) {
    return new Way(access, false);
  }

  /** A way that also runs to their ends the counted loops that may be left early. */
  Way longestWay(Access access) {
    Way plain = way(access);
    boolean enough = plain.isTrue() && plain.sides(Sides.likely(access)).isPresent();
    return enough ? plain : new Way(access, true);
  }

  /** A condition of a loop, with the values that its scalars have been given just before it. */
  private Expr onEntry(Expr condition, Site loop) {
    return Exprs.mapLoads(
        condition,
        load -> {
          Optional<Site> latest =
              accesses.writesTo(load.variable()).reversed().stream()
                  .map(Access::site)
                  .filter(write -> write.order() < loop.order())
                  .findFirst()
                  .or(() -> accesses.declaration(load.variable()))
                  .filter(
                      site -> precedes(site, loop) && site.loops().size() == loop.loops().size());
          if (!load.variable().isScalar() || latest.isEmpty()) {
            return load;
          }
          return switch (latest.get().stmt()) {
            case Declare zero -> Exprs.constant(0, load.type());
            case Assign assign when accesses.isInvariant(assign.value()) -> assign.value();
            default -> load;
          };
        });
  }

  /**
   * Whether a test in the body of a {@code while} passes in its first iteration, as that of a flag
   * for leaving it does. A way behind it is the same in all later ones.
   */
  private boolean holdsAtFirst(Expr condition, Site test) {
    if (test.frames().isEmpty() || !(test.frames().getLast().owner() instanceof While)) {
      return false;
    }
    Site loop = test.enclosing(test.frames().size() - 1);
    Predicate<Variable> setEarlier =
        read ->
            Stream.concat(
                    accesses.writesTo(read).stream().map(Access::site),
                    accesses.declaration(read).stream())
                .anyMatch(write -> write.order() > loop.order() && write.order() < test.order());
    return !Exprs.reads(condition, setEarlier)
        && Exprs.is(Simplifier.simplify(onEntry(condition, loop)), 1);
  }

  /** Whether an expression may be rounded differently where it is repeated. Comparing is safe. */
  private static boolean computesWithReals(Expr expr) {
    return Exprs.contains(
        expr,
        part ->
            part instanceof Expr.Call
                || part.type().isReal()
                    && !(part instanceof Expr.RealConst)
                    && !(part instanceof Load load && load.variable().isScalar()));
  }

  /** The counted loop that a {@code while} is, but for other terms of its condition. */
  private Optional<For> counted(While loop, Expr term, Site site) {
    if (term instanceof Binary both && both.op() == BinaryOp.AND) {
      return counted(loop, both.left(), site).or(() -> counted(loop, both.right(), site));
    }
    if (loop.body().isEmpty()
        || !(loop.body().getLast()
            instanceof Increment(Load counter, IntConst step, boolean atomic, Span span))
        || !(term instanceof Binary test && test.left().equals(counter))) {
      return Optional.empty();
    }
    long sign = Long.signum(step.value());
    boolean inclusive = test.op() == (sign > 0 ? BinaryOp.LESS_EQUAL : BinaryOp.GREATER_EQUAL);
    List<Access> writes = accesses.writesTo(counter.variable());
    Site start = writes.getFirst().site();
    if (sign == 0
        || !inclusive && test.op() != (sign > 0 ? BinaryOp.LESS : BinaryOp.GREATER)
        || !counter.variable().isScalar()
        || !counter.type().isExactInteger()
        || writes.size() != 2
        || !precedes(start, site)
        || !(start.stmt() instanceof Assign first)) {
      return Optional.empty();
    }
    Expr last = Exprs.cast(counter.type(), Integers.plus(test.right(), inclusive ? 0 : -sign));
    return Optional.of(
        new For(
            counter.variable(),
            resolved(first.value(), start),
            last,
            step.value(),
            List.of(),
            span));
  }

  /** Puts their definitions in the place of the locals that have only one. */
  Expr resolved(Expr expr, Site use) {
    return Exprs.mapLoads(
        expr,
        load -> {
          List<Access> writes = accesses.writesTo(load.variable());
          if (!load.variable().isScalar()
              || load.type().isReal()
              || writes.size() != 1
              || !(writes.getFirst().site().stmt() instanceof Assign definition)
              || !precedes(writes.getFirst().site(), use)) {
            return load;
          }
          Expr value = resolved(definition.value(), writes.getFirst().site());
          return Exprs.size(value) <= LARGEST_DEFINITION ? value : load;
        });
  }

  /** Whether a statement has run, in the same iterations, whenever another does. */
  private static boolean precedes(Site first, Site second) {
    return first.order() < second.order() && isAround(first.frames(), second.frames());
  }

  private static boolean isAround(List<Frame> outer, List<Frame> inner) {
    return outer.size() <= inner.size()
        && IntStream.range(0, outer.size())
            .allMatch(
                at ->
                    outer.get(at).sharesOwner(inner.get(at))
                        && outer.get(at).taken() == inner.get(at).taken());
  }

  /** The loops and branches around an access, less those that cannot be repeated. */
  final class Way {
    private final Access access;
    private final List<Stmt> heads = new ArrayList<>();
    private final Set<Variable> counters = new HashSet<>();

    /** How many of the outermost frames it has kept. */
    private int sure;

    private boolean exact = true;

    private Way(Access access, boolean longest) {
      this.access = access;
      Site site = access.site();
      for (int depth = 0; depth < site.frames().size(); depth++) {
        passChecks(depth);
        Site owner = site.enclosing(depth);
        // The test of a while loop runs once more than its body.
        if (owner.stmt() instanceof While loop && owner.order() != site.order()) {
          Optional<For> whole = longest ? counted(loop, loop.condition(), owner) : Optional.empty();
          if (whole.isPresent()) {
            exact = false;
            enter(whole.get(), owner);
          } else {
            // What the way can evaluate is the same in each iteration as in the first.
            boolean before = exact;
            test(Simplifier.simplify(onEntry(loop.condition(), owner)), owner);
            exact |= before && solversStep && loop.fixedPoint();
          }
        } else {
          enter(site.frames().get(depth), owner);
        }
        sure += exact ? 1 : 0;
      }
      passChecks(site.frames().size());
      Sides.conditions(access).forEach(condition -> test(condition, site));
    }

    private void enter(Frame frame, Site owner) {
      if (frame.owner() instanceof If branch) {
        Expr condition = frame.taken() ? branch.condition() : Integers.not(branch.condition());
        if (!holdsAtFirst(condition, owner)) {
          test(condition, owner);
        }
      } else if (frame.owner() instanceof For loop) {
        enter(loop, owner);
      } else {
        exact = false;
      }
    }

    private void enter(For loop, Site owner) {
      Optional<Expr> first = value(loop.first(), owner);
      Optional<Expr> last = value(loop.last(), owner);
      if (first.isPresent() && last.isPresent()) {
        heads.add(
            new For(loop.counter(), first.get(), last.get(), loop.step(), List.of(), loop.span()));
        counters.add(loop.counter());
      } else {
        exact = false;
      }
    }

    /** Keeps those terms of a conjunction that it can. */
    private void test(Expr condition, Site site) {
      if (condition instanceof Binary both && both.op() == BinaryOp.AND) {
        test(both.left(), site);
        test(both.right(), site);
        return;
      }
      Optional<Expr> known = value(condition, site);
      known.ifPresent(test -> heads.add(new If(test, List.of(), List.of(), Span.NONE)));
      exact &= known.isPresent();
    }

    /** A check may be all that keeps a later load inside its array. */
    private void passChecks(int depth) {
      for (Site check : checks) {
        if (check.frames().size() == depth && precedes(check, access.site())) {
          value(((Require) check.stmt()).condition(), check)
              .map(test -> new Require(test, "", Span.NONE))
              .ifPresent(heads::add);
        }
      }
    }

    /** Whether it leads only to elements that the block touches. */
    boolean isTrue() {
      return exact || !access.anywhere() && cannotTrap(resolved(access.load()));
    }

    Expr resolved(Expr expr) {
      return Visits.this.resolved(expr, access.site());
    }

    /** An expression of the access's statement, if the way can evaluate it. */
    Optional<Expr> value(Expr expr) {
      return isTrue() ? available(expr, access.site()) : value(expr, access.site());
    }

    private Optional<Expr> value(Expr expr, Site site) {
      return available(expr, site).filter(value -> exact || cannotTrap(value));
    }

    private Optional<Expr> available(Expr expr, Site site) {
      return Optional.of(Visits.this.resolved(expr, site))
          .filter(
              value ->
                  !computesWithReals(value)
                      && !Exprs.reads(
                          value, read -> !counters.contains(read) && !accesses.leavesAlone(read)));
    }

    /** Past a test that was left out, only what the block has read outside that test is safe. */
    private boolean cannotTrap(Expr expr) {
      if (expr instanceof Load load && !load.variable().isScalar()) {
        List<Frame> kept = access.site().frames().subList(0, sure);
        return accesses.to(load.variable()).stream()
            .anyMatch(
                other ->
                    other.guards().isEmpty()
                        && isAround(other.site().frames(), kept)
                        && Visits.this.resolved(other.load(), other.site()).equals(load));
      }
      return !(expr instanceof Binary binary
              && Integers.divides(binary)
              && !(binary.right() instanceof IntConst divisor && divisor.value() != 0))
          && !(expr instanceof Cast cast && cast.operand().type().isReal())
          && Exprs.children(expr).stream().allMatch(this::cannotTrap);
    }

    Optional<Interval> side(Interval side) {
      return value(side.low())
          .flatMap(low -> value(side.high()).map(high -> new Interval(plain(low), plain(high))));
    }

    /**
     * A pointer into a row hides that row: {@code (9 * k + i) div 9} is {@code k} for i below 9.
     */
    private Expr plain(Expr subscript) {
      Expr simple = Simplifier.simplify(subscript);
      if (!(simple instanceof Binary(BinaryOp op, Expr offset, IntConst width, Type type))
          || op != BinaryOp.FLOOR_DIVIDE
          || width.value() <= 0) {
        return simple;
      }
      Linear column = Linear.of(offset);
      Linear row = Linear.of(0);
      for (Map.Entry<Expr, Long> term : Linear.of(offset).terms().entrySet()) {
        if (term.getValue() % width.value() == 0) {
          column = column.without(term.getKey());
          row = row.plus(Linear.of(term.getKey()).times(term.getValue() / width.value()));
        }
      }
      boolean inRow =
          Confinement.isEvident(
              access,
              List.of(new Interval(column.toExpr(), column.toExpr())),
              List.of(width),
              accesses);
      return inRow ? row.toExpr() : simple;
    }

    private Optional<Linear> row() {
      return side(Sides.likely(access).getFirst())
          .filter(side -> side.low().equals(side.high()))
          .map(side -> Linear.of(side.low()));
    }

    /**
     * Whether the row that it leads to is touched outside the first test that it lacks, or in both
     * arms.
     */
    private boolean hasSureRow() {
      List<Frame> frames = access.site().frames();
      List<Frame> kept = frames.subList(0, sure);
      Optional<Linear> row = row();
      Predicate<List<Frame>> touched =
          place ->
              accesses.to(access.variable()).stream()
                  .anyMatch(
                      other ->
                          other.guards().isEmpty()
                              && isAround(other.site().frames(), place)
                              && way(other).row().equals(row));
      if (row.isEmpty() || sure == frames.size() || frames.get(sure).isLoop()) {
        return row.isPresent() && touched.test(kept);
      }
      Frame branch = frames.get(sure);
      return Stream.of(true, false)
          .allMatch(arm -> touched.test(Frame.enter(kept, branch.owner(), arm, branch.order())));
    }

    private Optional<List<Interval>> sides(List<Interval> sides) {
      return Optional.of(sides.stream().flatMap(side -> side(side).stream()).toList())
          .filter(known -> known.size() == sides.size());
    }

    Visit to(List<Interval> sides, boolean gapless) {
      return to(new Visit(access.variable(), List.of(), sides), gapless);
    }

    /** Puts the way in front of a visit. */
    Visit to(Visit inner, boolean gapless) {
      Visit visit = inner;
      for (Stmt head : heads.reversed()) {
        if (head instanceof For loop) {
          visit = visit.within(loop, gapless);
        } else if (head instanceof If || !visit.operands().allMatch(Integers::isHarmless)) {
          visit = visit.under(Stmts.operands(head).getFirst());
        }
      }
      return visit;
    }
  }
}
