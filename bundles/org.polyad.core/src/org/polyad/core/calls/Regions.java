package org.polyad.core.calls;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Bits;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Resident;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.source.Span;

/**
 * Divides memory into {@link Region}s, by joining whatever one pointer may lead to. All instances
 * of a member share its region, so the work is linear in the program, and no copy of an aggregate
 * or cast to its base needs following.
 */
public final class Regions {
  private record Member(DataType.Aggregate owner, int position) {}

  private final Map<Object, Region> named = new HashMap<>();
  private final List<Region> all = new ArrayList<>();
  private final Deque<Runnable> pending = new ArrayDeque<>();
  private final Map<Callee, Subprogram> bodies;
  private final List<Address> exposed = new ArrayList<>();
  private boolean settling;

  public Regions(WholeProgram program) {
    this.bodies = program.bodies();
    for (Resident resident : program.residents()) {
      of(resident.cell().place());
      resident.initial().forEach(this::statement);
    }
    for (Subprogram subprogram : program.subprograms()) {
      Stream.concat(subprogram.parameters().stream(), subprogram.result().stream())
          .filter(place -> !(place instanceof Place.Register))
          .forEach(this::of);
      Stmts.walk(subprogram.body(), this::statement);
    }
    if (named.containsKey(Bits.class)) {
      exposed.forEach(address -> join(target(address), region(Bits.class)));
    }
  }

  /** It must be no register of a number. */
  public Region of(Place place) {
    Region region =
        switch (place) {
          case Place.Named whole -> region(whole.cell());
          case Place.Element element -> of(element.array());
          case Place.Member member -> {
            of(member.owner());
            yield region(new Member(member.aggregate(), member.position()));
          }
          case Place.Pointee pointee -> target(pointee.address());
          case Place.Register register ->
              throw new IllegalArgumentException(register + " is not in memory");
        };
    return seenAs(region, place.type());
  }

  /** Where a pointer may lead. */
  public Region target(Address address) {
    return seenAs(
        switch (address) {
          case Address.Of of -> addressed(of.place());
          case Address.Stored stored -> pointee(of(stored.place()));
          case Address.Moved moved -> target(moved.base());
          case Address.Converted converted -> target(converted.operand());
          case Address.FromBits from ->
              rounded(from).map(this::target).orElseGet(() -> region(Bits.class));
          default -> fresh();
        },
        address.type().target());
  }

  /** The pointer that another is computed from by constants and narrow integers, as to align it. */
  private static Optional<Address> rounded(Address.FromBits from) {
    List<Address> sources = new ArrayList<>();
    return addSources(from.bits(), sources) && sources.size() == 1
        ? Optional.of(sources.getFirst())
        : Optional.empty();
  }

  private static boolean addSources(Expr bits, List<Address> sources) {
    return switch (bits) {
      case Bits(Address address) -> sources.add(address);
      case Expr.Fetch fetch -> fetch.type().bytes() < Long.BYTES;
      case Expr.Load load -> load.type().bytes() < Long.BYTES;
      default ->
          bits instanceof Expr.OfMemory
              || Exprs.children(bits).stream().allMatch(part -> addSources(part, sources));
    };
  }

  /** Programs step from the address of one real member to those that follow it. */
  private Region addressed(Place place) {
    Region region = of(place);

    if (place instanceof Place.Member member
        && member.type() instanceof DataType.Scalar
        && member.type().isReal()) {
      List<DataType.Field> fields = member.aggregate().fields();
      IntStream.range(member.position(), fields.size())
          .takeWhile(at -> fields.get(at).type().equals(member.type()))
          .forEach(at -> join(region, member(member.aggregate(), at)));
    }
    return region.leader();
  }

  public Region member(DataType.Aggregate owner, int position) {
    return seenAs(region(new Member(owner, position)), owner.fields().get(position).type());
  }

