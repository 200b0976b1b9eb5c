package org.polyad.core.lower.pointers;

import java.util.List;
import java.util.Optional;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Variable;

/**
 * How a front end has written its pointers or references, for {@link ArrayChoices} to remove.
 *
 * <p>Each array or other object has a number from 1, its <em>base</em>, and null has 0. An INT
 * variable that holds bases is a <em>selector</em>. An access through one is a load of a
 * <em>placeholder</em>, whose first subscript is the base.
 */
public interface PointerModel {
  boolean isSelector(Variable variable);

  /** Whether the variable holds the offsets or the rows that go with a selector. */
  boolean isCoordinate(Variable variable);

  boolean isPlaceholder(Variable variable);

  /** The bases of the objects that end when a variable goes out of scope. */
  List<Integer> objectsOf(Variable local);

  /** What the load of a placeholder reads in one object. */
  Expr read(Load placeholder, int base);

  /** What it names there, as a target or as an address. */
  Load place(Load placeholder, int base, boolean writing);

  /** Whether a write through null fails at run time. Otherwise it is taken never to happen. */
  boolean checksNull();

  /** Whether the objects of a branch end with it. Otherwise {@link ScopeWidening} must follow. */
  boolean endsObjectsWithBranches();

  /** Whether a placeholder asks only about the pointer, which may thus be null or dangle. */
  default boolean sparesObject(Variable placeholder) {
    return false;
  }

  /** The selector that a placeholder reaches in an object that holds pointers. */
  default Optional<Variable> selectorAt(Variable placeholder, int base) {
    return Optional.empty();
  }

  /** The base that a placeholder gives for an object, where no statement can change that. */
  default Optional<Integer> baseAt(Variable placeholder, int base) {
    return Optional.empty();
  }
}
