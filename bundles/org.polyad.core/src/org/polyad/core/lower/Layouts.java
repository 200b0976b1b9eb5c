package org.polyad.core.lower;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Type;

/** Compares types by the numbers and pointers that they consist of, in their order. */
public final class Layouts {
  private Layouts() {}

  public static boolean isByte(DataType type) {
    return type instanceof DataType.Scalar(Type number) && number.bytes() == 1;
  }

  /** An array counts once. */
  static Stream<DataType> leaves(DataType type) {
    return type.leaf() instanceof DataType.Aggregate aggregate
        ? aggregate.fields().stream().flatMap(field -> leaves(field.type()))
        : Stream.of(type.leaf());
  }

  public static boolean hasReals(DataType type) {
    return leaves(type).anyMatch(DataType::isReal);
  }

  private static boolean isNumber(DataType type) {
    return type instanceof DataType.Scalar && !isByte(type);
  }

  /** Whether one starts with a real, and the other with another kind of number. */
  public static boolean startDifferently(DataType one, DataType other) {
    List<DataType> firsts =
        Stream.of(one, other)
            .flatMap(type -> leaves(type).limit(1))
            .filter(Layouts::isNumber)
            .distinct()
            .toList();
    return firsts.size() > 1 && firsts.stream().anyMatch(DataType::isReal);
  }

  /**
   * Whether a real of one may lie where the other has another number. A number stands for an array
   * of such.
   */
  public static boolean conflict(DataType one, DataType other) {
    List<DataType> first = members(one).toList();
    List<DataType> second = members(other).toList();
    int shared =
        one instanceof DataType.Aggregate && other instanceof DataType.Aggregate
            ? (int)
                IntStream.range(0, Math.min(first.size(), second.size()))
                    .takeWhile(
                        at ->
                            first.get(at).equals(second.get(at))
                                || first.get(at) instanceof DataType.PointerTo
                                    && second.get(at) instanceof DataType.PointerTo)
                    .count()
            : 0;
    return numbers(first, shared)
        .anyMatch(
            own ->
                numbers(second, shared)
                    .anyMatch(its -> !own.equals(its) && (own.isReal() || its.isReal())));
  }

  /** Nested records are taken apart. */
  private static Stream<DataType> members(DataType type) {
    return type instanceof DataType.Aggregate aggregate && !aggregate.isUnion()
        ? aggregate.fields().stream().flatMap(field -> members(field.type()))
        : Stream.of(type);
  }

  private static Stream<DataType> numbers(List<DataType> members, int skipped) {
    return members.stream()
        .skip(skipped)
        .flatMap(Layouts::leaves)
        .filter(DataType.Scalar.class::isInstance)
        .distinct();
  }

  /** Whether it is a union of reals and other numbers, whose members cannot each be read. */
  public static boolean isCopiedAsBytes(DataType.Aggregate union) {
    return union.isUnion()
        && leaves(union).filter(DataType::isReal).distinct().count() == 1
        && leaves(union).anyMatch(leaf -> leaf instanceof DataType.Scalar && !leaf.isReal())
        && leaves(union)
            .noneMatch(leaf -> leaf instanceof DataType.PointerTo && Copies.carries(leaf));
  }
}
