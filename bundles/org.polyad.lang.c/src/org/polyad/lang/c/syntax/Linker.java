package org.polyad.lang.c.syntax;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.polyad.core.source.Rejection;

/** Finds what a name in one of a program's files stands for, as the linker would. */
public final class Linker {
  private static final Pattern CLEANUP = Pattern.compile("\\b_*cleanup_*\\s*\\(");

  private static final Pattern CONST =
      Pattern.compile("__attribute_*\\s*\\(\\s*\\((?:[\\w\\s]*,)*\\s*_*const_*\\s*[,)]");

  /** Functions of C and POSIX that a user may declare, and that Polyad calls as they are. */
  private static final Set<String> LIBRARY =
      Set.of(
          """
          atof atoi atol atoll difftime erand48 getchar getpid isalnum isalpha isatty isblank iscntrl
          isdigit isgraph islower isprint ispunct isspace isupper isxdigit jrand48 lrand48 mrand48
          nrand48 rand_r random sleep srandom strcmp strlen strncmp sysconf tolower toupper usleep
          """
              .strip()
              .split("\\s+"));

  private record Name(String text, TranslationUnit unit) {}

  private final Program program;
  private final Map<TranslationUnit, Attributes> attributes = new HashMap<>();
  private final Map<Name, Linkage> linkages = new HashMap<>();

  public Linker(Program program) {
    this.program = program;
  }

  private Attributes attributes(TranslationUnit unit) {
    return attributes.computeIfAbsent(unit, Attributes::new);
  }

  /** Of a name with these declarations, some of which may stand in a block. */
  public Linkage linkage(String name, List<IASTDeclarator> declarators, TranslationUnit unit) {
    List<IASTDeclarator> all = new ArrayList<>(declarators);
    unit.function(name).ifPresent(function -> all.add(function.definition().getDeclarator()));
    return Linkage.of(name, all, unit, attributes(unit));
  }

  public Linkage linkage(String name, TranslationUnit unit) {
    return linkages.computeIfAbsent(
        new Name(name, unit), key -> linkage(name, unit.declarators(name), unit));
  }

  /**
   * The definition that a call runs. A weak one is none: any file of the program, seen or not, may
   * replace it.
   */
  public Optional<Subroutine> function(String name, Linkage linkage, TranslationUnit from) {
    return strong(name, from)
        .or(
            () ->
                Stream.concat(Stream.of(program.main()), program.others().stream())
                    .flatMap(
                        unit ->
                            Stream.of(name, linkage.symbol())
                                .filter(other -> isExported(other, unit))
                                .filter(
                                    other -> linkage(other, unit).symbol().equals(linkage.symbol()))
                                .flatMap(other -> strong(other, unit).stream()))
                    .findFirst());
  }

  /** Whether some file has a weak definition of a function. */
  public boolean hasDefault(String name) {
    return Stream.concat(Stream.of(program.main()), program.others().stream())
        .anyMatch(unit -> isDefined(name, unit) && linkage(name, unit).weak());
  }

  private boolean isDefined(String name, TranslationUnit unit) {
    return unit.function(name).isPresent() || linkage(name, unit).alias().isPresent();
  }

  private boolean isExported(String name, TranslationUnit unit) {
    return unit.function(name)
        .map(Subroutine::isExported)
        .orElseGet(() -> unit.declarators(name).stream().noneMatch(Declarators::isStatic));
  }

  private Optional<Subroutine> strong(String name, TranslationUnit unit) {
    Linkage linkage = linkage(name, unit);
    return linkage.weak() ? Optional.empty() : unit.function(linkage.alias().orElse(name));
  }

  /** Whether attributes may make the system call a function, as before and after main. */
  boolean runsByItself(Subroutine function) {
    String hidden = attributes(function.unit()).all();
    return Stream.of("constructor", "destructor", "cleanup").anyMatch(hidden::contains);
  }

  /** Whether a second name may reach a variable. */
  public boolean isAliased(String name, TranslationUnit unit) {
    String hidden = attributes(unit).all();
    return hidden.contains("alias") && Syntax.mentions(hidden, name)
        || unit.pragmas().of("weak").stream()
            .anyMatch(pragma -> Syntax.mentions(pragma.text(), name));
  }

  /** Whether a function without a body is declared, or known, to touch no global. */
  public boolean touchesNoGlobals(String name, TranslationUnit unit) {
    return isStateless(name, unit)
        || Stream.of(unit, program.main())
            .flatMap(file -> file.pragmas().of("polyad").stream())
            .anyMatch(pragma -> pragma.lists("no_globals", name));
  }

  /** Whether such a function has no state either, unless it is one of the library's generators. */
  public boolean isStateless(String name, TranslationUnit unit) {
    return LIBRARY.contains(name)
        || unit.declarators(name).stream()
            .anyMatch(declarator -> CONST.matcher(attributes(unit).of(declarator)).find());
  }

  /** Refuses a function that runs more than its text says, or that another may stand in for. */
  public void check(Subroutine function) {
    TranslationUnit unit = function.unit();
    if (CLEANUP.matcher(attributes(unit).within(function.definition().getBody())).find()) {
      throw Rejection.at(
          unit.span(function.nameNode()),
          function.name() + " has a variable with the attribute cleanup, which is not supported",
          "call the function yourself");
    }
    for (Directive pragma : unit.pragmas().of("omp")) {
      if (pragma.has("variant") && (pragma.has("begin") || declaresNext(pragma, function))) {
        throw Rejection.at(
            pragma.span(),
            "which variant of a function runs depends on the compiler and the threads",
            "call the variant by its own name");
      }
    }
  }

  /** Whether the first declaration after a pragma is one of a function. */
  private static boolean declaresNext(Directive pragma, Subroutine function) {
    TranslationUnit unit = function.unit();
    return Arrays.stream(unit.tree().getDeclarations())
        .filter(
            next ->
                unit.span(next).file().equals(pragma.span().file())
                    && unit.span(next).offset() > pragma.span().offset())
        .findFirst()
        .filter(
            next ->
                next == function.definition()
                    || unit.declarators(function.name()).stream()
                        .anyMatch(one -> one.getParent() == next))
        .isPresent();
  }
}
