package org.polyad.core.source;

import java.util.List;

/** The source cannot be differentiated as asked. Holds at least one error. */
public final class Rejection extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private final transient List<Diagnostic> diagnostics;

  private final boolean conclusive;

  public Rejection(List<Diagnostic> diagnostics) {
    this(diagnostics, false);
  }

  private Rejection(List<Diagnostic> diagnostics, boolean conclusive) {
    super(diagnostics.getFirst().message());
    this.diagnostics = List.copyOf(diagnostics);
    this.conclusive = conclusive;
  }

  public static Rejection at(Span span, String message) {
    return new Rejection(List.of(Diagnostic.error(span, message)));
  }

  public static Rejection at(Span span, String message, String remedy) {
    return new Rejection(List.of(Diagnostic.error(span, message).withRemedy(remedy)));
  }

  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  /**
   * The same, of a fault in the source or the options that no other way of differentiating may pass
   * over.
   */
  public Rejection conclusive() {
    return new Rejection(diagnostics, true);
  }

  public boolean isConclusive() {
    return conclusive;
  }
}
