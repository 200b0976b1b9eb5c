package org.polyad.core.whole;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.polyad.core.Compilation;
import org.polyad.core.Request;
import org.polyad.core.device.DeviceProgram;
import org.polyad.core.driver.Compiler;
import org.polyad.core.ir.Procedure;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/** Decides where each routine of a loop nest runs: on a GPU if it has parallel work for one. */
final class Sites {
  private Sites() {}

  /**
   * @param part for the host
   * @param whole for the program
   */
  static Compilation compile(Procedure nest, Request part, Request whole) {
    return Optional.of(part)
        .filter(any -> whole.device())
        .flatMap(any -> onDevice(nest, part.onDevice()))
        .orElseGet(() -> Compiler.compile(nest, part));
  }

  /** Tells users which nests have their derivative on the GPU. */
  static String remark(List<Kernel> nests) {
    String places =
        nests.stream()
            .filter(nest -> nest.derivative().routine().request().device())
            .map(Kernel::span)
            .sorted(
                Comparator.comparing((Span span) -> span.file().name())
                    .thenComparingInt(Span::line))
            .map(span -> span.file().shortName() + ":" + span.line())
            .distinct()
            .collect(Collectors.joining(", "));
    return places.isEmpty()
        ? "No loop has its derivative on the GPU."
        : "These loops have their derivatives on the GPU, and copy their arrays there and back each time: "
            + places
            + ".";
  }

  private static Optional<Compilation> onDevice(Procedure nest, Request request) {
    try {
      return Optional.of(Compiler.compile(nest, request))
          .filter(code -> DeviceProgram.of(code.routine()).isParallel());
    } catch (Rejection beyondLimits) {
      return Optional.empty();
    }
  }
}
