package org.polyad.lang.c.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTComment;
import org.eclipse.cdt.core.dom.ast.IASTCompoundStatement;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorPragmaStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorStatement;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IASTTranslationUnit;
import org.eclipse.jdt.annotation.Nullable;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.preprocess.Preprocessed;

/**
 * The pragmas and Tapenade comments of a translation unit, and the statements that they precede.
 */
public final class Pragmas {
  private static final Pattern TAPENADE =
      Pattern.compile("(?i)^/[/*][\\s*]*(\\$AD\\s(?:(?!\\*/).)*)");

  private static final Pattern MISSPELT =
      Pattern.compile("(?i)^\\s*p[adiloy]{3,6}\\s+(derivative|fixpoint|no_globals)\\b");

  private final NavigableMap<Integer, List<Directive>> byPosition = new TreeMap<>();

  private final Map<String, Directive> derivatives = new HashMap<>();

  /**
   * The texts come from the preprocessor: CDT expands no pragma, and loses the operand of _Pragma.
   */
  Pragmas(IASTTranslationUnit tree, Preprocessed preprocessed, Function<IASTNode, Span> spans) {
    Iterator<String> directives = preprocessed.pragmas().iterator();
    Iterator<String> operators = preprocessed.pragmaOperators().iterator();
    for (IASTPreprocessorStatement statement : tree.getAllPreprocessorStatements()) {
      if (statement instanceof IASTPreprocessorPragmaStatement pragma) {
        Iterator<String> texts = pragma.isPragmaOperator() ? operators : directives;
        if (!texts.hasNext()) {
          throw Rejection.at(spans.apply(pragma), "cannot read this pragma", "write it as #pragma");
        }
        add(pragma, Directive.parse(texts.next(), spans.apply(pragma)));
      }
    }
    if (directives.hasNext() || operators.hasNext()) {
      throw Rejection.at(
          new Span(preprocessed.main().file(), 0, 0),
          "cannot tell where the pragma \""
              + (operators.hasNext() ? operators : directives).next()
              + "\" stands",
          "write it as #pragma, outside the arguments of macros");
    }
    for (IASTComment comment : tree.getComments()) {
      Matcher directive = TAPENADE.matcher(new String(comment.getComment()));
      if (directive.find()) {
        add(comment, Directive.parse(directive.group(1), spans.apply(comment)));
      }
    }
  }

  private void add(IASTNode node, Directive directive) {
    if (directive.isOf("polyad")) {
      checkWords(directive);
      directive.arguments("derivative").forEach(name -> derivatives.put(name, directive));
    } else if (MISSPELT.matcher(directive.text()).find()) {
      throw Rejection.at(
          directive.span(),
          "this looks like a pragma for Polyad, which would pass over it",
          "write #pragma polyad");
    }
    byPosition.computeIfAbsent(Syntax.start(node), position -> new ArrayList<>()).add(directive);
  }

  /** A word that is passed over could leave a derivative other than the one that was meant. */
  private static void checkWords(Directive pragma) {
    if (Stream.of("derivative", "fixpoint", "no_globals").noneMatch(pragma::has)) {
      throw Rejection.at(
          pragma.span(), "Polyad has no such pragma", "write derivative, fixpoint or no_globals");
    }
    List<String> known =
        pragma.has("derivative")
            ? List.of("derivative", "adjoint", "tangent", "extent", "no_globals")
            : List.of(pragma.has("fixpoint") ? "fixpoint" : "no_globals");
    for (Directive.Clause clause : pragma.clauses().subList(1, pragma.clauses().size())) {
      if (!known.contains(clause.name())) {
        throw Rejection.at(
            pragma.span(),
            "this pragma has no clause " + clause.name(),
            known.size() == 1
                ? "write only " + known.getFirst()
                : "its clauses are derivative, adjoint, tangent, extent and no_globals");
      }
    }
  }

  Optional<Directive> derivative(String function) {
    return Optional.ofNullable(derivatives.get(function));
  }

  /** Every directive that starts with this word. */
  public List<Directive> of(String family) {
    return byPosition.values().stream()
        .flatMap(List::stream)
        .filter(directive -> directive.isOf(family))
        .toList();
  }

  /** The directives directly in front of a statement, in source order. */
  public List<Directive> before(IASTStatement statement) {
    if (byPosition.isEmpty()) {
      return List.of();
    }
    int start = Syntax.start(statement);
    Map.@Nullable Entry<Integer, List<Directive>> nearest = byPosition.floorEntry(start);
    int from = Syntax.start(statement.getParent()) + 1;
    if (nearest == null || nearest.getKey() < from) {
      return List.of();
    }
    from = Math.max(from, endOfPrevious(statement, start));
    return from > start
        ? List.of()
        : byPosition.subMap(from, true, start, true).values().stream()
            .flatMap(List::stream)
            .toList();
  }

  private static int endOfPrevious(IASTStatement statement, int start) {
    IASTNode[] siblings =
        statement.getParent() instanceof IASTCompoundStatement block
            ? block.getStatements()
            : statement.getParent().getChildren();
    int low = 0;
    int high = siblings.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (Syntax.start(siblings[middle]) < start) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low == 0 ? 0 : Syntax.end(siblings[low - 1]);
  }
}
