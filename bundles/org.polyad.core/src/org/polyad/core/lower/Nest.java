package org.polyad.core.lower;

import java.util.Map;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Fetch;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Variable;

/**
 * A loop of a whole program as a kernel, which computes the same if its written arrays overlap no
 * others.
 *
 * @param values for each parameter that is passed by value, what it is given
 * @param registers for each scalar that is passed by address, the register that the loop changes
 * @param arrays for each array, where it starts
 * @param guard where it holds, all of those can be evaluated in front of the loop
 */
public record Nest(
    Procedure kernel,
    Map<Variable, Expr> values,
    Map<Variable, Variable> registers,
    Map<Variable, Address> arrays,
    Expr guard) {
  /** Where the first numbers of an array are. For a table, that is its first row. */
  public Address numbers(Variable array) {
    Address start = arrays.get(array);
    while (start.type().target() instanceof DataType.PointerTo) {
      start = (Address) start.pointee().value();
    }
    return start;
  }

  /** An integer of the kernel's, in the terms of the program. */
  public Expr outside(Expr expr) {
    return Exprs.mapLoads(
        expr,
        load -> {
          if (!(arrays.get(load.variable()) instanceof Address start)) {
            return values.getOrDefault(
                load.variable(), load.in(registers.getOrDefault(load.variable(), load.variable())));
          }
          Place element = start.plus(load.subscripts().getFirst()).pointee();
          for (Expr subscript : load.subscripts().subList(1, load.subscripts().size())) {
            element =
                element.value() instanceof Address row
                    ? row.plus(subscript).pointee()
                    : new Place.Element(element, subscript);
          }
          return new Fetch(element);
        });
  }
}
