package org.polyad.core.ir;

import java.util.Optional;

/** A stretch of an adjoint. It lasts from the {@link Stmt.Note} that starts it to the next such. */
public enum Sweep {
  FORWARD("Forward sweep"),
  /** A loop of each, joined. */
  BOTH("Both sweeps"),
  REVERSE("Reverse sweep");

  private final String title;

  Sweep(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  /** The one that a statement starts, if any. */
  public static Optional<Sweep> startedBy(Stmt stmt) {
    return stmt instanceof Stmt.Note note ? note.starts() : Optional.empty();
  }
}
