package org.polyad.core.ir;

import java.util.List;
import java.util.Optional;
import org.polyad.core.source.Span;

/**
 * One procedure of a {@link WholeProgram}. Its body declares no array variables: arrays are cells.
 *
 * @param parameters registers or whole cells, which hold the arguments at the start
 * @param result a local that is in scope without a declaration, and is returned at the end
 * @param span the name in the definition
 */
public record Subprogram(
    Callee callee, List<Place> parameters, Optional<Place> result, List<Stmt> body, Span span) {
  public Subprogram {
    parameters = List.copyOf(parameters);
    body = List.copyOf(body);
  }

  public String name() {
    return callee.name();
  }

  public Subprogram withBody(List<Stmt> other) {
    return new Subprogram(callee, parameters, result, other, span);
  }
}
