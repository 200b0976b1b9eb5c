package org.polyad.tests.random;

import static org.polyad.tests.random.Scope.Extent.M;
import static org.polyad.tests.random.Scope.Extent.N;
import static org.polyad.tests.random.Scope.Extent.STEPS;
import static org.polyad.tests.random.Scope.Extent.WIDE;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.tests.random.Scope.Place;

/**
 * A made-up C function, printed as a kernel file that can be kept as a test. Even seeds give affine
 * programs, and odd ones general programs.
 *
 * @param wrt names for the select line, as far as the body uses them
 * @param of likewise
 * @param checkpoints 0 for none
 * @param depth of the deepest nest
 * @param globals the variables that the body keeps in globals
 */
record RandomProgram(
    long seed,
    Fragment body,
    List<String> wrt,
    List<String> of,
    int checkpoints,
    int depth,
    List<String> globals)
    implements MadeUp {
  /** Of each dimension of a global: more than any size, and than {@link Scope.Extent#WIDE}. */
  private static final int ROOM = 220;

  private static final long FIRST_WITH_TIME_LOOPS = 1_000_000;

  /** Safe to divide by. */
  static final Place POSITIVE = Place.of("g", N);

  private static final Place TOTAL = Place.of("total");
  private static final List<Place> INPUTS =
      List.of(
          Matrices.INPUT,
          Place.of("c", N),
          Place.of("d", M),
          Place.of("e", N, M),
          Place.of("h", WIDE),
          Place.of("source", STEPS),
          Place.flat("f", M, N));
  private static final List<Place> VARIABLES =
      List.of(
          Place.of("s"),
          Matrices.OUTPUT,
          Place.of("x", N),
          Place.of("y", N),
          Place.of("z", M),
          Place.of("a", N, N),
          Place.of("b", N, M),
          Place.of("w", WIDE),
          Place.flat("u", N),
          Place.flat("q", N, M));

  private static final List<Map.Entry<String, String>> PREAMBLE =
      List.of(
          Map.entry("malloc", "#include <stdlib.h>"),
          Map.entry("memmove", "#include <string.h>"),
          Map.entry("MIN", "#define MIN(p, q) ((p) < (q) ? (p) : (q))"),
          Map.entry("MAX", "#define MAX(p, q) ((p) > (q) ? (p) : (q))"),
          Map.entry(
              "blend",
              "static double blend(double p, double q) { p *= q; return 0.5 * (p + sin(q)); }"),
          Map.entry(
              "clip",
              "static double clip(double p, double q) { if (p > q + 0.137) return q; return p * q; }"),
          Map.entry(
              "settle",
              "static double settle(double p) { p = atan(p); while (fabs(p) > 0.337) p = 0.6 * sin(p); return p; }"),
          Map.entry("damp", "static void damp(double *p, double q) { *p = cos(q) * *p + 0.1; }"),
          Map.entry(
              "exchange",
              "static void exchange(double *p, double *q) { double old = *p; *p = *q; *q = old; }"),
          Map.entry(
              "axpy",
              "static void axpy(int n, double a, const double *x, double *y) { for (int i = 0; i < n; i++) y[i] += a * x[i]; }"),
          Map.entry(
              "dot",
              "static double dot(int n, const double *x, const double *y) { double s = 0; while (n-- > 0) s += *x++ * *y++; return s; }"));

  RandomProgram(
      long seed, Fragment body, List<String> wrt, List<String> of, int checkpoints, int depth) {
    this(seed, body, wrt, of, checkpoints, depth, List.of());
  }

  /** Copies some variables to globals, runs the body on those, and copies them back. */
  RandomProgram withGlobals() {
    List<String> names =
        Stream.concat(VARIABLES.stream(), Stream.of(TOTAL)).map(Place::name).toList();
    return new RandomProgram(
        seed, body, wrt, of, checkpoints, depth, new Dice(~seed).some(names, 70));
  }

  static RandomProgram of(long seed) {
    return seed < FIRST_WITH_TIME_LOOPS ? withNests(seed) : withTimeLoops(seed);
  }

  private static RandomProgram withNests(long seed) {
    Dice dice = new Dice(seed);
    List<Place> variables = new ArrayList<>(List.of(VARIABLES.getFirst(), TOTAL));
    variables.addAll(dice.some(VARIABLES.subList(2, VARIABLES.size()), 35));
    List<Place> inputs = new ArrayList<>(dice.some(INPUTS.subList(1, INPUTS.size()), 35));
    if (dice.percent(35)) {
      variables.add(Matrices.OUTPUT);
      inputs.add(Matrices.INPUT);
    }
    List<Place> readable = Stream.concat(inputs.stream(), variables.stream()).toList();
    Scope scope = new Scope(readable, variables, List.of(), List.of(), 0);
    Statements statements = new Statements(dice, seed % 2 != 0);
    boolean timed = dice.percent(35);
    List<Fragment> body =
        new ArrayList<>(
            statements.nests(scope, timed ? dice.below(2) : 1 + dice.below(5) / 2).parts());
    if (timed) {
      body.add(statements.timeLoop(scope));
      body.addAll(statements.nests(scope, dice.below(2)).parts());
    }
    List<String> names = readable.stream().map(Place::name).toList();
    return new RandomProgram(
        seed,
        Fragment.block(body),
        dice.some(names, 55),
        dice.some(variables.stream().map(Place::name).toList(), 40),
        timed && dice.percent(50) ? 1 + dice.below(3) : 0,
        statements.deepest());
  }

  /**
   * Has time loops of all kinds, in and after each other, that are marked or left to the option.
   */
  private static RandomProgram withTimeLoops(long seed) {
    Dice dice = new Dice(seed);
    List<Place> variables = new ArrayList<>(List.of(VARIABLES.getFirst(), TOTAL));
    variables.addAll(dice.some(VARIABLES.subList(2, VARIABLES.size()), 20));
    List<Place> readable =
        Stream.concat(dice.some(INPUTS.subList(1, INPUTS.size()), 25).stream(), variables.stream())
            .toList();
    Statements statements = new Statements(dice, seed % 2 != 0);
    Fragment body =
        new TimeSteps(dice, statements, seed % 2 != 0)
            .around(new Scope(readable, variables, List.of(), List.of(), 0));
    return new RandomProgram(
        seed,
        body,
        dice.some(readable.stream().map(Place::name).toList(), 55),
        dice.some(variables.stream().map(Place::name).toList(), 40),
        dice.percent(50) ? 1 + dice.below(3) : 0,
        Statements.DEEPEST);
  }

  /** Whether a time loop is left of those that the option is for. */
  boolean takesCheckpoints() {
    return checkpoints > 0 && body.toString().matches("(?s).*int t\\d* =.*");
  }

  @Override
  public Stream<RandomProgram> reductions() {
    return Stream.concat(
        Stream.of(new RandomProgram(seed, body, wrt, of, 0, depth, globals))
            .filter(any -> checkpoints > 0),
        body.reductions()
            .map(less -> new RandomProgram(seed, less, wrt, of, checkpoints, depth, globals)));
  }

  @Override
  public String name() {
    return "random" + seed;
  }

  /** The real ones. */
  List<Place> parameters() {
    String code = body.toString();
    return Stream.of(List.of(POSITIVE), INPUTS, VARIABLES)
        .flatMap(List::stream)
        .filter(place -> place.extents().isEmpty() || mentions(code, place.name()))
        .toList();
  }

  @Override
  public String toString() {
    String code = body.toString();
    List<Place> parameters = parameters();
    String preamble =
        PREAMBLE.stream()
            .filter(entry -> mentions(code, entry.getKey()))
            .map(entry -> entry.getValue() + "\n")
            .collect(Collectors.joining());
    return comment(code, parameters)
        + "#include <math.h>\n"
        + preamble
        + inGlobals().map(this::definition).collect(Collectors.joining())
        + "\ndouble %s(int n, int m, int steps, %s%s)\n"
            .formatted(
                name(),
                (mentions(code, "idx") ? "const int idx[m], " : "")
                    + (mentions(code, "perm") ? "const int perm[n], " : ""),
                parameters.stream()
                    .map(RandomProgram::declaration)
                    .collect(Collectors.joining(", ")))
        + indent(
            "{\ndouble total = 0;\n"
                + onGlobals(mentions(code, "finish") ? "{\n" + code + "\n}\nfinish:" : code)
                + "\nreturn total;\n}");
  }

  private Stream<Place> inGlobals() {
    return Stream.concat(parameters().stream(), Stream.of(TOTAL))
        .filter(place -> globals.contains(place.name()));
  }

  private String globalOf(Place place) {
    return place.name() + "_" + seed;
  }

  private String definition(Place place) {
    int rank = place.extents().size();
    return "double "
        + globalOf(place)
        + (place.isFlat()
            ? "[" + Math.round(Math.pow(ROOM, rank)) + "]"
            : ("[" + ROOM + "]").repeat(rank))
        + ";\n";
  }

  private String onGlobals(String code) {
    String renamed = code;
    StringBuilder before = new StringBuilder();
    StringBuilder after = new StringBuilder();
    for (Place place : inGlobals().toList()) {
      renamed = renamed.replaceAll("\\b" + place.name() + "\\b", globalOf(place));
      before.append(copy(place, globalOf(place), place.name()));
      after.append(copy(place, place.name(), globalOf(place)));
    }
    return before + renamed + (after.isEmpty() ? "" : "\n;\n" + after);
  }

  private static String copy(Place place, String to, String from) {
    List<String> counts =
        place.isFlat()
            ? List.of(count(place))
            : place.extents().stream().map(extent -> extent.count).toList();
    StringBuilder loops = new StringBuilder();
    StringBuilder subscripts = new StringBuilder();
    for (int at = 0; at < counts.size(); at++) {
      loops.append("for (int at%1$d = 0; at%1$d < %2$s; at%1$d++) ".formatted(at, counts.get(at)));
      subscripts.append("[at").append(at).append(']');
    }
    return loops + to + subscripts + " = " + from + subscripts + ";\n";
  }

  private String comment(String code, List<Place> parameters) {
    List<Place> pointers = parameters.stream().filter(Place::isFlat).toList();
    List<String> extents =
        pointers.stream().map(place -> place.name() + "=" + count(place)).toList();
    List<String> lines = new ArrayList<>();
    lines.add(
        "level: "
            + (seed % 2 == 0 && pointers.isEmpty() && seed < FIRST_WITH_TIME_LOOPS
                ? "affine"
                : "general"));
    lines.add(
        "sizes: n=7 m=5 steps=3 | n=3 m=6 steps=5 | n=4 m=1 steps=0 | n=1 m=2 steps=1 | "
            + (depth < Statements.DEEPEST ? "n=69 m=35 steps=2" : "n=19 m=11 steps=2"));
    lines.add(
        "fill: idx=(k*k+2)%n perm=(5*k+1)%n"
            + parameters.stream()
                .filter(place -> !place.equals(POSITIVE))
                .map(place -> " " + place.name() + "=2*r-2")
                .collect(Collectors.joining()));
    if (inGlobals().findAny().isPresent()) {
      lines.add("globals: " + inGlobals().map(this::globalOf).collect(Collectors.joining(" ")));
    }
    if (!extents.isEmpty()) {
      lines.add("extent: " + String.join(" ", extents));
    }
    lines.add(
        "select: wrt=" + selected(wrt, parameters.stream(), "s") + " of=" + dependents(parameters));
    boolean checkpointed = takesCheckpoints() || code.contains("BINOMIAL-CKP");
    // Without its extent, a pointer can have no derivative of Polyad's own, and no snapshot.
    List<String> given =
        pointers.stream()
            .filter(
                place -> checkpointed || !wrt.contains(place.name()) && !of.contains(place.name()))
            .map(place -> "--extent " + place.name() + "=" + count(place))
            .toList();
    List<String> options = new ArrayList<>(given);
    if (code.contains("private(") || code.contains("omp task")) {
      options.add("--cflags=-fopenmp");
    }
    if (!options.isEmpty()) {
      lines.add("options: " + String.join(" ", options));
    }
    if (takesCheckpoints()) {
      lines.add("flags: --checkpoints " + checkpoints);
    }
    return "/* A random program.\n * " + String.join("\n * ", lines) + "\n */\n";
  }

  private String dependents(List<Place> parameters) {
    String arrays =
        selected(of, parameters.stream().filter(place -> !place.extents().isEmpty()), "return");
    return arrays + (of.contains(TOTAL.name()) && !arrays.equals("return") ? ",return" : "");
  }

  private static String selected(List<String> names, Stream<Place> present, String otherwise) {
    String list = present.map(Place::name).filter(names::contains).collect(Collectors.joining(","));
    return list.isEmpty() ? otherwise : list;
  }

  private static String count(Place place) {
    return place.extents().stream().map(extent -> extent.count).collect(Collectors.joining("*"));
  }

  private static String declaration(Place place) {
    return (VARIABLES.contains(place) ? "double " : "const double ")
        + (place.isFlat()
            ? "*" + place.name()
            : place.name()
                + place.extents().stream()
                    .map(extent -> "[" + extent.count + "]")
                    .collect(Collectors.joining()));
  }

  private static boolean mentions(String code, String name) {
    return Pattern.compile("\\b" + name + "\\b").matcher(code).find();
  }

  static String indent(String code) {
    StringBuilder text = new StringBuilder();
    int level = 0;
    for (String line : code.lines().filter(found -> !found.isBlank()).toList()) {
      level -= line.startsWith("}") ? 1 : 0;
      text.repeat("    ", level).append(line).append('\n');
      level += line.endsWith("{") ? 1 : 0;
    }
    return text.toString();
  }
}
