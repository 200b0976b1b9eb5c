package org.polyad.lang.c.memory;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jdt.annotation.Nullable;
import org.polyad.core.algebra.Constants;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.integers.KnownIntegers;
import org.polyad.core.lower.integers.Sums;
import org.polyad.core.lower.pointers.AddressModel;
import org.polyad.core.lower.pointers.ArrayChoices;
import org.polyad.core.source.Span;

/** The objects of one function: locals, the caller's, and blocks on the heap. */
public final class Memory implements AddressModel {
  private static final Storage UNTYPED =
      new Storage.Unusable(
          new Storage.Refusal(
              "the type of the data in this block of memory is not known",
              "convert the result of malloc to a typed pointer at once"),
          CType.VOID);

  private final Queries queries;
  private final List<Storage> storages = new ArrayList<>(List.of(UNTYPED));
  private final Map<Storage, Integer> numbers = new IdentityHashMap<>();
  private final Map<Integer, Allocation> allocations = new LinkedHashMap<>();
  private final Map<Variable, Integer> markers = new HashMap<>();
  private final Map<Variable, List<Integer>> holders = new HashMap<>();
  private final Set<Variable> selectors = new HashSet<>();
  private final Set<Variable> coordinates = new HashSet<>();
  private final Set<Variable> exposed = new HashSet<>();

  public Memory(KnownIntegers facts) {
    this.queries = new Queries(this, facts);
  }

  /** The accesses to these objects. */
  public Queries queries() {
    return queries;
  }

  /** The number of a storage, which is what the base of an address holds. */
  public Expr base(Storage storage) {
    return Exprs.integer(
        numbers.computeIfAbsent(
            storage,
            added -> {
              storages.add(added);
              return storages.size() - 1;
            }));
  }

  public Storage storage(int base) {
    return storages.get(base);
  }

  /** The storage, if the base is a constant other than null. */
  public Optional<Storage> storage(Address address) {
    return address.base() instanceof IntConst base && base.value() != 0
        ? Optional.of(storage((int) base.value()))
        : Optional.empty();
  }

  /** The storage, if the base is a constant and it is of this kind. */
  public <T extends Storage> Optional<T> storage(Address address, Class<T> kind) {
    return storage(address).filter(kind::isInstance).map(kind::cast);
  }

  /** Whether the body has read a pointer of the caller's that could lead to a function. */
  public boolean mayHoldUnknownCode() {
    return numbers.keySet().stream()
        .anyMatch(
            storage ->
                storage instanceof Storage.Unusable unusable
                    && (unusable.leaf() instanceof CType.Code
                        || unusable.leaf() instanceof CType.Nothing));
  }

  public Place place(Storage storage, CType type) {
    return new Place(Address.of(base(storage)), type);
  }

  /**
   * Makes the variables of a local object.
   *
   * @param reachable whether a pointer may come to refer to it
   */
  public Storage create(String name, CType type, boolean reachable, Span span) {
    Storage storage = create(name, type, List.of(), span);
    if (reachable || !(type instanceof CType.Scalar || type instanceof CType.PointerTo)) {
      exposed.addAll(variables(storage));
      hold(storage, number(storage));
    }
    return storage;
  }

  private Storage create(String name, CType type, List<Expr> outer, Span span) {
    List<Expr> extents = Stream.concat(outer.stream(), type.extents(span).stream()).toList();
    return switch (type.leaf()) {
      case CType.Scalar scalar ->
          new Storage.Numbers(
              Variable.array(name, scalar.type(), extents, span), false, Optional.empty());
      case CType.PointerTo pointer ->
          new Storage.Cells(
              IntStream.range(0, Address.PARTS)
                  .mapToObj(part -> pointerPart(name, part, extents))
                  .toList(),
              pointer);
      case CType.Struct struct -> {
        Map<String, Storage> members = new HashMap<>();
        struct
            .fields()
            .get()
            .forEach(field -> members.put(field.name(), createMember(name, field, extents, span)));
        yield new Storage.Members(struct, field -> members.get(field.name()), Optional.empty());
      }
      case CType.Opaque opaque -> unusable(opaque.problem(), opaque);
      default -> unusable(name + " has a type that holds no value", type.leaf());
    };
  }

