package org.polyad.lang.c.syntax;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.polyad.core.ir.Global;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/**
 * What attributes and pragmas say of a name for the linker.
 *
 * @param symbol the name in the object file
 * @param weak whether another file may define it in place of this one
 * @param alias the name in the same file whose object or function it stands for
 */
public record Linkage(
    String symbol, boolean weak, Optional<String> alias, Global.Instances instances) {
  private static final Pattern LABEL =
      Pattern.compile("\\b_*asm_*\\s*\\(\\s*(?:\"([A-Za-z_]\\w*)\"\\s*\\))?");
  private static final Pattern ALIAS =
      Pattern.compile("\\b_*alias_*\\s*\\(\\s*(?:\"(\\w+)\"\\s*\\))?");
  private static final Pattern WEAK = Pattern.compile("\\b(__)?weak(__)?\\b");
  private static final Pattern CHOSEN_LATER = Pattern.compile("\\b_*(ifunc|weakref|symver)_*\\b");
  private static final Pattern THREAD = Pattern.compile("\\b(__thread|_Thread_local)\\b");

  /** From all declarations of a name in one file. */
  static Linkage of(
      String name, List<IASTDeclarator> declarators, TranslationUnit unit, Attributes attributes) {
    String symbol = name;
    boolean weak = false;
    Optional<String> alias = Optional.empty();
    Global.Instances instances = Global.Instances.ONE;
    for (IASTDeclarator declarator : declarators) {
      Span span = unit.span(Declarators.name(declarator));
      String hidden = attributes.of(declarator);
      if (CHOSEN_LATER.matcher(hidden).find()) {
        throw unreadable(name, span);
      }
      symbol = named(LABEL, attributes.behind(declarator), name, span).orElse(symbol);
      Optional<String> own = named(ALIAS, hidden, name, span);
      alias = own.isPresent() ? own : alias;
      weak |= WEAK.matcher(hidden).find();
      instances = THREAD.matcher(hidden).find() ? Global.Instances.THREAD_LOCAL : instances;
    }
    for (List<String> words : pragmas(unit, "weak", name)) {
      weak = true;
      alias = words.size() > 2 ? Optional.of(words.get(2)) : alias;
    }
    for (List<String> words : pragmas(unit, "redefine_extname", name)) {
      symbol = words.getLast();
    }
    if (unit.pragmas().of("omp").stream().anyMatch(pragma -> pragma.lists("threadprivate", name))) {
      instances = Global.Instances.THREADPRIVATE;
    }
    return new Linkage(symbol, weak, alias, instances);
  }

  private static List<List<String>> pragmas(TranslationUnit unit, String family, String name) {
    return unit.pragmas().of(family).stream()
        .map(pragma -> pragma.clauses().stream().map(Directive.Clause::name).toList())
        .filter(words -> words.size() > 1 && words.get(1).equals(name))
        .toList();
  }

  /** The name in the one place that fits a pattern. */
  private static Optional<String> named(Pattern pattern, String text, String name, Span span) {
    List<Optional<String>> found =
        pattern
            .matcher(text)
            .results()
            .map(match -> Optional.ofNullable(match.group(1)))
            .distinct()
            .toList();
    if (found.size() > 1 || found.contains(Optional.empty())) {
      throw unreadable(name, span);
    }
    return found.stream().flatMap(Optional::stream).findFirst();
  }

  private static Rejection unreadable(String name, Span span) {
    return Rejection.at(
        span,
        "it is not known which symbol the linker takes for " + name,
        "use the name of the function or variable itself");
  }
}
