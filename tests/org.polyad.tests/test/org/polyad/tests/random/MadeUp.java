package org.polyad.tests.random;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.polyad.tests.rig.Kernel;
import org.polyad.tests.rig.Places;

/** A random program, whose {@code toString} is a kernel file that can be kept as a test. */
interface MadeUp {
  String name();

  /** Everything that one cut makes of it. */
  Stream<? extends MadeUp> reductions();

  /** Writes the file. */
  default Kernel save(Path folder) {
    return Kernel.read(Places.write(folder.resolve(name() + ".c"), toString()));
  }
}
