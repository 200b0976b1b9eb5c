package org.polyad.lang.c.preprocess;

/**
 * What a {@link Build} says about a macro that the program has not defined, or about a condition.
 * The key is what to record the answer under. It is empty if the answer needs no record.
 */
public sealed interface Answer {
  default String key() {
    return "";
  }

  /** The macro is not defined, or the condition is false. */
  record No(String key) implements Answer {}

  /** The condition is true, or the macro is defined as something that is not known. */
  record Yes(String key) implements Answer {}

  /**
   * The macro is defined like this.
   *
   * @param parameters with their parentheses, or empty
   */
  record Definition(String key, String parameters, String replacement) implements Answer {}

  /** Nothing tells, for a reason that follows "cannot tell whether X is defined: ". */
  record Unknown(String reason, String remedy) implements Answer {}
}
