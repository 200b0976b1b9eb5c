package org.polyad;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.Compilation;
import org.polyad.core.Request;
import org.polyad.core.lower.code.InlinedCalls;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.core.whole.WholeCompiler;

/** Words what users are told when neither route gives a derivative. */
final class Refusals {
  private static final String SERVED = "leave out --python, for which the calls must be inlined";

  private Refusals() {}

  /**
   * The obstacles of the whole program, since a kernel's first one may be none there. The kernel's
   * error words any at its place, and is added if it is the reason for the others.
   */
  static Rejection ofBoth(Rejection kernel, Rejection whole) {
    boolean counts =
        kernel.isConclusive()
            || whole.diagnostics().stream().anyMatch(WholeCompiler::needsInlining);
    return byKind(
        Stream.concat(
                counts ? kernel.diagnostics().stream() : Stream.empty(),
                whole.diagnostics().stream()
                    .filter(
                        obstacle ->
                            !(kernel.isConclusive() && WholeCompiler.needsInlining(obstacle)))
                    .map(
                        obstacle ->
                            kernel.diagnostics().stream()
                                .filter(other -> words(other, obstacle))
                                .findFirst()
                                .orElse(obstacle)))
            .toList());
  }

  /** Much that stops a kernel is no obstacle at all, whatever else stands on its line. */
  private static boolean words(Diagnostic ofKernel, Diagnostic obstacle) {
    Span own = obstacle.span();
    Span its = ofKernel.span();
    return own.file().equals(its.file())
        && own.offset() == its.offset()
        && !InlinedCalls.isRecursion(ofKernel);
  }

  /** Those with one remedy stand together, in the order in which each kind first occurs. */
  static Rejection byKind(List<Diagnostic> obstacles) {
    return new Rejection(
        obstacles.stream()
            .distinct()
            .collect(
                Collectors.groupingBy(
                    obstacle ->
                        obstacle.remedy().orElse(obstacle.message()).replaceFirst("[,;(].*", ""),
                    LinkedHashMap::new,
                    Collectors.toList()))
            .values()
            .stream()
            .flatMap(List::stream)
            .toList());
  }

  /**
   * For a GPU the second route is much slower and has one entry point, so users learn why it was
   * taken.
   */
  static Compilation explained(Compilation whole, Rejection kernel) {
    Request request = whole.routine().request();
    Diagnostic reason = kernel.diagnostics().getFirst();
    return !request.device()
        ? whole
        : new Compilation(
            whole.routine(),
            whole.report(),
            Stream.concat(
                    whole.diagnostics().stream(),
                    Stream.of(
                        Diagnostic.note(
                            reason.span(),
                            "the host runs "
                                + request.name()
                                + " and gives the GPU only its loop nests, since it cannot be one kernel: "
                                + reason.message()
                                + reason.remedy().map(remedy -> " (" + remedy + ")").orElse(""))))
                .toList());
  }

  /** For a function that can be differentiated, but not for Python. */
  static Rejection unserved(Rejection kernel) {
    return new Rejection(
        kernel.diagnostics().stream()
            .map(
                error ->
                    error.withRemedy(
                        error.remedy().map(remedy -> remedy + "; or ").orElse("") + SERVED))
            .toList());
  }
}
