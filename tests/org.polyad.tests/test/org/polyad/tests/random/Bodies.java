package org.polyad.tests.random;

import static org.polyad.tests.random.Fragment.statement;
import static org.polyad.tests.random.Scope.Extent.N;
import static org.polyad.tests.random.Scope.Extent.THREE;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.polyad.tests.random.Scope.Counter;
import org.polyad.tests.random.Scope.Place;

/** Makes up the statements of one procedure: calls, changes of pointers, the heap, and nests. */
final class Bodies {
  /** A procedure of the program. */
  record Callee(String name, Heading heading) {}

  /** A statement, and what those after it may use. */
  private record Step(Fragment statement, Reach after) {}

  /** What stands around a statement. Nothing leaves the part between malloc and free. */
  private record Around(int blocks, boolean loop, boolean mayLeave) {}

  private static final Pattern HOLE = Pattern.compile("<(\\w+)>");
  private static final int DEEPEST = 2;

  private final Dice dice;
  private final Expressions expressions;
  private final Statements statements;
  private final List<Callee> earlier;
  private final List<Callee> anywhere;
  private final Optional<Heading> heading;
  private int callsLeft;

  /**
   * Calls of the earlier procedures always end. The others use up the depth.
   *
   * @param anywhere those that may also be called by recursion or through a pointer
   * @param heading none for the function that is differentiated
   */
  Bodies(Dice dice, List<Callee> earlier, List<Callee> anywhere, Optional<Heading> heading) {
    this.dice = dice;
    this.expressions = new Expressions(dice, false);
    this.statements = new Statements(dice, false);
    this.earlier = earlier;
    this.anywhere = anywhere;
    this.heading = heading;
    this.callsLeft = heading.isEmpty() ? 4 : 2;
  }

  Fragment body(Reach reach) {
    return block(reach, new Around(0, false, heading.isPresent()), heading.isEmpty() ? 4 : 2);
  }

  Fragment exit(Reach reach) {
    String result = heading.orElseThrow().result;
    return statement(
        "return "
            + filled(reach.lasting().isEmpty() ? result.replace("<lasting>", "q") : result, reach)
            + ";",
        value(reach),
        expressions.condition(reach.scope()));
  }

  Fragment value(Reach reach) {
    return expressions.value(reach.scope());
  }

  private Fragment block(Reach start, Around around, int least) {
    List<Fragment> all = new ArrayList<>();
    Reach reach = start;
    for (int left = least + dice.below(3); left > 0; left--) {
      Step step = any(reach, around);
      all.add(step.statement());
      reach = step.after();
    }
    return Fragment.block(all);
  }

  private Step any(Reach reach, Around around) {
    int roll = dice.below(100);
    if (roll < 18 && around.blocks() < DEEPEST) {
      return new Step(compound(reach, around), reach);
    }
    if (roll < (heading.isEmpty() ? 62 : 44) && callsLeft > 0) {
      return new Step(call(reach), reach);
    }
    roll = dice.below(100);
    if (roll < 8 && around.mayLeave()) {
      return new Step(jump(reach, around), reach);
    }
    if (roll < 30) {
      return local(reach);
    }
    if (roll < 62) {
      return new Step(memory(reach), reach);
    }
    return new Step(
        roll < 84 ? statements.nests(reach.scope(), 1) : statements.assignment(reach.scope()),
        reach);
  }

  private Fragment compound(Reach reach, Around around) {
    String name = dice.name("j");
    int blocks = around.blocks() + 1;
    int roll = dice.below(100);
    if (roll < 35) {
      Around inner = new Around(blocks, around.loop(), around.mayLeave());
      return statement(
          around.loop() || dice.percent(80)
              ? dice.pick("if $0 {\n$1\n}", "if $0 {\n$1\n} else {\n$2\n}")
              : "switch (n % 3 + $0) {\ncase 1: {\n$1\n}\n/* falls through */\ncase 2: {\n$2\n}\n}",
          expressions.condition(reach.scope()),
          block(reach, inner, 1),
          block(reach, inner, 1));
    }
    if (roll < 75) {
      Reach inside = reach.in(reach.scope().knowing(Counter.anywhere(name, THREE)));
      return statement(
          dice.pick(
                  "for (int # = 0; # < 2; #++) {\n$0\n}",
                  "int # = -1;\nwhile (++# < 3 && $1) {\n$0\n}",
                  "int # = 2;\ndo {\n#--;\n$0\n} while (# > 0 && $1);")
              .replace("#", name),
          block(inside, new Around(blocks, true, around.mayLeave()), 1),
          expressions.condition(reach.scope()));
    }
    return onHeap(reach, new Around(blocks, false, false));
  }

