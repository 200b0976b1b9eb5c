package org.polyad.lang.c.syntax;

import java.util.List;
import org.eclipse.cdt.core.dom.ast.IASTDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTStandardFunctionDeclarator;
import org.eclipse.cdt.core.dom.ast.IFunction;
import org.polyad.core.lower.Exemptions;
import org.polyad.core.source.Span;

/** The definition of a C function. */
public record Subroutine(IASTFunctionDefinition definition, TranslationUnit unit) {
  public IASTName nameNode() {
    return Declarators.name(definition.getDeclarator());
  }

  public String name() {
    return nameNode().toString();
  }

  public boolean isExported() {
    return definition.getDeclSpecifier().getStorageClass() != IASTDeclSpecifier.sc_static
        && !(nameNode().resolveBinding() instanceof IFunction function && function.isStatic());
  }

  public boolean isVariadic() {
    return Declarators.typeDeclarator(definition.getDeclarator())
            instanceof IASTStandardFunctionDeclarator declarator
        && declarator.takesVarArgs();
  }

  public List<IASTDeclarator> parameters() {
    return Declarators.parameters(definition.getDeclarator());
  }

  /** The directives in its definition that start with this word. */
  public List<Directive> directives(String family) {
    Span whole = unit.span(definition);
    return unit.pragmas().of(family).stream()
        .filter(
            directive ->
                directive.span().file().equals(whole.file())
                    && directive.span().offset() >= whole.offset()
                    && directive.span().offset() < whole.offset() + whole.length())
        .toList();
  }

  /** Its stretches between Tapenade's comments for code that is not differentiated. */
  public Exemptions exemptions() {
    return Exemptions.between(
        directives("$AD").stream()
            .filter(directive -> directive.has("DO-NOT-DIFF") || directive.has("END-DO-NOT-DIFF"))
            .map(directive -> new Exemptions.Mark(directive.span(), directive.has("DO-NOT-DIFF")))
            .toList());
  }
}
