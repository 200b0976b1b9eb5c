package org.polyad.core.library;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.ir.External;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Type;

/**
 * How C calls a routine without the library's headers. One of Fortran's gets a function in front of
 * it that takes scalars by value, as the IR does.
 *
 * @param aliased whether it is declared under a name of Polyad's, which needs a GNU extension
 */
record CInterface(Symbol symbol, boolean aliased) {
  private static final String ALIAS =
      """
      #ifndef POLYAD_LINKED_AS
      #ifdef __APPLE__
      #define POLYAD_LINKED_AS(name) __asm__("_" name)
      #else
      #define POLYAD_LINKED_AS(name) __asm__(name)
      #endif
      #endif
      """;

  External external() {
    String name = symbol.fortran() ? "polyad_" + symbol.stem() : declared();
    return new External(
        name,
        new Home.Quoted((aliased ? ALIAS : "") + (symbol.fortran() ? wrapper(name) : prototype())),
        Optional.empty(),
        Optional.empty(),
        false,
        Optional.of(symbol));
  }

  private String declared() {
    return (aliased ? "polyad_" : "") + symbol.name();
  }

  private String end() {
    return aliased ? "\n    POLYAD_LINKED_AS(\"" + symbol.name() + "\");" : ";";
  }

  private String prototype() {
    return listed(result() + " " + declared(), symbol.formals().stream().map(this::parameter))
        + end();
  }

  /** gfortran's code may rely on the hidden lengths, and other code ignores them. */
  private String wrapper(String name) {
    List<Formal> formals = Binding.formals(symbol);
    int lengths = (int) formals.stream().filter(one -> one.kind() == Formal.Kind.OPTION).count();
    Stream<String> types =
        Stream.concat(
            formals.stream().map(this::pointer),
            Collections.nCopies(lengths, "unsigned long").stream());
    Stream<String> passed =
        Stream.concat(
            formals.stream().map(formal -> (formal.isArray() ? "" : "&") + formal.spelling()),
            Collections.nCopies(lengths, "1").stream());
    boolean returns = symbol.result().isPresent() && !symbol.isLapack();
    String call = listed((returns ? "    return " : "    ") + declared(), passed) + ";\n";
    return listed((returns ? result() : "void") + " " + declared(), types)
        + end()
        + "\n"
        + listed("static " + result() + " " + name, symbol.formals().stream().map(this::parameter))
        + "\n{\n"
        + (symbol.isLapack()
            ? "    " + result() + " result = 0;\n" + call + "    return result;\n"
            : call)
        + "}";
  }

  private String result() {
    return symbol.result().map(CInterface::spelling).orElse("void");
  }

  private String parameter(Formal formal) {
    return (formal.isArray() ? pointer(formal) : spelling(symbol.type(formal)) + " ")
        + formal.spelling();
  }

  private String pointer(Formal formal) {
    boolean written = formal == Formal.RESULT || symbol.operation().writes(formal);
    return (written ? "" : "const ") + spelling(symbol.type(formal)) + " *";
  }

  private static String spelling(Type type) {
    return type.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  /** In parentheses after a head, on lines of moderate length. */
  private static String listed(String head, Stream<String> items) {
    return (head + items.collect(Collectors.joining(", ", "(", ")")))
        .replaceAll("(?=.{101})(.{1,99},) ", "$1\n        ");
  }
}
