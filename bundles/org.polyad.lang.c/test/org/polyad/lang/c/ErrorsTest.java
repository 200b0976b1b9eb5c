package org.polyad.lang.c;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Rejection;

/**
 * Each paragraph of errors.txt and openmp_errors.txt is a refusal: words of the message, and then
 * the source of a function f, with an at sign where the error points.
 */
class ErrorsTest {
  @TestFactory
  Stream<DynamicTest> refusals() {
    return Stream.of("errors.txt", "openmp_errors.txt")
        .flatMap(name -> Arrays.stream(Sources.resource(name).split("\n\n")))
        .map(paragraph -> paragraph.split("\n", 2))
        .map(parts -> dynamicTest(parts[0], () -> check(parts[0], parts[1])));
  }

  private static void check(String words, String marked) {
    Diagnostic error =
        assertThrows(Rejection.class, () -> Sources.lower(marked.replace("@", "")), marked)
            .diagnostics()
            .getFirst();
    assertTrue(error.message().contains(words), error.message() + "\n" + marked);
    assertEquals(
        marked,
        new StringBuilder(error.span().file().text())
            .insert(error.span().offset(), '@')
            .toString());
  }
}
