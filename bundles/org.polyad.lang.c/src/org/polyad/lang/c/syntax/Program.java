package org.polyad.lang.c.syntax;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.polyad.core.FrontEnd.Setup;
import org.polyad.core.source.SourceFile;
import org.polyad.core.source.Span;
import org.polyad.lang.c.preprocess.Build;

/** The file that was asked for, and the further files that may define what it calls. */
public final class Program {
  private final Sources sources = new Sources();
  private final Function<SourceFile, Build> builds;
  private final Setup setup;
  private final TranslationUnit main;
  private final List<TranslationUnit> others = new ArrayList<>();

  /** Every file has the folders and macros of the setup, and no compiler can be asked. */
  public Program(SourceFile source, Setup setup) {
    this(source, setup, file -> Build.plain(setup.includeFolders(), setup.macros()));
  }

  public Program(SourceFile source, Setup setup, Function<SourceFile, Build> builds) {
    this.setup = setup;
    this.builds = builds;
    SourceSize.checkAll(Stream.concat(Stream.of(source), setup.otherSources().stream()).toList());
    this.main = parse(source);
  }

  private TranslationUnit parse(SourceFile source) {
    return new TranslationUnit(source, builds.apply(source), setup.loader(), sources);
  }

  /**
   * Tells each file's build what decided how these names, and all that they reach, were read.
   *
   * @param intrinsic the functions whose declarations and definitions were not looked at
   * @throws org.polyad.core.source.Rejection if they were read on a guess, or mean something else
   *     under the build's flags
   */
  public void settle(Collection<String> names, Set<String> intrinsic) {
    Dependencies.settle(Stream.concat(Stream.of(main), others.stream()).toList(), names, intrinsic);
  }

  public TranslationUnit main() {
    return main;
  }

  /** The further files, which are parsed when first needed. */
  public List<TranslationUnit> others() {
    while (others.size() < setup.otherSources().size()) {
      others.add(parse(setup.otherSources().get(others.size())));
    }
    return List.copyOf(others);
  }

  /** Those of the further files that have been needed so far. */
  public List<TranslationUnit> parsedOthers() {
    return List.copyOf(others);
  }

  public Span span(IASTNode node) {
    return main.span(node);
  }

  /** The file, with its headers, that holds a node. */
  public TranslationUnit unit(IASTNode node) {
    return others.stream()
        .filter(unit -> unit.tree() == node.getTranslationUnit())
        .findFirst()
        .orElse(main);
  }

  /**
   * The pragma that names the derivatives of a function, in the file that calls it or in the first.
   */
  public Optional<Directive> derivative(String name, TranslationUnit from) {
    return from.pragmas().derivative(name).or(() -> main.pragmas().derivative(name));
  }

  /** Those that the files define, the first file's first. */
  public Stream<Subroutine> functions() {
    return Stream.concat(Stream.of(main()), others().stream())
        .flatMap(unit -> unit.functions().stream());
  }

  /** Whether the sources define a global, and give it no value. */
  public boolean isBlank(String name) {
    List<IASTDeclarator> definitions =
        Stream.concat(Stream.of(main()), parsedOthers().stream())
            .flatMap(unit -> unit.declarators(name).stream())
            .filter(one -> !Declarators.definesNothing(one))
            .toList();
    return !definitions.isEmpty()
        && definitions.stream().allMatch(one -> one.getInitializer() == null);
  }
}
