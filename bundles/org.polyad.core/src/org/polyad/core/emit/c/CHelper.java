package org.polyad.core.emit.c;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.polyad.core.emit.text.Resources;
import org.polyad.core.ir.Type;

/**
 * The definitions that generated C may need, each after those that it uses. Each is a file in
 * {@code helpers}, where $T stands for a type, $N for the ending that names it, and $F and $L for
 * its endings in libm and on literals.
 */
public enum CHelper {
  HOST_PRAGMAS(""),
  AS_WRITTEN_IN_CUDA(""),
  STRICT_MATH(""),
  WIDE_LONG(""),
  CLASSES_IN_CUDA("math.h string.h"),
  CLASSES("math.h"),
  FAIL("stdio.h stdlib.h"),
  MIN_PARALLEL_WORK(""),
  PRAGMAS(""),
  BRANCHES_IN_LANES(""),
  POINTER_PARAMETERS(""),
  MIN(""),
  MAX(""),
  DIV(""),
  MOD(""),
  SCALE(""),
  OVER(""),
  FMIN("math.h", CLASSES),
  FMAX("math.h", CLASSES),
  FMINIMUM("math.h", CLASSES),
  FMAXIMUM("math.h", CLASSES),
  VECTOR_MATH("math.h"),
  COS("math.h"),
  LGAMMA("math.h"),
  DIGAMMA("math.h"),
  TRIGAMMA("math.h"),
  COUNT("stddef.h stdint.h"),
  ARRAY("stddef.h stdint.h"),
  MEET("", ARRAY),
  OVERLAP("", MEET),
  SHARED("", MEET),
  UNSHARE("", ARRAY),
  FOUND("", ARRAY),
  ROW("stddef.h"),
  SPANS("stddef.h stdint.h stdlib.h"),
  USE("", SPANS),
  FORGET("", SPANS),
  COLLISION("", ARRAY, SPANS),
  APART("", ARRAY),
  ZEROS("stddef.h stdint.h stdlib.h"),
  HUGE_PAGES("stddef.h stdint.h"),
  DENSE("", ZEROS, HUGE_PAGES),
  RELEASE("stdlib.h"),
  CLEAR("stddef.h stdint.h string.h"),
  TAPE("stdlib.h", HUGE_PAGES),
  EXTEND("", TAPE),
  RETRACT("", TAPE),
  DROP("", TAPE),
  PUSH("", TAPE),
  POP("", TAPE),
  TEAM(""),
  SHARE("", TEAM),
  THREADS("", TEAM, MIN_PARALLEL_WORK),
  REPLICATE("", COUNT, ZEROS),
  OWN("", TEAM, REPLICATE),
  OWN_SUM("string.h", TEAM, REPLICATE),
  ADD_COPIES("", PRAGMAS, MIN_PARALLEL_WORK, REPLICATE),
  AS_WRITTEN(""),

  ANY(""),
  RUN("setjmp.h stddef.h stdint.h stdlib.h string.h"),
  SAVE("", RUN),
  RESTORE("", RUN),
  SHADOWS("", RUN),
  TAKE("", SHADOWS),
  SETTLE("", SHADOWS),
  LINKS("", SHADOWS),
  ORDER("", RUN),
  ERASE("", SHADOWS),
  MOVE("", LINKS),
  COPY("", SHADOWS),
  PARTS("", SHADOWS, MIN_PARALLEL_WORK),
  OPEN_CALL("", PARTS),
  DIRECTIONS("limits.h", SHADOWS),
  SIDES("", DIRECTIONS),
  PLANES("", SHADOWS),
  HISTORY("", SHADOWS),
  POOL("", HISTORY),
  JOURNAL("", HISTORY),
  SWEEP("limits.h", POOL),
  GRAPH("", SIDES, SWEEP),
  KINDS("", ERASE),
  SUM("", SHADOWS);

  private static final String PREFIX = "polyad_";

  private static final Map<String, CHelper> DEFINING = new ConcurrentHashMap<>();

  private final String includes;
  private final List<CHelper> needs;

  CHelper(String includes, CHelper... needs) {
    this.includes = includes;
    this.needs = List.of(needs);
  }

  /** Whether a helper, in any of its variants, might define this name. */
  static boolean owns(String name) {
    return name.startsWith(PREFIX)
        && Arrays.stream(values())
            .anyMatch(
                helper ->
                    helper.text().contains("$N")
                        ? Arrays.stream(Type.values())
                            .anyMatch(type -> helper.function(type).equals(name))
                        : helper.text().contains(name + "(") || helper.text().contains(name + ";"));
  }

  /** Whether only the host's part of a whole program can use it. */
  boolean isForPrograms() {
    return compareTo(AS_WRITTEN) >= 0;
  }

  /** The one that defines a helper of a whole program's run. */
  static CHelper defining(String helper) {
    return DEFINING.computeIfAbsent(
        helper,
        name -> {
          Pattern definition =
              Pattern.compile(
                  "^(static [^(]*|#define )" + PREFIX + name + "(\\$N)?\\(", Pattern.MULTILINE);
          return EnumSet.range(RUN, values()[values().length - 1]).stream()
              .filter(file -> definition.matcher(file.text()).find())
              .findFirst()
              .orElseThrow();
        });
  }

  List<String> includes() {
    return includes.isEmpty() ? List.of() : List.of(includes.split(" "));
  }

  List<CHelper> needs() {
    return needs;
  }

  /** The name of the function that it defines for a type. */
  String function(Type type) {
    return PREFIX + name().toLowerCase(Locale.ROOT) + (text().contains("$N") ? ending(type) : "");
  }

  String definition(Type type) {
    return text()
        .replace("$T", CTypes.name(type))
        .replace("$N", ending(type))
        .replace("$F", CTypes.suffix(type))
        .replace("$L", type == Type.FLOAT ? "f" : type == Type.LONG_DOUBLE ? "L" : "");
  }

  private String text() {
    return Resources.text(CHelper.class, "helpers/" + name().toLowerCase(Locale.ROOT) + ".c");
  }

  private String ending(Type type) {
    Type usual = compareTo(MOD) <= 0 ? Type.INT : Type.DOUBLE;
    return type == usual ? "" : "_" + type.name().toLowerCase(Locale.ROOT);
  }
}
