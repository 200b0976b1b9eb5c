package org.polyad.core.ir;

import java.util.List;
import java.util.Optional;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.source.Span;

/**
 * A procedure that a {@link WholeProgram} can call, with or without a body. Compared by identity.
 */
public final class Callee {
  /** What is known of what it does. */
  public enum Nature {
    /** A {@link Subprogram} says it all. */
    DEFINED,
    /** It may read and write any global, and keep anything. */
    UNSEEN,
    /** It touches its arguments, and a state that nothing else sees. */
    CONTAINED,
    /**
     * It touches only its arguments. A pointer that it gives leads into one, or to the system's
     * data.
     */
    STATELESS,
    /** It turns its arguments into text or bytes, which the program might read again. */
    WRITES_TEXT,
    READS_TEXT,
    /** It gives the next of a variable number of arguments. */
    NEXT_ARGUMENT,
    /** It gives a new block. */
    ALLOCATES,
    /** Likewise, with zeros. Its arguments are a count and a size. */
    ALLOCATES_ZEROS,
    /** It moves a block, to a size in bytes. */
    RESIZES,
    RELEASES,
    /** Its arguments are a target, a source and a size in bytes. */
    COPIES,
    /** Its arguments are a target, a byte and a size. */
    FILLS
  }

  private final String name;
  private final DataType.Code type;
  private final Nature nature;
  private final Home home;
  private final boolean exported;
  private final Optional<Procedure> kernel;
  private final Optional<Callee> plain;

  /** Through a parameter that points to something constant, it only reads. */
  public Callee(String name, DataType.Code type, Nature nature, Home home, boolean exported) {
    this(name, type, nature, home, exported, Optional.empty(), Optional.empty());
  }

  /** One that only the compiler for kernels can derive. */
  public Callee(DataType.Code type, Home home, Procedure kernel) {
    this(kernel.name(), type, Nature.STATELESS, home, true, Optional.of(kernel), Optional.empty());
  }

  private Callee(
      String name,
      DataType.Code type,
      Nature nature,
      Home home,
      boolean exported,
      Optional<Procedure> kernel,
      Optional<Callee> plain) {
    this.kernel = kernel;
    this.plain = plain;
    this.name = name;
    this.type = type;
    this.nature = nature;
    this.home = home;
    this.exported = exported;
  }

  public String name() {
    return name;
  }

  public DataType.Code type() {
    return type;
  }

  public Nature nature() {
    return nature;
  }

  public Home home() {
    return home;
  }

  /** Whether other files can call it by its name. */
  public boolean isExported() {
    return exported;
  }

  public Optional<Procedure> kernel() {
    return kernel;
  }

  /** A twin that does the same, and through which no derivative passes. */
  public Callee exempt() {
    return nature == Nature.DEFINED
        ? new Callee(name + "_exempt", type, nature, Home.SOURCE, false, kernel, Optional.of(this))
        : new Callee(name, type, nature, home, exported, kernel, Optional.of(this));
  }

  public boolean isExempt() {
    return plain.isPresent();
  }

  /** The one that it is the twin of, or else itself. */
  public Callee plain() {
    return plain.orElse(this);
  }

  public Call call(Optional<Place> result, Span span, Operand... arguments) {
    return new Call(new Address.Entry(this), List.of(arguments), result, span);
  }

  @Override
  public String toString() {
    return name;
  }
}
