package org.polyad.core.ir;

import java.util.List;

/**
 * How a {@link WholeProgram} in Java names what it has no body for. An array is a pointer to its
 * first element, and any other object a pointer to an opaque type.
 */
public final class Jvm {

  public static final DataType.PointerTo STRING = object("java.lang.String");

  /** Joins its arguments to a string. */
  public static final Callee CONCATENATION =
      new Callee(
          "concatenation",
          new DataType.Code(STRING, List.of(), true),
          Callee.Nature.WRITES_TEXT,
          Home.Form.OPERATOR,
          false);

  /** Whether a table has numbers, and rows of one length at each depth. */
  public static final Callee IS_RECTANGULAR =
      new Callee(
          "isRectangular",
          new DataType.Code(DataType.of(Type.BOOL), List.of(), true),
          Callee.Nature.STATELESS,
          Home.Form.RECEIVER,
          false);

  /** A text of one letter that is converted to this stands for a char. */
  public static final DataType.PointerTo LETTER = object("java.lang.Character");

  private Jvm() {}

  /** A reference to an instance of a class, by its qualified name. */
  public static DataType.PointerTo object(String name) {
    return new DataType.Opaque(name, new Home.Standard(name)).pointer();
  }

  /** Makes an array. Its arguments are the lengths of the first dimensions. */
  public static Callee newArray(DataType.PointerTo type) {
    return new Callee(
        "new",
        new DataType.Code(type, List.of(), true),
        Callee.Nature.ALLOCATES,
        Home.Form.CONSTRUCTOR,
        false);
  }

  /** Of a static member. */
  public static Home member(String owner, String binary, boolean hidden) {
    return new Home.Member(owner, binary, hidden, owner.startsWith("java."));
  }
}