  private Fragment onHeap(Reach reach, Around inner) {
    String name = dice.name("h");
    if (!reach.boxes().isEmpty() && dice.percent(40)) {
      return statement(
          filled("box *# = malloc(sizeof *#);\n*# = *<box>;\n#->weight = $0;\n$1\nfree(#);", reach)
              .replace("#", name),
          value(reach),
          block(reach.withBox(name, false), inner, 1));
    }
    String start =
        dice.pick(
            "double *# = calloc(n, sizeof *#);\n#[<index>] = $0;",
            "double *# = malloc(n * sizeof *#);\nfor (int i = 0; i < n; i++) #[i] = <input>[i] * $0;",
            "double *# = calloc(1, sizeof *#);\n*# = $0;\n# = realloc(#, n * sizeof *#);\n"
                + "for (int i = 1; i < n; i++) #[i] = 0.9 * #[i - 1];");
    return statement(
        filled(start + "\n$1\n<target> += 0.2 * #[<index>];\nfree(#);", reach).replace("#", name),
        value(reach),
        block(reach.withVector(name), inner, 1));
  }

  private Fragment jump(Reach reach, Around around) {
    return statement(
        "if $0 {\n$1\n}",
        expressions.condition(reach.scope()),
        around.loop() && dice.percent(70)
            ? statement(dice.pick("break;", "continue;"))
            : exit(reach));
  }

  private Fragment call(Reach reach) {
    boolean direct = !earlier.isEmpty() && (anywhere.isEmpty() || dice.percent(60));
    List<Callee> callees =
        (direct ? earlier : anywhere).stream().filter(one -> one.heading().suits(reach)).toList();
    if (callees.isEmpty()) {
      return statements.assignment(reach.scope());
    }
    callsLeft--;
    Callee callee = dice.percent(40) ? callees.getLast() : dice.pick(callees);
    Heading type = callee.heading();
    String other = dice.pick(callees.stream().filter(one -> one.heading() == type).toList()).name();
    String pointer = dice.name("to");
    String declared = type.declare("(*" + pointer + ")");
    List<String> way =
        dice.pick(
            List.of(
                List.of("", callee.name()),
                List.of("", callee.name()),
                List.of(declared + " = $2 ? " + callee.name() + " : " + other + ";\n", pointer),
                List.of(
                    "static %s = {%s, %s};\n"
                        .formatted(
                            type.declare("(*const " + pointer + "[])"), other, callee.name()),
                    pointer + "[(<index>) % 2]")));
    String call =
        direct
            ? callee.name() + "(n, m, depth, g, " + type.arguments + ")"
            : way.getLast() + "(n, m, depth - 1, g, " + type.arguments + ")";
    String use = type.use.replace("<call>", call).replace("<name>", dice.name("got"));
    return statement(
        filled(direct ? use : "if (depth > 0) {\n" + way.getFirst() + use + "\n}", reach),
        value(reach),
        value(reach),
        expressions.condition(reach.scope()));
  }

