package org.polyad.lang.c.preprocess;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.polyad.core.algebra.Constants;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.preprocess.Token.Kind;

/** Evaluates an expanded {@code #if} in intmax_t and uintmax_t, by C99 6.10.1. */
final class Condition {
  /** Asked only about what is evaluated, so not about {@code B} in {@code 0 && defined B}. */
  interface Context {
    boolean isDefined(String name);

    /** Whether it is 0 for certain. */
    boolean isPlainName(String name);

    /** A name that expansion has left. */
    long valueOf(String name);

    /** Such as {@code __has_include(<omp.h>)}. */
    boolean holds(String query, List<Token> operand);

    boolean isCharUnsigned();
  }

  private record Value(long bits, boolean unsigned) {
    static Value of(boolean truth) {
      return new Value(truth ? 1 : 0, false);
    }

    boolean isTrue() {
      return bits != 0;
    }
  }

  /** From the loosest to the tightest. */
  private static final List<Set<String>> LEVELS =
      List.of(
          Set.of("||"),
          Set.of("&&"),
          Set.of("|"),
          Set.of("^"),
          Set.of("&"),
          Set.of("==", "!="),
          Set.of("<", ">", "<=", ">="),
          Set.of("<<", ">>"),
          Set.of("+", "-"),
          Set.of("*", "/", "%"));

  private static final Pattern INTEGER =
      Pattern.compile("(?:0x([0-9a-f]+)|0b([01]+)|(0[0-7]*)|([1-9]\\d*))(u?l{0,2}|l{1,2}u)");
  private static final int[] RADIX = {0, 16, 2, 8, 10};
  private static final Pattern CHARACTER =
      Pattern.compile(
          "([LuU]?)'(?:([ -\\[\\]-~])|\\\\([0-7]{1,3})|\\\\x(\\p{XDigit}{1,7})|\\\\(.))'");

  private final List<Token> tokens;
  private final Context context;
  private final Span span;
  private int at;

  private Condition(List<Token> tokens, Context context, Span span) {
    this.tokens = tokens;
    this.context = context;
    this.span = span;
  }

  static boolean holds(List<Token> tokens, Context context, Span span) {
    Condition condition = new Condition(tokens, context, span);
    Value value = condition.list(true);
    if (condition.at < tokens.size()) {
      throw condition.unexpected();
    }
    return value.isTrue();
  }

  /** Where the parenthesis that opens at this position is closed. */
  static int closing(List<Token> tokens, int opening, Span span) {
    int depth = 0;
    for (int at = opening; at < tokens.size() && tokens.get(opening).is("("); at++) {
      depth += tokens.get(at).is("(") ? 1 : tokens.get(at).is(")") ? -1 : 0;
      if (depth == 0) {
        return at;
      }
    }
    throw Rejection.at(span, "a parenthesis is missing in this directive");
  }

  private Value list(boolean live) {
    Value value = choice(live);
    while (accept(",")) {
      value = choice(live);
    }
    return value;
  }

  private Value choice(boolean live) {
    Value test = binary(0, live);
    if (!accept("?")) {
      return test;
    }
    Value then = list(live && test.isTrue());
    expect(":");
    Value otherwise = choice(live && !test.isTrue());
    return new Value((test.isTrue() ? then : otherwise).bits, then.unsigned || otherwise.unsigned);
  }

  private Value binary(int level, boolean live) {
    if (level == LEVELS.size()) {
      return unary(live);
    }
    Value left = binary(level + 1, live);
    while (LEVELS.get(level).contains(peek())) {
      String operator = tokens.get(at++).text();
      boolean settled = operator.equals(left.isTrue() ? "||" : "&&");
      left = apply(BinaryOp.of(operator), left, binary(level + 1, live && !settled), live);
    }
    return left;
  }

