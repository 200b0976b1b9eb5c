package org.polyad.core.lower;

import static org.polyad.core.lower.Unresolved.require;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.calls.Regions;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.Fetch;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.IrCheck;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Create;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.integers.KnownIntegers;
import org.polyad.core.lower.loops.Count;
import org.polyad.core.lower.loops.Counting;
import org.polyad.core.lower.loops.Ends;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.DeadCode;
import org.polyad.core.usage.Usage;

/**
 * Makes a {@link Nest} of one loop, with {@link NestArrays} for its pointers.
 *
 * <pre>
 * for (i = 0; i &lt; m-&gt;n; i++) { double *row = m-&gt;v + i * k; row[0] = 1; }      for i = 0 to n - 1: v[i * k] = 1
 * </pre>
 */
final class Resolution {

  private final FixedPointers fixed;
  private final NestArrays slices;
  private final Liveness liveness;
  private final Counting counting;
  private final Map<Variable, Expr> counters = new HashMap<>();

  private Resolution(
      FixedPointers fixed, NestArrays.View view, Liveness liveness, boolean managed) {
    this.fixed = fixed;
    this.slices = new NestArrays(fixed, view, this::index);
    this.liveness = liveness;
    this.counting = new Counting(new KnownIntegers(), managed);
  }

  /**
   * Nothing if the loop walks a pointer, or touches memory in another way than a kernel can.
   *
   * @param loop it has no calls
   * @param before the statement in front of it, which may give its counter a constant
   * @param written the numbers of the regions that it may write
   */
  static Optional<Nest> of(
      Stmt loop,
      Stmt before,
      String name,
      Regions regions,
      BitSet written,
      Liveness liveness,
      boolean managed) {
    // Only managed memory can tell whether rows are apart, and of one length.
    return Stream.of(
            NestArrays.View.NESTED, managed ? NestArrays.View.TABLES : NestArrays.View.FLAT)
        .flatMap(
            view -> {
              try {
                return Stream.of(
                    new Resolution(
                            new FixedPointers(loop, regions, written, managed),
                            view,
                            liveness,
                            managed)
                        .nest(loop, before, name));
              } catch (Unresolved beyondKernels) {
                return Stream.empty();
              }
            })
        .findFirst();
  }

  /** A register that is declared outside is the kernel's own, unless it is read afterwards. */
  private Nest nest(Stmt loop, Stmt before, String name) {
    Span span = loop.span();
    // A loop that does not run may name a row that does not exist.
    if (loop instanceof While first) {
      fixed.guards.entered(first);
    }
    List<Stmt> body =
        statement(
            loop,
            before instanceof Assign given && given.value() instanceof IntConst
                ? List.of(before)
                : List.of());
    Set<Variable> outer = IrCheck.undeclared(body);
    outer.retainAll(fixed.changing);
    List<Stmt> start = new ArrayList<>();
    Map<Variable, Variable> registers = new LinkedHashMap<>();
    Map<Variable, Variable> own = new HashMap<>();
    for (Variable register : outer) {
      own.put(register, Variable.scalar(register.name(), register.type(), register.span()));
      if (liveness.isLiveAfter(loop, register)) {
        registers.put(own.get(register), register);
      } else {
        start.addAll(
            Stmts.define(
                own.get(register),
                before instanceof Assign(Load target, IntConst first, Span at)
                        && target.variable().equals(register)
                    ? first
                    : fixed.parameter(Exprs.load(register), register.name() + "_first"),
                span));
      }
    }
    List<Stmt> code =
        DeadCode.remove(
            Stmts.concat(start, Stmts.replace(body, own)),
            Stream.concat(registers.keySet().stream(), fixed.arrays.values().stream()).toList());
    Set<Variable> stored = Stmts.written(code);
    Set<Variable> used = Usage.mentioned(code);
    fixed.arrays.values().retainAll(used);
    fixed
        .arrays
        .values()
        .forEach(
            array ->
                array
                    .knownExtents()
                    .forEach(
                        extent -> Exprs.loads(extent).forEach(load -> used.add(load.variable()))));
    fixed.values.values().retainAll(used);
    // What is read in front of the loop could be one of those integers.
    require(
        fixed.arrays.values().stream()
            .allMatch(
                array ->
                    array.type() != Type.LONG_DOUBLE
                        && (array.type().isReal() || !stored.contains(array))));
    List<Parameter> parameters =
        Stream.of(
                fixed.values.values().stream().map(Parameter.Plain::byValue),
                Stream.concat(registers.keySet().stream(), fixed.arrays.values().stream())
                    .map(
                        part ->
                            new Parameter.Plain(
                                part,
                                stored.contains(part) ? Intent.INOUT : Intent.IN,
                                true,
                                false)))
            .<Parameter>flatMap(some -> some)
            .toList();
    return new Nest(
        new Procedure(name, parameters, Optional.empty(), List.of(), code, span),
        FixedPointers.inverse(fixed.values),
        registers,
        FixedPointers.inverse(fixed.arrays),
        fixed.guards.all());
  }

