package org.polyad.run;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.polyad.core.FrontEnd;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.driver.Compiler;
import org.polyad.core.emit.c.CEmitter;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Procedure;
import org.polyad.core.source.SourceFile;

/**
 * A generated function, and the original to hold it against.
 *
 * @param sources the user's own C, so that the reference owes nothing to Polyad. Without it, the
 *     reference is the original as Polyad prints it, sequential and unscheduled.
 * @param java present if the function is to be printed in Java
 * @param declarations present if there is a set-up function, or the function is no kernel
 */
public record Subject(
    Routine routine,
    Optional<Sources> sources,
    Optional<JavaCode> java,
    Optional<Declarations> declarations) {
  /**
   * What a trial needs to know of a program with state: the function with its types as they are.
   *
   * @param blank the globals that have no initial value
   */
  public record Declarations(
      FrontEnd.Translated program,
      Set<String> blank,
      FrontEnd.Heading function,
      Optional<FrontEnd.Heading> setUp) {}

  /**
   * The generated class, and the user's Java if the original is in Java.
   *
   * @param files those that were read, the first of which defines the method
   * @param sourcePath the folders that hold packages, besides that of the first file
   */
  public record JavaCode(
      String packageName, String className, List<SourceFile> files, List<Path> sourcePath) {}

  /** For C and CUDA. */
  public Subject(Routine routine, Optional<Sources> sources) {
    this(routine, sources, Optional.empty(), Optional.empty());
  }

  /** The original as Polyad prints it, sequential and unscheduled. */
  Routine plainOriginal(String name) {
    return plain(routine.original(), name, routine.request().extents());
  }

  /** The same for two functions that compute the same in the same words. */
  public static String plainText(Procedure original) {
    return CEmitter.emit(plain(original, "polyad_plain", Map.of())).source();
  }

  private static Routine plain(Procedure original, String name, Map<String, Expr> extents) {
    Request plain =
        new Request(
            Request.Mode.PRIMAL,
            name,
            Optional.empty(),
            Optional.empty(),
            false,
            false,
            OptionalInt.empty(),
            extents,
            0);
    return Compiler.compile(original, plain).routine();
  }

  /** C files, the first of which defines the function, and the flags of each. */
  public record Sources(List<SourceFile> files, List<Flags> flags) {}

  /**
   * How the user's build compiles a file.
   *
   * @param preprocessor macros, folders and forced headers, which the generated header may need too
   * @param dialect the rest, such as -std=c11
   * @param openMp whether it has OpenMP, and is read as such
   */
  public record Flags(List<String> preprocessor, List<String> dialect, boolean openMp) {}
}
