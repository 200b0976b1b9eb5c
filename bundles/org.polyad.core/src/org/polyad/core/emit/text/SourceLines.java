package org.polyad.core.emit.text;

import java.util.ArrayList;
import java.util.List;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmts;
import org.polyad.core.source.SourceFile;
import org.polyad.core.source.Span;

/** Says where in the source some statements come from: {@code heat.c:12-15}. */
public final class SourceLines {
  /** Lines this close together count as one stretch, for all that lies between may be braces. */
  private static final int GAP = 3;

  private static final int MOST_STRETCHES = 3;

  private SourceLines() {}

  /**
   * The lines in the file where the statements begin, or nothing if they have no place in the
   * source.
   */
  public static String of(List<Stmt> statements) {
    List<Span> spans =
        Stmts.all(statements).stream()
            .filter(stmt -> !(stmt instanceof Declare || stmt instanceof Note))
            .map(Stmt::span)
            .filter(Span::isKnown)
            .toList();
    if (spans.isEmpty()) {
      return "";
    }
    SourceFile file = spans.getFirst().file();
    List<Integer> lines =
        spans.stream()
            .filter(span -> span.file().equals(file))
            .map(Span::line)
            .distinct()
            .sorted()
            .toList();
    List<String> stretches = new ArrayList<>();
    int first = 0;
    for (int next = 1; next <= lines.size(); next++) {
      if (next == lines.size() || lines.get(next) - lines.get(next - 1) > GAP) {
        stretches.add(stretch(lines.get(first), lines.get(next - 1)));
        first = next;
      }
    }
    // Without its folder, the name is the same wherever Polyad runs.
    String name =
        file.name()
            .substring(Math.max(file.name().lastIndexOf('/'), file.name().lastIndexOf('\\')) + 1);
    return name
        + ":"
        + (stretches.size() > MOST_STRETCHES
            ? stretch(lines.getFirst(), lines.getLast())
            : String.join(", ", stretches));
  }

  private static String stretch(int first, int last) {
    return first == last ? Integer.toString(first) : first + "-" + last;
  }
}