  private List<Stmt> block(List<Stmt> block) {
    // A kernel's local starts with zeros.
    return IntStream.range(0, block.size())
        .filter(
            at ->
                !(at > 0
                    && block.get(at - 1) instanceof Create create
                    && block.get(at) instanceof Store(Place target, Operand.Zeros zeros, Span span)
                    && target.equals(create.cell().place())))
        .mapToObj(at -> statement(block.get(at), block.subList(0, at)))
        .flatMap(List::stream)
        .toList();
  }

  private List<Stmt> statement(Stmt stmt, List<Stmt> before) {
    Span span = stmt.span();
    return switch (stmt) {
      case Declare declare -> List.of(stmt);
      case Assign assign -> List.of(new Assign(assign.target(), number(assign.value()), span));
      case Create(Cell cell, Span at) ->
          cell.kind() == Cell.Kind.REGISTER ? List.of() : slices.local(cell.place(), span);
      case Store(Place.Named(Cell cell), Address value, Span at) ->
          slices.pointer(cell, value, span);
      case Store(Place target, Operand.Number(Expr value), Span at) ->
          List.of(new Assign(slices.element(target, span), number(value), span));
      case If branch -> {
        Expr condition = number(branch.condition());
        yield List.of(
            fixed.chosen(
                () ->
                    new If(
                        condition, scoped(branch.whenTrue()), scoped(branch.whenFalse()), span)));
      }
      case For loop ->
          List.of(
              new For(
                  loop.counter(),
                  number(loop.first()),
                  number(loop.last()),
                  loop.step(),
                  scoped(loop.body()),
                  span));
      case While loop ->
          List.of(
              counted(loop, before)
                  .orElseGet(
                      () ->
                          new While(
                              number(loop.condition()),
                              fixed.chosen(() -> scoped(loop.body())),
                              span)));
      default -> throw new Unresolved();
    };
  }

  private List<Stmt> scoped(List<Stmt> block) {
    return slices.scoped(() -> block(block));
  }

  /**
   * The loop, if it counts by its last statement alone, and nothing reads the value that it leaves.
   */
  private Optional<Stmt> counted(While loop, List<Stmt> before) {
    While seen = new While(Exprs.substitute(loop.condition(), counters), loop.body(), loop.span());
    return counting
        .of(
            seen,
            register ->
                Exprs.substitute(Counting.first(before, register, Resolution::mayChange), counters))
        .filter(
            count ->
                (count.variable().type().isExactInteger() || isWide(count.variable().type()))
                    && Counting.writes(loop, count.variable()).stream()
                        .allMatch(write -> write == loop.body().getLast())
                    && !liveness.isLiveAfter(loop, count.variable())
                    && Operands.reads(List.of(Operand.of(loop.condition()))).stream()
                        .noneMatch(place -> !slices.holdsRow(place) && fixed.isWritten(place)))
        .map(
            count ->
                count
                    .ends()
                    .guard()
                    .filter(any -> !fixed.guards.enters(loop))
                    .<Stmt>map(
                        guard ->
                            new If(
                                number(guard),
                                List.of(counted(loop, count)),
                                List.of(),
                                loop.span()))
                    .orElseGet(() -> counted(loop, count)));
  }

