package org.polyad.lang.c.lower;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpressionStatement;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.integers.Sums;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.memory.Address;
import org.polyad.lang.c.memory.Allocation;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Numeric;
import org.polyad.lang.c.memory.Place;
import org.polyad.lang.c.memory.Pointer;
import org.polyad.lang.c.memory.Query;
import org.polyad.lang.c.memory.Storage;
import org.polyad.lang.c.memory.Value;
import org.polyad.lang.c.syntax.Syntax;

/**
 * malloc and its kin. A block is a local array, which ends with the iteration that allocates it.
 * Blocks that outlive their iterations, such as the rows of a table, are slices of one array that
 * is declared in front of the loops.
 */
final class Heap {
  private final Lowering lowering;
  private final Map<List<IASTNode>, Survivor> survivors;
  private final Set<Integer> untyped = new LinkedHashSet<>();

  /**
   * What an earlier attempt has learnt of a block: the size of its elements, and how many loops it
   * outlives.
   */
  record Survivor(long leafBytes, int loops) {}

  Heap(Lowering lowering, Map<List<IASTNode>, Survivor> survivors) {
    this.lowering = lowering;
    this.survivors = survivors;
  }

  /** Makes the next attempt move a block out of one more loop. */
  void keepLonger(Allocation block) {
    int loops =
        Optional.ofNullable(survivors.get(block.site().calls())).map(Survivor::loops).orElse(0);
    survivors.put(
        block.site().calls(),
        new Survivor(block.leaf().orElseThrow().leafBytes(block.site().span()), loops + 1));
  }

  /** Nothing if it is no such function. */
  Optional<Value> lower(Site site) {
    return switch (site.name()) {
      case "malloc", "alloca" ->
          Optional.of(allocate(site, site.bytes(site.arguments(1).getFirst())));
      case "aligned_alloc", "memalign" ->
          Optional.of(allocate(site, site.bytes(site.arguments(2).getLast())));
      case "calloc" ->
          Optional.of(
              allocate(
                  site,
                  site.arguments(2).stream().map(site::bytes).reduce(Integers.ONE, Sums::times)));
      case "posix_memalign" -> Optional.of(allocateInto(site));
      case "realloc" -> Optional.of(resize(site));
      case "free" -> Optional.of(release(site));
      default -> Optional.empty();
    };
  }

  private Value allocateInto(Site site) {
    List<IASTExpression> arguments = site.expressions(3);
    Place target =
        Operators.pointer(
                lowering.expressions.value(Syntax.withoutCasts(arguments.get(0))), site.span())
            .pointee();
    lowering.expressions.discard(arguments.get(1));
    lowering.accesses.write(
        target,
        allocate(site, site.bytes(lowering.expressions.value(arguments.get(2)))),
        site.span());
    return new Numeric(Integers.ZERO);
  }

  private Value release(Site site) {
    Address address =
        Operators.pointer(
                lowering.expressions.value(Syntax.withoutCasts(site.expressions(1).getFirst())),
                site.span())
            .address();
    if (lowering
        .memory
        .storage(address, Storage.Numbers.class)
        .filter(Storage.Numbers::external)
        .isPresent()) {
      throw Rejection.at(
          site.span(), "this frees memory that belongs to the caller", "let the caller free it");
    }
    return Value.NONE;
  }

  private Value resize(Site site) {
    Span span = site.span();
    List<Value> arguments = site.arguments(2);
    Pointer old =
        (Pointer) lowering.code.stable("old", Operators.pointer(arguments.getFirst(), span), span);
    Expr bytes = site.bytes(arguments.getLast());
    Pointer block = allocate(site, bytes);
    CType leaf =
        lowering.memory.storage(old.address()).map(Storage::leaf).orElse(old.target().leaf());
    if (leaf instanceof CType.Nothing) {
      if (!(old.address().base() instanceof IntConst)) {
        throw Rejection.at(
            span,
            "the type of the data that realloc works on is not known",
            "pass it a pointer to the type of the data");
      }
      return block;
    }
    settle(block.address(), true, leaf, span);
    lowering.code.when(
        lowering.operators.truth(old, span),
        () -> {
          Expr size = lowering.memory.queries().ask(new Query.Size(), old.address(), false, span);
          CType kept =
              new CType.ArrayOf(
                  leaf,
                  Optional.of(
                      lowering.code.stable(
                          "kept",
                          Exprs.binary(
                              BinaryOp.MIN, size, Allocation.elements(bytes, leaf.leafBytes(span))),
                          span)));
          lowering.accesses.copy(
              new Place(block.address(), kept), new Place(old.address(), kept), span);
        },
        span);
    return block;
  }

