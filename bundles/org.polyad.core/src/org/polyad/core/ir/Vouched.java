package org.polyad.core.ir;

import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What is known of the iterations of one loop without analysis. It says nothing of a variable that
 * it does not list, so a pass that makes a variable need not know of it. A pass that changes what
 * one iteration holds must drop it.
 *
 * @param owned no element that an iteration writes is touched by another
 * @param summed the same, except that several iterations may increment an element, which none of
 *     them then reads or assigns
 */
public record Vouched(Set<Variable> owned, Set<Variable> summed) {
  public static final Vouched NOTHING = new Vouched(Set.of(), Set.of());

  public Vouched {
    summed = Set.copyOf(summed);
    owned =
        owned.stream()
            .filter(Predicate.not(summed::contains))
            .collect(Collectors.toUnmodifiableSet());
  }

  public static Vouched owning(Set<Variable> owned) {
    return new Vouched(owned, Set.of());
  }

  public boolean lists(Variable variable) {
    return owned.contains(variable) || summed.contains(variable);
  }

  /** The same of other variables, which stand for the listed ones element by element. */
  public Vouched of(Function<Variable, Stream<Variable>> others) {
    return new Vouched(
        owned.stream().flatMap(others).collect(Collectors.toSet()),
        summed.stream().flatMap(others).collect(Collectors.toSet()));
  }

  public Vouched without(Predicate<Variable> dropped) {
    return of(variable -> Stream.of(variable).filter(dropped.negate()));
  }

  /** With what is known of some other variables. */
  public Vouched and(Vouched other) {
    return new Vouched(
        Stream.concat(owned.stream(), other.owned.stream()).collect(Collectors.toSet()),
        Stream.concat(summed.stream(), other.summed.stream()).collect(Collectors.toSet()));
  }
}
