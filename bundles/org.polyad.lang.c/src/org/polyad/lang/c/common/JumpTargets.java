package org.polyad.lang.c.common;

import java.util.ArrayDeque;
import java.util.Deque;
import org.polyad.core.ir.Label;
import org.polyad.core.lower.code.Gotos;

/**
 * Where the jumps of one call of a function go.
 *
 * @param breaks innermost first, like those of continue
 */
public record JumpTargets(
    Deque<Label> breaks, Deque<Label> continues, Gotos gotos, Label returned) {
  public JumpTargets() {
    this(new ArrayDeque<>(), new ArrayDeque<>(), new Gotos(), new Label("returned"));
  }
}
