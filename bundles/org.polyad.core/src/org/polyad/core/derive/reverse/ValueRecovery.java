package org.polyad.core.derive.reverse;

import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Notation;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Site;
import org.polyad.core.report.NeededValue;
import org.polyad.core.source.Span;

/**
 * Gets each original value that the reverse sweep needs from the cheapest place. See the note on
 * levels in {@link Reach}.
 */
public final class ValueRecovery {
  /** The level of the reversed code itself, which computes no original value. */
  public static final int REVERSE = Integer.MAX_VALUE;

  private final Context context;
  private final Reach reach;
  private final Stores stores;
  private final Snapshots snapshots;
  private final CostlyResults results;
  private final Histories histories;
  private final Map<Stmt, Map<Expr, Stores.Room>> rooms = new IdentityHashMap<>();
  private final Set<Access> reported = new HashSet<>();

  ValueRecovery(Context context, Reach reach, Stores stores) {
    this.context = context;
    this.reach = reach;
    this.stores = stores;
    this.snapshots = new Snapshots(reach, stores, this);
    this.results = new CostlyResults(reach, stores, this);
    this.histories = new Histories(reach, stores, this);
  }

  Histories histories() {
    return histories;
  }

  CostlyResults results() {
    return results;
  }

  /**
   * A part of a statement, for the reversed code. The whole value of an assignment is taken from
   * its target where that is intact.
   */
  Expr of(Site site, Expr expr) {
    if (site.stmt() instanceof Assign assign
        && !(expr instanceof Load)
        && assign.value().equals(expr)) {
      Access write = reach.accesses().of(assign).getLast();
      if (reach.isIntact(write)) {
        reportIntact(write);
        return place(site, assign.target(), REVERSE);
      }
    }
    return of(site, expr, REVERSE);
  }

  /** A part of a statement, for code at a level. */
  public Expr of(Site site, Expr expr, int level) {
    if (level == 0) {
      return expr;
    }
    if (!(expr instanceof Load load)) {
      Optional<Expr> kept =
          expr instanceof Call call ? results.ofCall(site, call, level) : Optional.empty();
      return kept.orElseGet(() -> Exprs.mapChildren(expr, child -> of(site, child, level)));
    }
    if (reach.accesses().privateDepth(load.variable()) >= level
        || reach.isCounter(load.variable())) {
      return place(site, load, level);
    }
    List<Access> reads = reads(site, load);
    if (reads.stream().allMatch(reach::isIntact)) {
      reportIntact(reads.getFirst());
      return place(site, load, level);
    }
    return stored(site, reads, level);
  }

  /** The element that a load names, with its subscripts as they were. */
  Load place(Site site, Load load, int level) {
    return load.at(
        load.subscripts().stream().map(subscript -> of(site, subscript, level)).toList());
  }

  private List<Access> reads(Site site, Load load) {
    return reach.accesses().of(site.stmt()).stream()
        .filter(access -> !access.writes() && access.load().equals(load))
        .toList();
  }

  private Expr stored(Site site, List<Access> reads, int level) {
    Access read = reads.getFirst();
    Load load = read.load();
    Variable variable = load.variable();
    int provider = reach.provider(variable);
    Optional<Snapshots.Snapshot> snapshot =
        variable.isScalar() ? Optional.empty() : snapshots.serving(read, provider);
    if (snapshot.isPresent()) {
      reportStored(
          read,
          snapshot.get().room(),
          provider,
          "overwritten, so copied before the loop at line "
              + snapshot.get().room().site().stmt().span().line());
      Snapshots.Snapshot copy = snapshot.get();
      List<Expr> direct = copy.box().position(load);
      List<Expr> position =
          direct.stream().allMatch(one -> reach.isLasting(one, copy.room().site()))
              ? direct
              : copy.box().position(place(site, load, level));
      return noted(site, load, level, copy.room(), element(copy.room(), position, level));
    }
    Expr guard =
        reads.stream()
            .map(access -> Integers.all(access.guards()))
            .reduce(Exprs.FALSE, (left, right) -> Integers.apply(BinaryOp.OR, left, right));
    Stores.Room room =
        variable.isScalar()
            ? room(
                earliest(site, variable),
                load,
                variable.name() + "_saved",
                provider,
                load.span(),
                () -> load)
            : room(
                firstReader(site, reads),
                load,
                variable.name() + "_saved",
                provider,
                load.span(),
                () ->
                    reads.stream().anyMatch(one -> one.guards().isEmpty())
                        ? place(firstReader(site, reads), load, provider)
                        : new Select(
                            of(site, guard, provider),
                            place(site, load, provider),
                            Exprs.constant(0, load.type())));
    reportStored(
        read, room, provider, "overwritten or out of scope before the reverse sweep needs it");
    return noted(site, load, level, room, element(room, List.of(), level));
  }

