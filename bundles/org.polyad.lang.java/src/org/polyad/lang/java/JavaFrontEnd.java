package org.polyad.lang.java;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.jdt.core.dom.MethodDeclaration;
import org.eclipse.jdt.core.dom.Modifier;
import org.polyad.core.FrontEnd;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Procedure;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.SourceFile;
import org.polyad.core.source.Span;

/**
 * Reads the static methods of .java files, through JDT. The include folders are the source path.
 */
public final class JavaFrontEnd implements FrontEnd {
  @Override
  public Unit parse(SourceFile source, Setup setup) {
    return new JavaUnit(new Sources(source, setup));
  }

  private record JavaUnit(Sources sources) implements Unit {
    @Override
    public List<Definition> definitions() {
      return sources.staticMethods().stream()
          .map(
              method ->
                  new Definition(
                      method.getName().getIdentifier(),
                      Sources.span(method.getName()),
                      Sources.span(method),
                      Modifier.isPublic(method.getModifiers())))
          .toList();
    }

    @Override
    public String packageName() {
      return sources.packageName();
    }

    @Override
    public Procedure lower(String name) {
      return Wraparound.respect(
          new Signature(new Lowering(sources, Optional.empty())).procedure(method(name)));
    }

    @Override
    public Optional<Translated> translate(String name, Set<String> chosen) {
      return Optional.of(Translation.of(sources, method(name)));
    }

    @Override
    public double inlinedStatements(String name) {
      return Translation.inlinedStatements(sources, method(name));
    }

    private MethodDeclaration method(String name) {
      List<MethodDeclaration> named =
          sources.staticMethods().stream()
              .filter(method -> method.getName().getIdentifier().equals(name))
              .toList();
      if (named.isEmpty()) {
        throw Rejection.at(
            new Span(sources.main(), 0, 0),
            "this file has no static method called " + name,
            "choose one of: "
                + definitions().stream()
                    .map(Definition::name)
                    .distinct()
                    .collect(Collectors.joining(", ")));
      }
      if (named.size() > 1) {
        throw Sources.error(
            named.get(1).getName(),
            "several static methods are called " + name,
            "call the one that you mean from a method with a name of its own");
      }
      return named.getFirst();
    }

    @Override
    public Expr lowerExtent(Procedure procedure, String text) {
      throw Rejection.at(
          procedure.span(), "a Java array knows its own length", "leave out --extent");
    }
  }
}
