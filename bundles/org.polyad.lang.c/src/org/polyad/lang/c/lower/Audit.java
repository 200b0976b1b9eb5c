package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.syntax.InlinedSize;
import org.polyad.lang.c.syntax.Program;
import org.polyad.lang.c.syntax.SourceSize;
import org.polyad.lang.c.syntax.Subroutine;

/**
 * Holds the directives of a program that is not inlined to the rules for kernels. Each function
 * that has any is lowered by itself, the smallest first, up to the size of one kernel in all.
 */
public final class Audit {
  private Audit() {}

  public static List<Diagnostic> of(Program program, WholeProgram whole) {
    Set<Span> reached =
        whole.subprograms().stream().map(Subprogram::span).collect(Collectors.toSet());
    InlinedSize size = InlinedSize.of(program);
    List<Subroutine> directed =
        program
            .functions()
            .filter(function -> reached.contains(program.span(function.nameNode())))
            .filter(
                function ->
                    List.of("omp", "$AD", "polyad").stream()
                        .anyMatch(family -> !function.directives(family).isEmpty()))
            .sorted(Comparator.comparingDouble(size::whole))
            .toList();
    List<Diagnostic> found = new ArrayList<>();
    double spent = 0;
    for (Subroutine function : directed) {

      spent += size.whole(function);
      try {
        OpenMp.check(function);
        if (spent <= SourceSize.STATEMENTS) {
          Lowering.lower(program, function, (lowering, procedure) -> procedure);
        }
      } catch (Rejection rejection) {
        if (rejection.isConclusive()) {
          found.addAll(rejection.diagnostics());
        }
      }
    }
    return found.stream().distinct().toList();
  }
}
