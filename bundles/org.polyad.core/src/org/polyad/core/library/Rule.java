package org.polyad.core.library;

/** The derivatives of one piece of mathematics. Each does no work for what does not vary. */
interface Rule {
  /** Also makes the call itself, once. */
  void tangent(Forward call);

  void adjoint(Backward call);
}