  Pointer allocate(Site site, Expr bytes) {
    Allocation.Site key = new Allocation.Site(lowering.frame().callsTo(site.source()), site.span());
    if (survivors.containsKey(key.calls())) {
      return slice(key, bytes, survivors.get(key.calls()));
    }
    int base = lowering.memory.allocate(key, name(key), bytes);
    untyped.add(base);
    lowering.code.add(new Declare(lowering.memory.allocations().get(base).marker(), site.span()));
    return new Pointer(Address.of(Exprs.integer(base)), CType.VOID);
  }

  /** What the user calls a block: the variable that it is assigned to. */
  private static String name(Allocation.Site site) {
    return site.calls().reversed().stream()
        .takeWhile(call -> !(call.getParent() instanceof IASTExpressionStatement))
        .flatMap(call -> Syntax.receiver(call).stream())
        .findFirst()
        .orElse("block");
  }

  private Pointer slice(Allocation.Site site, Expr bytes, Survivor survivor) {
    List<Loops.Enclosing> all = lowering.loops.enclosing();
    Supplier<Rejection> unbounded =
        () ->
            Rejection.at(
                site.span(),
                "this block outlives the iteration that allocates it, and how much all iterations allocate is not known before the loop",
                "allocate one block of the largest size before the loop");
    if (survivor.loops() > all.size()) {
      throw unbounded.get();
    }
    List<Loops.Enclosing> loops = all.subList(all.size() - survivor.loops(), all.size());
    List<For> ranges = loops.stream().map(loop -> loop.range().orElseThrow(unbounded)).toList();
    List<Variable> declared = lowering.code.declared();
    Set<Variable> inner =
        new HashSet<>(declared.subList(loops.getFirst().firstLocal(), declared.size()));
    ranges.forEach(range -> inner.add(range.counter()));
    UnaryOperator<Expr> largest =
        value ->
            largest(lowering.facts.expand(value), ranges)
                .filter(bound -> !Exprs.reads(bound, inner::contains))
                .orElseThrow(unbounded);
    Expr slots = Integers.ONE;
    Expr slot = Integers.ZERO;
    for (For range : ranges) {
      Expr count = Sums.shifted(largest.apply(Sums.minus(range.high(), range.low())), 1);
      Expr stride = Exprs.integer(Math.abs(range.step()));
      Expr trips =
          Math.abs(range.step()) == 1 ? count : Sums.shifted(Sums.floorDivide(count, stride), 1);
      slots = Sums.times(slots, trips);
      slot =
          Sums.plus(
              Sums.times(slot, trips),
              Sums.floorDivide(Sums.minus(Exprs.load(range.counter()), range.low()), stride));
    }
    long leafBytes = survivor.leafBytes();
    Expr each = Allocation.elements(largest.apply(bytes), leafBytes);
    int base =
        lowering.memory.allocate(
            site,
            name(site) + "_all",
            Sums.times(Sums.times(slots, each), Exprs.integer(leafBytes)));
    lowering.memory.allocations().get(base).slice(each);
    untyped.add(base);
    loops
        .getFirst()
        .ahead()
        .add(new Declare(lowering.memory.allocations().get(base).marker(), site.span()));
    return new Pointer(
        Address.of(Exprs.integer(base)).withOffset(Sums.times(slot, each)), CType.VOID);
  }

  /** A bound over all iterations, for a value that is linear in the counters. */
  private Optional<Expr> largest(Expr value, List<For> ranges) {
    Expr bound = value;
    for (For range : ranges.reversed()) {
      Expr counter = Exprs.load(range.counter());
      Map<Expr, Long> atoms = Sums.linear(bound).terms();
      if (atoms.keySet().stream()
          .anyMatch(atom -> !atom.equals(counter) && Exprs.reads(atom, range.counter()::equals))) {
        return Optional.empty();
      }
      bound =
          Exprs.substitute(
              bound,
              Map.of(
                  range.counter(),
                  lowering.facts.expand(
                      atoms.getOrDefault(counter, 0L) < 0 ? range.low() : range.high())));
    }
    return Optional.of(bound);
  }

  /**
   * Gives a type to the block that an address refers to. Where that is not known yet, a conversion
   * from void gives it to every block that lacks one; a wrong guess is found when the accesses are
   * resolved.
   */
  void settle(Address address, boolean fromVoid, CType target, Span span) {
    List<Integer> bases =
        address.base() instanceof IntConst base
            ? List.of((int) base.value())
            : fromVoid ? List.copyOf(untyped) : List.of();
    for (int base : bases) {
      if (untyped.remove(base)) {
        lowering.memory.settle(base, target, span);
      }
    }
  }
}
