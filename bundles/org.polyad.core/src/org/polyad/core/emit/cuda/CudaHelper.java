package org.polyad.core.emit.cuda;

import java.util.List;
import java.util.Locale;
import org.polyad.core.emit.text.Resources;

/**
 * The definitions that generated CUDA may need beyond C's, each after those that it uses. Each is a
 * file in {@code helpers}.
 */
enum CudaHelper {
  JOB,
  EXACT_FLOAT,
  BUFFER(JOB),
  ZEROS(BUFFER),
  COPY(JOB),
  MIRROR(BUFFER, COPY),
  FETCH(COPY),
  STORE(COPY),
  HOST_ZEROS(JOB),
  HOST_TAPE(JOB),
  VISITOR(HOST_ZEROS, COPY),
  WARY_MIRROR(MIRROR, HOST_ZEROS),
  TAPES,
  LAUNCH(JOB),
  ONE_THREAD(LAUNCH),
  GRIDS(LAUNCH),
  THREADS(GRIDS),
  MEASURE(THREADS, BUFFER, HOST_ZEROS, COPY),
  TEAMS(GRIDS),
  SHRINK(GRIDS),
  BLOCK_SUM(GRIDS),
  ADD_COPIES(TEAMS, BLOCK_SUM),
  STAND_IN(ZEROS, THREADS),
  ISNORMAL,
  ATTEMPT(JOB),
  NEST(ATTEMPT, MIRROR);

  private final List<CudaHelper> needs;

  CudaHelper(CudaHelper... needs) {
    this.needs = List.of(needs);
  }

  String text() {
    return Resources.text(CudaHelper.class, "helpers/" + name().toLowerCase(Locale.ROOT) + ".cu");
  }

  List<CudaHelper> needs() {
    return needs;
  }

  /** The name of the function or the type that it is for. */
  String word() {
    return "polyad_" + name().toLowerCase(Locale.ROOT);
  }
}
