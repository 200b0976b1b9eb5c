package org.polyad.lang.c.translate;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTCaseStatement;
import org.eclipse.cdt.core.dom.ast.IASTCompoundStatement;
import org.eclipse.cdt.core.dom.ast.IASTDeclarationStatement;
import org.eclipse.cdt.core.dom.ast.IASTDefaultStatement;
import org.eclipse.cdt.core.dom.ast.IASTDoStatement;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTGotoStatement;
import org.eclipse.cdt.core.dom.ast.IASTLabelStatement;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTWhileStatement;
import org.polyad.core.lower.code.Gotos;
import org.polyad.core.lower.code.TangledGotos;
import org.polyad.lang.c.syntax.Syntax;

/** Finds the functions whose gotos need flags. */
final class Tangles {
  private Tangles() {}

  /** Nothing if {@link Gotos} can follow them all, or must refuse one that enters a loop. */
  static Optional<TangledGotos> of(IASTNode function) {
    Map<String, IASTLabelStatement> targets =
        Syntax.find(function, IASTLabelStatement.class).stream()
            .collect(
                Collectors.toMap(
                    label -> label.getName().toString(), label -> label, (one, other) -> one));
    boolean tangled = false;
    for (IASTGotoStatement jump : Syntax.find(function, IASTGotoStatement.class)) {
      IASTLabelStatement label = targets.get(jump.getName().toString());
      if (label == null || entersLoop(jump, label)) {
        return Optional.empty();
      }
      tangled |= isTangled(jump, label, targets.size() > 1);
    }
    return tangled ? Optional.of(new TangledGotos()) : Optional.empty();
  }

  private static boolean entersLoop(IASTNode jump, IASTNode label) {
    IASTNode owner = label.getParent();
    return !Syntax.encloses(owner, jump)
        && (owner instanceof IASTForStatement
            || owner instanceof IASTWhileStatement
            || owner instanceof IASTDoStatement
            || owner instanceof IASTExpression
            || entersLoop(jump, owner));
  }

  /** Another label may lie within the cycle of one that is jumped back to. */
  private static boolean isTangled(IASTNode jump, IASTNode label, boolean amongOthers) {
    return amongOthers && Syntax.start(label) < Syntax.start(jump)
        || !(label.getParent() instanceof IASTCompoundStatement block)
        || !Syntax.encloses(block, jump)
        || Stream.of(block.getStatements())
            .anyMatch(
                between ->
                    between instanceof IASTCaseStatement
                        || between instanceof IASTDefaultStatement
                        || between instanceof IASTDeclarationStatement
                            && Syntax.start(between) > Syntax.start(label)
                            && Syntax.start(between) < Syntax.start(jump));
  }
}
