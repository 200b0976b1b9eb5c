package org.polyad.lang.java;

import java.util.regex.Pattern;
import org.eclipse.jdt.core.dom.ASTNode;
import org.eclipse.jdt.core.dom.Comment;
import org.eclipse.jdt.core.dom.CompilationUnit;
import org.eclipse.jdt.core.dom.MethodDeclaration;
import org.eclipse.jdt.core.dom.Statement;
import org.polyad.core.lower.Exemptions;
import org.polyad.core.source.Span;

/** Finds Tapenade's comments around code that is not to be differentiated. */
final class ExemptionComments {
  private static final Pattern COMMENT =
      Pattern.compile("(?i)/[/*][\\s*]*\\$AD\\s+(END-)?DO-NOT-DIFF\\b");

  private ExemptionComments() {}

  static boolean cover(Statement statement) {
    ASTNode method = Trees.around(statement, MethodDeclaration.class::isInstance);
    if (!(method.getProperty(COMMENT.pattern()) instanceof Exemptions known)) {
      method.setProperty(COMMENT.pattern(), in(method));
      return cover(statement);
    }
    return known.covers(Sources.span(statement));
  }

  private static Exemptions in(ASTNode method) {
    Span whole = Sources.span(method);
    return Exemptions.between(
        Sources.nodes(((CompilationUnit) method.getRoot()).getCommentList(), Comment.class).stream()
            .map(comment -> new Span(whole.file(), comment.getStartPosition(), comment.getLength()))
            .filter(
                span ->
                    span.offset() > whole.offset()
                        && span.offset() < whole.offset() + whole.length())
            .flatMap(
                span ->
                    COMMENT
                        .matcher(span.text())
                        .results()
                        .filter(found -> found.start() == 0)
                        .map(found -> new Exemptions.Mark(span, found.group(1) == null)))
            .toList());
  }
}
