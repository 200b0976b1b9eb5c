package org.polyad.tests.random;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Makes up programs of marked solvers. Each unknown has a unit of its own, and in those units a
 * step contracts by a half, or by three quarters if it is relaxed.
 */
final class SolverPrograms {
  /** Keeps their names apart from those of the other programs. */
  private static final long FIRST = 2_000_001;

  /** The reference has more digits, and must use them all for its differences to be exact. */
  private static final String TOLERANCE = "(sizeof(double) > 8 ? 1e-31 : 1e-14)";

  private static final String MOST = "400";

  /** A scalar, or the element i of an array. */
  private record Unknown(String name, String unit, boolean isArray) {
    String at(String index) {
      return isArray ? name + "[" + index + "]" : name;
    }

    String unitAt(String index) {
      return unit.replace("#", "(" + index + ")");
    }

    /** In its own unit. */
    String plain(String index) {
      return "(" + at(index) + " / " + unitAt(index) + ")";
    }

    String each(String code) {
      return isArray ? "for (int i = 0; i < n; i++) {\n" + code + "\n}\n" : code + "\n";
    }
  }

  private final Dice dice;
  private final List<Unknown> unknowns = new ArrayList<>();

  private SolverPrograms(Dice dice) {
    this.dice = dice;
  }

  static RandomProgram of(long seed) {
    Dice dice = new Dice(FIRST + 2 * seed);
    List<Fragment> solvers = new ArrayList<>();
    for (int count = dice.percent(25) ? 2 : 1; count > 0; count--) {
      SolverPrograms maker = new SolverPrograms(dice);
      solvers.add(Fragment.statement(dice.percent(25) ? maker.bracketing() : maker.system()));
    }
    boolean timed = dice.percent(30);
    Fragment all = Fragment.block(solvers);
    Fragment steps = Fragment.statement("for (int t = 0; t < steps; t++) {\n$0\n}", all);
    return new RandomProgram(
        FIRST + 2 * seed,
        timed ? Fragment.block(List.of(steps)) : all,
        dice.some(List.of("s", "c", "g", "x"), 60),
        dice.some(List.of("total", "x"), 60),
        timed && dice.percent(50) ? 1 + dice.below(3) : 0,
        Statements.DEEPEST);
  }

  private Unknown unknown(boolean isArray) {
    String unit = dice.pick("1.0", "1e19", "1e-19", "1e-6", "3e4");
    boolean varies = isArray && dice.percent(50);
    return new Unknown(dice.name("v"), varies ? "(# % 2 ? 1e-12 : " + unit + ")" : unit, isArray);
  }

  private String input(boolean inLoop) {
    String index = inLoop ? "[i]" : "[0]";
    return dice.pick("s", "c" + index, "g" + index, "x" + index, "s * c" + index);
  }

  /** Some unknowns, solved once, or twice with a warm start that has no derivative. */
  private String system() {
    for (int count = 1 + dice.below(3); count > 0; count--) {
      unknowns.add(unknown(dice.percent(45)));
    }
    String declarations =
        all(
            one ->
                "double "
                    + one.at("n")
                    + ";\n"
                    + one.each(
                        one.at("i")
                            + " = "
                            + one.unitAt("i")
                            + " * "
                            + input(one.isArray())
                            + ";"));
    String loop = loop();
    if (dice.percent(50)) {
      String rounding =
          all(
              one ->
                  one.each(
                      "%s = rint(1e18 * %s) / 1e18 * %s;"
                          .formatted(one.at("i"), one.plain("i"), one.unitAt("i"))));
      // A loop that is switched off would leave steps, which the differences cannot measure.
      loop =
          loop.contains("steps")
              ? loop
              : "for (int pass = 0; pass < 2; pass++) {\nif (pass) {\n"
                  + rounding
                  + "}\n"
                  + loop
                  + "}\n";
    }
    String uses =
        all(
            one ->
                one.each(
                    "total += sin(%1$s);\n%2$s = 0.5 * %2$s + 0.3 * %1$s;"
                        .formatted(one.plain("i"), one.isArray() ? "x[i]" : "x[0]")));
    return "{\n" + declarations + loop + uses + "}";
  }

  private String all(Function<Unknown, String> code) {
    return unknowns.stream().map(code).collect(Collectors.joining());
  }

