package org.polyad.core.inspect;

import java.util.Optional;
import org.eclipse.jdt.annotation.Nullable;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Sweep;
import org.polyad.core.source.Span;

/**
 * A loop, or a sweep of the adjoint.
 *
 * @param loop missing for a sweep
 * @param sweep missing for a loop
 */
public record Group(
    String id, String title, Span span, Optional<Stmt> loop, Optional<Sweep> sweep) {
  public boolean isForwardSweep() {
    return sweep.equals(Optional.of(Sweep.FORWARD));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Group group && id.equals(group.id);
  }

  @Override
  public int hashCode() {
    return id.hashCode();
  }
}
