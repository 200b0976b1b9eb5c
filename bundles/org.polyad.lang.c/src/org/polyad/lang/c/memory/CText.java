package org.polyad.lang.c.memory;

import java.util.Locale;
import org.polyad.core.algebra.Constants;
import org.polyad.core.ir.Type;

/** Spells types as C does, without the user's typedefs. */
public final class CText {
  private CText() {}

  public static String name(Type type) {
    return switch (type) {
      case BOOL -> "_Bool";
      case SCHAR -> "signed char";
      default ->
          type.name().toLowerCase(Locale.ROOT).replace('_', ' ').replaceFirst("^u", "unsigned ");
    };
  }

  /**
   * Declares a name, or nothing. A pointer to something that has no spelling becomes one to void.
   */
  public static String declaration(CType type, boolean constant, String declarator) {
    String qualifier = constant ? "const " : "";
    return switch (type) {
      case CType.PointerTo pointer ->
          declaration(
              pointer.target(),
              pointer.readOnly(),
              pointer.target() instanceof CType.ArrayOf
                  ? "(*" + qualifier + declarator + ")"
                  : "*" + qualifier + declarator);
      case CType.ArrayOf array ->
          declaration(
              array.element(),
              constant,
              declarator
                  + "["
                  + array
                      .extent()
                      .map(extent -> String.valueOf(Constants.value(extent).orElse(1)))
                      .orElse("")
                  + "]");
      case CType.Scalar scalar -> (qualifier + name(scalar.type()) + " " + declarator).strip();
      case CType.Struct struct -> (qualifier + struct.name() + " " + declarator).strip();
      default -> (qualifier + "void " + declarator).strip();
    };
  }
}
