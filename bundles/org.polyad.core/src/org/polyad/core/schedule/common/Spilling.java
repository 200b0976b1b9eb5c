package org.polyad.core.schedule.common;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.algebra.Bounds;
import org.polyad.core.algebra.Interval;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Box;
import org.polyad.core.model.Frame;
import org.polyad.core.model.LoopModel;
import org.polyad.core.model.Site;
import org.polyad.core.source.Span;

/**
 * Keeps what a loop's increments read, where that does not outlast the loop, in arrays indexed by
 * iteration.
 */
public final class Spilling {
  private static final int CHEAP = 4;

  /** A chain of temporaries that are each used twice doubles with every link. */
  private static final int MOST_RECOMPUTED = 48;

  private final LoopModel model;
  private final Accesses accesses;
  private final int deepest;
  private final boolean recomputes;
  private final Map<List<Object>, Load> spilled = new HashMap<>();
  private final List<Stmt> declarations = new ArrayList<>();
  private final Map<Stmt, List<Stmt>> stores = new IdentityHashMap<>();
  private final Set<Access> repeated = new HashSet<>();
  private boolean possible = true;
  private int recomputed;

  /**
   * An array with more dimensions than {@code deepest} would cost more than the gather gains.
   *
   * @param recomputes whether to keep the operands of a cheap temporary rather than its value
   */
  public Spilling(LoopModel model, int deepest, boolean recomputes) {
    this.recomputes = recomputes;
    this.model = model;
    this.accesses = model.accesses();
    this.deepest = deepest;
  }

  public List<Stmt> declarations() {
    return declarations;
  }

  /** What goes before some statements of the loop. */
  public Map<Stmt, List<Stmt>> stores() {
    return stores;
  }

  /** The reads in the loop that the code after it makes again. */
  public Set<Access> repeated() {
    return repeated;
  }

  /** The value of an increment or the test of a branch, for code after the loop. */
  public Optional<Expr> afterwards(Stmt stmt) {
    Expr value = replace(stmt, Stmts.operands(stmt).getFirst());
    return possible ? Optional.of(value) : Optional.empty();
  }

  private Expr replace(Stmt stmt, Expr expr) {
    if (expr instanceof Load load) {
      Optional<Assign> definition = cheapDefinition(load, accesses.site(stmt));
      if (definition.isPresent()) {
        recomputed++;
        return replace(definition.get(), definition.get().value());
      }
      List<Access> reads =
          accesses.of(stmt).stream()
              .filter(access -> !access.writes() && access.load().equals(load))
              .toList();
      boolean own =
          accesses
              .declaration(load.variable())
              .filter(site -> site.stmt() instanceof Declare)
              .isPresent();
      if (own || !reads.stream().allMatch(model.lifetimes()::survives)) {
        possible &=
            load.variable().isScalar() || reads.stream().anyMatch(read -> read.guards().isEmpty());
        return spill(load, accesses.site(stmt));
      }
      repeated.addAll(reads);
    }
    return Exprs.mapChildren(expr, child -> replace(stmt, child));
  }

  /** The one assignment of a real temporary, if it surely runs before a use. */
  private Optional<Assign> cheapDefinition(Load load, Site use) {
    List<Access> writes = accesses.writesTo(load.variable());
    if (!recomputes
        || recomputed > MOST_RECOMPUTED
        || writes.size() != 1
        || !load.variable().isScalar()
        || !load.type().isReal()) {
      return Optional.empty();
    }
    Site site = writes.getFirst().site();
    return site.stmt() instanceof Assign assign
            && site.order() < use.order()
            && Reals.cost(assign.value()) <= CHEAP
            && accesses
                .declaration(load.variable())
                .filter(declared -> declared.frames().size() == site.frames().size())
                .isPresent()
        ? Optional.of(assign)
        : Optional.empty();
  }

  /** A scalar is kept outside the inner loops that leave it alone, and once for each value. */
  private Load spill(Load load, Site use) {
    List<Access> writes = accesses.writesTo(load.variable());
    Optional<Site> outer =
        accesses
            .declaration(load.variable())
            .filter(declared -> load.variable().isScalar())
            .map(declared -> use.enclosing(declared.frames().size()))
            .filter(site -> writes.stream().noneMatch(write -> write.site().isInside(site)));
    Site place = outer.orElse(use);
    long version =
        outer.isPresent()
            ? writes.stream().filter(write -> write.site().order() < place.order()).count()
            : ~use.order();
    return spilled.computeIfAbsent(List.of(load, version), key -> keep(load, place));
  }

  private Load keep(Load load, Site place) {
    Optional<Load> element =
        element(model, place, load.variable().name() + "_kept", load.type())
            .map(
                found ->
                    found.variable().isScalar()
                        ? found
                        : found.in(found.variable().as(Variable.Use.STORE)))
            .filter(found -> place.loops().size() <= deepest);
    possible &= element.isPresent();
    element.ifPresent(
        found -> {
          declarations.add(new Declare(found.variable(), model.loop().span()));
          stores
              .computeIfAbsent(place.stmt(), key -> new ArrayList<>())
              .add(new Assign(found, load, place.stmt().span()));
        });
    return element.orElse(load);
  }

  /**
   * The current element of a new array that has one for each iteration of the loops around a site.
   */
  public static Optional<Load> element(LoopModel model, Site place, String name, Type type) {
    List<For> loops = Frame.countedLoops(place.frames());
    Bounds bounds = new Bounds(loops, model.accesses()::isStable);
    List<Expr> counters = loops.stream().<Expr>map(loop -> Exprs.load(loop.counter())).toList();
    Box box =
        new Box(
            counters.stream()
                .flatMap(counter -> bounds.of(counter).stream())
                .map(Interval::fromZero)
                .toList());
    return box.sides().size() < place.loops().size()
        ? Optional.empty()
        : Optional.of(
            Exprs.load(
                Variable.array(name, type, box.extents(), Span.NONE), box.position(counters)));
  }
}
