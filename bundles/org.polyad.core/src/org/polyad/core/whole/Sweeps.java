package org.polyad.core.whole;

import java.util.List;
import org.polyad.core.ir.Stmt;

/** What some statements become. A tangent has nothing in reverse. */
record Sweeps(List<Stmt> forward, List<Stmt> reverse) {
  static Sweeps forward(List<Stmt> code) {
    return new Sweeps(code, List.of());
  }

  /** One after the other. */
  static Sweeps of(List<Sweeps> parts) {
    return new Sweeps(
        parts.stream().flatMap(part -> part.forward().stream()).toList(),
        parts.reversed().stream().flatMap(part -> part.reverse().stream()).toList());
  }
}
