package org.polyad.tests.random;

import static org.polyad.tests.random.Fragment.statement;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.polyad.tests.random.Scope.Counter;
import org.polyad.tests.random.Scope.Extent;
import org.polyad.tests.random.Scope.Place;

/** Makes up time loops for checkpoints: counted or not, in each other, in branches and in a row. */
final class TimeSteps {
  private static final int DEEPEST = 3;

  /** # is the counter, which stays within the steps; @ is a clock; ~ is the place of the mark. */
  private static final List<String> LOOPS =
      List.of(
          "~for (int # = 0; # < steps; #++) {\n$0\n}",
          "~for (int # = steps; # > 0; # -= 2) {\n$0\n}",
          "~for (int # = 0; # < 2 && # <= steps; #++) {\n$0\n}",
          "int # = -1;\ndouble @ = 0;\n~while (@ < 0.9 * steps - 0.137 && # < steps) {\n#++;\n@ += 1 + 0.3 * sin($1);\n$0\n}\ntotal += 0.1 * @;",
          "double @ = 0;\n~for (int # = 0; # <= steps; #++) {\nif (@ > 0.7 * steps - 0.137) {\nbreak;\n}\n@ += 1 + 0.3 * sin($1);\n$0\n}",
          "~for (int # = 0; # < steps; #++) {\n$0\nif $2 {\nbreak;\n}\n}",
          "int # = -1;\n~do {\n#++;\n$0\n} while (# < steps - 1 && (# * # < 3 || $2));");

  private final Dice dice;
  private final Statements statements;
  private final Expressions expressions;

  TimeSteps(Dice dice, Statements statements, boolean general) {
    this.dice = dice;
    this.statements = statements;
    this.expressions = new Expressions(dice, general);
  }

  Fragment around(Scope scope) {
    List<Fragment> all = new ArrayList<>(List.of(sequence(scope, 1)));
    if (dice.percent(25)) {
      all.add(sequence(scope, DEEPEST));
    }
    return Fragment.block(all);
  }

  /** A time loop, perhaps with a state of its own, and with code that disturbs what it reads. */
  private Fragment sequence(Scope outer, int depth) {
    List<Fragment> all = new ArrayList<>();
    Scope scope = outer;
    Optional<Place> own =
        Optional.of(Place.of(dice.name("state"), Extent.N)).filter(any -> dice.percent(40));
    if (own.isPresent()) {
      all.add(statements.filled("double " + own.get().name() + "[n];", own.get(), scope));
      scope = scope.declaring(own.get());
      if (dice.percent(50)) {
        scope =
            new Scope(
                scope.readable(), List.of(own.get()), List.of(), scope.counters(), scope.loops());
      }
    }
    if (dice.percent(30)) {
      all.add(statements.assignment(scope));
    }
    all.add(loop(scope, depth));
    if (dice.percent(40)) {
      all.add(dice.percent(50) ? statements.nests(outer, 1) : statements.assignment(outer));
    }
    own.ifPresent(
        state ->
            all.add(
                statement(
                    "total += 0.1 * sin(%1$s[0] * %1$s[n - 1] + %1$s[n / 2]);"
                        .formatted(state.name()))));
    return dice.percent(20)
        ? statement("if $0 {\n$1\n}", expressions.condition(outer), Fragment.block(all))
        : Fragment.block(all);
  }

  private Fragment loop(Scope scope, int depth) {
    String counter = dice.name("t");
    Scope inside = scope.knowing(new Counter(counter, Extent.STEPS, 0, 0, ""));
    boolean goesDeeper = depth < DEEPEST && dice.percent(depth == 1 ? 65 : 15);
    String mark =
        dice.percent(goesDeeper ? 35 : 80)
            ? "/* $AD BINOMIAL-CKP steps+2 " + (1 + dice.below(3)) + " 1 */\n"
            : "";
    return statement(
        dice.pick(LOOPS).replace("#", counter).replace("@", dice.name("clock")).replace("~", mark),
        goesDeeper ? sequence(inside, depth + 1) : statements.nests(inside, 1 + dice.below(2)),
        expressions.value(inside),
        expressions.condition(inside));
  }
}
