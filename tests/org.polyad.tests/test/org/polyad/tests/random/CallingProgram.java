package org.polyad.tests.random;

import static org.polyad.tests.random.Fragment.real;
import static org.polyad.tests.random.Fragment.statement;
import static org.polyad.tests.random.Scope.Extent.M;
import static org.polyad.tests.random.Scope.Extent.N;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.tests.random.Bodies.Callee;
import org.polyad.tests.random.Scope.Place;

/**
 * A made-up program of several procedures, with recursion, function pointers, globals, statics,
 * aliases, the heap and structs that own pointers. A backquote in a name stands for the seed, since
 * programs are linked together.
 *
 * @param exported the names that are not static
 * @param selection the select line
 */
record CallingProgram(long seed, Fragment code, List<String> exported, String selection)
    implements MadeUp {
  private static final String START =
      """
      /* A random program of several procedures.
       * level: general
       * sizes: n=7 m=5 depth=2 | n=3 m=6 depth=1 | n=4 m=1 depth=0 | n=1 m=2 depth=2 | n=53 m=4 depth=1
       * fill: s=2*r-2 u=2*r-2 x=2*r-2 y=2*r-2 z=2*r-2
       * select: %s
       * globals: %s
       */
      #include <math.h>
      #include <stdlib.h>
      #include <string.h>
      #define MIN(p, q) ((p) < (q) ? (p) : (q))
      #define MAX(p, q) ((p) > (q) ? (p) : (q))
      enum { ROOM = 64 };
      typedef struct { double first, second; } duo`;
      typedef struct box` { double weight, corner[3], *data; struct box` *next; } box`;
      """;

  /** Idioms that statements may call, by a name that shows their use. */
  private static final List<Map.Entry<String, String>> LIBRARY =
      List.of(
          Map.entry(
              "fresh(",
              """
              struct link { struct link *older; };
              struct chunk { struct link head; double values[]; };
              static struct link *pool;
              static double *fresh(int n, double a) {
                  struct chunk *made = malloc(sizeof *made + n * sizeof(double));
                  made->head.older = pool, pool = &made->head;
                  for (int i = 0; i < n; i++) made->values[i] = a * cos(i);
                  return made->values;
              }
              static double drain(void) {
                  double sum = 0;
                  for (struct link *last; (last = pool); free(last))
                      pool = last->older, sum = sin(sum + ((struct chunk *)last)->values[0]);
                  return sum;
              }
              """),
          Map.entry(
              "tabled(",
              """
              static double tabled(int k) {
                  static double table[4];
                  static int ready;
                  if (!ready) for (int i = 0; i < 4; i++) table[i] = cos(i + 0.5), ready = 1;
                  return table[k % 4];
              }
              """),
          Map.entry(
              "smooth(",
              """
              static void smooth(int n, const double *from, double *to) {
                  static double scratch[ROOM];
                  for (int i = 0; i < n; i++) scratch[i] = from[i] * cos(from[n - 1 - i]);
                  for (int i = 0; i < n; i++) to[i] = 0.5 * (to[i] + scratch[i / 2]);
              }
              """),
          Map.entry(
              "twice(",
              """
              struct closure { double (*function)(double, void *); void *data; };
              static double times(double a, void *data) { return a * cos(*(double *)data); }
              static double into(double a, void *data) { double *to = data; return *to = sin(a + *to); }
              static double twice(struct closure c, double a) {
                  a = c.function(a, c.data);
                  return c.function(a, c.data);
              }
              """),
          Map.entry(
              "norm(",
              """
              static double norm(int n, const double *p) {
                  return n == 1 ? *p * *p : 0.5 * (norm(n / 2, p) + norm(n - n / 2, p + n / 2));
              }
              """));

  /** Nests get two loops at most, since they may run many times. */
  private static final Scope EMPTY =
      new Scope(List.of(RandomProgram.POSITIVE), List.of(), List.of(), List.of(), 1);

  static CallingProgram of(long seed) {
    Dice dice = new Dice(seed);
    List<Facility> facilities = dice.some(List.of(Facility.values()), 20);
    boolean boxes = facilities.contains(Facility.BOX) || dice.percent(35);
    List<Heading> headings =
        dice.some(
            List.of(Heading.values()).subList(0, Heading.values().length - (boxes ? 0 : 2)), 45);
    List<Callee> callees =
        IntStream.range(0, 2 + dice.below(4))
            .mapToObj(at -> new Callee("part" + at + "`", dice.pick(headings)))
            .toList();
    List<String> exported =
        dice.some(
            Stream.concat(
                    facilities.stream().map(Facility::global), callees.stream().map(Callee::name))
                .toList(),
            50);
    List<Fragment> parts = new ArrayList<>();
    facilities.forEach(
        one -> parts.add(statement(storage(exported, one.global()) + one.definition)));
    callees.forEach(
        one ->
            parts.add(
                statement(
                    storage(exported, one.name()) + one.heading().declare(one.name()) + ";")));
    List<Callee> anywhere = dice.percent(70) ? callees : List.of();
    for (int at = 0; at < callees.size(); at++) {
      Callee callee = callees.get(at);
      Bodies bodies =
          new Bodies(dice, callees.subList(0, at), anywhere, Optional.of(callee.heading()));
      Reach reach = callee.heading().addTo(withAll(Reach.of(EMPTY), dice.some(facilities, 50)));
      parts.add(
          statement(
              "\n"
                  + storage(exported, callee.name())
                  + callee.heading().declare(callee.name())
                  + "\n{\n$0\n$1\n}",
              bodies.body(reach),
              bodies.exit(reach)));
    }
    parts.add(
        entry(dice, new Bodies(dice, callees, anywhere, Optional.empty()), facilities, boxes));
    String selection =
        "wrt="
            + String.join(",", dice.some(List.of("s", "g", "u", "x", "y", "z"), 35))
            + " of="
            + String.join(",", dice.some(List.of("x", "y", "z", "return"), 35));
    return new CallingProgram(seed, Fragment.block(parts), exported, selection);
  }

  private static String storage(List<String> exported, String name) {
    return exported.contains(name) ? "" : "static ";
  }

  private static Reach withAll(Reach start, List<Facility> facilities) {
    Reach reach = start;
    for (Facility facility : facilities) {
      reach = facility.addTo(reach);
    }
    return reach;
  }

  private static Fragment entry(
      Dice dice, Bodies bodies, List<Facility> facilities, boolean boxes) {
    Reach own =
        Reach.of(EMPTY)
            .withInput(Place.of("u", N))
            .with(Place.of("z", M))
            .with(Place.of("s"))
            .withLasting("spare")
            .withLasting("y")
            .withLasting("x");
    List<Fragment> resets = new ArrayList<>();
    for (Facility facility : facilities) {
      resets.add(reset(facility.reset, dice, bodies, own));
    }
    resets.add(reset("double *held = $1;", dice, bodies, own));
    Reach reach = withAll(own.withCell("held"), facilities);
    if (boxes) {
      resets.add(
          reset(
              """
              box *ring = malloc(2 * sizeof *ring);
              ring[0] = (box){$0, {0.2, s, -0.3}, $1, ring + 1};
              ring[1] = (box){0.4, {u[0], 0.5, 0.7}, $2, ring};""",
              dice,
              bodies,
              own));
      reach = reach.withBox("ring", true);
    }
    return statement(
        """

        double calling`(int n, int m, int depth, double s, const double g[n], const double u[n], double x[n], double y[n], double z[m])
        {
        double *spare = calloc(n, sizeof *spare);
        %s
        $0
        double total = $1 + $2 + $3;
        %sfree(spare);
        return total;
        }"""
            .formatted(Fragment.block(resets), boxes ? "free(ring);\n" : ""),
        bodies.body(reach),
        bodies.value(reach),
        bodies.value(reach),
        bodies.value(reach));
  }

  private static Fragment reset(String form, Dice dice, Bodies bodies, Reach own) {
    return statement(
        form,
        bodies.value(own),
        real(dice.pick(own.lasting())),
        real(dice.pick(own.lasting())),
        real(dice.pick(own.lasting())));
  }

  @Override
  public String name() {
    return "calling_" + seed;
  }

  @Override
  public Stream<CallingProgram> reductions() {
    return code.reductions().map(less -> new CallingProgram(seed, less, exported, selection));
  }

  @Override
  public String toString() {
    String body =
        RandomProgram.indent(code.toString())
            .replaceAll("\\(&([\\w`]+)\\)->", "$1.")
            .replaceAll("\\b(box|duo)\\b", "$1`");
    String library =
        LIBRARY.stream()
            .filter(entry -> body.contains(entry.getKey()))
            .map(Map.Entry::getValue)
            .collect(Collectors.joining());
    String drained =
        body.contains("fresh(") ? body.replace("return total;", "return total + drain();") : body;
    return (START.formatted(selection, String.join(" ", exported)) + library + drained)
        .replace("`", "_" + seed);
  }
}
