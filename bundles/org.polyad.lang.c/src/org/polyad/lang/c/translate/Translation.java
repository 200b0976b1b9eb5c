package org.polyad.lang.c.translate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTExpressionStatement;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.polyad.core.FrontEnd;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.Semantics;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.syntax.Linker;
import org.polyad.lang.c.syntax.Program;
import org.polyad.lang.c.syntax.SourceSize;
import org.polyad.lang.c.syntax.Subroutine;
import org.polyad.lang.c.syntax.TranslationUnit;

/** Translates one function, and each that it can reach. It holds what their bodies share. */
public final class Translation {
  /** Programs define these for a build without OpenMP, where they say what a team of one would. */
  public static final Set<String> INTRINSIC =
      Set.of("omp_get_thread_num", "omp_get_num_threads", "omp_get_max_threads");

  final Program program;
  final Subroutine entry;
  final Linker linker;
  final Homes homes;
  final Aggregates aggregates = new Aggregates(this);
  final Functions functions = new Functions(this);
  final Residents residents = new Residents(this);
  final Assertions assertions = new Assertions(this);
  final List<WholeProgram.Unordered> unordered = new ArrayList<>();

  /** Those inside functions, which the initialisers of their statics may name too. */
  final Map<IBinding, Types.Qualified> typedefs = new HashMap<>();

  final List<Span> exempt = new ArrayList<>();

  final Map<List<Object>, Callee> wrappers = new HashMap<>();
  private final Set<Diagnostic> obstacles = new LinkedHashSet<>();
  private final Map<String, Subprogram> provided = new LinkedHashMap<>();
  private int statements;

  private Translation(Program program, Subroutine entry, Set<String> chosen) {
    this.program = program;
    this.entry = entry;
    this.linker = new Linker(program);
    this.homes = new Homes(program, entry, chosen);
  }

  /**
   * The function of this name in the program's first file.
   *
   * @return with the obstacles, around which statements are missing
   */
  public static FrontEnd.Translated of(Program program, String name, Set<String> chosen) {
    Subroutine entry =
        program.main().function(name).orElseThrow(() -> program.main().missingFunction(name));
    Translation translation = new Translation(program, entry, chosen);
    List<Subprogram> subprograms = translation.functions.reachedFrom(entry);
    if (subprograms.size() < translation.functions.reached()) {
      throw new Rejection(List.copyOf(translation.obstacles));
    }
    WholeProgram whole =
        new WholeProgram(
            Stream.concat(subprograms.stream(), translation.provided.values().stream()).toList(),
            translation.residents.all(),
            translation.unordered,
            translation.functions.offered(),
            Semantics.OF_C);
    translation.assertions.check(whole);
    return new FrontEnd.Translated(
        whole,
        translation.functions.counts(),
        translation.exempt,
        List.copyOf(translation.obstacles));
  }

  /** Adds a body that the source does not have, unless one of its name is there. */
  Callee provided(Subprogram body) {
    return provided.computeIfAbsent(body.name(), name -> body).callee();
  }

  /** Notes what stops some work, and goes on. */
  void attempt(Runnable work) {
    try {
      work.run();
    } catch (Rejection rejection) {
      if (statements > SourceSize.PROGRAM_STATEMENTS) {
        throw rejection;
      }
      obstacles.addAll(rejection.diagnostics());
    }
  }

  /** Counts a statement, and stops if macros have made too many. */
  void count(IASTNode statement) {
    if (statement instanceof IASTExpressionStatement
        && ++statements > SourceSize.PROGRAM_STATEMENTS) {
      throw SourceSize.tooManyStatements(span(statement));
    }
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
  }

  Span span(IASTNode node) {
    return program.span(node);
  }

  /** All files, each parsed. */
  Stream<TranslationUnit> units() {
    return Stream.concat(Stream.of(program.main()), program.others().stream());
  }
}
