package org.polyad.core.ir;

import java.util.List;

/**
 * How generated code comes to know a name of the source. Each printer spells that in its own way.
 */
public sealed interface Home {
  Home SOURCE = new Source();

  /** The source file declares it itself, and so must generated code. */
  record Source() implements Home {}

  /** A part of the language's library declares it, such as a header. */
  record Standard(String part) implements Home {}

  /** Lines that a front end hands on to the printer of its own language. No pass reads them. */
  record Quoted(List<String> lines) implements Home {
    public Quoted(String line) {
      this(List.of(line));
    }
  }

  /** The printer has a small definition of it, under this name. */
  record Provided(String name) implements Home {}

  /** It is a part of the derivative. */
  enum Generated implements Home {
    HELPER,
    KERNEL
  }

  /**
   * A static member of a class.
   *
   * @param owner the qualified name of that
   * @param binary the name by which it is loaded
   * @param hidden whether only reflection reaches the member
   */
  record Member(String owner, String binary, boolean hidden, boolean system) implements Home {}

  /** The call has a syntax of its own. */
  enum Form implements Home {
    /** A method that is called on its first argument. */
    RECEIVER,
    /** Its class is the type of its result. */
    CONSTRUCTOR,
    OPERATOR
  }

  /** Whether it is none of the user's. */
  default boolean system() {
    return !(this instanceof Source || this instanceof Quoted);
  }
}
