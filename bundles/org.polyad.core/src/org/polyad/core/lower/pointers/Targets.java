package org.polyad.core.lower.pointers;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.ir.Variable;

/**
 * What the selectors may hold at one point of the program: a set of cases, so that two swapped
 * buffers are known never to be the same. A base is negated once its object has gone out of scope.
 * Without any case, the point is never reached.
 */
record Targets(Set<Case> cases) {
  static final Targets START = new Targets(Set.of(new Case(Map.of())));
  static final Targets UNREACHABLE = new Targets(Set.of());

  /** Beyond this, the cases are merged into one. */
  private static final int MOST_CASES = 64;

  /** The bases that each selector may hold. One that is not listed is null. */
  record Case(Map<Variable, Set<Integer>> bases) {
    private static final Set<Integer> NULL = Set.of(0);

    Set<Integer> of(Variable selector) {
      return bases.getOrDefault(selector, NULL);
    }

    Case with(Variable selector, Set<Integer> values) {
      if (of(selector).equals(values)) {
        return this;
      }
      Map<Variable, Set<Integer>> changed = new HashMap<>(bases);
      changed.put(selector, values);
      changed.remove(selector, NULL);
      return new Case(changed);
    }

    Case adding(Variable selector, Set<Integer> values) {
      Set<Integer> union = new TreeSet<>(of(selector));
      union.addAll(values);
      return with(selector, union);
    }

    private Stream<Variable> selectorsWith(Case other) {
      return Stream.concat(bases.keySet().stream(), other.bases.keySet().stream());
    }

    private boolean covers(Case other) {
      return selectorsWith(other)
          .allMatch(selector -> of(selector).containsAll(other.of(selector)));
    }

    private Case merge(Case other) {
      Case merged = this;
      for (Variable selector : selectorsWith(other).toList()) {
        merged = merged.adding(selector, other.of(selector));
      }
      return merged;
    }

    /** After some variables, and the objects that they hold, went out of scope. */
    Case without(Set<Variable> variables, Set<Integer> objects) {
      Map<Variable, Set<Integer>> left = new HashMap<>(bases);
      left.keySet().removeIf(variables::contains);
      left.replaceAll(
          (selector, values) ->
              values.stream()
                  .map(base -> objects.contains(base) ? -base : base)
                  .collect(Collectors.toSet()));
      return new Case(left);
    }
  }

  static Targets of(Stream<Case> cases) {
    return UNREACHABLE.adding(cases.toList());
  }

  boolean isReachable() {
    return !cases.isEmpty();
  }

  Targets join(Targets other) {
    return equals(other) ? this : adding(other.cases);
  }

  private Targets adding(Collection<Case> others) {
    Set<Case> union = new LinkedHashSet<>(cases);
    for (Case added : others) {
      if (union.stream().noneMatch(known -> known.covers(added))) {
        union.add(added);
      }
    }
    return new Targets(
        union.size() <= MOST_CASES
            ? union
            : Set.of(union.stream().reduce(Case::merge).orElseThrow()));
  }

  Targets map(UnaryOperator<Case> change) {
    return of(cases.stream().map(change));
  }
}
