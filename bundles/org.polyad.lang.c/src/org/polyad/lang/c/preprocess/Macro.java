package org.polyad.lang.c.preprocess;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A macro's definition.
 *
 * @param head the name with any parameters, as in {@code MAX(a,b)}
 * @param parameters nothing if it takes no arguments
 */
record Macro(
    String name,
    String head,
    Optional<List<String>> parameters,
    boolean variadic,
    List<Token> body) {

  static Macro parse(String definition) {
    return of(Lexer.tokens(definition));
  }

  /** From the operands of a {@code #define}, of which there must be one. */
  static Macro of(List<Token> tokens) {
    String name = tokens.getFirst().text();
    if (tokens.size() == 1 || !tokens.get(1).is("(") || tokens.get(1).spaced()) {
      return new Macro(name, name, Optional.empty(), false, tokens.subList(1, tokens.size()));
    }
    List<String> parameters = new ArrayList<>();
    boolean variadic = false;
    int at = 2;
    for (; at < tokens.size() && !tokens.get(at).is(")"); at++) {
      variadic |= tokens.get(at).is("...");
      if (tokens.get(at).isName()) {
        parameters.add(tokens.get(at).text());
      } else if (variadic && !tokens.get(at - 1).isName()) {
        parameters.add("__VA_ARGS__");
      }
    }
    int body = Math.min(at + 1, tokens.size());
    return new Macro(
        name,
        Token.spell(tokens.subList(0, body)).replace(" ", ""),
        Optional.of(parameters),
        variadic,
        tokens.subList(body, tokens.size()));
  }

  String replacement() {
    return Token.spell(body);
  }

  String directive() {
    return "#define " + head + " " + replacement();
  }

  /** The names in the body that are no parameters. */
  Stream<String> names() {
    return body.stream()
        .filter(Token::isName)
        .map(Token::text)
        .filter(word -> !parameters.orElse(List.of()).contains(word));
  }
}
