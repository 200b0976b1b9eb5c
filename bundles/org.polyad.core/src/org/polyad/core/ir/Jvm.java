package org.polyad.core.ir;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * How a {@link WholeProgram} in Java names what it has no body for. An array is a pointer to its
 * first element, and any other object a pointer to an opaque type.
 */
public final class Jvm {
  /** Of a method that is called on its first argument. */
  public static final Home RECEIVER = Home.system("this");

  /** Of a constructor, whose class is the type of its result. */
  public static final Home CONSTRUCTOR = Home.system("new");

  public static final DataType.PointerTo STRING = object("java.lang.String");

  /** Joins its arguments to a string. */
  public static final Callee CONCATENATION =
      new Callee(
          "concatenation",
          new DataType.Code(STRING, List.of(), true),
          Callee.Nature.WRITES_TEXT,
          Home.system("+"),
          false);

  /** Whether a table has numbers, and rows of one length at each depth. */
  public static final Callee IS_RECTANGULAR =
      new Callee(
          "isRectangular",
          new DataType.Code(DataType.of(Type.BOOL), List.of(), true),
          Callee.Nature.STATELESS,
          RECEIVER,
          false);

  private static final String HIDDEN = "private";

  private Jvm() {}

  /** A reference to an instance of a class, by its qualified name. */
  public static DataType.PointerTo object(String name) {
    return new DataType.Opaque(name, Home.system(name)).pointer();
  }

  /** Makes an array. Its arguments are the lengths of the first dimensions. */
  public static Callee newArray(DataType.PointerTo type) {
    return new Callee(
        "new",
        new DataType.Code(type, List.of(), true),
        Callee.Nature.ALLOCATES,
        CONSTRUCTOR,
        false);
  }

  /**
   * Of a static member.
   *
   * @param owner the qualified name of its class
   * @param binary the name by which that is loaded
   * @param hidden whether only reflection reaches it
   */
  public static Home member(String owner, String binary, boolean hidden) {
    return new Home(
        hidden ? List.of(owner, binary, HIDDEN) : List.of(owner, binary),
        owner.startsWith("java."));
  }

  public static boolean isHidden(Home member) {
    return member.imports().contains(HIDDEN);
  }

  public static String owner(Home member) {
    return member.imports().getFirst();
  }

  public static String binaryOwner(Home member) {
    return member.imports().get(1);
  }

  /** The source's spelling of a string. */
  public static String literal(String text) {
    return text.chars()
        .mapToObj(
            unit ->
                unit == '"' || unit == '\\'
                    ? "\\" + (char) unit
                    : unit == '\n'
                        ? "\\n"
                        : unit < ' '
                            ? String.format(Locale.ROOT, "\\%03o", unit)
                            : unit > '~'
                                ? String.format(Locale.ROOT, "\\u%04x", unit)
                                : Character.toString(unit))
        .collect(Collectors.joining("", "\"", "\""));
  }
}
