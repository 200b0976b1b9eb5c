package org.polyad.lang.c.lower;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.polyad.core.algebra.Constants;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Type;
import org.polyad.core.lower.integers.Sums;
import org.polyad.core.source.Rejection;
import org.polyad.lang.c.memory.Allocation;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Numeric;
import org.polyad.lang.c.memory.Place;
import org.polyad.lang.c.memory.Pointer;
import org.polyad.lang.c.memory.Storage;
import org.polyad.lang.c.memory.Value;

/** memcpy, memmove and memset, as loops over the elements. */
record BlockCalls(Site site) {
  /** Nothing if it is no such function. */
  Optional<Value> lower() {
    return switch (site.name()) {
      case "memcpy", "memmove" -> {
        List<Value> arguments = site.arguments(3);
        yield Optional.of(
            copy(
                arguments.get(0),
                arguments.get(1),
                site.bytes(arguments.get(2)),
                "memmove".equals(site.name())));
      }
      case "memset" -> {
        List<Value> arguments = site.arguments(3);
        yield Optional.of(
            fill(
                arguments.get(0),
                Operators.integer(arguments.get(1), site.span()),
                site.bytes(arguments.get(2))));
      }
      case "bzero" -> {
        List<Value> arguments = site.arguments(2);
        yield Optional.of(fill(arguments.get(0), Integers.ZERO, site.bytes(arguments.get(1))));
      }
      default -> Optional.empty();
    };
  }

  private Pointer kept(Value pointer) {
    return (Pointer)
        site.lowering()
            .code
            .stable(site.name(), Operators.pointer(pointer, site.span()), site.span());
  }

  /** The type of the data, as the pointer or else its object has it. */
  private Optional<CType> leaf(Pointer pointer) {
    return Stream.concat(
            Stream.of(pointer.target().leaf()),
            site.lowering().memory.storage(pointer.address()).map(Storage::leaf).stream())
        .filter(type -> !(type instanceof CType.Nothing))
        .findFirst();
  }

  private Rejection untyped() {
    return Rejection.at(
        site.span(),
        "the type of the data that " + site.name() + " works on is not known",
        "pass it a pointer to the type of the data");
  }

  private Pointer typed(Pointer pointer, CType leaf) {
    return (Pointer)
        site.lowering().operators.convert(pointer, new CType.PointerTo(leaf, false), site.span());
  }

  private Value copy(Value target, Value source, Expr bytes, boolean mayOverlap) {
    Lowering lowering = site.lowering();
    Pointer untypedTo = kept(target);
    Pointer untypedFrom = kept(source);
    CType leaf = leaf(untypedTo).or(() -> leaf(untypedFrom)).orElseThrow(this::untyped);
    Pointer to = typed(untypedTo, leaf);
    Pointer from = typed(untypedFrom, leaf);
    CType block = block(leaf, bytes, List.of(to, from));
    Place original = new Place(from.address(), block);
    boolean apart =
        Stream.of(to, from).allMatch(pointer -> pointer.address().base() instanceof IntConst)
            && !to.address().base().equals(from.address().base());
    if (mayOverlap && !apart) {
      Place buffer = lowering.accesses.declare("moved", block, false, site.span());
      lowering.accesses.copy(buffer, original, site.span());
      original = buffer;
    }
    lowering.accesses.copy(new Place(to.address(), block), original, site.span());
    return new Pointer(to.address(), CType.VOID);
  }

  Value fill(Value target, Expr pattern, Expr bytes) {
    Pointer untypedTo = kept(target);
    if (leaf(untypedTo).isEmpty()
        && site.lowering().memory.storage(untypedTo.address()).isPresent()
        && Constants.is(pattern, 0)) {
      // A block that has no type yet has never been written, so it still holds zeros.
      return untypedTo;
    }
    CType leaf = leaf(untypedTo).orElseThrow(this::untyped);
    Pointer to = typed(untypedTo, leaf);
    Expr value = site.lowering().code.stable("pattern", pattern, site.span());
    site.lowering()
        .accesses
        .eachLeaf(
            List.of(new Place(to.address(), block(leaf, bytes, List.of(to)))),
            places ->
                site.lowering()
                    .accesses
                    .write(
                        places.getFirst(),
                        new Numeric(repeated(value, places.getFirst().type())),
                        site.span()),
            site.span());
    return new Pointer(to.address(), CType.VOID);
  }

  /** The value of a type in which every byte is the same. */
  private Expr repeated(Expr pattern, CType leaf) {
    OptionalLong constant = site.lowering().facts.constant(pattern);
    if (constant.equals(OptionalLong.of(0))) {
      return Integers.ZERO;
    }
    if (leaf instanceof CType.Scalar(Type type)
        && !type.isReal()
        && (type.bytes() == 1 || constant.isPresent())) {
      return type.bytes() == 1
          ? pattern
          : new IntConst(
              Constants.value(
                      new Cast(
                          type,
                          new IntConst(
                              (constant.getAsLong() & 0xff) * 0x0101010101010101L, Type.LONG)))
                  .orElseThrow(),
              type);
    }
    throw Rejection.at(
        site.span(),
        "memset can fill this data only with zeros",
        "write a loop that assigns the value");
  }

  /**
   * The type of so many bytes of leaves: whole rows of an array where they are that, so that
   * subscripts stay simple.
   */
  private CType block(CType leaf, Expr bytes, List<Pointer> starts) {
    Lowering lowering = site.lowering();
    Expr size = Exprs.integer(leaf.leafBytes(site.span()));
    Expr known = Sums.divide(bytes, size).isPresent() ? bytes : lowering.facts.expand(bytes);
    if (Sums.divide(known, size).isEmpty()) {
      lowering.code.add(
          new Require(
              Exprs.binary(
                  BinaryOp.EQUAL, Exprs.binary(BinaryOp.REMAINDER, bytes, size), Integers.ZERO),
              site.name() + " must cover whole elements",
              site.span()));
    }
    Expr count = Allocation.elements(known, leaf.leafBytes(site.span()));
    if (Constants.is(count, 1)) {
      return leaf;
    }
    for (Pointer start : starts) {
      lowering.memory.queries().requireReach(start.address(), Sums.shifted(count, -1), site.span());
    }
    CType element = leaf;
    for (Expr extent :
        starts.stream()
            .flatMap(start -> lowering.memory.queries().rowShape(start.address()).stream())
            .max(Comparator.comparingInt(List::size))
            .orElse(List.of())
            .reversed()) {
      Optional<Expr> rows = Sums.divide(count, extent);
      if (rows.isEmpty()) {
        break;
      }
      count = rows.get();
      element = new CType.ArrayOf(element, Optional.of(extent));
    }
    return new CType.ArrayOf(element, Optional.of(count));
  }
}
