package org.polyad.lang.c.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTCompositeTypeSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTEnumerationSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTMacroExpansionLocation;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorMacroExpansion;
import org.eclipse.cdt.core.dom.ast.IASTProblemDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclaration;
import org.polyad.core.source.Span;
import org.polyad.lang.c.preprocess.Relevance.Reach;

/**
 * The declarations of one file that a function reaches. It goes by names alone, so it may find too
 * many and never too few.
 */
final class Dependencies {
  private final TranslationUnit unit;
  private final Map<String, List<IASTDeclaration>> declaring = new HashMap<>();
  private final Set<IASTDeclaration> reached = new LinkedHashSet<>();
  private final Set<String> names = new HashSet<>();
  private final Set<String> globals = new HashSet<>();

  private final Set<String> intrinsic;

  private Dependencies(TranslationUnit unit, Set<String> intrinsic) {
    this.intrinsic = intrinsic;
    this.unit = unit;
    for (IASTDeclaration declaration : unit.tree().getDeclarations()) {
      declared(declaration)
          .forEach(
              name -> declaring.computeIfAbsent(name, key -> new ArrayList<>()).add(declaration));
    }
  }

  /** See {@link Program#settle}. */
  static void settle(List<TranslationUnit> units, Collection<String> roots, Set<String> intrinsic) {
    if (units.stream().allMatch(unit -> unit.relevance().isTrivial())) {
      return;
    }
    List<Dependencies> all = units.stream().map(unit -> new Dependencies(unit, intrinsic)).toList();
    Set<String> shared = new HashSet<>(roots);
    int known = -1;
    while (known < shared.size()) {
      known = shared.size();
      for (Dependencies each : all) {
        each.follow(shared);
        shared.addAll(each.globals);
      }
    }
    all.forEach(Dependencies::settle);
  }

  private void follow(Set<String> roots) {
    globals.addAll(roots);
    Deque<String> pending = new ArrayDeque<>(roots);
    names.addAll(roots);
    while (!pending.isEmpty()) {
      for (IASTDeclaration declaration : declaring.getOrDefault(pending.remove(), List.of())) {
        if (reached.add(declaration) && !isStandardFunction(declaration)) {
          for (IASTName name : Syntax.find(declaration, IASTName.class)) {
            String text = name.toString();
            if (intrinsic.contains(text)) {
              continue;
            }
            if (declaring.containsKey(text) || Syntax.isCalled(name)) {
              globals.add(text);
            }
            if (names.add(text)) {
              pending.add(text);
            }
          }
        }
      }
    }
  }

  /** Polyad's math.h declares all functions of one precision at once. */
  private boolean isStandardFunction(IASTDeclaration declaration) {
    return "<math.h>".equals(unit.span(declaration).file().name())
        && !Syntax.find(declaration, IASTFunctionDeclarator.class).isEmpty();
  }

  private void settle() {
    List<IASTDeclaration> own =
        reached.stream().filter(declaration -> !isStandardFunction(declaration)).toList();
    addMacros(own);
    if (!unit.relevance().isTrivial()) {
      // Tapenade's comments may name macros.
      unit.pragmas().of("$AD").forEach(one -> names.addAll(List.of(one.text().split("\\W+"))));
      List<Span> bodies =
          Arrays.stream(unit.tree().getDeclarations())
              .flatMap(
                  one ->
                      one instanceof IASTFunctionDefinition function
                          ? Stream.of(unit.span(function.getBody()))
                          : Stream.empty())
              .toList();
      List<Span> places =
          own.stream().map(unit::span).filter(span -> !span.file().name().startsWith("<")).toList();
      unit.build()
          .decided(
              unit.relevance()
                  .decisions(new Reach(names, globals, variables(own), places, bodies)));
    }
    Quirks.check(unit, own, names);
  }

  private void addMacros(List<IASTDeclaration> declarations) {
    NavigableMap<Integer, List<IASTPreprocessorMacroExpansion>> uses = new TreeMap<>();
    for (IASTPreprocessorMacroExpansion use : unit.tree().getMacroExpansions()) {
      uses.computeIfAbsent(Syntax.start(use), start -> new ArrayList<>()).add(use);
    }
    List<IASTDeclaration> all = List.of(unit.tree().getDeclarations());
    Set<IASTDeclaration> wanted = new HashSet<>(declarations);
    for (int at = 0; at < all.size(); at++) {
      if (wanted.contains(all.get(at))) {
        // A macro's use comes before the tokens that it gives, and it may give none.
        int end = Syntax.end(all.get(at));
        int from = Math.min(at == 0 ? 0 : Syntax.end(all.get(at - 1)), Syntax.start(all.get(at)));
        int start =
            uses.floorKey(Syntax.start(all.get(at))) instanceof Integer use
                    && isInMacro(all.get(at))
                ? Math.min(use, from)
                : from;
        uses.subMap(start, Math.max(start, end)).values().stream()
            .flatMap(List::stream)
            .flatMap(
                use ->
                    Stream.concat(
                        Stream.of(use.getMacroReference()),
                        Arrays.stream(use.getNestedMacroReferences())))
            .forEach(name -> names.add(name.toString()));
      }
    }
  }

  private static boolean isInMacro(IASTDeclaration declaration) {
    return Arrays.stream(declaration.getNodeLocations())
        .limit(1)
        .anyMatch(IASTMacroExpansionLocation.class::isInstance);
  }

  private static Set<String> variables(List<IASTDeclaration> declarations) {
    Set<String> variables = new HashSet<>();
    for (IASTDeclaration declaration : declarations) {
      if (declaration instanceof IASTSimpleDeclaration simple
          && simple.getDeclSpecifier().getStorageClass() == IASTDeclSpecifier.sc_static
          && !simple.getDeclSpecifier().isConst()) {
        Arrays.stream(simple.getDeclarators())
            .filter(declarator -> !(declarator instanceof IASTFunctionDeclarator))
            .forEach(declarator -> variables.add(Declarators.name(declarator).toString()));
      }
    }
    return variables;
  }

  /** With tags and enumerators. One that could not be parsed may declare any of its words. */
  private Stream<String> declared(IASTDeclaration declaration) {
    return switch (declaration) {
      case IASTFunctionDefinition function ->
          Stream.of(Declarators.name(function.getDeclarator()).toString());
      case IASTSimpleDeclaration simple ->
          Stream.of(
                  Arrays.stream(simple.getDeclarators()).map(Declarators::name),
                  Syntax.find(simple.getDeclSpecifier(), IASTCompositeTypeSpecifier.class).stream()
                      .map(IASTCompositeTypeSpecifier::getName),
                  Syntax.find(simple.getDeclSpecifier(), IASTEnumerationSpecifier.class).stream()
                      .flatMap(
                          one ->
                              Syntax.find(one, IASTName.class).stream()
                                  .filter(IASTName::isDeclaration)))
              .flatMap(each -> each)
              .map(IASTName::toString)
              .filter(name -> !name.isEmpty());
      case IASTProblemDeclaration broken ->
          Arrays.stream(unit.span(broken).text().split("[{=]", 2)[0].split("\\W+"))
              .filter(name -> !name.isEmpty());
      default -> Stream.empty();
    };
  }
}
