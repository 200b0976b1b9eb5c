package org.polyad.core.emit.cuda;

import java.util.ArrayList;
import java.util.List;
import org.polyad.core.Routine;
import org.polyad.core.device.DeviceLimits;
import org.polyad.core.device.DeviceProgram;
import org.polyad.core.emit.c.CEmitter;
import org.polyad.core.emit.c.CPreamble;
import org.polyad.core.emit.text.Code;
import org.polyad.core.library.Library;
import org.polyad.core.source.Diagnostic;

/** Prints a whole program as CUDA: its procedures for the host, and its loop nests for the GPU. */
final class CudaProgram {
  private final Routine routine;
  private final List<Diagnostic> warnings = new ArrayList<>();

  private CudaProgram(Routine routine) {
    this.routine = routine;
  }

  static CudaEmitter.Files emit(Routine routine) {
    CudaProgram program = new CudaProgram(routine);
    Code remark = new Code();
    remark.comment(
        "There is no "
            + CudaEmitter.deviceEntry(routine)
            + ": the host runs this program, and copies the arrays of each parallel loop nest to the GPU and back.");
    CEmitter.Files files =
        CEmitter.emitInCuda(routine, CudaEmitter.GUARD, "\n" + remark, program::kernels);
    return new CudaEmitter.Files(
        files.header(),
        files.source(),
        DeviceLimits.warnings(routine, program.warnings),
        files.loans());
  }

  private String kernels(CPreamble preamble) {
    CudaFile.Shared shared = CudaEmitter.start(preamble);
    routine.kernels().forEach(kernel -> shared.outermost().add(kernel.procedure().name()));
    List<String> definitions = new ArrayList<>();
    for (Routine given : routine.kernels()) {
      // A header that a packed struct needs may declare a library's routines with other types.
      Routine kernel = given.withBody(Library.forC(given.procedure(), true));
      boolean remote = kernel.request().device();
      CudaFile file =
          new CudaFile(
              kernel, remote ? DeviceProgram.of(kernel) : DeviceProgram.onHost(kernel), shared);
      definitions.addAll(CudaEmitter.definitions(file));
      definitions.add(remote ? new CudaNest(file).onDevice() : new CudaNest(file).onHost());
      if (remote) {
        warnings.addAll(DeviceLimits.warnings(kernel, file.program()));
      }
    }
    return definitions.isEmpty() ? "" : shared.hidden(definitions);
  }
}
