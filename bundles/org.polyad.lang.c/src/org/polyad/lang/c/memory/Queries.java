package org.polyad.lang.c.memory;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.polyad.core.algebra.Constants;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Simplifier;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.integers.KnownIntegers;
import org.polyad.core.lower.integers.Sums;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/**
 * Turns each access through an address into an expression: at once if the object is known, and
 * otherwise by a placeholder that pointer analysis resolves.
 */
public final class Queries {
  private final Memory memory;
  private final KnownIntegers facts;
  private final Map<Variable, Query> placeholders = new HashMap<>();
  private final Map<Variable, Set<Variable>> targets = new HashMap<>();
  private final Map<Variable, Expr> known = new HashMap<>();
  private final Map<Storage, Variable> presence = new LinkedHashMap<>();
  private final Set<Storage> tested = new HashSet<>();
  private final Set<Expr> loneMembers = new HashSet<>();

  Queries(Memory memory, KnownIntegers facts) {
    this.memory = memory;
    this.facts = facts;
  }

  public Optional<Query> query(Variable variable) {
    return Optional.ofNullable(placeholders.get(variable));
  }

  /**
   * Answers a placeholder whose base is constant, and notes where it has led. An array with rows
   * keeps its placeholder, since its subscripts are best found once the offsets are simplified.
   */
  Expr resolve(Load placeholder, boolean writing) {
    Expr answer = answer(placeholder, writing);
    if (!(answer instanceof Load load)) {
      return answer;
    }
    targets
        .computeIfAbsent(placeholder.variable(), key -> new LinkedHashSet<>())
        .add(load.variable());
    return placeholders.get(placeholder.variable()) instanceof Query.Element
            && load.variable().rank() > 1
        ? placeholder
        : answer;
  }

  Expr answer(Load placeholder, boolean writing) {
    return answer(
        query(placeholder.variable()).orElseThrow(),
        (int) ((IntConst) placeholder.subscripts().getFirst()).value(),
        Address.from(placeholder.subscripts()),
        writing,
        placeholder.span());
  }

  /** The variables behind a placeholder, once pointers are resolved; for any other, itself. */
  public Set<Variable> targets(Variable variable) {
    return placeholders.containsKey(variable)
        ? targets.getOrDefault(variable, Set.of())
        : Set.of(variable);
  }

  /** Answers a question now if the base is known, and otherwise leaves a placeholder for it. */
  public Expr ask(Query query, Address address, boolean writing, Span span) {
    if (address.base() instanceof IntConst base
        && (base.value() != 0 || query instanceof Query.Present || query instanceof Query.Viewed)) {
      return answer(query, (int) base.value(), address, writing, span);
    }
    List<Expr> parts = address.parts();
    Variable placeholder =
        new Variable(
            "memory",
            query.type(),
            Collections.nCopies(parts.size(), Optional.empty()),
            Variable.Layout.ROWS,
            span);
    placeholders.put(placeholder, query);
    return new Load(placeholder, parts, span);
  }

  /** Like {@link #ask}, but gives the element itself even where its value is known. */
  public Load place(Query query, Address address, boolean writing, Span span) {
    Expr answer = ask(query, address, writing, span);
    return answer instanceof Load found
        ? found
        : memory
            .storage(address, Storage.Numbers.class)
            .map(array -> element(array.variable(), address, span))
            .orElseThrow(() -> noCharacters(span));
  }

  private static Rejection noCharacters(Span span) {
    return Rejection.at(
        span,
        "this string can only be printed",
        "use a number or an enum instead, or a short string of plain characters that is only read");
  }

  /** Beyond its end there are zeros, as in an array that it initialises. */
  private static Expr character(String text, Expr position) {
    Expr found = Exprs.constant(0, Type.CHAR);
    for (int at = text.length() - 1; at >= 0; at--) {
      found =
          Exprs.select(
              Exprs.binary(BinaryOp.EQUAL, position, Exprs.integer(at)),
              Exprs.constant(text.charAt(at), Type.CHAR),
              found);
    }
    return Simplifier.simplify(found);
  }