  /** Offers a copy for a history, unless the subscripts would have to be stored for that. */
  private Load noted(Site site, Load read, int level, Stores.Room room, Load copy) {
    boolean atHand =
        read.subscripts().stream()
            .flatMap(subscript -> Exprs.loads(subscript).stream())
            .allMatch(
                part ->
                    reach.accesses().privateDepth(part.variable()) >= level
                        || reads(site, part).stream().allMatch(reach::isIntact));
    if (atHand
        && !read.variable().isScalar()
        && reach.provider(read.variable()) == 0
        && !room.isTaped()
        && !site.loops().isEmpty()) {
      histories.note(site, read, room, copy);
    }
    return copy;
  }

  /**
   * The first place at which a scalar has the value that it has at a site; all reads of that value
   * then share one store.
   */
  private Site earliest(Site site, Variable scalar) {
    List<Stmt> block = reach.blockOf(site);
    int at = 0;
    while (reach.accesses().site(block.get(at)).order() < site.order()) {
      at++;
    }
    Site here = reach.accesses().site(block.get(at));
    int lastChange =
        Stream.concat(
                reach.accesses().declaration(scalar).stream(),
                reach.accesses().writesTo(scalar).stream().map(Access::site))
            .mapToInt(Site::order)
            .filter(order -> order < here.order())
            .max()
            .orElse(-1);
    while (at > 0 && reach.accesses().site(block.get(at - 1)).order() > lastChange) {
      at--;
    }
    Site first = reach.accesses().site(block.get(at));
    if (at > 0 || first.frames().isEmpty()) {
      return first;
    }
    Site owner = first.enclosing(first.frames().size() - 1);
    boolean changes =
        first.frames().getLast().isLoop()
            && reach.accesses().writesTo(scalar).stream()
                .anyMatch(write -> write.site().isInside(owner));
    return changes ? first : earliest(owner, scalar);
  }

  /**
   * The first statement of a site's block that surely reads the same element with the same value.
   */
  private Site firstReader(Site site, List<Access> reads) {
    Load load = reads.getFirst().load();
    Predicate<List<Access>> sure =
        some -> some.stream().anyMatch(read -> read.guards().isEmpty() && !read.anywhere());
    Site first = site;
    if (sure.test(reads)) {
      for (Stmt stmt : reach.blockOf(site).reversed()) {
        Site earlier = reach.accesses().site(stmt);
        if (earlier.order() < site.order()) {
          if (Exprs.reads(load, Stmts.changing(List.of(stmt))::contains)) {
            break;
          }
          first = Stmts.blocks(stmt).isEmpty() && sure.test(reads(earlier, load)) ? earlier : first;
        }
      }
    }
    return first;
  }

  private Stores.Room room(
      Site site, Expr key, String name, int level, Span span, Supplier<Expr> value) {
    return rooms
        .computeIfAbsent(site.stmt(), stmt -> new HashMap<>())
        .computeIfAbsent(
            key,
            absent -> {
              Stores.Room room = stores.store(name, key.type(), List.of(), site, level, span);
              stores.add(
                  site.stmt(),
                  Stores.Position.BEFORE,
                  level,
                  () ->
                      List.of(
                          new Assign(
                              element(room, List.of(), level), value.get(), site.stmt().span())));
              return room;
            });
  }

  /** The part of a room that belongs to the current iteration, for code at a level. */
  public Load element(Stores.Room room, List<Expr> within, int level) {
    List<Frame> loops = room.site().loops();
    Stream<Expr> iteration =
        Frame.countedLoops(loops.subList(room.depth(), loops.size())).stream()
            .map(
                loop ->
                    Stores.position(
                        loop,
                        of(reach.accesses().site(loop), loop.low(), level),
                        Exprs.load(loop.counter())));
    return Exprs.load(room.array(), Stream.concat(iteration, within.stream()).toList());
  }

