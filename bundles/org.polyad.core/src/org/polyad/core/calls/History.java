package org.polyad.core.calls;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Fetch;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Resident;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.source.Span;

/**
 * Finds the statics in which a call may read what an earlier one has written. It works on {@link
 * Slots}, since a region takes in every object of a type and every element of an array.
 */
final class History {
  /**
   * What some code does to the slots. An access through a pointer is only suspected until the
   * static is known to have been named before it.
   *
   * @param written outside the branches that fill {@link Caches}
   */
  private record Use(
      BitSet exposed,
      BitSet defined,
      BitSet suspectedExposed,
      BitSet suspectedDefined,
      BitSet named,
      BitSet written,
      BitSet cached) {
    Use() {
      this(
          new BitSet(),
          new BitSet(),
          new BitSet(),
          new BitSet(),
          new BitSet(),
          new BitSet(),
          new BitSet());
    }

    void read(BitSet some, boolean byName) {
      BitSet fresh = without(some, defined);
      exposed.or(byName ? fresh : both(fresh, named));
      suspectedExposed.or(byName ? new BitSet() : without(fresh, suspectedDefined));
    }

    void define(BitSet some, boolean byName) {
      defined.or(byName ? some : both(some, named));
      suspectedDefined.or(byName ? new BitSet() : some);
    }

    void append(Use next) {
      read(next.exposed, true);
      read(next.suspectedExposed, false);
      define(next.defined, true);
      define(next.suspectedDefined, false);
      gather(next);
    }

    Use or(Use other) {
      exposed.or(other.exposed);
      suspectedExposed.or(other.suspectedExposed);
      defined.and(other.defined);
      suspectedDefined.and(other.suspectedDefined);
      gather(other);
      return this;
    }

    private void gather(Use other) {
      named.or(other.named);
      written.or(other.written);
      cached.or(other.cached);
    }
  }

  private final Regions regions;
  private final Slots slots;
  private final Caches caches;
  private final Map<Callee, Use> known = new HashMap<>();
  private final Set<Cell> inProcedures;
  private final BitSet changing = new BitSet();
  private final Use total = new Use();

  History(
      WholeProgram program,
      Regions regions,
      Summaries summaries,
      Flows flows,
      Set<Cell> addressed) {
    this.regions = regions;
    this.inProcedures = cells(program, resident -> resident.reach() == Resident.Reach.PROCEDURE);
    Set<Cell> statics =
        cells(
            program,
            resident ->
                resident.reach() == Resident.Reach.PROCEDURE
                    || resident.reach() == Resident.Reach.FILE && !resident.shared());
    this.slots = new Slots(statics, addressed, regions);
    this.caches = new Caches(statics, regions, summaries, flows);
    if (statics.isEmpty()) {
      return;
    }
    // The first round only finds what is no cache, although such a branch writes it.
    changing.or(ofProgram(program).written());
    program
        .residents()
        .forEach(
            resident -> resident.initial().forEach(store -> name(List.of(store.value()), total)));
    total.append(ofProgram(program));
  }

  private static Set<Cell> cells(WholeProgram program, Predicate<Resident> test) {
    return program.residents().stream()
        .filter(test)
        .map(Resident::cell)
        .collect(Collectors.toSet());
  }

  private static BitSet both(BitSet one, BitSet other) {
    BitSet common = (BitSet) one.clone();
    common.and(other);
    return common;
  }

  private static BitSet without(BitSet one, BitSet other) {
    BitSet rest = (BitSet) one.clone();
    rest.andNot(other);
    return rest;
  }

  boolean matters(Cell cell) {
    BitSet exposed = both(slots.of(cell), total.exposed());
    return exposed.intersects(total.written()) || exposed.intersects(total.cached());
  }

  /** Whether only the branches that fill caches write a static. */
  boolean isCache(Cell cell) {
    return slots.of(cell).intersects(total.cached()) && !slots.of(cell).intersects(total.written());
  }

  private Use ofProgram(WholeProgram program) {
    Map<Callee, Subprogram> bodies = program.bodies();
    known.clear();
    new CallGraph(program)
        .solve(
            known,
            callee -> new Walk(bodies.get(callee)).of(bodies.get(callee).body(), Set.of()),
            Use::or);
    return known.get(program.entry().callee());
  }

  private void name(List<Operand> operands, Use use) {
    operands.forEach(
        operand ->
            Operands.walk(
                operand,
                part -> {
                  if (part instanceof Address.Of(Place.Named(Cell cell))) {
                    use.named().or(slots.of(cell));
                  }
                }));
  }

  /** Goes through one procedure. */
  private final class Walk {
    private final Subprogram owner;

    /** Its own statics, to which its parameters do not lead. */
    private final BitSet own = new BitSet();

