package org.polyad.core.ir;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The type of anything in the memory of a {@link WholeProgram}. */
public sealed interface DataType {
  DataType NOTHING = new Nothing();

  /** A number. */
  record Scalar(Type type) implements DataType {}

  /** Two reals, which are its elements 0 and 1. */
  record Complex(Type part) implements DataType {}

  /** A pointer, and whether its target is constant. */
  record PointerTo(DataType target, boolean readOnly) implements DataType {}

  /** An array. Its extent reads only variables that keep their values. */
  record ArrayOf(DataType element, Optional<Expr> extent) implements DataType {}

  /** A procedure. */
  record Code(DataType result, List<DataType> parameters, boolean variadic) implements DataType {
    /**
     * Whether a pointer of this type may lead to a procedure of another. Programs cast pointers
     * freely.
     */
    public boolean fits(DataType other) {
      return other instanceof Code code
          && passesFor(result, code.result())
          && parameters.size() == code.parameters().size()
          && variadic == code.variadic()
          && IntStream.range(0, parameters.size())
              .allMatch(at -> passesFor(parameters.get(at), code.parameters().get(at)));
    }

    /** Whether it needs no cast for that, but for what is constant or how long rows are. */
    public boolean matches(DataType other) {
      return fits(other)
          && isLike(result, ((Code) other).result())
          && IntStream.range(0, parameters.size())
              .allMatch(at -> isLike(parameters.get(at), ((Code) other).parameters().get(at)));
    }

    /**
     * Those of some procedures that code out of sight may set such a pointer to. It casts only if
     * it must.
     */
    public <T> List<T> admitted(Collection<T> procedures, Function<T, DataType> type) {
      List<T> exact = procedures.stream().filter(one -> matches(type.apply(one))).toList();
      return exact.isEmpty()
          ? procedures.stream().filter(one -> fits(type.apply(one))).toList()
          : exact;
    }

    private static boolean isLike(DataType one, DataType other) {
      return one instanceof PointerTo first && other instanceof PointerTo second
          ? first.target() instanceof Code || isLike(first.target().leaf(), second.target().leaf())
          : one.equals(other);
    }

    private static boolean passesFor(DataType one, DataType other) {
      return one.equals(other)
          || one instanceof PointerTo first
              && other instanceof PointerTo second
              && (first.target() instanceof Nothing
                  || second.target() instanceof Nothing
                  || first.target() instanceof Aggregate && second.target() instanceof Aggregate
                  || first.target() instanceof Code
                  || passesFor(first.target().leaf(), second.target().leaf()));
    }
  }

  /** No value, or behind a pointer a value of any type. */
  record Nothing() implements DataType {}

  /** A type of the system's, such as a file, whose contents are its own business. */
  record Opaque(String name, Home home) implements DataType {}

  /** Whether it is opaque, and may be more than bytes that can be copied, as a file is. */
  default boolean isForeign() {
    return this instanceof Opaque opaque && !(opaque.home() instanceof Home.Provided);
  }

  /**
   * A member of an {@link Aggregate}.
   *
   * @param name empty for an aggregate whose members count as those of its owner
   * @param bits its width, if that is not its type's
   */
  record Field(String name, DataType type, boolean constant, OptionalInt bits) {}

  /** A record, or a union. Compared by identity, and its fields may refer to it. */
  final class Aggregate implements DataType {
    private final String name;
    private final boolean union;
    private final Home home;
    private final boolean ownLayout;
    private final Supplier<List<Field>> fields;

    /** The name is empty if it has none. One whose fields are not known has none. */
    public Aggregate(String name, boolean union, Home home, Supplier<List<Field>> fields) {
      this(name, union, home, false, fields);
    }

    /** With a layout of its own, it may be packed or aligned otherwise than its fields tell. */
    public Aggregate(
        String name, boolean union, Home home, boolean ownLayout, Supplier<List<Field>> fields) {
      this.ownLayout = ownLayout;
      this.name = name;
      this.union = union;
      this.home = home;
      this.fields = fields;
    }

    public String name() {
      return name;
    }

    public boolean isUnion() {
      return union;
    }

    public Home home() {
      return home;
    }

    public boolean hasOwnLayout() {
      return ownLayout;
    }

    public List<Field> fields() {
      return fields.get();
    }

    @Override
    public String toString() {
      return name;
    }
  }

  static DataType of(Type type) {
    return new Scalar(type);
  }

  default PointerTo pointer() {
    return new PointerTo(this, false);
  }

  /** What is left when all dimensions of an array are taken off. */
  default DataType leaf() {
    return switch (this) {
      case ArrayOf array -> array.element().leaf();
      case Complex complex -> new Scalar(complex.part());
      default -> this;
    };
  }

  /** Whether it is a real number, or an array of such. */
  default boolean isReal() {
    return leaf() instanceof Scalar scalar && scalar.type().isReal();
  }

  /** Whether it has a leaf of some kind in it, or leads to one through pointers. */
  default boolean reaches(Predicate<DataType> kind) {
    Set<DataType> seen = new HashSet<>();
    Deque<DataType> pending = new ArrayDeque<>(List.of(this));
    while (!pending.isEmpty()) {
      DataType type = pending.pop().leaf();
      if (kind.test(type)) {
        return true;
      } else if (type instanceof PointerTo pointer) {
        pending.push(pointer.target());
      } else if (type instanceof Aggregate aggregate && seen.add(aggregate)) {
        aggregate.fields().forEach(field -> pending.push(field.type()));
      }
    }
    return false;
  }

  /** The extents that it is written with, also behind its pointers. */
  default List<Expr> extents() {
    return switch (this) {
      case ArrayOf array ->
          Stream.concat(array.extent().stream(), array.element().extents().stream()).toList();
      case PointerTo pointer -> pointer.target().extents();
      default -> List.of();
    };
  }
}
