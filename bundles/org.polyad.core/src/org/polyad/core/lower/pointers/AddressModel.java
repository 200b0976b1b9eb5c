package org.polyad.core.lower.pointers;

import org.polyad.core.ir.Variable;

/**
 * The model of a language whose pointers have offsets, and may lead to variables and to other
 * pointers.
 */
public interface AddressModel extends PointerModel {
  /** Whether any pointer has needed variables. */
  boolean hasCoordinates();

  /** Whether an access through a pointer may touch the variable. */
  boolean isExposed(Variable variable);

  /** Whether it is a placeholder for a selector or a coordinate. */
  boolean reachesPointer(Variable variable);

  /** Whether it is a placeholder for a coordinate. */
  boolean reachesCoordinate(Variable variable);

  /** Whether two variables, which may be placeholders, can be the same memory. */
  boolean mayOverlap(Variable one, Variable other);

  /** A new scalar one. */
  Variable newSelector(String name);
}
