package org.polyad.lang.c.syntax;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;

/** The functions that name a static variable, and the ways in which a program can come to them. */
public final class Users {
  private final IASTName variable;
  private final TranslationUnit unit;
  private final Linker linker;
  private final Set<Subroutine> open = new HashSet<>();
  private final Set<Subroutine> covered = new HashSet<>();

  /** What runs within a call of the {@code known} function needs no test. */
  public Users(IASTDeclarator variable, Subroutine known, Program program, Linker linker) {
    covered.add(known);
    this.variable = Declarators.name(variable);
    this.unit = program.unit(variable);
    this.linker = linker;
  }

  /** Whether the variable is declared inside a function. */
  public boolean isLocalOf(Subroutine function) {
    return around(variable).equals(Optional.of(function));
  }

  /** Whether every use of the variable runs within a call of a function that passes a test. */
  public boolean areReachedOnlyThrough(Predicate<Subroutine> test) {
    return Writers.unreadable(variable, unit, linker).isEmpty()
        && Writers.uses(variable).allMatch(use -> isCovered(use, test));
  }

  private boolean isCovered(IASTNode use, Predicate<Subroutine> test) {
    return around(use).filter(function -> isCovered(function, test)).isPresent();
  }

  private boolean isCovered(Subroutine function, Predicate<Subroutine> test) {
    if (!covered.contains(function)
        && open.add(function)
        && (areCallsCovered(function, test) || test.test(function))) {
      covered.add(function);
    }
    return covered.contains(function);
  }

  private boolean areCallsCovered(Subroutine function, Predicate<Subroutine> test) {
    if (function.isExported()
        || linker.runsByItself(function)
        || Writers.unreadable(function.nameNode(), unit, linker).isPresent()) {
      return false;
    }
    List<IASTIdExpression> uses =
        Syntax.find(unit.tree(), IASTIdExpression.class).stream()
            .filter(use -> use.getName().toString().equals(function.name()))
            .toList();
    return uses.stream().allMatch(use -> Syntax.isCalled(use.getName()) && isCovered(use, test));
  }

  private Optional<Subroutine> around(IASTNode node) {
    return Writers.function(node).map(definition -> new Subroutine(definition, unit));
  }
}