  private Value apply(BinaryOp op, Value left, Value right, boolean live) {
    boolean shifts = op == BinaryOp.SHIFT_LEFT || op == BinaryOp.SHIFT_RIGHT;
    if (live && shifts && (right.bits < 0 || right.bits >= Long.SIZE)) {
      throw Rejection.at(
          span, "compilers disagree on a shift by " + right.bits, "shift by 0 to 63 bits");
    }
    boolean undefined = (op == BinaryOp.DIVIDE || op == BinaryOp.REMAINDER) && right.bits == 0;
    if (live && undefined) {
      throw Rejection.at(span, "this condition divides by zero");
    }
    boolean unsigned = left.unsigned || right.unsigned && !shifts;
    boolean truth = op.isComparison() || op == BinaryOp.AND || op == BinaryOp.OR;
    return new Value(
        undefined ? 0 : Constants.compute(op, left.bits, right.bits, unsigned), unsigned && !truth);
  }

  private Value unary(boolean live) {
    if (accept("(")) {
      Value value = list(live);
      expect(")");
      return value;
    }
    if (accept("!")) {
      return Value.of(!unary(live).isTrue());
    }
    if (accept("+")) {
      return unary(live);
    }
    if (accept("-") || accept("~")) {
      boolean negates = tokens.get(at - 1).is("-");
      Value value = unary(live);
      return new Value(negates ? -value.bits : ~value.bits, value.unsigned);
    }
    if (at == tokens.size() || tokens.get(at).kind() == Kind.PUNCTUATOR) {
      throw unexpected();
    }
    Token token = tokens.get(at++);
    if (token.isName()) {
      return named(token.text(), live);
    }
    return token.kind() == Kind.NUMBER ? integer(token.text()) : character(token.text());
  }

  private Value named(String name, boolean live) {
    if ("defined".equals(name)) {
      boolean bracketed = accept("(");
      if (at == tokens.size() || !tokens.get(at).isName()) {
        throw unexpected();
      }
      String macro = tokens.get(at++).text();
      if (bracketed) {
        expect(")");
      }
      return Value.of(live && context.isDefined(macro));
    }
    if ("(".equals(peek()) && (Names.isQuery(name) || !context.isPlainName(name))) {
      int close = closing(tokens, at, span);
      List<Token> operand = tokens.subList(at + 1, close);
      at = close + 1;
      if (Names.isQuery(name)) {
        if (name.endsWith("attribute") && LEVELS.get(6).contains(peek())) {
          throw Rejection.at(span, "Polyad knows only whether " + name + " is zero", "test that");
        }
        return Value.of(live && context.holds(name, operand));
      }
    }
    return new Value(live ? context.valueOf(name) : 0, false);
  }

  private Value integer(String text) {
    Matcher parts = INTEGER.matcher(text.toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw Rejection.at(span, text + " is no integer, and a condition takes only those");
    }
    int group =
        IntStream.rangeClosed(1, 4).filter(one -> parts.start(one) >= 0).findFirst().orElseThrow();
    long bits = new BigInteger(parts.group(group), RADIX[group]).longValue();
    return new Value(bits, bits < 0 || parts.group(5).contains("u"));
  }

  private Value character(String text) {
    Matcher parts = CHARACTER.matcher(text);
    int escape = parts.matches() && parts.start(5) >= 0 ? "abtnvfr".indexOf(parts.group(5)) : -1;
    if (!parts.matches() || parts.start(5) >= 0 && escape < 0 && !parts.group(5).matches("\\W")) {
      throw Rejection.at(span, "compilers disagree on the value of " + text, "write the number");
    }
    long code;
    if (parts.start(3) >= 0) {
      code = Long.parseLong(parts.group(3), 8);
    } else if (parts.start(4) >= 0) {
      code = Long.parseLong(parts.group(4), 16);
    } else {
      code = escape >= 0 ? 7 + escape : text.charAt(text.length() - 2);
    }
    if (!parts.group(1).isEmpty()) {
      return new Value(code, !"L".equals(parts.group(1)));
    }
    return context.isCharUnsigned() ? new Value(code & 0xff, true) : new Value((byte) code, false);
  }

  private String peek() {
    return at < tokens.size() ? tokens.get(at).text() : "";
  }

  private boolean accept(String text) {
    boolean found = peek().equals(text);
    at += found ? 1 : 0;
    return found;
  }

  private void expect(String text) {
    if (!accept(text)) {
      throw unexpected();
    }
  }

  private Rejection unexpected() {
    return Rejection.at(
        span,
        at < tokens.size()
            ? "syntax error in this condition, at " + peek()
            : "this condition ends too early");
  }
}
