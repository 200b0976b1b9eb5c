package org.polyad.core.emit.c;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.polyad.core.emit.text.Code;

/**
 * Prints what happens when a check fails. The user's POLYAD_FAIL may return or jump away, so it is
 * called only after all memory is freed, outside parallel regions, and is followed by a return.
 *
 * <p>What the function's outermost block allocates is freed in one place, after the label "done".
 * What inner blocks hold is freed where the check fails.
 */
public final class CFailures {
  private final CUnit unit;
  private final Code code;
  private final String outOfMemory;

  /** The pointers to free that inner blocks hold, oldest first. */
  private final List<String> held = new ArrayList<>();

  private Optional<Ending> ending = Optional.empty();
  private Optional<Region> region = Optional.empty();
  private int regions;
  private boolean jumpsToEnd;

  /** The variable that holds the message, and the pointers that are freed after the label. */
  private record Ending(String message, List<String> pointers) {}

  /**
   * A loop on threads, where an iteration that fails can only say so and end.
   *
   * @param flag holds a message's place in the list, counted from 1
   * @param outside how many of the held pointers come from outside the loop
   */
  record Region(String flag, String label, int outside, List<String> messages) {}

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
    held.subList(region.map(Region::outside).orElse(0), held.size()).reversed().stream()
        .filter(pointer -> !condition.equals("!" + pointer))
        .forEach(pointer -> steps.add(free(pointer)));
    if (region.isPresent()) {
      List<String> messages = region.get().messages();
      if (!messages.contains(message)) {
        messages.add(message);
      }
      steps.add(region.get().flag() + " = " + (messages.indexOf(message) + 1) + ";");
      steps.add("goto " + region.get().label() + ";");
    } else if (ending.isPresent()) {
      if (!message.equals(outOfMemory)) {
        steps.add(ending.get().message() + " = " + message + ";");
      }
      steps.add("goto done;");
      jumpsToEnd = true;
    } else {
      steps.add(fail(message));
      steps.add(unit.procedure().result().isPresent() ? "return 0;" : "return;");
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

  private static String free(String pointer) {
    return "free(" + pointer + ");";
  }

  /** Takes charge of a pointer until {@link #release}. */
  void hold(String pointer) {
    held.add(pointer);
  }

  int mark() {
    return held.size();
  }

  /** Frees what was taken in charge since the mark. */
  void release(int mark) {
    while (held.size() > mark) {
      code.line(free(held.removeLast()));
    }
  }

  /**
   * From here on, failures go to the label, where these pointers are freed. They must all be
   * declared.
   */
  void holdToTheEnd(List<String> pointers) {
    String message = unit.names().fresh("failure");
    code.line("const char *" + message + " = " + outOfMemory + "; /* cleared on success */");
    ending = Optional.of(new Ending(message, pointers));
  }

  /** Prints the label and what follows it, if there is one. */
  void end() {
    ending.ifPresent(
        last -> {
          code.blank();
          code.line(last.message() + " = NULL;");
          if (jumpsToEnd) {
            code.label("done:");
          }
          last.pointers().reversed().forEach(pointer -> code.line(free(pointer)));
          code.open("if (" + last.message() + ")");
          code.line(fail(last.message()));
          code.close();
        });
    ending = Optional.empty();
  }

  /** Declares the flag through which the iterations of a loop on threads report failure. */
  Region enterRegion() {
    regions++;
    Region entered =
        new Region(
            unit.names().fresh("failed"),
            regions == 1 ? "next" : "next" + regions,
            held.size(),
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
