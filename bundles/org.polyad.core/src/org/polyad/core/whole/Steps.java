package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.SizeOf;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Rewriter;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Create;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Type;
import org.polyad.core.source.Span;

/**
 * Makes a procedure of one round of a loop, which the run calls as its schedule of snapshots says.
 * The registers that the rounds share stand in a record.
 *
 * <pre>
 * while (t &lt; n) body      state-&gt;t = t; state-&gt;n = n; polyad_sweep(run, step, state, 20); t = state-&gt;t;
 * </pre>
 */
final class Steps {
  private final While loop;
  private final Span span;
  private final String name;
  private final List<Place> shared;
  private final List<Place> changed;
  private final DataType.Aggregate type;
  private final Callee callee;

  /** The loop has its forward code, and names no local in memory but its own. */
  Steps(While loop, String owner) {
    this.loop = loop;
    this.span = loop.span();
    this.name = owner + "_line" + span.line();
    List<Stmt> all = Stmts.all(List.of(loop));
    Set<Place> own =
        all.stream()
            .flatMap(
                stmt ->
                    switch (stmt) {
                      case Declare declare -> Stream.of(new Place.Register(declare.variable()));
                      case For counted -> Stream.of(new Place.Register(counted.counter()));
                      case Create create -> Stream.of(create.cell().place());
                      default -> Stream.<Place>empty();
                    })
            .collect(Collectors.toSet());
    // The type of a pointer may name a number.
    this.shared =
        places(List.of(loop)).stream()
            .filter(
                place ->
                    place.isRegister()
                        && !own.contains(place)
                        && !place.equals(Support.RUN.place()))
            .sorted(Comparator.comparing(place -> !(place instanceof Place.Register)))
            .toList();
    Set<Place> written = all.stream().flatMap(Steps::written).collect(Collectors.toSet());
    this.changed = shared.stream().filter(written::contains).toList();
    List<DataType.Field> fields =
        IntStream.range(0, shared.size())
            .mapToObj(
                at ->
                    new DataType.Field(
                        shared.get(at).subject() + "_" + at,
                        shared.get(at).type().extents().stream()
                                .allMatch(IntConst.class::isInstance)
                            ? shared.get(at).type()
                            : DataType.NOTHING.pointer(),
                        false,
                        OptionalInt.empty()))
            .toList();
    this.type = new DataType.Aggregate("struct " + name, false, Home.SOURCE, () -> fields);
    this.callee =
        new Callee(
            name + "_step",
            new DataType.Code(DataType.of(Type.INT), List.of(), false),
            Callee.Nature.DEFINED,
            Home.SOURCE,
            false);
  }

  /** The whole objects that a block names, also in its types. */
  static Set<Place> places(List<Stmt> block) {
    Set<Place> found = new LinkedHashSet<>();
    Consumer<DataType> extents =
        type ->
            type.extents()
                .forEach(
                    extent ->
                        Exprs.loads(extent)
                            .forEach(load -> found.add(new Place.Register(load.variable()))));
    Rewriter.everywhere(
        block,
        place -> {
          found.add(place.whole());
          extents.accept(place.type());
          return place;
        });
    Operands.walk(
        block,
        operand ->
            extents.accept(
                operand instanceof Operand.Number(SizeOf size) ? size.of() : operand.type()));
    return found;
  }

  private static Stream<Place> written(Stmt stmt) {
    return switch (stmt) {
      case Store store -> Stream.of(store.target());
      case Call call ->
          Stream.concat(
              call.result().stream(),
              call.arguments().stream()
                  .flatMap(
                      argument ->
                          argument instanceof Address.Of of
                              ? Stream.of(of.place())
                              : Stream.empty()));
      default -> Stmts.targets(stmt).stream().map(target -> new Place.Register(target.variable()));
    };
  }

  /** What takes the place of the loop in both halves. */
  Sweeps sweeps(List<Stmt> reversedRound, int snapshots) {
    Place state = Place.local("state", type.pointer(), false, Span.NONE);
    List<Stmt> code = new ArrayList<>(Logging.borrow(state, span));
    shared.forEach(register -> code.add(copy(field(state, register), register)));
    code.add(
        Support.call(
            "sweep", span, new Address.Entry(callee), state.value(), Support.number(snapshots)));
    changed.forEach(register -> code.add(copy(register, field(state, register))));
    code.add(Logging.giveBack(state, span));
    return new Sweeps(
        code,
        List.of(
            Support.call("rewind", span),
            new While(Support.ask("retape", Type.BOOL), reversedRound, span)));
  }

  /** It gives zero once the loop has ended. */
  Subprogram procedure() {
    Place given = Place.local("given", DataType.NOTHING.pointer(), false, Span.NONE);
    Place state = Place.local("state", type.pointer(), false, Span.NONE);
    Place more = Place.local("more", DataType.of(Type.INT), false, Span.NONE);
    List<Stmt> code = new ArrayList<>(List.of(state.declaration(span), copy(state, given)));
    shared.forEach(
        register ->
            code.addAll(
                List.of(register.declaration(span), copy(register, field(state, register)))));
    List<Stmt> round = new ArrayList<>(loop.body());
    round.add(Support.call("log", span, state.value(), Operand.of(new SizeOf(type))));
    changed.forEach(register -> round.add(copy(field(state, register), register)));
    round.add(more.set(Support.number(1), span));
    code.add(new If(loop.condition(), round, List.of(), span));
    return new Subprogram(
        callee, List.of(Support.RUN.place(), given), Optional.of(more), code, span);
  }

  private Place field(Place state, Place register) {
    return new Place.Member(((Address) state.value()).pointee(), shared.indexOf(register));
  }

  private Stmt copy(Place to, Place from) {
    return to.set(
        from.value() instanceof Address pointer
            ? pointer.as((DataType.PointerTo) to.type())
            : from.value(),
        span);
  }
}
