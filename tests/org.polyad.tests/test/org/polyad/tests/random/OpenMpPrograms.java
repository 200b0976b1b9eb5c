package org.polyad.tests.random;

import java.util.ArrayList;
import java.util.List;

/**
 * Makes up programs of OpenMP loops that are free of races and have one result on any number of
 * threads. An array that a loop writes is touched by only one of its statements.
 */
final class OpenMpPrograms {
  /** Keeps their names apart from those of the other programs. */
  private static final long FIRST = 1_000_001;

  private final Dice dice;
  private final boolean collapsed;
  private final boolean inRegion;

  /** Whether the loop collides where its if clause keeps it on one thread. */
  private final boolean conditional;

  private final List<String> unwritten = new ArrayList<>(List.of("x", "y", "u"));
  private final List<String> targets = new ArrayList<>();
  private final List<String> before = new ArrayList<>();
  private final List<String> regionClauses = new ArrayList<>();
  private final List<String> opening = new ArrayList<>();
  private final List<String> loopClauses = new ArrayList<>();
  private final List<Fragment> body = new ArrayList<>();
  private final List<String> closing = new ArrayList<>();
  private final List<String> after = new ArrayList<>();

  private OpenMpPrograms(Dice dice) {
    this.dice = dice;
    this.collapsed = dice.percent(35);
    this.inRegion = dice.percent(50);
    this.conditional = dice.percent(30);
    for (int count = 1 + dice.below(2); count > 0; count--) {
      targets.add(unwritten.remove(dice.below(unwritten.size())));
    }
  }

  static RandomProgram of(long seed) {
    Dice dice = new Dice(FIRST + 2 * seed);
    List<Fragment> loops = new ArrayList<>();
    for (int count = 1 + dice.below(2); count > 0; count--) {
      loops.add(
          dice.percent(15) ? new OpenMpPrograms(dice).tasks() : new OpenMpPrograms(dice).loop());
    }
    boolean timed = dice.percent(30);
    Fragment all = Fragment.block(loops);
    return new RandomProgram(
        FIRST + 2 * seed,
        timed
            ? Fragment.block(
                List.of(Fragment.statement("for (int t = 0; t < steps; t++) {\n$0\n}", all)))
            : all,
        dice.some(List.of("s", "c", "d", "x", "y", "u", "b"), 60),
        dice.some(List.of("total", "x", "y", "u", "b"), 60),
        timed && dice.percent(50) ? 1 + dice.below(3) : 0,
        Statements.DEEPEST);
  }

  private Fragment loop() {
    targets.forEach(this::update);
    if (collapsed) {
      updateTable();
    }
    for (int count = 1 + dice.below(3); count > 0; count--) {
      switch (dice.below(inRegion ? 6 : 5)) {
        case 0 -> reduceScalar();
        case 1 -> reduceArray();
        case 2 -> scratch();
        case 3 -> firstPrivate();
        case 4 -> lastPrivate();
        default -> partialSum();
      }
    }
    if (conditional) {
      regionClauses.add(
          dice.pick(
              "if (steps > 2)", "if (parallel: steps > 2)", "num_threads(steps > 2 ? 3 : 1)"));
    }
    loopClauses.add(
        dice.pick("", "", "schedule(static)", "schedule(dynamic)", "schedule(static, 2)"));
    loopClauses.add(collapsed ? "collapse(2)" : "");
    String nest =
        "for (int i = 0; i < n; i++)"
            + (collapsed ? " for (int j = 0; j < m; j++)" : "")
            + " {\n$0\n}";
    List<String> lines = new ArrayList<>(List.of("{"));
    lines.addAll(before);
    String region = "#pragma omp parallel " + String.join(" ", regionClauses);
    if (inRegion) {
      lines.addAll(List.of(region, "{"));
      lines.addAll(opening);
      lines.addAll(
          List.of(
              "#pragma omp for " + String.join(" ", loopClauses) + dice.pick("", " nowait"), nest));
      lines.addAll(closing);
      lines.add("}");
    } else {
      lines.addAll(
          List.of(
              region.replace("omp parallel", "omp parallel for")
                  + " "
                  + String.join(" ", loopClauses),
              nest));
    }
    lines.addAll(after);
    lines.add("}");
    return Fragment.statement(String.join("\n", lines), Fragment.block(body));
  }

  /** Each task changes its own copy of a local. */
  private Fragment tasks() {
    String own = dice.name("own");
    return Fragment.statement(
        """
        #pragma omp parallel
        #pragma omp single
        {
        double %1$s = s;
        for (int i = 0; i < n; i++) {
        int j = i %% m;
        #pragma omp task
        {
        %1$s *= $0;
        %2$s[perm[i]] = sin(%1$s + %2$s[perm[i]]) + j %% 2;
        }
        }
        #pragma omp taskwait
        total += %1$s;
        }"""
            .formatted(own, targets.getFirst()),
        value());
  }

  /** Where a clause on a variable may stand on the region or on the loop. */
  private void clause(String text) {
    (dice.percent(50) ? regionClauses : loopClauses).add(text);
  }

  private void add(String template) {
    body.add(Fragment.statement(template, value()));
  }

