package org.polyad.core.calls;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Fetch;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Resident;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Create;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.source.Span;

/** Computes the {@link Effects} of each procedure, and of any code that calls them. */
public final class Summaries {
  private final WholeProgram program;
  private final Regions regions;
  private final Map<Callee, Subprogram> bodies;
  private final Map<Callee, Effects> known = new HashMap<>();
  private final Ownership ownership;

  /** Numbers beyond those of the regions, for what functions without a body remember. */
  private final Map<String, Integer> states = new HashMap<>();

  private final int firstState;
  private final BitSet exported = new BitSet();

  public Summaries(WholeProgram program, Regions regions) {
    this.program = program;
    this.regions = regions;
    this.bodies = program.bodies();
    this.ownership = new Ownership(program);
    regions
        .closure(
            program.residents().stream()
                .filter(
                    resident ->
                        resident.reach() == Resident.Reach.EXPORTED
                            && !resident.constant()
                            && !resident.home().system())
                .map(resident -> regions.of(resident.cell().place()))
                .toList())
        .forEach(region -> exported.set(region.number()));
    this.firstState = regions.all().stream().mapToInt(Region::number).max().orElse(0) + 1;
    new CallGraph(program).solve(known, callee -> of(bodies.get(callee).body()), Effects::or);
  }

  public Effects ofProgram() {
    return known.get(program.entry().callee());
  }

  public Effects of(List<Stmt> block) {
    Effects effects = Effects.none();
    block.forEach(stmt -> add(stmt, effects));
    // Nothing sees what is written on the way to a failure.
    if (!block.isEmpty()
        && block.getLast() instanceof Require last
        && last.condition().equals(Exprs.FALSE)) {
      effects.visible().clear();
    }
    return effects;
  }

  /**
   * For an operand, with the values that are read after its statements. The other operands can see
   * the locals that it is given.
   */
  Effects ofOperand(List<Stmt> block, List<Operand> values) {
    Effects effects = of(block);
    CallGraph.calls(block)
        .flatMap(call -> call.callee().map(known::get).stream())
        .forEach(
            callee -> {
              effects.visible().or(callee.visible());
              effects.counted().or(callee.counted());
            });
    // The other operands may have run since it wrote what these read.
    effects.defined().clear();
    read(values, effects);
    return effects;
  }

  /**
   * All that an operand can get at through what it names and through residents, with all states.
   */
  BitSet reach(WholeProgram.Strand strand) {
    List<Region> named =
        new ArrayList<>(
            program.residents().stream()
                .map(resident -> regions.of(resident.cell().place()))
                .toList());
    Set<Place> own =
        Stmts.all(strand.statements()).stream()
            .flatMap(
                stmt ->
                    stmt instanceof Create create
                        ? Stream.of(create.cell().place())
                        : Stream.empty())
            .collect(Collectors.toSet());
    Consumer<Operand> note =
        part -> {
          if (part instanceof Address.Of(Place.Named whole) && !own.contains(whole)) {
            named.add(regions.of(whole));
          }
        };
    Operands.walk(strand.statements(), note);
    strand.values().forEach(value -> Operands.walk(value, note));
    BitSet found = new BitSet();
    regions.closure(named).forEach(region -> found.set(region.number()));
    found.set(firstState, firstState + states.size());
    return found;
  }

  private void read(List<Operand> values, Effects effects) {
    Operands.reads(values).stream()
        .filter(
            place ->
                !place.isRegister()
                    && !(place.address().origin() instanceof Address.Text
                        || place.address().origin() instanceof Address.Null))
        .forEach(place -> regions.within(place).forEach(region -> effects.read(region.number())));
  }