  private For counted(While loop, Count count) {
    Variable register = count.variable();
    Variable counter = Variable.scalar(register.name(), count.counterType(), register.span());
    Ends ends = count.ends();
    Expr last = Exprs.cast(counter.type(), index(ends.last()));
    Expr first = Exprs.cast(counter.type(), index(ends.first()));
    counting.note(counter, count, ends.first(), ends.last());
    fixed.changing.add(counter);
    counters.put(register, Exprs.cast(register.type(), Exprs.load(counter)));
    List<Stmt> code = scoped(loop.body().subList(0, loop.body().size() - 1));
    counters.remove(register);
    return new For(counter, first, last, ((IntConst) count.stride()).value(), code, loop.span());
  }

  private static boolean mayChange(List<Stmt> block, List<Expr> reads) {
    return reads.stream().anyMatch(value -> Exprs.reads(value, Stmts.written(block)::contains));
  }

  private static boolean isWide(Type type) {
    return type == Type.ULONG || type == Type.ULONG_LONG;
  }

  private Expr number(Expr expr) {
    return switch (expr) {
      case Load load when !fixed.changing.contains(load.variable()) ->
          fixed.parameter(load, load.variable().name());
      case Load load -> counters.getOrDefault(load.variable(), load);
      // A real behind a pointer stays an array, so that the test of overlap covers it.
      case Fetch(Place place) ->
          fixed.isFixed(expr)
                  && (expr.type().isReal()
                      ? place.whole() instanceof Place.Named && !(place instanceof Place.Element)
                      : fixed.isCertain()
                          || !(place instanceof Place.Pointee || place instanceof Place.Element))
              ? fixed.parameter(expr, place.subject())
              : slices.element(place, Span.NONE);
      case Expr.Length(Address row) when slices.seesTables() && !fixed.isFixed(expr) ->
          number(slices.length(row));
      case Expr.OfMemory memory -> {
        require(fixed.isFixed(expr));
        yield fixed.parameter(
            expr,
            expr.type() == Type.BOOL
                ? "holds"
                : expr instanceof Expr.Length(Address array)
                    ? array.pointee().subject() + "_length"
                    : "size");
      }
      case Select select ->
          new Select(
              number(select.condition()),
              fixed.chosen(() -> number(select.whenTrue())),
              fixed.chosen(() -> number(select.whenFalse())));
      case Binary logic when logic.op() == BinaryOp.AND || logic.op() == BinaryOp.OR ->
          new Binary(logic.op(), number(logic.left()), fixed.chosen(() -> number(logic.right())));
      default -> Exprs.mapChildren(expr, this::number);
    };
  }

  /**
   * An address is the same whether its offset is computed with or without a sign, if that has 64
   * bits.
   */
  private Expr index(Expr expr) {
    if (expr instanceof Cast signed
        && signed.type() == Type.LONG
        && isWide(signed.operand().type())) {
      return index(signed.operand());
    }
    if (expr instanceof Binary sum && sum.op().isRing() && sum.type() == Type.LONG) {
      return Exprs.mapChildren(sum, part -> Exprs.cast(Type.LONG, index(part)));
    }
    if (!isWide(expr.type())) {
      return Exprs.cast(expr.type().isExactInteger() ? expr.type() : Type.LONG, number(expr));
    }
    return switch (expr) {
      case IntConst whole -> Exprs.integer(whole.value());
      case Cast cast when !cast.operand().type().isReal() ->
          Exprs.cast(Type.LONG, index(cast.operand()));
      case Binary binary when binary.op().compareTo(BinaryOp.MULTIPLY) <= 0 ->
          Exprs.binary(
              binary.op(), Exprs.cast(Type.LONG, index(binary.left())), index(binary.right()));
      case Load load when counters.get(load.variable()) instanceof Cast counter ->
          counter.operand();
      case Load load when !fixed.changing.contains(load.variable()) ->
          fixed.parameter(Exprs.cast(Type.LONG, load), load.variable().name());
      case Fetch(Place place) when fixed.isCertain() && fixed.isFixed(expr) ->
          fixed.parameter(Exprs.cast(Type.LONG, expr), place.subject());
      default -> Exprs.cast(Type.LONG, number(expr));
    };
  }
}
