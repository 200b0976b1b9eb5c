package org.polyad.core.whole;

import java.util.Optional;
import org.polyad.core.Compilation;
import org.polyad.core.Request;
import org.polyad.core.device.DeviceProgram;
import org.polyad.core.driver.Compiler;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.source.Rejection;

/** Decides where each routine of a loop nest runs: on a GPU if it has parallel work for one. */
final class Sites {
  private Sites() {}

  /**
   * @param part for the host
   * @param whole for the program
   * @throws Rejection if the nest is better left as statements
   */
  static Compilation compile(Procedure nest, Request part, Request whole) {
    if (!whole.device()) {
      return Compiler.compile(nest, part);
    }
    return onDevice(nest, part.onDevice()).orElseGet(() -> besideDevice(nest, part));
  }

  private static Optional<Compilation> onDevice(Procedure nest, Request request) {
    try {
      return Optional.of(Compiler.compile(nest, request))
          .filter(code -> DeviceProgram.of(code.routine()).isParallel());
    } catch (Rejection beyondLimits) {
      return Optional.empty();
    }
  }

  /** The only tape that grows in a CUDA file is the program's own. */
  private static Compilation besideDevice(Procedure nest, Request request) {
    Compilation code = Compiler.compile(nest, request);
    if (Stmts.all(code.routine().procedure().body()).stream()
        .anyMatch(Stmt.Push.class::isInstance)) {
      throw Rejection.at(nest.span(), "this loop needs a tape");
    }
    return code;
  }
}
