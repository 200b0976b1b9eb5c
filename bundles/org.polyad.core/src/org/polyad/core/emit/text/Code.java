package org.polyad.core.emit.text;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Lines of a program. They are indented and wrapped only when all are known. */
public final class Code {
  private static final String INDENT = "  ";

  private final List<Line> lines = new ArrayList<>();
  private int depth;

  private enum Kind {
    STATEMENT,
    COMMENT,
    PRAGMA,
    LABEL,
    BLANK
  }

  private record Line(Kind kind, int depth, Supplier<String> source, BooleanSupplier wanted) {
    String text() {
      return source.get();
    }
  }

  public void line(String text) {
    add(Kind.STATEMENT, text);
  }

  /** A line that is kept only if, in the end, it is wanted. */
  public void lineIf(BooleanSupplier wanted, String text) {
    lineIf(wanted, () -> text);
  }

  /** Likewise, where its text is known only in the end. */
  public void lineIf(BooleanSupplier wanted, Supplier<String> text) {
    lines.add(new Line(Kind.STATEMENT, depth, text, wanted));
  }

  /** A comment, which may hold any text. */
  public void comment(String text) {
    add(Kind.COMMENT, Comments.harmless(text));
  }

  public void pragma(String text) {
    add(Kind.PRAGMA, "#pragma " + text);
  }

  /** A line for the preprocessor. */
  public void directive(String text) {
    add(Kind.PRAGMA, text);
  }

  public void label(String text) {
    add(Kind.LABEL, text);
  }

  /** An empty line, unless it would follow another or stand at either end of a block. */
  public void blank() {
    add(Kind.BLANK, "");
  }

  /** Opens a block after a head, which may be empty. */
  public void open(String head) {
    line(head.isEmpty() ? "{" : head + " {");
    depth++;
  }

  /** Closes a block and opens the next on the same line. */
  public void reopen(String head) {
    depth--;
    open("} " + head);
  }

  public void close() {
    close("");
  }

  public void close(String tail) {
    depth--;
    line("}" + tail);
  }

  private void add(Kind kind, String text) {
    lines.add(new Line(kind, depth, () -> text, () -> true));
  }

  @Override
  public String toString() {
    StringBuilder out = new StringBuilder();
    boolean gap = false;
    boolean opened = true;
    for (Line line : lines) {
      if (line.kind() == Kind.BLANK) {
        gap = true;
      } else if (line.wanted().getAsBoolean()) {
        if (gap && !opened && !(line.kind() == Kind.STATEMENT && line.text().startsWith("}"))) {
          out.append('\n');
        }
        out.append(layOut(line)).append('\n');
        gap = false;
        opened = line.kind() == Kind.STATEMENT && line.text().endsWith("{");
      }
    }
    return out.toString();
  }

  private static String layOut(Line line) {
    String indent = INDENT.repeat(line.depth());
    return switch (line.kind()) {
      case STATEMENT -> String.join("\n", LineBreaker.wrap(indent, line.text()));
      case PRAGMA -> String.join(" \\\n", LineBreaker.wrap(indent, line.text()));
      case COMMENT ->
          indent
              + "/* "
              + String.join(
                  "\n" + indent + " * ",
                  Comments.fill(line.text(), LineBreaker.room(indent) - "/*  */".length()))
              + " */";
      case LABEL -> INDENT.repeat(line.depth() - 1) + line.text();
      case BLANK -> "";
    };
  }
}
