package org.polyad.core.emit.c;

import java.util.ArrayList;
import java.util.List;
import org.polyad.core.emit.text.Code;
import org.polyad.core.ir.Variable;

/**
 * What the inner blocks of a function, or of one iteration on a thread, have on the heap. A failure
 * leaves those blocks by a jump, so the code at its label must reach all of it. Tapes are therefore
 * declared ahead of the blocks, and a pointer that is in use at a jump is noted in an array.
 *
 * <pre>
 * void *held[1] = {NULL};
 * for (...) {
 *   double *work = polyad_zeros(n, sizeof(double));
 *   held[0] = work;
 *   if (!polyad_push(&amp;tape, x)) goto done;
 *   polyad_release(held, 0, 1);
 * }
 * </pre>
 */
final class CCleanUp {
  private final CUnit unit;
  private final Code code;
  private final String held;
  private final List<String> tapes = new ArrayList<>();

  /** Oldest first. A pointer's place here is its place in the array. */
  private final List<Pointer> pointers = new ArrayList<>();

  /** The tapes whose blocks are open, oldest first. */
  private final List<String> started = new ArrayList<>();

  private int places;

  /** How much was in use when a block began. */
  record Mark(int pointers, int tapes) {}

  private static final class Pointer {
    private final String name;
    private boolean noted;

    private Pointer(String name) {
      this.name = name;
    }
  }

  /** Prints its declarations, with those of some tapes. */
  CCleanUp(CUnit unit, List<Variable> innerTapes) {
    this.unit = unit;
    this.code = unit.code();
    this.held = unit.names().fresh("held");
    innerTapes.forEach(tape -> tapes.add(CArrays.declareTape(unit, tape)));
    code.lineIf(() -> places > 0, () -> "void *" + held + "[" + places + "] = {NULL};");
  }

  /** Takes charge of a pointer until {@link #release}. */
  void hold(String name) {
    Pointer pointer = new Pointer(name);
    code.lineIf(() -> pointer.noted, held + "[" + pointers.size() + "] = " + name + ";");
    pointers.add(pointer);
  }

  /** Likewise for one of its tapes. */
  void start(Variable tape) {
    started.add(unit.dialect().base(tape));
  }

  /** Notes what must be freed after a jump under a condition. False if that is nothing. */
  boolean jumpIf(String condition) {
    // Where only the latest allocation has failed, that leaves nothing to free.
    int count =
        pointers.size()
            - (!pointers.isEmpty() && condition.equals("!" + pointers.getLast().name) ? 1 : 0);
    pointers.subList(0, count).forEach(pointer -> pointer.noted = true);
    places = Math.max(places, count);
    return count > 0 || !started.isEmpty();
  }

  Mark mark() {
    return new Mark(pointers.size(), started.size());
  }

  /**
   * Frees what was taken in charge since a mark.
   *
   * @param atLabel whether the label follows at once, and so sees to all that it knows of
   */
  void release(Mark mark, boolean atLabel) {
    while (pointers.size() > mark.pointers() && !pointers.getLast().noted) {
      code.line("free(" + pointers.removeLast().name + ");");
    }
    List<String> ended = started.subList(mark.tapes(), started.size());
    if (!atLabel) {
      release(mark.pointers(), pointers.size(), ended);
    }
    pointers.subList(mark.pointers(), pointers.size()).clear();
    ended.clear();
  }

  /** Prints what follows the label. */
  void releaseAll() {
    release(0, places, tapes);
  }

  private void release(int first, int end, List<String> dropped) {
    if (first < end) {
      code.line(
          unit.preamble().use(CHelper.RELEASE) + "(" + held + ", " + first + ", " + end + ");");
    }
    dropped
        .reversed()
        .forEach(tape -> code.line(unit.preamble().use(CHelper.DROP) + "(&" + tape + ");"));
  }
}