  private Storage createMember(String name, CType.Field field, List<Expr> extents, Span span) {
    if (field.type() instanceof CType.ArrayOf array && array.extent().isEmpty()) {
      return unusable("flexible array members are not supported", array.leaf());
    }
    return create(name + "." + field.name(), field.type(), extents, span);
  }

  private static Storage unusable(String problem, CType leaf) {
    return new Storage.Unusable(new CType.Opaque(problem).refusal(), leaf);
  }

  /** A variable that holds one of the {@link Address#parts} of some pointers. */
  public Variable pointerPart(String name, int part, List<Expr> extents) {
    String suffix = part == 0 ? "_array" : part == 1 ? "_at" : "_row";
    Variable variable =
        Variable.array(name + suffix, new Query.Part(part).type(), extents, Span.NONE);
    (part == 0 ? selectors : coordinates).add(variable);
    return variable;
  }

  /** What the user calls a variable, which may be a part of a pointer. */
  public String nameOf(Variable variable) {
    return isSelector(variable) || isCoordinate(variable)
        ? variable.name().replaceFirst("_[a-z]+$", "")
        : variable.name();
  }

  /** The variables of a local storage. */
  public static List<Variable> variables(Storage storage) {
    return switch (storage) {
      case Storage.Numbers array -> List.of(array.variable());
      case Storage.Cells cells -> cells.parts();
      default -> members(storage).stream().flatMap(member -> variables(member).stream()).toList();
    };
  }

  /** The variables that hold the same parts of two objects of one type, where both have any. */
  public static Stream<Map.Entry<Variable, Variable>> corresponding(Storage one, Storage other) {
    if (one instanceof Storage.Members) {
      List<Storage> ones = members(one);
      List<Storage> others = members(other);
      return IntStream.range(0, Math.min(ones.size(), others.size()))
          .boxed()
          .flatMap(at -> corresponding(ones.get(at), others.get(at)));
    }
    List<Variable> ones = variables(one);
    List<Variable> others = variables(other);
    return IntStream.range(0, Math.min(ones.size(), others.size()))
        .mapToObj(at -> Map.entry(ones.get(at), others.get(at)));
  }

  private static List<Storage> members(Storage storage) {
    return storage instanceof Storage.Members struct
        ? struct.leaf().fields().get().stream().map(struct.members()).toList()
        : List.of();
  }

  private int number(Storage storage) {
    return (int) ((IntConst) base(storage)).value();
  }

  private void hold(Storage storage, int base) {
    variables(storage)
        .forEach(variable -> holders.computeIfAbsent(variable, key -> new ArrayList<>()).add(base));
    members(storage).forEach(member -> hold(member, number(member)));
  }

  @Override
  public List<Integer> objectsOf(Variable variable) {
    return holders.getOrDefault(variable, List.of());
  }

  /** Notes a variable of the caller's or a global, to which pointers may refer. */
  public void expose(Variable variable) {
    exposed.add(variable);
  }

  @Override
  public boolean isExposed(Variable variable) {
    return exposed.contains(variable);
  }

  /**
   * The variables that a declaration stands for: those of a block for its marker, and otherwise its
   * own.
   */
  public List<Variable> behind(Variable declared) {
    return markers.containsKey(declared)
        ? variables(storage(markers.get(declared)))
        : List.of(declared);
  }

  @Override
  public boolean isSelector(Variable variable) {
    return selectors.contains(variable);
  }

  @Override
  public boolean hasCoordinates() {
    return !coordinates.isEmpty();
  }

  @Override
  public boolean isCoordinate(Variable variable) {
    return coordinates.contains(variable);
  }

  @Override
  public Variable newSelector(String name) {
    return pointerPart(name, 0, List.of());
  }

  @Override
  public boolean isPlaceholder(Variable variable) {
    return queries.query(variable).isPresent();
  }