  /** The new value of an unknown, in its own unit. */
  private String formula(Unknown target) {
    List<String> terms = new ArrayList<>();
    for (int count = 0; count < 2; count++) {
      String index = target.isArray() ? dice.pick("i", "(i + 1) % n", "n - 1 - i", "perm[i]") : "0";
      terms.add(
          "0.25 * %s(%s + %s)"
              .formatted(
                  dice.pick("sin", "cos", "tanh", "atan"),
                  dice.pick(unknowns).plain(index),
                  input(target.isArray())));
    }
    String formula = String.join(" + ", terms) + " + 0.2 * " + input(target.isArray());
    return dice.percent(30) ? "0.5 * " + target.plain("i") + " + 0.5 * (" + formula + ")" : formula;
  }

  private String loop() {
    boolean guarded = dice.percent(25);
    String measuring = "change = 0;\n";
    String moving = "";
    boolean inPlace = dice.percent(50);
    for (Unknown one : unknowns) {
      Unknown next = new Unknown("next_" + one.name(), one.unit(), one.isArray());
      String distance = "fabs(%s - %s)".formatted(next.at("i"), one.plain("i"));
      String move = "%s = %s * %s;".formatted(one.at("i"), one.unitAt("i"), next.at("i"));
      move = guarded ? "if (%s > %s) {\n%s\n}".formatted(distance, TOLERANCE, move) : move;
      measuring +=
          "double %s;\n".formatted(next.at("n"))
              + one.each(
                  "%s = %s;\nchange = fmax(change, %s);\n%s"
                      .formatted(next.at("i"), formula(one), distance, inPlace ? move : ""));
      moving += inPlace ? "" : one.each(move);
    }
    String on = dice.percent(25) ? "steps > 1" : "1";
    String form =
        dice.pick(
            "while (ON && k++ < MOST && change > TOLERANCE) {\nMEASURE MOVE}",
            "do {\nMEASURE MOVE} while (ON && change > TOLERANCE && ++k < MOST);",
            "for (; k < MOST; k++) {\nMEASURE if (change <= TOLERANCE || !(ON)) break;\nMOVE}",
            "while (!finished) {\nMEASURE MOVE finished = change <= TOLERANCE || !(ON);\n}",
            "while (!finished && ON) {\nMEASURE if (change <= TOLERANCE) finished = 1; else {\nMOVE}\n}",
            "for (int sweep = 0; sweep < (ON ? 270 : 0); sweep++) {\nMEASURE MOVE}");
    return "{\ndouble change = 1;\nint k = 0, finished = 0;\n#pragma polyad fixpoint\n"
        + form.replace("MEASURE ", measuring)
            .replace("MOVE", moving)
            .replace("ON", on)
            .replace("MOST", MOST)
            .replace("TOLERANCE", TOLERANCE)
        + "\n}\n";
  }

  /** For each element, the root of a function that rises from below -1 to above 1. */
  private String bracketing() {
    String unit = unknown(false).unit();
    String residual =
        "double rise = mid / UNIT + 0.3 * sin(mid / UNIT + %s) - 0.5 * tanh(%s);\n"
            .formatted(input(true), input(true));
    String halving =
        dice.pick(
            "if (rise > 0) hi = mid; else lo = mid;\n",
            "lo = rise < 0 ? mid : lo;\nhi = rise < 0 ? hi : mid;\n");
    String chord = "mid -= UNIT * rise;\nif (mid <= lo || mid >= hi) mid = 0.5 * (lo + hi);\n";
    String loop =
        dice.percent(50)
            ? "while (hi - lo > UNIT * TOLERANCE) {\nmid = 0.5 * (lo + hi);\n" + residual + halving
            : "for (int k = 0; k < 400; k++) {\n"
                + residual
                + "if (fabs(rise) < TOLERANCE) break;\n"
                + halving
                + chord;
    return """
        for (int i = 0; i < n; i++) {
        double lo = -UNIT * (2 + g[i]), hi = 2.1 * UNIT, mid = 0.3 * UNIT;
        #pragma polyad fixpoint
        %s}
        total += cos(mid / UNIT);
        x[i] = 0.5 * x[i] + mid / UNIT;
        }"""
        .formatted(loop)
        .replace("UNIT", unit)
        .replace("TOLERANCE", TOLERANCE);
  }
}