  /** Answers a question about one storage. If it is for writing, the answer is a load. */
  private Expr answer(Query query, int base, Address address, boolean writing, Span span) {
    Storage storage = memory.storage(base);
    if (query instanceof Query.Present) {
      return base == 0 ? Exprs.FALSE : isPresent(storage, span);
    }
    if (query instanceof Query.Viewed view) {
      if (base != 0
          && !(storage instanceof Storage.Unusable)
          && !storage.leaf().sharesLeaf(view.target())) {
        throw reinterpreted(span);
      }
      return Exprs.integer(base);
    }
    if (query instanceof Query.Size) {
      return Optional.ofNullable(memory.allocations().get(base))
          .map(block -> Exprs.cast(Type.LONG, block.room()))
          .orElseThrow(
              () ->
                  Rejection.at(
                      span,
                      "realloc of memory that this function did not allocate is not supported",
                      "let the caller resize it"));
    }
    return switch (storage) {
      case Storage.Unusable unusable -> throw unusable.refusal().at(span);
      case Storage.Text text ->
          character(
              text.characters()
                  .filter(any -> !writing && query.equals(new Query.Element(Type.CHAR)))
                  .orElseThrow(() -> noCharacters(span)),
              Sums.plus(address.offset(), address.flatIndex()));
      case Storage.Numbers array
          when query instanceof Query.Element && query.type() == array.variable().type() -> {
        if (writing && array.frozen().isPresent()) {
          throw array.frozen().get().at(span);
        }
        yield !writing && known.containsKey(array.variable())
            ? known.get(array.variable())
            : element(array.variable(), address, span);
      }
      case Storage.Cells cells when query instanceof Query.Part part ->
          element(cells.parts().get(part.index()), address, span);
      case Storage.Given given when query instanceof Query.Part part ->
          givenPart(given, part, address, writing, span);
      case Storage.Members struct when query instanceof Query.Member member ->
          member(struct, member.name(), address, span);
      default -> throw reinterpreted(span);
    };
  }

  public static Rejection reinterpreted(Span span) {
    return Rejection.at(
        span,
        "this pointer views memory as another type than it has",
        "convert values rather than pointers; signbit, copysign and frexp take a number apart");
  }

  private Load element(Variable array, Address address, Span span) {
    return new Load(array, Subscripts.of(array, address, facts), span);
  }

  /** The extents of all dimensions but the first, if the base is a known array. */
  public Optional<List<Expr>> rowShape(Address address) {
    return memory
        .storage(address, Storage.Numbers.class)
        .map(Storage.Numbers::variable)
        .filter(array -> array.layout() != Variable.Layout.ROWS)
        .map(
            array ->
                IntStream.range(1, array.rank())
                    .mapToObj(dimension -> Subscripts.extent(array, dimension))
                    .toList());
  }

  private Expr givenPart(
      Storage.Given given, Query.Part part, Address address, boolean writing, Span span) {
    if (writing) {
      throw Rejection.at(
          span,
          "this changes a pointer that belongs to the caller",
          "copy the pointer to a local variable and change that, or move the data instead");
    }
    int level = part.index() - 2;
    if (part.index() == 0) {
      return memory.base(given.target());
    }
    Expr row =
        level == given.level()
            ? Sums.plus(address.offset(), address.flatIndex())
            : level >= 0 ? address.rows().get(level) : Integers.ZERO;
    return Exprs.cast(Type.LONG, level < 0 || level > given.level() ? Integers.ZERO : row);
  }

  private Expr member(Storage.Members struct, String name, Address address, Span span) {
    if (struct.single().isPresent()
        && !(Constants.is(address.offset(), 0) && address.indices().isEmpty())) {
      throw new StructArray(struct.single().get());
    }
    CType.Field field = struct.leaf().field(name).orElseThrow(() -> reinterpreted(span));
    Expr base = memory.base(struct.members().apply(field));
    if (field.type() instanceof CType.Scalar || field.type() instanceof CType.Struct) {
      loneMembers.add(base);
    }
    return base;
  }

  /**
   * Each member is a variable of its own, so a step from {@code &p[i].x} would not come to {@code
   * p[i].y}, as it does in practice.
   */
  public void requireReach(Address address, Expr distance, Span span) {
    if (loneMembers.contains(address.base()) && !facts.isWithin(distance, Integers.ONE)) {
      throw Rejection.at(
          span,
          "this steps from a member of a struct to the next, as if they were an array",
          "name each member, or declare them as one array");
    }
  }

  private Expr isPresent(Storage storage, Span span) {
    if (storage instanceof Storage.Given table && table.level() > 0
        || storage instanceof Storage.Numbers row
            && row.variable().layout() == Variable.Layout.ROWS) {
      throw Rejection.at(
          span,
          "this pointer into one of the caller's tables cannot be tested for null",
          "test a row of numbers by its subscript, as in if (a[i])");
    }
    String name;
    if (storage instanceof Storage.Numbers array
        && array.external()
        && array.variable().rank() > 0) {
      name = array.variable().name();
    } else if (storage instanceof Storage.Given table && table.level() == 0) {
      name = "table";
    } else {
      tested.add(storage);
      return Exprs.TRUE;
    }
    Variable flag =
        presence.computeIfAbsent(
            storage, key -> Variable.scalar(name + "_given", Type.INT, Span.NONE));
    facts.addStable(flag);
    return Exprs.cast(Type.BOOL, Exprs.load(flag));
  }

  /**
   * For each of the caller's arrays and tables that is compared with null: the flag that is to say
   * that it is not.
   */
  public Map<Storage, Variable> presenceFlags() {
    return Collections.unmodifiableMap(presence);
  }

  /** Whether a pointer to any other storage was compared with null, and taken not to be. */
  public boolean isTakenAsPresent(Storage storage) {
    return tested.contains(storage);
  }

  /** Lets reads of a constant scalar give its value. */
  public void fix(Variable constant, Expr value) {
    known.put(constant, value);
  }
}
