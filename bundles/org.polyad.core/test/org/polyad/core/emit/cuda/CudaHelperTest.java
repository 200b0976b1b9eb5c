package org.polyad.core.emit.cuda;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.polyad.core.emit.c.CHelper;
import org.polyad.core.emit.c.CPreamble;

/** A whole program may need any of its run's helpers beside any of CUDA's. */
class CudaHelperTest {
  @Test
  void allHelpersAreValidTogether(@TempDir Path folder) throws IOException {
    CPreamble preamble = new CPreamble();
    CudaFile.Shared shared = CudaEmitter.start(preamble);
    Stream.concat(
            Stream.of(CHelper.AS_WRITTEN_IN_CUDA, CHelper.CLASSES, CHelper.COUNT, CHelper.OVERLAP),
            Stream.of(CHelper.values()).dropWhile(helper -> helper != CHelper.AS_WRITTEN))
        .forEach(preamble::use);
    shared.helpers().addAll(List.of(CudaHelper.values()));
    Files.writeString(
        folder.resolve("all.cu"),
        "#define POLYAD_SAY(text) text\n" + preamble.inCuda() + shared.hidden(List.of()));
    new Emulation(folder).compileForBoth("all.cu");
  }
}