  /**
   * The outcome of a test in a statement, for code at a level. It is stored, unless testing again
   * needs no more storage.
   *
   * @param guards the tests within the statement under which it is made
   */
  Expr condition(Site site, List<Expr> guards, Expr test, int level) {
    Expr whole = Integers.all(Stream.concat(guards.stream(), Stream.of(test)).toList());
    int provider =
        isFragile(site, test)
            ? 0
            : Exprs.loads(test).stream()
                .flatMap(load -> reads(site, load).stream())
                .filter(
                    read ->
                        reach.accesses().privateDepth(read.variable()) < level
                            && !reach.isIntact(read))
                .filter(
                    read ->
                        read.variable().isScalar()
                            || snapshots.serving(read, reach.provider(read.variable())).isEmpty())
                .mapToInt(read -> reach.provider(read.variable()))
                .min()
                .orElse(REVERSE);
    if (provider >= level) {
      return of(site, test, level);
    }
    boolean fresh = !rooms.getOrDefault(site.stmt(), Map.of()).containsKey(whole);
    Stores.Room room =
        room(site, whole, "taken", provider, site.stmt().span(), () -> of(site, whole, provider));
    if (fresh) {
      report(
          site.stmt().span(),
          Notation.of(test),
          room,
          provider,
          "its operands are overwritten, and the outcome is smaller than they are");
    }
    return element(room, List.of(), level);
  }

  /**
   * A sum that is computed again may differ in its last digit, which a test for equality would
   * notice.
   */
  private boolean isFragile(Site site, Expr test) {
    return Exprs.contains(
            test,
            part ->
                part instanceof Binary equality
                    && (equality.op() == BinaryOp.EQUAL || equality.op() == BinaryOp.NOT_EQUAL)
                    && equality.left().type().isReal()
                    && !(equality.left() instanceof RealConst)
                    && !(equality.right() instanceof RealConst))
        && Exprs.reads(test, variable -> variable.type().isReal() && reach.provider(variable) > 0)
        && reach.box(site, 0).isPresent();
  }

  /** How often a while loop ran. */
  public Expr trips(While loop) {
    return count(loop, loop, Stores.Position.BODY_START, "rounds", "the number of iterations");
  }

  /** How often a while loop came to one of its statements. */
  public Expr visits(While loop, Stmt stmt, String name, String meaning) {
    return count(loop, stmt, Stores.Position.BEFORE, name, meaning);
  }

  private Expr count(While loop, Stmt stmt, Stores.Position position, String name, String meaning) {
    Site site = reach.accesses().site(loop);
    int level = reach.deepestLevel(site);
    Stores.Room room = stores.room(name, Type.LONG, List.of(), site, level, loop.span());
    stores.add(
        stmt,
        position,
        level,
        () ->
            List.of(
                new Increment(
                    element(room, List.of(), level), new IntConst(1, Type.LONG), loop.span())));
    report(loop.span(), meaning, room, level, "it depends on the data");
    return element(room, List.of(), REVERSE);
  }

  private void reportIntact(Access access) {
    Variable variable = access.variable();
    if ((variable.type().isReal() || !reach.accesses().leavesAlone(variable))
        && reported.add(access)) {
      boolean repeated = reach.provider(variable) > 0;
      String reason =
          reach.accesses().writesTo(variable).isEmpty()
              ? "it is never written"
              : "nothing overwrites it afterwards";
      context
          .needs()
          .add(
              new Need(
                  new NeededValue(
                      spanOf(access),
                      Notation.of(access.load()),
                      repeated ? NeededValue.Origin.RECOMPUTED : NeededValue.Origin.MEMORY,
                      repeated ? "it is local to an iteration, which computes it again" : reason,
                      "none"),
                  Optional.empty()));
    }
  }

  private void reportStored(Access read, Stores.Room room, int level, String reason) {
    if (reported.add(read)) {
      report(spanOf(read), Notation.of(read.load()), room, level, reason);
    }
  }

  private static Span spanOf(Access access) {
    return access.load().span().isKnown() ? access.load().span() : access.site().stmt().span();
  }

  public void report(Span span, String value, Stores.Room room, int level, String reason) {
    NeededValue.Origin origin =
        room.isTaped() ? NeededValue.Origin.TAPED : NeededValue.Origin.STORED;
    String memory =
        room.size()
            + (level > 0
                ? ", within one iteration of the loop at line "
                    + room.site().loops().get(level - 1).owner().span().line()
                : "");
    context
        .needs()
        .add(
            new Need(
                new NeededValue(span, value, origin, reason, memory), Optional.of(room.holder())));
  }
}