  /** The regions of its members. */
  public List<Region> members(Region region) {
    return List.copyOf(region.leader().views).stream()
        .flatMap(
            view ->
                view instanceof DataType.Aggregate aggregate
                    ? IntStream.range(0, aggregate.fields().size())
                        .mapToObj(at -> member(aggregate, at))
                    : Stream.empty())
        .toList();
  }

  /** Where the pointers in a region lead. */
  public Optional<Region> pointed(Region region) {
    return region.leader().pointee.map(Region::leader);
  }

  /** Its members, and where its pointers lead. */
  public List<Region> next(Region region) {
    return Stream.concat(members(region).stream(), pointed(region).stream()).toList();
  }

  /** Some regions, and all that can be reached from them. */
  public Set<Region> closure(Collection<Region> some) {
    return Closure.of(some, this::next);
  }

  /** The regions of all that stands within a place. */
  public Set<Region> within(Place place) {
    return place.type().leaf() instanceof DataType.Aggregate
        ? Closure.of(List.of(of(place)), this::members)
        : Set.of(of(place));
  }

  /** All that an argument or a result holds or leads to. */
  public Set<Region> behind(Operand value) {
    return closure(
        switch (value) {
          case Address address when !isConstant(address.origin()) -> List.of(target(address));
          case Operand.Whole whole -> List.of(of(whole.place()));
          default -> List.of();
        });
  }

  /** Each use of such an address has a region of its own, which says nothing of memory. */
  private static boolean isConstant(Address origin) {
    return origin instanceof Address.Null
        || origin instanceof Address.Text
        || origin instanceof Address.Entry;
  }

  public List<Region> all() {
    return all.stream().filter(region -> region.leader() == region).toList();
  }

  private Region fresh() {
    all.add(new Region(all.size()));
    return all.getLast();
  }

  private Region region(Object key) {
    return named.computeIfAbsent(key, absent -> fresh()).leader();
  }

  private Region pointee(Region region) {
    Region holder = region.leader();
    if (holder.pointee.isEmpty()) {
      holder.pointee = Optional.of(fresh());
    }
    return holder.pointee.orElseThrow().leader();
  }

  private void statement(Stmt stmt) {
    Operands.walk(
        stmt,
        part -> {
          Operands.source(part).ifPresent(place -> access(place, stmt.span()));
          if (part instanceof Operand.Number(Bits bits)) {
            exposed.add(bits.address());
          }
        });
    switch (stmt) {
      case Store store -> flow(store.value(), store.target(), stmt.span());
      case Call call -> call(call);
      default -> {}
    }
  }

  private void access(Place place, Span span) {
    Region region = of(place);
    if (place.type() instanceof DataType.Scalar(Type type)) {
      region.accesses.putIfAbsent(type, span);
    } else if (place.type().leaf() instanceof DataType.PointerTo pointer) {
      seenAs(pointee(region), pointer.target());
    }
  }

  private void flow(Operand value, Place to, Span span) {
    if (to instanceof Place.Register) {
      return;
    }
    access(to, span);
    if (value instanceof Address address) {
      join(pointee(of(to)), target(address));
    } else if (value instanceof Operand.Whole(Place from)
        && to.type().leaf() instanceof DataType.PointerTo) {
      join(pointee(of(to)), pointee(of(from)));
    }
  }

  private void call(Call call) {
    List<Operand> arguments = call.arguments();
    List<Address> pointers =
        arguments.stream().filter(Address.class::isInstance).map(Address.class::cast).toList();
    pointers.forEach(this::target);
    Optional<Place> result = call.result().filter(place -> !(place instanceof Place.Register));
    result.ifPresent(place -> access(place, call.span()));
    switch (call.nature()) {
      case DEFINED -> {
        Subprogram callee = bodies.get(call.callee().orElseThrow());
        IntStream.range(0, callee.parameters().size())
            .forEach(at -> flow(arguments.get(at), callee.parameters().get(at), call.span()));
        result.ifPresent(place -> flow(callee.result().orElseThrow().value(), place, call.span()));
      }
      case COPIES, FILLS, RESIZES -> {
        result.ifPresent(place -> flow(pointers.getFirst(), place, call.span()));
        join(target(pointers.getFirst()), target(pointers.getLast()));
      }
      default -> {}
    }
  }

