package org.polyad.lang.c.translate;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.ICompositeType;
import org.eclipse.cdt.core.dom.ast.IFunction;
import org.eclipse.cdt.core.dom.ast.IFunctionType;
import org.eclipse.cdt.core.dom.ast.IType;
import org.eclipse.cdt.core.dom.ast.IVariable;
import org.eclipse.cdt.internal.core.dom.parser.ITypeContainer;
import org.polyad.core.ir.Home;
import org.polyad.lang.c.syntax.Declarators;
import org.polyad.lang.c.syntax.Program;
import org.polyad.lang.c.syntax.Subroutine;
import org.polyad.lang.c.syntax.Syntax;

/**
 * Decides where generated code gets each declaration from. It includes the user's headers only as
 * far as the signature's types need them, since a header may define what the original defines too.
 */
final class Homes {
  private final Program program;

  /** The last type of the signature that stands in a header. */
  private final Optional<IASTNode> last;

  /** The signature has the types of the chosen globals too. */
  Homes(Program program, Subroutine entry, Set<String> chosen) {
    this.program = program;
    Set<IASTNode> found = new HashSet<>();
    if (entry.nameNode().resolveBinding() instanceof IFunction function) {
      collect(function.getType(), found);
    }
    chosen.stream()
        .flatMap(name -> program.main().declarators(name).stream())
        .forEach(
            declarator -> {
              if (Declarators.name(declarator).resolveBinding() instanceof IVariable global) {
                collect(global.getType(), found);
              }
            });
    this.last =
        found.stream()
            .filter(type -> !program.main().isInSource(type) && system(type).isEmpty())
            .max(Comparator.comparingInt(Syntax::start));
  }

  private static void collect(IType type, Set<IASTNode> found) {
    switch (type) {
      case ITypeContainer container -> collect(container.getType(), found);
      case IFunctionType function ->
          Stream.concat(
                  Stream.of(function.getReturnType()), Stream.of(function.getParameterTypes()))
              .forEach(part -> collect(part, found));
      case ICompositeType aggregate
          when Declarators.definition(aggregate).filter(found::add).isPresent() ->
          Stream.of(aggregate.getFields()).forEach(field -> collect(field.getType(), found));
      default -> {}
    }
  }

  /** The header of the system's that declares something. */
  Optional<Home> system(IASTNode declaration) {
    return Optional.of(program.span(declaration).file().name())
        .filter(name -> name.startsWith("<"))
        .map(name -> new Home.Standard(name.substring(1, name.length() - 1)));
  }

  /** Of a declaration in any file, and in the first file of the same thing. */
  Home of(IASTNode declaration, Stream<? extends IASTNode> inMain) {
    return system(declaration)
        .or(
            () ->
                last.filter(type -> inMain.anyMatch(own -> program.main().comesWith(type, own)))
                    .map(type -> quoted(program.main().preambleFor(type))))
        .orElse(Home.SOURCE);
  }

  /** Of a function or a variable. */
  Home of(IASTDeclarator declarator) {
    return of(
        declarator, program.main().declarators(Declarators.name(declarator).toString()).stream());
  }

  /** The system's headers declare only stand-ins for the functions that the user may define too. */
  Home ofFunction(IASTDeclarator declarator) {
    Home home = of(declarator);
    return home.system() ? Home.SOURCE : home;
  }

  /** For what generated code cannot declare itself. */
  Home included(IASTNode use) {
    return quoted(program.unit(use).preambleFor(use));
  }

  private static Home quoted(List<String> lines) {
    return lines.isEmpty() ? Home.SOURCE : new Home.Quoted(lines);
  }
}