  private void add(Stmt stmt, Effects effects) {
    if (stmt instanceof Store(Place target, Operand.Number(Binary sum), Span span)
        && sum.op() == BinaryOp.ADD
        && !sum.type().isReal()
        && !ownership.isPrivate(target)
        && sum.left().equals(new Fetch(target))) {
      read(List.of(target.address(), Operand.of(sum.right())), effects);
      effects.counted().set(regions.of(target).number());
      return;
    }
    read(Operands.of(stmt), effects);
    switch (stmt) {
      case Store store -> write(store.target(), effects);
      case Call call -> {
        effects.append(call(call));
        call.result().ifPresent(result -> write(result, effects));
      }
      case If branch -> {
        Effects either = of(branch.whenTrue());
        either.or(of(branch.whenFalse()));
        effects.append(either);
      }
      default -> Stmts.blocks(stmt).forEach(block -> block.forEach(inner -> add(inner, effects)));
    }
  }

  private void write(Place place, Effects effects) {
    if (!place.isRegister()) {
      boolean visible = !ownership.isPrivate(place);
      for (Region region : regions.within(place)) {
        effects.written().set(region.number());
        effects.defined().set(region.number());
        effects.visible().set(region.number(), visible || effects.visible().get(region.number()));
      }
    }
  }

  private Effects call(Call call) {
    Effects effects = Effects.none();
    if (call.nature() == Callee.Nature.DEFINED) {
      Callee callee = call.callee().orElseThrow();
      effects.append(known.getOrDefault(callee, Effects.none()));
      if (ownership.keepsToItself(call)) {
        effects.visible().clear();
        effects.counted().clear();
      }
      return effects;
    }
    if (call.nature() != Callee.Nature.RELEASES) {
      for (int at = 0; at < call.arguments().size(); at++) {
        Operand argument = call.arguments().get(at);
        boolean writes = mayWrite(call, at) && call.nature() != Callee.Nature.RESIZES;
        boolean overwrites =
            writes
                && call.callee().filter(callee -> callee.home().system()).isPresent()
                && call.nature() != Callee.Nature.STATELESS;
        for (Region region : regions.behind(argument)) {
          effects
              .exposed()
              .set(region.number(), !overwrites || effects.exposed().get(region.number()));
          effects.written().set(region.number(), writes || effects.written().get(region.number()));
          effects
              .defined()
              .set(region.number(), overwrites || effects.defined().get(region.number()));
        }
      }
    }
    boolean moves = call.nature() == Callee.Nature.COPIES || call.nature() == Callee.Nature.FILLS;
    if (!(moves && ownership.isPrivate(((Address) call.arguments().getFirst()).pointee()))) {
      effects.visible().or(effects.written());
    }
    if (call.nature() == Callee.Nature.UNSEEN) {
      effects.exposed().or(exported);
      effects.written().or(exported);
      // A hook only reports, so its place among operands matters as little as that of a print.
      effects
          .visible()
          .or(call.callee().isEmpty() && call.result().isEmpty() ? new BitSet() : exported);
    }
    if (call.result().isPresent()
        && Set.of(
                Callee.Nature.UNSEEN,
                Callee.Nature.CONTAINED,
                Callee.Nature.READS_TEXT,
                Callee.Nature.NEXT_ARGUMENT)
            .contains(call.nature())) {
      int state =
          states.computeIfAbsent(
              call.nature() == Callee.Nature.UNSEEN ? "" : call.callee().orElseThrow().name(),
              key -> firstState + states.size());
      effects.exposed().set(state);
      effects.visible().set(state);
    }
    return effects;
  }

  /** Whether a function without a body may write through one of its arguments. */
  public static boolean mayWrite(Call call, int position) {
    List<DataType> declared = call.type().parameters();
    boolean system = call.callee().filter(callee -> callee.home().system()).isPresent();
    if (position >= declared.size() && system) {
      return call.nature() == Callee.Nature.READS_TEXT;
    }
    DataType type =
        position < declared.size() ? declared.get(position) : call.arguments().get(position).type();
    // What a constant aggregate points to need not be constant.
    return type instanceof DataType.PointerTo pointer
        ? !pointer.readOnly() || holdsOpenPointer(pointer.target())
        : holdsOpenPointer(type);
  }

  private static boolean holdsOpenPointer(DataType type) {
    return type.reaches(leaf -> leaf instanceof DataType.PointerTo pointer && !pointer.readOnly());
  }
}