    Walk(Subprogram owner) {
      this.owner = owner;
      Operands.walk(
          owner.body(),
          part -> {
            if (part instanceof Address.Of(Place.Named(Cell cell)) && inProcedures.contains(cell)) {
              own.or(slots.of(cell));
            }
          });
      Stmts.walk(
          owner.body(),
          stmt -> {
            if (stmt instanceof Store store && owner.parameters().contains(store.target())) {
              own.clear();
            }
          });
    }

    Use of(List<Stmt> block, Set<Place> moving) {
      Use use = new Use();
      Caches.withFlagsInside(block).forEach(stmt -> add(stmt, moving, use));
      return use;
    }

    private BitSet reached(Place place, Set<Place> moving, boolean wholly) {
      if (place.isRegister()) {
        return new BitSet();
      }
      BitSet found = slots.of(place, moving, wholly);
      return place.address().origin() instanceof Address.Stored(Place holder)
              && owner.parameters().contains(holder)
          ? without(found, own)
          : found;
    }

    private void read(List<Operand> operands, Set<Place> moving, Use use) {
      name(operands, use);
      Operands.reads(operands).stream()
          .filter(place -> !(place.address().origin() instanceof Address.Text))
          .forEach(
              place ->
                  use.read(reached(place, moving, false), place.whole() instanceof Place.Named));
    }

    private void add(Stmt stmt, Set<Place> moving, Use use) {
      // A total that nothing reads, such as of calls or of seconds, changes no result.
      if (stmt instanceof Store(Place target, Operand.Number(Binary sum), Span span)
          && sum.op() == BinaryOp.ADD
          && sum.left().equals(new Fetch(target))) {
        read(List.of(target.address(), Operand.of(sum.right())), moving, use);
        use.written().or(reached(target, moving, false));
        return;
      }
      if (stmt instanceof If branch && caches.fills(branch, owner)) {
        use.append(filling(branch, moving));
        return;
      }
      read(Operands.of(stmt), moving, use);
      switch (stmt) {
        case Store store -> write(store.target(), moving, use);
        case Call call -> call(call, use);
        case If branch ->
            use.append(of(branch.whenTrue(), moving).or(of(branch.whenFalse(), moving)));
        default -> Stmts.blocks(stmt).forEach(body -> use.append(loop(body, moving)));
      }
    }

    private Use loop(List<Stmt> body, Set<Place> moving) {
      Set<Place> more = new HashSet<>(moving);
      Stmts.walk(body, inner -> Flows.target(inner).ifPresent(more::add));
      Use use = of(body, more);
      // It may not run. One that reads an array is trusted to stay within what an earlier one
      // filled.
      use.defined().and(slots.elements());
      use.suspectedDefined().and(slots.elements());
      return use;
    }

    private void write(Place place, Set<Place> moving, Use use) {
      use.written().or(reached(place, moving, false));
      use.define(reached(place, moving, true), place.whole() instanceof Place.Named);
      if (place.whole() instanceof Place.Named(Cell cell)
          && place.type() instanceof DataType.PointerTo) {
        use.define(slots.behind(cell), true);
      }
    }

    private void call(Call call, Use use) {
      if (call.nature() == Callee.Nature.DEFINED) {
        use.append(known.getOrDefault(call.callee().orElseThrow(), new Use()));
      } else if (call.nature() != Callee.Nature.RELEASES
          && call.nature() != Callee.Nature.RESIZES) {
        boolean system = call.callee().filter(callee -> callee.home().system()).isPresent();
        for (int at = 0; at < call.arguments().size(); at++) {
          BitSet some = slots.in(regions.behind(call.arguments().get(at)));
          boolean writes = Summaries.mayWrite(call, at);
          use.written().or(writes ? some : new BitSet());
          if (writes && system && call.nature() != Callee.Nature.STATELESS) {
            use.define(some, false);
          } else {
            use.read(some, false);
          }
        }
      }
    }

    /** A key that is a number shows the past, as a running maximum does. */
    private Use filling(If branch, Set<Place> moving) {
      Use use = new Use();
      read(Operands.of(branch), moving, use);
      use.append(of(branch.whenTrue(), moving).or(of(branch.whenFalse(), moving)));
      use.cached().or(use.written());
      use.written().clear();
      BitSet filled = without(use.cached(), changing);
      Operands.reads(Operands.of(branch)).stream()
          .filter(key -> key.type() instanceof DataType.Scalar)
          .forEach(key -> filled.andNot(without(reached(key, moving, false), slots.elements())));
      use.exposed().and(changing);
      use.suspectedExposed().and(changing);
      use.defined().clear();
      use.suspectedDefined().clear();
      use.define(filled, true);
      return use;
    }
  }
}