  private String shared(String count) {
    return dice.pick("idx[%s %% m] %% ", "perm[%s %% n] %% ", "%s * i %% ")
            .formatted(collapsed ? "(i + j)" : "i")
        + count;
  }

  private Fragment value() {
    return Fragment.real(
        dice.pick("sin($0 * $1)", "(0.5 * $0 * cos($1))", "sin($0 - $1 * $1)"),
        element(),
        element());
  }

  private Fragment element() {
    String vector = dice.percent(50) ? "c" : dice.pick(unwritten);
    return Fragment.real(
        dice.pick(
            "s",
            "d[" + shared("m") + "]",
            vector + "[i]",
            vector + "[(i + 1) % n]",
            vector + "[" + shared("n") + "]"));
  }

  private void update(String array) {
    String once = collapsed ? "if (j == 0) " : "";
    String own =
        array
            + (conditional ? "[steps > 2 ? perm[i] : perm[i] / 2]" : dice.pick("[i]", "[perm[i]]"));
    String any = array + "[" + shared("n") + "]";
    switch (dice.below(7)) {
      case 0, 1 -> add(once + own + " = 0.5 * sin(" + own + ") + $0;");
      case 2 -> add(once + own + " += $0;");
      case 3 -> {
        // Even places are written, and odd ones are read by several iterations.
        String odd = array + "[perm[i * i / 4 % (n / 2) * 2 + 1]]";
        add(once + "if (n > 1 && i % 2 == 0) " + array + "[perm[i]] = $0 * sin(" + odd + ");");
      }
      case 4 ->
          add(dice.pick("#pragma omp atomic\n", "#pragma omp critical\n") + any + " += 0.1 * $0;");
      case 5 -> add("#pragma omp atomic\n" + any + " = " + any + " + 0.1 * $0;");
      default -> {
        clause("reduction(+: " + array + "[0:n])");
        add(any + " += 0.1 * $0;");
      }
    }
  }

  private void updateTable() {
    add(
        dice.pick(
            "b[i][j] = $0 * cos(b[i][j]);",
            "b[perm[i]][j] += $0;",
            "#pragma omp atomic\nb[i][idx[j] % m] += 0.2 * $0;"));
  }

  private void reduceScalar() {
    String name = dice.name("r");
    int kind = dice.below(4);
    before.add("double " + name + " = " + (kind < 2 ? "s" : kind == 2 ? "-2" : "2") + ";");
    clause("reduction(" + List.of("+", "*", "max", "min").get(kind) + ": " + name + ")");
    // The weights keep two iterations from tying.
    String distinct = "$0 / (1.5 + 0.013 * i" + (collapsed ? " + 0.0007 * j)" : ")");
    add(
        List.of(
                "%1$s += 0.1 * $0;",
                "%1$s *= 1 + 0.01 * $0;",
                "%1$s = fmax(%1$s, %2$s);",
                "if (%2$s < %1$s) %1$s = %2$s;")
            .get(kind)
            .formatted(name, distinct));
    after.add("total += sin(" + name + ");");
  }

  private void reduceArray() {
    String name = dice.name("bins");
    before.add("double " + name + "[3] = {s, 0, 1};");
    clause("reduction(+: " + name + dice.pick("", "[:3]") + ")");
    add(name + "[" + shared("3") + "] += 0.1 * $0;");
    after.add("total += sin(%1$s[0] * %1$s[1] + %1$s[2]);".formatted(name));
  }

  /** Sends a value out of the loop. */
  private String result() {
    String name = dice.name("r");
    before.add("double " + name + " = 0;");
    clause("reduction(+: " + name + ")");
    after.add("total += sin(" + name + ");");
    return name + " += 0.1 * ";
  }

  private void scratch() {
    String name = dice.name("work");
    if (inRegion && dice.percent(40)) {
      opening.add("double " + name + "[2];");
    } else {
      before.add("double " + name + "[2] = {s, 2};");
      clause("private(" + name + ")");
      after.add("total += " + name + "[0] * " + name + "[1];");
    }
    String at = shared("2");
    add(
        "%1$s[%2$s] = $0;\n%1$s[1 - %2$s] = 0.5 * s;\n%3$s%1$s[0] * cos(%1$s[1]);"
            .formatted(name, at, result()));
  }

  private void firstPrivate() {
    String name = dice.name("first");
    before.add("double " + name + "[2] = {sin(s), s};");
    clause("firstprivate(" + name + ")");
    add("%1$s[1] = $0;\n%2$s%1$s[0] * %1$s[1];".formatted(name, result()));
    after.add("total += " + name + "[0] * " + name + "[1];");
  }

  private void lastPrivate() {
    String name = dice.name("last");
    before.add("double " + name + " = s;");
    loopClauses.add("lastprivate(" + name + ")");
    add(name + " = $0;");
    after.add("total += " + name + ";");
  }

  private void partialSum() {
    String name = dice.name("mine");
    opening.add("double " + name + " = 0;");
    add(name + " += $0;");
    closing.add("#pragma omp atomic\ntotal += 0.05 * " + name + ";");
  }
}
