package org.polyad.core;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.SourceFile;
import org.polyad.core.source.Span;

/** Reads one source language. */
public interface FrontEnd {
  /** Gives a front end the files that a source names, such as C headers. */
  @FunctionalInterface
  interface Loader {
    /** The decoded file, or nothing if the path names no file. */
    Optional<SourceFile> load(String path);
  }

  /**
   * What a source needs besides its own text.
   *
   * @param macros as after -D: a name and its replacement
   * @param otherSources further files that may define the functions it calls
   */
  record Setup(
      List<String> includeFolders,
      Map<String, String> macros,
      List<SourceFile> otherSources,
      Loader loader) {}

  /**
   * A function that a file defines.
   *
   * @param whole the definition, with its body
   * @param exported false if it is static
   */
  record Definition(String name, Span nameSpan, Span whole, boolean exported) {}

  /**
   * A function with all that it calls, as far as that could be read.
   *
   * @param counts for each of its parameters, the first extent that it is declared with
   * @param exempt the stretches of source that are not to be differentiated
   * @param obstacles the errors, around each of which the program lacks a statement
   */
  record Translated(
      WholeProgram program,
      List<Optional<Expr>> counts,
      List<Span> exempt,
      List<Diagnostic> obstacles) {
    public Translated with(List<Diagnostic> others) {
      return new Translated(program, counts, exempt, others);
    }
  }

  /** What it takes to write a call of a function, in the file that defines it. */
  record Heading(String name, SourceFile file, List<Formal> parameters, Formal result) {}

  /**
   * A parameter or a result, as far as it takes to tell whether another function has its like.
   *
   * @param pointers how many lead to the base, not counting the dimensions of arrays
   * @param base the same text for the same type, in any source
   * @param number if the base is one, a type that holds its values
   */
  record Formal(String name, int pointers, String base, Optional<Type> number) {}

  /** A parsed file. Not thread-safe. */
  interface Unit {
    /** In source order. */
    List<Definition> definitions();

    /** The Java package of the source; empty if it has none. */
    default String packageName() {
      return "";
    }

    /**
     * One function in the IR, with its calls inlined.
     *
     * @throws Rejection if the function is missing or wrong, or uses something unsupported
     */
    Procedure lower(String name);

    /**
     * The same function with its calls and pointers as they are, if the language has such.
     *
     * @param chosen the parameters and globals that options name
     * @throws Rejection if not even its signature can be read
     */
    default Optional<Translated> translate(String name, Set<String> chosen) {
      return Optional.empty();
    }

    /**
     * About how many statements of the source {@link #lower} would take from the functions that
     * this one calls. It is quick, and records nothing about the build.
     */
    default double inlinedStatements(String name) {
      return 0;
    }

    /**
     * Searches a translated program for faults that only a kernel shows, such as a result that
     * depends on the threads.
     *
     * @return those errors, and warnings about directives that only a kernel follows
     */
    default List<Diagnostic> audit(WholeProgram program) {
      return List.of();
    }

    /** That of a function in any of the sources, if the language is one that trials can call. */
    default Optional<Heading> heading(String name) {
      return Optional.empty();
    }

    /** Whether the sources define a global, and give it no value. */
    default boolean isBlank(String global) {
      return false;
    }

    /**
     * The value of an option such as {@code --extent a=n*m}, over a lowered function's integer
     * parameters.
     *
     * @throws Rejection if the text is no integer expression of those
     */
    Expr lowerExtent(Procedure procedure, String text);
  }

  /**
   * Parses a file.
   *
   * @throws Rejection if it is too broken to list its functions
   */
  Unit parse(SourceFile source, Setup setup);
}
