package org.polyad.core.emit.c;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.polyad.core.emit.text.Code;
import org.polyad.core.ir.Variable;

/**
 * Prints what happens when a check fails. The user's POLYAD_FAIL may return or jump away, so it is
 * called only after all memory is freed, outside parallel regions, and is followed by a return.
 *
 * <p>A check that fails while memory is in use jumps to the one place that frees it: the function's
 * end, or on a thread that of the iteration. See {@link CCleanUp}.
 */
public final class CFailures {
  private final CUnit unit;
  private final Code code;
  private final String outOfMemory;

  private Optional<Ending> ending = Optional.empty();
  private Optional<Region> region = Optional.empty();

  /** That of the function, and above it that of an iteration on a thread. */
  private final Deque<CCleanUp> cleanUps = new ArrayDeque<>();

  private int regions;
  private boolean jumpsToEnd;

  /** Whether the next scope is the body of an iteration on a thread. */
  private boolean awaitsBody;

  /**
   * The variable that holds the message, and the pointers of the outermost block. If there are
   * some, success passes the label too.
   */
  private record Ending(String message, List<String> pointers) {
    boolean isShared() {
      return !pointers.isEmpty();
    }

    String label() {
      return isShared() ? "done" : "clean_up";
    }
  }

  /**
   * A loop on threads, where an iteration that fails can only say so and end.
   *
   * @param flag holds a message's place in the list, counted from 1
   */
  record Region(String flag, String label, List<String> messages) {}

  public CFailures(CUnit unit) {
    this.unit = unit;
    this.code = unit.code();
    this.outOfMemory = unit.message("out of memory");
  }

  /** Fails for want of memory if the condition holds. */
  void checkMemory(String condition) {
    check(condition, outOfMemory);
  }

  /** Fails if the condition holds. Both arguments are C. */
  void check(String condition, String message) {
    List<String> steps = new ArrayList<>();
    boolean holding = !cleanUps.isEmpty() && cleanUps.element().jumpIf(condition);
    if (region.isPresent()) {
      List<String> messages = region.get().messages();
      if (!messages.contains(message)) {
        messages.add(message);
      }
      steps.add(region.get().flag() + " = " + (messages.indexOf(message) + 1) + ";");
      steps.add("goto " + region.get().label() + ";");
    } else if (ending.isPresent() && (holding || ending.get().isShared())) {
      if (!message.equals(outOfMemory)) {
        steps.add(ending.get().message() + " = " + message + ";");
      }
      steps.add("goto " + ending.get().label() + ";");
      jumpsToEnd = true;
    } else {
      steps.add(fail(message));
      steps.add(giveUp());
    }
    if (steps.size() == 1) {
      code.line("if (" + condition + ") " + steps.getFirst());
    } else {
      code.open("if (" + condition + ")");
      steps.forEach(code::line);
      code.close();
    }
  }

  private String fail(String message) {
    unit.preamble().use(CHelper.FAIL);
    return "POLYAD_FAIL(" + message + ");";
  }

  private String giveUp() {
    return unit.procedure().result().isPresent() ? "return 0;" : "return;";
  }

  /** Takes charge of a pointer until the end of the {@link #scope}. */
  void hold(String pointer) {
    cleanUps.element().hold(pointer);
  }

  /** Likewise for a tape that has been declared ahead of its block. */
  void hold(Variable tape) {
    cleanUps.element().start(tape);
  }

  /** Prints some code, and then frees what it has allocated. */
  void scope(Runnable print) {
    if (cleanUps.isEmpty()) {
      print.run();
      return;
    }
    CCleanUp cleanUp = cleanUps.element();
    CCleanUp.Mark mark = cleanUp.mark();
    boolean atLabel = awaitsBody;
    awaitsBody = false;
    print.run();
    cleanUp.release(mark, atLabel);
  }

  /**
   * From here on, the function may allocate. The pointers of its outermost block must all be
   * declared, and the tapes of inner blocks are declared here.
   */
  void holdToTheEnd(List<String> pointers, List<Variable> innerTapes) {
    cleanUps.push(new CCleanUp(unit, innerTapes));
    Ending last = new Ending(unit.names().fresh("failure"), pointers);
    code.lineIf(
        () -> last.isShared() || jumpsToEnd,
        "const char *"
            + last.message()
            + " = "
            + outOfMemory
            + (last.isShared() ? "; /* cleared on success */" : ";"));
    ending = Optional.of(last);
  }

  /** Prints the function's end, with the code that returns its result if it has one. */
  void end(Optional<Runnable> result) {
    Optional<Ending> shared = ending.filter(Ending::isShared);
    shared.ifPresent(this::finish);
    result.ifPresent(Runnable::run);
    if (shared.isEmpty() && jumpsToEnd) {
      if (result.isEmpty()) {
        code.line("return;");
      }
      code.blank();
      free(ending.orElseThrow());
      code.line(fail(ending.orElseThrow().message()));
      result.ifPresent(any -> code.line(giveUp()));
    }
  }

  private void finish(Ending last) {
    code.blank();
    code.line(last.message() + " = NULL;");
    free(last);
    code.open("if (" + last.message() + ")");
    code.line(fail(last.message()));
    code.close();
  }

  private void free(Ending last) {
    if (jumpsToEnd) {
      code.label(last.label() + ":");
    }
    cleanUps.pop().releaseAll();
    last.pointers().reversed().forEach(pointer -> code.line("free(" + pointer + ");"));
  }

  /** Prints the body of a loop on threads, with the label at which an iteration ends. */
  void iteration(Region within, List<Variable> tapes, Runnable body) {
    cleanUps.push(new CCleanUp(unit, tapes));
    // No jump may enter the scope of a pointer to rows of variable length.
    code.open("");
    awaitsBody = true;
    body.run();
    code.close();
    code.label(within.label() + ":;");
    cleanUps.pop().releaseAll();
  }

  /** Declares the flag through which the iterations of a loop on threads report failure. */
  Region enterRegion() {
    regions++;
    Region entered =
        new Region(
            unit.names().fresh("failed"),
            regions == 1 ? "next" : "next" + regions,
            new ArrayList<>());
    code.line("int " + entered.flag() + " = 0;");
    region = Optional.of(entered);
    return entered;
  }

  /** Fails if an iteration has. */
  void leaveRegion(Region left) {
    region = Optional.empty();
    List<String> messages = left.messages();
    for (int at = 0; at < messages.size(); at++) {
      check(messages.size() == 1 ? left.flag() : left.flag() + " == " + (at + 1), messages.get(at));
    }
  }
}
