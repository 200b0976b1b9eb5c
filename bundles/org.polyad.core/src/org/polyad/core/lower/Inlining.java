package org.polyad.core.lower;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.core.calls.CallGraph;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.lower.code.Inliner;

/** Chooses the calls that are inlined before a whole program is analysed. */
public final class Inlining {
  /** A larger body keeps its calls, so that the output grows with the source. */
  private static final int LARGEST = 24;

  /** Through one allocator's body all the program's blocks would be one, so it may be larger. */
  private static final int LARGEST_ALLOCATOR = 120;

  private final Map<Callee, Subprogram> bodies = new HashMap<>();
  private final Set<Callee> recursive;
  private final Predicate<Subprogram> wanted;
  private final Map<Callee, Subprogram> done = new HashMap<>();

  private final Exemptions exempt;

  private Inlining(WholeProgram program, Exemptions exempt, Predicate<Subprogram> wanted) {
    this.exempt = exempt;
    program.subprograms().forEach(subprogram -> bodies.put(subprogram.callee(), subprogram));
    this.recursive = new CallGraph(program).recursive();
    this.wanted = wanted;
  }

  /**
   * Inlines the small procedures that take or give memory of any type, such as a wrapper of malloc.
   * Through one body, all their callers' data would count as one region.
   */
  public static WholeProgram ofUntyped(WholeProgram program, Exemptions exempt) {
    Inlining pass =
        new Inlining(
            program,
            exempt,
            subprogram ->
                Stream.concat(subprogram.result().stream(), subprogram.parameters().stream())
                        .map(Place::type)
                        .anyMatch(Inlining::isUntyped)
                    && Stmts.all(subprogram.body()).stream()
                        .anyMatch(
                            stmt ->
                                stmt instanceof Call call
                                    && call.nature().compareTo(Callee.Nature.ALLOCATES) >= 0));
    return CallGraph.pruned(program.map(pass::expanded));
  }

  private static boolean isUntyped(DataType type) {
    return type instanceof DataType.PointerTo pointer
        && (pointer.target() instanceof DataType.Nothing || isUntyped(pointer.target()));
  }

  private Subprogram expanded(Subprogram subprogram) {
    if (!done.containsKey(subprogram.callee())) {
      done.put(
          subprogram.callee(),
          subprogram.withBody(
              Stmts.rewrite(
                  subprogram.body(),
                  stmt ->
                      stmt instanceof Call call && !exempt.covers(call.span())
                          ? inlined(call).orElse(List.of(stmt))
                          : List.of(stmt))));
    }
    return done.get(subprogram.callee());
  }

  private Optional<List<Stmt>> inlined(Call call) {
    return call.callee()
        .filter(callee -> !recursive.contains(callee) && !callee.type().variadic())
        .map(bodies::get)
        .map(this::expanded)
        .filter(
            body ->
                Stmts.all(body.body()).size()
                        <= (body.result().map(Place::type).filter(Inlining::isUntyped).isPresent()
                            ? LARGEST_ALLOCATOR
                            : LARGEST)
                    && wanted.test(body)
                    && Inliner.canCopy(body))
        .map(body -> Inliner.inline(body, call, argument -> false));
  }
}
