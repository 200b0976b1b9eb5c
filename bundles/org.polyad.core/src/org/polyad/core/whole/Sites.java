package org.polyad.core.whole;

import java.util.Optional;
import org.polyad.core.Compilation;
import org.polyad.core.Request;
import org.polyad.core.device.DeviceProgram;
import org.polyad.core.driver.Compiler;
import org.polyad.core.ir.Procedure;
import org.polyad.core.source.Rejection;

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

  private static Optional<Compilation> onDevice(Procedure nest, Request request) {
    try {
      return Optional.of(Compiler.compile(nest, request))
          .filter(code -> DeviceProgram.of(code.routine()).isParallel());
    } catch (Rejection beyondLimits) {
      return Optional.empty();
    }
  }
}
