package org.polyad.lang.loop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Span;

/** Each mistake gets one error, in plain words, at the right place, with a remedy. */
class ErrorsTest {
  private static final String HELPERS =
      """
      kernel copy(int m, in real from[m], out real into[m]) { for i = 0 to m - 1 { into[i] = from[i] } }
      kernel bump(inout real v) -> real { v += 1; return v }
      """;

  private static void assertError(String text, String place, String message) {
    List<Diagnostic> errors = Sources.errors(text.replace("\\n", "\n"));
    assertEquals(
        List.of(place + ": " + message),
        errors.stream().map(error -> error.span().text() + ": " + error.message()).toList());
    assertTrue(errors.getFirst().remedy().isPresent());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      x = 1 +                        | +        | a value is missing after '+'
      x = (1 + 2\\nx = 3             | (        | this '(' is never closed
      x = 2 x                        | x        | an operator is missing before 'x'
      x = 2 (x + 1)                  | (        | an operator or a comma is missing before '('
      x = x 2                        | 2        | an operator or a comma is missing before '2'
      x = x ** 2                     | *        | the loop language has no '**'
      n++                            | +        | the loop language has no '++'
      x = n % 2                      | %        | '%' has no meaning in the loop language
      x = 1e                         | 1e       | this number is incomplete
      x = π                          | π        | the character U+03C0 has no meaning in the loop language
      /* x = 1                       | /*       | this comment is never closed
      double y = 1                   | double   | the loop language has no 'double'
      while x > 0 { break }          | break    | the loop language has no 'break'
      x = a[0][0]                    | [        | all subscripts go in one pair of brackets
      if x = 1 { }                   | =        | '=' assigns, and cannot stand inside a value
      if x > 1 x = 2                 | x        | expected '{', but found 'x'
      if x > 1 { } else x = 2        | x        | expected '{' or 'if', but found 'x'
      x = if x > 1 then 2            | 2        | expected 'else' after '2'
      for (i = 0) { }                | (        | a for loop has no parentheses
      for i in 0 to n { }            | in       | expected '=', but found 'in'
      for i = 0, n { }               | ,        | expected 'to' or 'downto', but found ','
      for i = 0 to n {               | {        | this '{' is never closed
      }                              | }        | this '}' closes nothing
      real to = 1                    | to       | 'to' is a keyword, so it cannot be a name
      x + 1                          | +        | expected an assignment, but found '+'
      u[0]                           | ]        | expected an assignment after ']'
      x = 1\\n-x                     | -        | this line would carry on the statement before it
      x = sin\\n(x)                  | (        | this line would be read as the arguments of sin
      return\\nx = 1                 | =        | this line follows a return, so it never runs
      return\\nbump(x)               | bump(x)  | this line follows a return, so it never runs
      return 1                       | 1        | f has no result to return
      x = y                          | y        | y is not declared here
      for i = 0 to n { }; x = i      | i        | i is not declared here
      real x                         | x        | x is already declared on line 3
      S: x = 1; S: x = 2             | S        | S is already declared on line 4
      x = a[0]                       | a[0]     | a has 2 dimensions but gets 1 subscript
      x = u                          | u        | u has 1 dimension but gets no subscripts
      x = x[0]                       | x[0]     | x is not an array
      x = u(0)                       | u        | u is an array, not a function
      x = u[n / 2]                   | n / 2    | n / 2 is real, but an int is needed
      n /= 2                         | n /= 2   | /= is real division, but n is an int
      n = 3000000000                 | 3000000000 | this number is too large for an int
      x = x mod 2                    | x mod 2  | mod needs an int on each side
      x = n div 0                    | n div 0  | this divides by zero
      if x { }                       | x        | this is a number, but a condition is needed
      x = n > 1                      | n > 1    | this is a condition, but a number is needed
      if 1 < n > 2 { }               | 1 < n > 2 | comparisons in a row must all point the same way
      u[0] = 1                       | u[0]     | u is declared in, so it cannot be changed
      for i = 0 to n { i = 1 }       | i        | i counts a loop, so it cannot be changed
      for i = n to 0 step -1 { }     | -1       | a step must be at least 1
      for i = 0 to n checkpoints n { } | n      | the number of checkpoints must be a constant of at least 1
      fixpoint for i = 0 to n checkpoints 2 { } | 2 | a fixed-point loop keeps only its solution, and needs no checkpoints
      fixpoint while x < 1 checkpoints 2 { } | 2 | a fixed-point loop keeps only its solution, and needs no checkpoints
      parallel for i = 0 to n { return } | return | a parallel loop cannot be left early
      x = sine(x)                    | sine     | there is no function or kernel called sine
      x = pow(x)                     | pow(x)   | pow takes 2 arguments but gets 1
      sin(x)                         | sin(x)   | the value of sin is not used
      copy(n, u)                     | copy(n, u) | copy takes 3 arguments but gets 2
      copy(n, r, u)                  | u        | u is declared in, so it cannot be changed
      copy(n, r, r)                  | r        | copy gets r as both from and into, and writes to it
      copy(n + 1, a[0], r)           | a[0]     | a[0] is shorter than from of copy
      copy(n, a, r)                  | a        | from of copy has 1 dimension, but a has 2
      x = copy(n, u, r)              | copy(n, u, r) | copy has no result
      x = bump(2)                    | 2        | v of bump needs a variable to write to
      x = bump(n)                    | n        | v of bump is real, but n is int
      x = x + bump(x)                | x        | x is used in the same statement in which bump changes it
      f(n, x, u, a, r)               | f(n, x, u, a, r) | f calls itself
      """)
  void inABody(String body, String place, String message) {
    assertError(
        HELPERS
            + "kernel f(int n, real x, in real u[n], in real a[n, n], inout real r[n]) {\n"
            + body
            + "\n}\n",
        place,
        message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      void f() { }                            | void   | expected 'kernel', but found 'void'
      kernel f(n) { }                         | n      | expected a type, but found 'n'
      kernel f(in double x) { }               | double | the loop language has no 'double'
      kernel f(int n real x) { }              | real   | expected ')', but found 'real'
      kernel f(in real x[]) { }               | ]      | these brackets are empty
      kernel f(real x[3]) { }                 | x      | the array x has no intent
      kernel f(in real x[-1]) { }             | -1     | this extent is negative
      kernel f(inout int n, in real x[n]) { } | n      | the extent of a parameter must be a formula in int parameters that are neither out nor inout
      kernel f(in real x[x[0]]) { }           | x      | the extent of a parameter cannot read an array
      kernel f(real x) -> real { if x > 0 { return 1 } } | f | f can end without returning its result
      kernel f() -> real { return }           | return | f has a result, but this return gives no value
      kernel f() { } kernel f() { }           | f      | f is already declared on line 1
      kernel g() { f() } kernel f() { g() }   | f()    | f calls itself through g
      """)
  void inAFile(String text, String place, String message) {
    assertError(text, place, message);
  }

  @Test
  void findsSeveralErrorsInOneRun() {
    assertEquals(
        List.of("a", "b", "c"),
        Sources.errors("kernel f() { real x = a; if b { x = c } }").stream()
            .map(error -> error.span().text())
            .toList());
  }

  @Test
  void aKernelThatIsNotReachedMayBeWrong() {
    assertEquals("f", Sources.lower("kernel g() { x = 1 } kernel f() { }").name());
  }

  @Test
  void placesSurviveTabsAndLineEnds() {
    Span span = Sources.errors("kernel f(real x) {\r\n\t/* é\r\n */\tx = y\r\n}").getFirst().span();
    assertEquals(List.of(3, 9), List.of(span.line(), span.column()));
  }
}
