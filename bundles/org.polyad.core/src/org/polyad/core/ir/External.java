package org.polyad.core.ir;

import java.util.Optional;

/**
 * A function whose body is not seen.
 *
 * @param home what declares it, without the user's typedefs
 * @param adjoint the user's adjoint, with the signature that Polyad's default choices would give it
 * @param tangent likewise. With neither and no rule, the function must be one whose results carry
 *     no derivative.
 * @param touchesGlobals whether it may read and write more than its arguments and a state that
 *     nothing else sees
 * @param ruled present for a routine whose derivatives Polyad writes itself. It touches only its
 *     arguments, so a call of it may be repeated, or dropped.
 */
public record External(
    String name,
    Home home,
    Optional<External> adjoint,
    Optional<External> tangent,
    boolean touchesGlobals,
    Optional<Ruled> ruled) {
  /** An entry in the table of the package {@code library}, which alone looks inside. */
  public interface Ruled {}

  /** Whether two addresses are one, which distinct variables may be if they are only read. */
  public static final External SAME_ADDRESS = provided("same");

  /** One that has no rule. */
  public External(
      String name,
      Home home,
      Optional<External> adjoint,
      Optional<External> tangent,
      boolean touchesGlobals) {
    this(name, home, adjoint, tangent, touchesGlobals, Optional.empty());
  }

  /** One that touches no global. */
  public External(String name, Home home, Optional<External> adjoint, Optional<External> tangent) {
    this(name, home, adjoint, tangent, false);
  }

  /** One of the printer's, which touches no global, and whose results carry no derivative. */
  public static External provided(String name) {
    return new External(
        "polyad_" + name, new Home.Provided(name), Optional.empty(), Optional.empty());
  }

  public boolean hasDerivative() {
    return adjoint.isPresent() || tangent.isPresent() || hasRule();
  }

  public boolean hasRule() {
    return ruled.isPresent();
  }
}