  private Region seenAs(Region region, DataType type) {
    DataType leaf =
        type.leaf() instanceof DataType.PointerTo ? DataType.NOTHING.pointer() : type.leaf();
    Region holder = region.leader();
    if (!(leaf instanceof DataType.Nothing || leaf instanceof DataType.Code)
        && !holder.views.contains(leaf)) {
      List.copyOf(holder.views).forEach(view -> pending.add(() -> overlay(holder, view, leaf)));
      holder.views.add(leaf);
      if (leaf instanceof DataType.Aggregate aggregate) {
        pending.add(() -> introduce(aggregate, holder));
      }
      settle();
    }
    return region.leader();
  }

  private void introduce(DataType.Aggregate aggregate, Region region) {
    boolean known = named.containsKey(aggregate);
    join(region, region(aggregate));
    if (!known) {
      // Each member gets its region now, so that no later question changes an answer.
      List<Region> members =
          IntStream.range(0, aggregate.fields().size())
              .mapToObj(at -> member(aggregate, at))
              .toList();
      if (aggregate.isUnion()) {
        members.forEach(member -> join(members.getFirst(), member));
      }
    }
  }

  /** Joins the members that may be the same bytes where memory is seen as two types. */
  private void overlay(Region region, DataType one, DataType other) {
    if (one instanceof DataType.Aggregate first && other instanceof DataType.Aggregate second) {
      IntStream.range(0, Math.min(first.fields().size(), second.fields().size()))
          .takeWhile(at -> areAlike(first.fields().get(at).type(), second.fields().get(at).type()))
          .forEach(at -> join(member(first, at), member(second, at)));
    } else if (one instanceof DataType.Aggregate aggregate) {
      spread(region, aggregate, other);
    } else if (other instanceof DataType.Aggregate aggregate) {
      spread(region, aggregate, one);
    }
  }

  private static boolean areAlike(DataType one, DataType other) {
    return one.leaf().equals(other.leaf())
        || one.leaf() instanceof DataType.PointerTo first
            && other.leaf() instanceof DataType.PointerTo second
            && (first.target().leaf().equals(second.target().leaf())
                || !(first.target().leaf() instanceof DataType.Scalar(Type own)
                    && own.bytes() > 1
                    && second.target().leaf() instanceof DataType.Scalar(Type its)
                    && its.bytes() > 1))
        || one.leaf() instanceof DataType.Aggregate && other.leaf() instanceof DataType.Aggregate;
  }

  private void spread(Region region, DataType.Aggregate aggregate, DataType leaf) {
    for (int at = 0; at < aggregate.fields().size(); at++) {
      DataType own = aggregate.fields().get(at).type().leaf();
      if (own instanceof DataType.Aggregate inner) {
        spread(region, inner, leaf);
      } else if (areAlike(own, leaf)) {
        join(region, member(aggregate, at));
      }
    }
  }

  private void join(Region one, Region other) {
    pending.add(() -> merge(one.leader(), other.leader()));
    settle();
  }

  private void merge(Region one, Region other) {
    if (one == other) {
      return;
    }
    Region kept = one.number() < other.number() ? one : other;
    Region gone = kept == one ? other : one;
    gone.joinTo(kept);

    gone.accesses.forEach(kept.accesses::putIfAbsent);
    gone.pointee.ifPresent(
        target ->
            kept.pointee.ifPresentOrElse(
                own -> join(own, target), () -> kept.pointee = Optional.of(target)));
    gone.views.forEach(view -> seenAs(kept, view));
  }

  /**
   * One join leads to others. They wait in a queue, since a chain of them may be as long as the
   * program.
   */
  private void settle() {
    if (!settling) {
      settling = true;
      while (!pending.isEmpty()) {
        pending.remove().run();
      }
      settling = false;
    }
  }
}
