package org.polyad.lang.c.translate;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTArraySubscriptExpression;
import org.eclipse.cdt.core.dom.ast.IASTDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFieldReference;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTTranslationUnit;
import org.eclipse.cdt.core.dom.ast.IVariable;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Lender;
import org.polyad.lang.c.syntax.Declarators;
import org.polyad.lang.c.syntax.Subroutine;
import org.polyad.lang.c.syntax.Syntax;
import org.polyad.lang.c.syntax.TranslationUnit;
import org.polyad.lang.c.syntax.Uses;
import org.polyad.lang.c.syntax.Writers;

/** Which functions of one file use each name. It goes by names alone, so it never finds too few. */
final class Mentions {
  private final Translation translation;
  private final Map<String, Set<Subroutine>> users = new HashMap<>();
  private final Set<String> inInitialisers = new HashSet<>();
  private final Set<String> assigned = new HashSet<>();
  private final Set<String> addressed = new HashSet<>();
  private final TranslationUnit unit;
  private Optional<Lender> lender = Optional.empty();

  Mentions(Translation translation, TranslationUnit unit) {
    this.translation = translation;
    this.unit = unit;
    for (IASTDeclaration declaration : unit.tree().getDeclarations()) {
      for (IASTIdExpression use : Syntax.find(declaration, IASTIdExpression.class)) {
        String name = use.getName().toString();
        if (declaration instanceof IASTFunctionDefinition function) {
          users.computeIfAbsent(name, key -> new HashSet<>()).add(new Subroutine(function, unit));
        } else {
          inInitialisers.add(name);
        }
        if (!Syntax.isCalled(use.getName())) {
          addressed.add(name);
        }
        if (isAssigned(use)) {
          assigned.add(name);
        }
      }
    }
  }

  /** Itself, or an element or a member. */
  private static boolean isAssigned(IASTExpression use) {
    return Uses.isAssigned(use)
        || use.getParent() instanceof IASTArraySubscriptExpression element
            && element.getArrayExpression() == use
            && isAssigned(element)
        || use.getParent() instanceof IASTFieldReference member
            && !member.isPointerDereference()
            && isAssigned(member);
  }

  boolean isAssigned(String variable) {
    return assigned.contains(variable);
  }

  /** A plain assignment spares the search, which takes as long as the file is. */
  boolean isNeverWritten(IASTDeclarator variable) {
    return !assigned.contains(Declarators.name(variable).toString())
        && Writers.of(variable, translation.program, translation.linker).isEmpty();
  }

  /** Whether anything but a call of the function that was asked for may use a static variable. */
  boolean isShared(IASTName variable) {
    IASTNode scope = variable;
    while (!(scope instanceof IASTFunctionDefinition || scope instanceof IASTTranslationUnit)) {
      scope = scope.getParent();
    }
    Set<Subroutine> seen = new HashSet<>();
    return scope instanceof IASTFunctionDefinition owner
        ? runsElsewhere(new Subroutine(owner, unit), seen)
        : isUsedElsewhere(variable.toString(), seen)
            || translation.linker.isAliased(variable.toString(), unit);
  }

  private boolean isUsedElsewhere(String name, Set<Subroutine> seen) {
    return inInitialisers.contains(name)
        || users.getOrDefault(name, Set.of()).stream().anyMatch(user -> runsElsewhere(user, seen));
  }

  private boolean runsElsewhere(Subroutine function, Set<Subroutine> seen) {
    return !function.equals(translation.entry)
        && seen.add(function)
        && (!translation.functions.isReached(function)
            || function.isExported()
            || isUsedElsewhere(function.name(), seen));
  }

  boolean isAddressed(Subroutine function) {
    return addressed.contains(function.name());
  }

  Lender lender() {
    if (lender.isEmpty()) {
      Map<Boolean, List<String>> variables =
          Arrays.stream(unit.tree().getDeclarations())
              .flatMap(
                  declaration ->
                      declaration instanceof IASTSimpleDeclaration simple
                          ? Arrays.stream(simple.getDeclarators())
                          : Stream.empty())
              .filter(
                  declarator ->
                      Declarators.isStatic(declarator)
                          && Declarators.name(declarator).resolveBinding()
                              instanceof IVariable variable
                          && !Uses.isConst(variable.getType()))
              .map(declarator -> Declarators.name(declarator).toString())
              .filter(addressed::contains)
              .distinct()
              .collect(
                  Collectors.partitioningBy(
                      name ->
                          translation.linker.linkage(name, unit).instances()
                              == Global.Instances.ONE));
      lender =
          Optional.of(
              new Lender(
                  unit.source(),
                  variables.get(true),
                  variables.get(false),
                  unit.functions().stream()
                      .filter(function -> !function.isExported() && isAddressed(function))
                      .map(Subroutine::name)
                      .toList()));
    }
    return lender.orElseThrow();
  }
}
