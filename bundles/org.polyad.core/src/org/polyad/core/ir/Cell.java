package org.polyad.core.ir;

import org.polyad.core.source.Span;

/** An object of a {@link WholeProgram} that is no plain {@link Variable}. Compared by identity. */
public final class Cell {
  /** Where it lives. */
  public enum Kind {
    /** A local pointer that only its name reaches. */
    REGISTER,
    STACK,
    /** See {@link Resident}. */
    RESIDENT
  }

  private final String name;
  private final DataType type;
  private final Kind kind;
  private final Span span;

  public Cell(String name, DataType type, Kind kind, Span span) {
    this.name = name;
    this.type = type;
    this.kind = kind;
    this.span = span;
  }

  public String name() {
    return name;
  }

  public DataType type() {
    return type;
  }

  public Kind kind() {
    return kind;
  }

  public Span span() {
    return span;
  }

  public Place place() {
    return new Place.Named(this);
  }

  @Override
  public String toString() {
    return name;
  }
}
