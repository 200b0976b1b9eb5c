package org.polyad.lang.c.syntax;

import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTDeclarationStatement;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTMacroExpansionLocation;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorMacroExpansion;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTTranslationUnit;
import org.eclipse.cdt.core.dom.ast.IMacroBinding;
import org.polyad.core.source.Span;

/** The text of the attributes and storage classes that macros hide from the parser. */
final class Attributes {
  private static final Set<String> HIDDEN =
      Set.of("__attribute__", "__attribute", "__thread", "_Thread_local");

  private final TranslationUnit unit;

  /** Each expansion that holds one, by its position. */
  private final NavigableMap<Integer, IASTPreprocessorMacroExpansion> expansions = new TreeMap<>();

  Attributes(TranslationUnit unit) {
    this.unit = unit;
    IASTTranslationUnit tree = unit.tree();
    Stream.of(tree.getBuiltinMacroDefinitions(), tree.getMacroDefinitions())
        .flatMap(Arrays::stream)
        .filter(macro -> HIDDEN.contains(macro.getName().toString()))
        .flatMap(macro -> Arrays.stream(tree.getReferences(macro.getName().resolveBinding())))
        .map(IASTNode::getParent)
        .filter(IASTPreprocessorMacroExpansion.class::isInstance)
        .forEach(use -> expansions.put(Syntax.start(use), (IASTPreprocessorMacroExpansion) use));
  }

  /** That of an expansion as written, and of all the macros that it goes through. */
  private String text(IASTPreprocessorMacroExpansion use) {
    return Stream.concat(
            Stream.of(use.getMacroReference()), Arrays.stream(use.getNestedMacroReferences()))
        .map(IASTName::resolveBinding)
        .filter(IMacroBinding.class::isInstance)
        .map(macro -> ((IMacroBinding) macro).getExpansion())
        .filter(Objects::nonNull)
        .map(String::new)
        .collect(Collectors.joining(" ", unit.span(use).text() + " ", " "));
  }

  private String between(int from, int to) {
    return from > to
        ? ""
        : expansions.subMap(from, to).values().stream()
            .map(this::text)
            .collect(Collectors.joining());
  }

  /** Those of the whole file. */
  String all() {
    return between(0, Integer.MAX_VALUE);
  }

  String within(IASTNode node) {
    return between(Syntax.start(node), Syntax.end(node));
  }

  /** Those in front of a declaration, and those of this one of its declarators. */
  String of(IASTDeclarator declarator) {
    if (expansions.isEmpty()) {
      return "";
    }
    IASTNode declaration = declarator.getParent();
    List<IASTDeclarator> all = siblings(declarator);
    int at = all.indexOf(declarator);
    IASTNode whole =
        declaration.getParent() instanceof IASTDeclarationStatement statement
            ? statement
            : declaration;
    int from =
        Arrays.stream(whole.getParent().getChildren())
            .mapToInt(Syntax::end)
            .filter(end -> end <= Syntax.start(whole))
            .max()
            .orElse(Syntax.start(whole.getParent()));
    int to =
        declaration instanceof IASTFunctionDefinition function
            ? Syntax.start(function.getBody())
            : at + 1 < all.size() ? Syntax.start(all.get(at + 1)) : Syntax.end(declaration);
    // One macro may write several declarations.
    String around =
        Arrays.stream(Declarators.name(declarator).getNodeLocations())
            .filter(IASTMacroExpansionLocation.class::isInstance)
            .map(location -> ((IASTMacroExpansionLocation) location).getExpansion())
            .filter(expansions::containsValue)
            .map(this::text)
            .collect(Collectors.joining());
    return between(from, Syntax.start(all.getFirst()))
        + between(Syntax.start(declarator), to)
        + around;
  }

  private static List<IASTDeclarator> siblings(IASTDeclarator declarator) {
    return declarator.getParent() instanceof IASTSimpleDeclaration simple
        ? List.of(simple.getDeclarators())
        : List.of(declarator);
  }

  /** The text in which a declarator may have an asm label, which the parser skips. */
  String behind(IASTDeclarator declarator) {
    if (!(declarator.getParent() instanceof IASTSimpleDeclaration declaration)) {
      return "";
    }
    List<IASTDeclarator> all = siblings(declarator);
    int at = all.indexOf(declarator);
    Span whole = unit.span(declaration);
    Span own = unit.span(declarator);
    int end =
        at + 1 < all.size() ? unit.span(all.get(at + 1)).offset() : whole.offset() + whole.length();
    String macros =
        Arrays.stream(declaration.getNodeLocations())
            .filter(IASTMacroExpansionLocation.class::isInstance)
            .map(location -> ((IASTMacroExpansionLocation) location).getExpansion())
            .filter(
                use -> unit.span(use).offset() >= own.offset() && unit.span(use).offset() <= end)
            .map(this::text)
            .collect(Collectors.joining());
    return new Span(own.file(), own.offset(), Math.max(own.length(), end - own.offset())).text()
        + " "
        + macros;
  }
}