  private Step local(Reach reach) {
    String name = dice.name("l");
    String fill = "for (int i = 0; i < n; i++) #[i] = <input>[i] * $0;";
    List<Step> choices = new ArrayList<>();
    choices.add(declare("double # = $0;", name, reach, reach.with(Place.of(name))));
    choices.add(
        declare("double *# = &<target>;", name, reach, reach.with(Place.of("(*" + name + ")"))));
    choices.add(declare("double #[n];\n" + fill, name, reach, reach.withVector(name)));
    choices.add(
        declare(
            "double #[2 * ROOM] = {0}, *#_late = # + (<index>) / 2;\n" + fill,
            name,
            reach,
            reach.withVector(name).withVector(name + "_late")));
    if (!reach.vectors().isEmpty()) {
      choices.add(
          declare("double *# = $1 ? <vector> : <vector>;", name, reach, reach.withVector(name)));
    }
    if (!reach.lasting().isEmpty()) {
      choices.add(declare("double *# = <lasting>;", name, reach, reach.withCell(name)));
    }
    if (!reach.boxes().isEmpty()) {
      choices.add(declare("box # = *<box>;", name, reach, reach.withBox("(&" + name + ")", false)));
      choices.add(declare("box *# = $1 ? <box> : <box>;", name, reach, reach.withBox(name, false)));
    }
    return dice.pick(choices);
  }

  private Step declare(String form, String name, Reach before, Reach after) {
    return new Step(simple(form.replace("#", name), before), after);
  }

  private Fragment memory(Reach reach) {
    List<String> forms =
        new ArrayList<>(
            List.of(
                "{\ndouble *to = &<target>;\n*to *= cos($0);\n}",
                "{\ndouble got = tabled(<index>);\n<target> += 0.2 * got * $0;\n}",
                "{\ndouble got = twice((struct closure){$1 ? times : into, &<target>}, $0);\n<target> *= cos(got);\n}"));
    if (!reach.vectors().isEmpty()) {
      forms.addAll(
          List.of(
              "memmove(<vector>, <input>, (n - <one>) * sizeof(double));",
              "smooth(n, <input>, <vector>);",
              "for (int i = 0; i < n; i++) <vector>[i] = sin(norm(i % 4 + 1, <input>) + $0);",
              "memset(<vector>, 0, n / 3 * sizeof(double));",
              "for (double *at = <vector>, *end = at + n; at < end; at++) *at = sin(*at + $0);"));
    }
    if (!reach.cells().isEmpty()) {
      forms.addAll(
          List.of(
              "<cell> = <lasting>;",
              "{\ndouble *made = fresh(n, $0);\n<cell> = made;\n}",
              "<cell> = $1 ? <lasting> : <lasting>;",
              "{\ndouble **one = &<cell>, **other = &<cell>, *old = *one;\n*one = *other;\n*other = old;\n}"));
    }
    if (!reach.boxes().isEmpty()) {
      forms.addAll(
          List.of(
              "<box>->next = <lastingBox>;",
              "{\nbox copy = *<box>;\n*<box> = copy;\n}",
              "{\nbox *at = <box>;\nfor (int i = 0; i < 3; i++, at = at->next) at->weight *= cos(at->data[<index>]);\n}"));
    }
    reach.scope().countersOf(N).stream()
        .filter(Counter::isChanging)
        .forEach(counter -> forms.add("# = (2 * # + 1) % n;".replace("#", counter.name())));
    return simple(dice.pick(forms), reach);
  }

  private Fragment simple(String form, Reach reach) {
    return statement(filled(form, reach), value(reach), expressions.condition(reach.scope()));
  }

  private String filled(String form, Reach reach) {
    return HOLE.matcher(form)
        .replaceAll(hole -> Matcher.quoteReplacement(choice(hole.group(1), reach)));
  }

  private String choice(String kind, Reach reach) {
    return switch (kind) {
      case "target" -> statements.target(reach.scope());
      case "index" -> expressions.subscript(N, reach.scope());
      case "one" -> dice.pick("0", "1");
      case "vector" -> dice.pick(reach.vectors());
      case "input" -> dice.pick(reach.inputs());
      case "lasting" -> dice.pick(reach.lasting());
      case "cell" -> dice.pick(reach.cells());
      case "box" -> dice.pick(reach.boxes());
      case "lastingBox" -> dice.pick(reach.lastingBoxes());
      default -> throw new IllegalArgumentException(kind);
    };
  }
}
