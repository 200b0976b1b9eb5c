package org.polyad.lang.c.preprocess;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.preprocess.Token.Kind;

/** Expands the macros in a directive, by C99 6.10.3. */
final class Expander {
  private static final int MOST_TOKENS = 1_000_000;

  private final Function<String, Optional<Macro>> macros;
  private final Span span;
  private int produced;

  Expander(Function<String, Optional<Macro>> macros, Span span) {
    this.macros = macros;
    this.span = span;
  }

  /** Leaves the operands of {@code defined} and of {@code __has_include} and its kin alone. */
  List<Token> expand(List<Token> tokens) {
    Deque<Token> input = new ArrayDeque<>(tokens);
    List<Token> output = new ArrayList<>();
    while (!input.isEmpty()) {
      Token token = input.removeFirst();
      if (token.is("defined")) {
        output.add(token);
        int operand = startsWith(input, "(") ? 2 : 1;
        for (int i = 0; i < operand && !input.isEmpty(); i++) {
          output.add(input.removeFirst());
        }
      } else if (!token.isName()
          || token.hidden().contains(token.text())
          || !replace(token, input)) {
        output.add(token);
        if (Names.isQuery(token.text()) && startsWith(input, "(")) {
          output.add(input.removeFirst());
          while (!input.isEmpty() && !input.getFirst().is(")") && !isComputed(output, input)) {
            output.add(input.removeFirst());
          }
        }
      }
    }
    return output;
  }

  /** Whether a macro stands for the header in {@code __has_include(}. */
  private static boolean isComputed(List<Token> output, Deque<Token> input) {
    return input.getFirst().isName()
        && output.get(output.size() - 2).text().startsWith("__has_include");
  }

  private static boolean startsWith(Deque<Token> input, String text) {
    return !input.isEmpty() && input.getFirst().is(text);
  }

  /** Puts a macro's replacement in front of the input, if the name starts a use of one. */
  private boolean replace(Token name, Deque<Token> input) {
    Optional<Macro> found = macros.apply(name.text());
    if (found.isEmpty() || found.get().parameters().isPresent() && !startsWith(input, "(")) {
      return false;
    }
    Macro macro = found.get();
    Set<String> hidden = new HashSet<>(name.hidden());
    List<List<Token>> arguments = new ArrayList<>();
    if (macro.parameters().isPresent()) {
      hidden.retainAll(readArguments(macro, input, arguments).hidden());
    }
    hidden.add(macro.name());
    List<Token> replacement = substitute(macro, macro.body(), arguments);
    produced += replacement.size() + 1;
    if (produced > MOST_TOKENS) {
      throw Rejection.at(span, "this directive expands to more than 1,000,000 tokens");
    }
    replacement.reversed().forEach(token -> input.addFirst(token.hiding(hidden)));
    return true;
  }

  /** Returns the closing parenthesis. */
  private Token readArguments(Macro macro, Deque<Token> input, List<List<Token>> arguments) {
    int count = macro.parameters().orElseThrow().size();
    input.removeFirst();
    arguments.add(new ArrayList<>());
    int depth = 0;
    while (!input.isEmpty()) {
      Token token = input.removeFirst();
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      if (depth < 0) {
        if (macro.variadic() && arguments.size() == count - 1) {
          arguments.add(List.of());
        }
        if (arguments.size() != Math.max(count, 1)) {
          throw Rejection.at(span, macro.head() + " gets the wrong number of arguments");
        }
        return token;
      }
      if (depth == 0 && token.is(",") && !(macro.variadic() && arguments.size() == count)) {
        arguments.add(new ArrayList<>());
      } else {
        arguments.getLast().add(token);
      }
    }
    throw Rejection.at(span, "the arguments of " + macro.name() + " are not closed");
  }

  private List<Token> substitute(Macro macro, List<Token> body, List<List<Token>> arguments) {
    List<String> parameters = macro.parameters().orElse(List.of());
    List<Token> result = new ArrayList<>();
    boolean pasting = false;
    boolean leftIsEmpty = true;
    int at = 0;
    while (at < body.size()) {
      Token token = body.get(at++);
      if (token.is("##")) {
        pasting = true;
        continue;
      }
      int parameter = parameters.indexOf(token.text());
      List<Token> piece = List.of(token);
      if (token.is("#") && at < body.size() && parameters.contains(body.get(at).text())) {
        piece = List.of(quoted(arguments.get(parameters.indexOf(body.get(at++).text()))));
      } else if (token.is("__VA_OPT__") && macro.variadic()) {
        int close = Condition.closing(body, at, span);
        piece =
            expand(arguments.getLast()).isEmpty()
                ? List.of()
                : substitute(macro, body.subList(at + 1, close), arguments);
        at = close + 1;
      } else if (parameter >= 0) {
        boolean raw = pasting || at < body.size() && body.get(at).is("##");
        piece = raw ? arguments.get(parameter) : expand(arguments.get(parameter));
      }
      boolean joins = pasting && !leftIsEmpty;
      if (joins
          && macro.variadic()
          && parameter == parameters.size() - 1
          && result.getLast().is(",")) {
        // GNU C drops the comma before ## where no arguments follow.
        result.addAll(piece);
        if (piece.isEmpty()) {
          result.removeLast();
        }
      } else if (joins && !piece.isEmpty()) {
        result.addAll(Lexer.tokens(result.removeLast().text() + piece.getFirst().text()));
        result.addAll(piece.subList(1, piece.size()));
      } else {
        result.addAll(piece);
      }
      leftIsEmpty = result.isEmpty() || piece.isEmpty() && !joins;
      pasting = false;
    }
    return result;
  }

  private static Token quoted(List<Token> argument) {
    String text =
        Token.spell(argument)
            .chars()
            .mapToObj(c -> (c == '"' || c == '\\' ? "\\" : "") + (char) c)
            .collect(Collectors.joining("", "\"", "\""));
    return new Token(Kind.LITERAL, text, 0, true, Set.of());
  }
}
