package org.polyad.lang.c.syntax;

import java.util.List;
import org.polyad.core.lower.code.InlinedCalls;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.SourceFile;
import org.polyad.core.source.Span;

/** How much source is accepted. */
public final class SourceSize {
  public static final int SOURCE_CHARACTERS = 16 << 20;
  public static final int TOKENS = 4_000_000;
  public static final int NESTING = 500;
  public static final int OPERANDS = 5_000;
  public static final int STATEMENTS = InlinedCalls.STATEMENTS;
  public static final int PROGRAM_STATEMENTS = 500_000;
  public static final int OPERATIONS = 4_000_000;
  public static final int TABLE_ELEMENTS = 1_000_000;

  private SourceSize() {}

  public static Rejection tooDeep(Span span) {
    return Rejection.at(
        span,
        "the code is nested more than " + NESTING + " levels deep",
        "flatten it, for example with temporary variables");
  }

  public static Rejection tooManyOperands(Span span) {
    return Rejection.at(
        span,
        "this expression chains more than 5,000 operations",
        "split it with temporary variables");
  }

  public static Rejection tooManyElements(Span span) {
    return Rejection.at(
        span,
        "a constant table or an initialiser must have between 1 and 1,000,000 elements",
        "pass the table as a parameter, or declare it extern");
  }

  public static Rejection tooLarge(Span span) {
    return Rejection.at(
        span,
        "the source is too large: the limit is 16 MB, and 4,000,000 tokens with headers and macros expanded",
        "move the function and its helpers to a smaller file");
  }

  public static Rejection tooLong(Span span) {
    return Rejection.at(
        span,
        "the function has more than 200,000 statements or 4,000,000 operations once its calls are inlined",
        "differentiate its parts separately, and name their derivatives with #pragma polyad derivative");
  }

  public static Rejection tooManyStatements(Span span) {
    return Rejection.at(
        span,
        "the sources have more than 500,000 statements",
        "give only the files that the function needs, or differentiate its parts separately");
  }

  /** Refuses text on which the parser would spend too much time or memory. */
  static void check(SourceFile file) {
    String text = file.text();
    if (text.length() > SOURCE_CHARACTERS) {
      throw tooLarge(new Span(file, 0, 0));
    }
    int depth = 0;
    for (int at = 0; at < text.length(); at = next(text, at)) {
      char next = text.charAt(at);
      if (next == '(' || next == '[') {
        depth++;
      } else if (next == ')' || next == ']') {
        depth--;
      } else if (next == ';') {
        depth = 0;
      }
      if (depth > NESTING) {
        throw tooDeep(new Span(file, at, 1));
      }
    }
  }

  /** Counts statements by their semicolons, since parsing so many would take long. */
  static void checkAll(List<SourceFile> files) {
    int statements = 0;
    for (SourceFile file : files) {
      String text = file.text();
      for (int at = 0; at < text.length(); at = next(text, at)) {
        if (text.charAt(at) == ';' && ++statements > PROGRAM_STATEMENTS) {
          throw tooManyStatements(new Span(file, at, 1));
        }
      }
    }
  }

  /** Steps over one character, or over a whole comment or literal. */
  private static int next(String text, int at) {
    if (text.startsWith("/*", at)) {
      int end = text.indexOf("*/", at + 2);
      return end < 0 ? text.length() : end + 2;
    }
    char closing = text.startsWith("//", at) ? '\n' : text.charAt(at);
    int end = at + 1;
    if (closing == '"' || closing == '\'' || text.startsWith("//", at)) {
      while (end < text.length() && text.charAt(end) != closing && text.charAt(end) != '\n') {
        end += text.charAt(end) == '\\' ? 2 : 1;
      }
      end++;
    }
    return end;
  }
}
