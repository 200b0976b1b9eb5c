package org.polyad.core.calls;

import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Type;
import org.polyad.core.source.Span;

/**
 * A set of places that the program may reach through the same pointers. Places in two regions never
 * overlap, unless the caller has made them.
 */
public final class Region {
  private final int number;
  private Region leader = this;

  /** The leaves of the types that its places are seen as. */
  final Set<DataType> views = new LinkedHashSet<>();

  /** For each type of number that is read or written there, one place in the source. */
  final Map<Type, Span> accesses = new EnumMap<>(Type.class);

  /** Where the pointers that it holds lead. */
  Optional<Region> pointee = Optional.empty();

  Region(int number) {
    this.number = number;
  }

  /** Tells it from the others of its program. */
  public int number() {
    return number;
  }

  /** The region that it has become a part of. */
  Region leader() {
    Region last = leader;
    while (last.leader != last) {
      last = last.leader;
    }
    leader = last;
    return last;
  }

  void joinTo(Region other) {
    leader = other;
  }

  public boolean holdsReals() {
    return views.stream().anyMatch(DataType::isReal);
  }

  public Set<DataType> views() {
    return Collections.unmodifiableSet(views);
  }

  public Map<Type, Span> accesses() {
    return Collections.unmodifiableMap(accesses);
  }
}