  private boolean asks(Variable variable, Predicate<Query> kind) {
    return queries.query(variable).filter(kind).isPresent();
  }

  @Override
  public boolean sparesObject(Variable placeholder) {
    return asks(
        placeholder, query -> query instanceof Query.Present || query instanceof Query.Viewed);
  }

  @Override
  public boolean reachesPointer(Variable variable) {
    return asks(variable, Query.Part.class::isInstance);
  }

  @Override
  public boolean reachesCoordinate(Variable variable) {
    return asks(variable, query -> query instanceof Query.Part part && part.index() > 0);
  }

  @Override
  public boolean mayOverlap(Variable one, Variable other) {
    return one.equals(other)
        || one.type() == other.type()
            && (isAccess(one) && (isAccess(other) || isExposed(other))
                || isAccess(other) && isExposed(one));
  }

  private boolean isAccess(Variable variable) {
    return asks(variable, query -> query instanceof Query.Element || query instanceof Query.Part);
  }

  @Override
  public boolean checksNull() {
    return false;
  }

  @Override
  public boolean endsObjectsWithBranches() {
    return false;
  }

  @Override
  public Optional<Variable> selectorAt(Variable placeholder, int base) {
    return storage(base) instanceof Storage.Cells cells
            && asks(placeholder, new Query.Part(0)::equals)
        ? Optional.of(cells.parts().getFirst())
        : Optional.empty();
  }

  @Override
  public Optional<Integer> baseAt(Variable placeholder, int base) {
    return switch (storage(base)) {
      case Storage.Given given -> Optional.of(number(given.target()));
      case Storage.Members struct
          when queries.query(placeholder).orElseThrow() instanceof Query.Member member ->
          struct.leaf().field(member.name()).map(field -> number(struct.members().apply(field)));
      default -> Optional.empty();
    };
  }

  @Override
  public Expr read(Load placeholder, int base) {
    return queries.resolve(ArrayChoices.withBase(placeholder, base), false);
  }

  @Override
  public Load place(Load placeholder, int base, boolean writing) {
    Load chosen = ArrayChoices.withBase(placeholder, base);
    return queries.resolve(chosen, writing) instanceof Load found
        ? found
        : queries.place(
            queries.query(chosen.variable()).orElseThrow(),
            Address.from(chosen.subscripts()),
            writing,
            chosen.span());
  }

  /** Starts a block on the heap, with a stable size in bytes, and gives its base. */
  public int allocate(Allocation.Site site, String name, Expr bytes) {
    storages.add(UNTYPED);
    Allocation block = new Allocation(site, name, bytes);
    allocations.put(storages.size() - 1, block);
    markers.put(block.marker(), storages.size() - 1);
    return storages.size() - 1;
  }

  /** The blocks on the heap, by base. */
  public Map<Integer, Allocation> allocations() {
    return Collections.unmodifiableMap(allocations);
  }

  /** Gives a block its type, unless it has one or the base is no block's. */
  public void settle(int base, CType target, Span span) {
    @Nullable Allocation block = allocations.get(base);
    if (block == null || block.leaf().isPresent() || target instanceof CType.Nothing) {
      return;
    }
    block.settle(target, span);
    List<Expr> extents = new ArrayList<>();
    // A block of whole rows becomes an array of that shape, and one of a single element a scalar.
    Optional<Expr> rows = Optional.of(block.count());
    for (Expr extent : target.extents(span).reversed()) {
      rows = rows.flatMap(count -> Sums.divide(count, extent));
    }
    extents.add(rows.orElse(block.count()));
    extents.addAll(rows.isPresent() ? target.extents(span) : List.of());
    boolean single = extents.size() == 1 && Constants.is(block.count(), 1);
    Storage storage =
        create(
            block.marker().name(),
            target.leaf(),
            single ? List.of() : extents,
            block.site().span());
    storages.set(base, storage);
    numbers.put(storage, base);
    exposed.addAll(variables(storage));
    hold(storage, base);
  }
}
