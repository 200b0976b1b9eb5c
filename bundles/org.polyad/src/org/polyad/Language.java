package org.polyad;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.polyad.core.FrontEnd;
import org.polyad.core.source.SourceFile;
import org.polyad.files.FileFailure;
import org.polyad.lang.c.CFrontEnd;
import org.polyad.lang.c.preprocess.Build;
import org.polyad.lang.java.JavaFrontEnd;
import org.polyad.lang.loop.LoopFrontEnd;

/** The source languages. A front end's classes load only when one of its files is read. */
enum Language {
  C,
  JAVA,
  LOOP;

  private static final String AVAILABLE =
      "Polyad reads C (.c), Java (.java) and its loop language (.loop)";

  static Optional<Language> find(Path file) {
    String extension = extension(file);
    if (extension.equals("c")) {
      return Optional.of(C);
    }
    if (extension.equals("java")) {
      return Optional.of(JAVA);
    }
    return extension.equalsIgnoreCase("loop") ? Optional.of(LOOP) : Optional.empty();
  }

  static Language of(Path file) {
    return find(file)
        .orElseThrow(() -> new FileFailure(file + " " + kind(extension(file)) + "; " + AVAILABLE));
  }

  /** Only C asks for the builds. */
  FrontEnd frontEnd(Function<SourceFile, Build> builds) {
    return switch (this) {
      case C -> new CFrontEnd(builds);
      case JAVA -> new JavaFrontEnd();
      case LOOP -> new LoopFrontEnd();
    };
  }

  /** The default comes first. */
  List<Target> targets() {
    return switch (this) {
      case C -> List.of(Target.OPENMP, Target.C, Target.CUDA);
      case JAVA -> List.of(Target.JAVA);
      case LOOP -> List.of(Target.values());
    };
  }

  Target target(Optional<Target> asked) {
    Target target = asked.orElse(targets().getFirst());
    if (!targets().contains(target)) {
      throw new FileFailure(
          "--target "
              + target
              + " does not go with a source in "
              + (this == C ? "C" : "Java")
              + "; leave it out");
    }
    return target;
  }

  private static String kind(String extension) {
    return switch (extension.toLowerCase(Locale.ROOT)) {
      case "f", "for", "ftn", "f77", "f90", "f95", "f03", "f08" ->
          "is Fortran, which is not supported";
      case "c", "cc", "cpp", "cxx", "c++", "hh", "hpp", "hxx" -> "is C++, which is not supported";
      case "cu" -> "is CUDA, which is not supported as a source";

      case "h" -> "is a header: name a .c file that includes it";
      default -> "has no extension that names a language";
    };
  }

  private static String extension(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.contains(".") ? name.substring(name.lastIndexOf('.') + 1) : "";
  }
}
