package org.polyad.lang.loop.syntax;

import org.polyad.core.lower.code.InlinedCalls;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/** The sizes past which a source is refused, so that neither stack nor heap runs out. */
public final class Limits {
  /** Of blocks, expressions and calls. */
  public static final int NESTING = 500;

  /** In one kernel, after inlining. */
  public static final int STATEMENTS = InlinedCalls.STATEMENTS;

  /** In one file. Xtext keeps several hundred bytes for each. */
  public static final int TOKENS = 1_000_000;

  /** The operations and statements that inlining may copy, in one file. */
  public static final int COPIED_NODES = 5_000_000;

  private Limits() {}

  /** The refusal of what is nested too deeply. */
  public static Rejection tooDeep(Span span) {
    return Rejection.at(
        span,
        "this is nested more than " + NESTING + " levels deep",
        "move inner parts into statements of their own");
  }
}
