package org.polyad.lang.java;

import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jdt.core.dom.LabeledStatement;
import org.eclipse.jdt.core.dom.Statement;
import org.polyad.core.ir.Execution;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/** Finds Tapenade's comments for a fixed-point loop and for checkpoints. */
final class LoopComments {
  private static final Pattern COMMENT =
      Pattern.compile("(?i)/[/*][\\s*]*\\$AD\\s+(?:FP-LOOP|(BINOMIAL-CKP))\\b([^\\n{};]*)\\s*\\z");

  /** The number of steps, the number of snapshots, and the first step. */
  private static final Pattern SNAPSHOTS =
      Pattern.compile("\\s+\\S+\\s+([1-9]\\d{0,8})(?![^\\s*])");

  /** How far before a loop the comment may start. */
  private static final int REACH = 400;

  private LoopComments() {}

  /** The comment may also stand before the loop's label. */
  static Optional<Execution> of(Statement loop) {
    if (!Loops.isLoop(loop)) {
      return Optional.empty();
    }
    return before(loop)
        .or(
            () ->
                loop.getParent() instanceof LabeledStatement label
                    ? before(label)
                    : Optional.empty())
        .map(
            comment ->
                comment.group(1) == null
                    ? new Execution.FixedPoint()
                    : checkpointed(comment.group(2), loop));
  }

  private static Execution checkpointed(String words, Statement loop) {
    Matcher number = SNAPSHOTS.matcher(words);
    if (!number.lookingAt()) {
      throw Rejection.at(
          Sources.span(loop),
          "BINOMIAL-CKP needs the number of snapshots in digits",
          "write it like $AD BINOMIAL-CKP steps+1 20 1");
    }
    return new Execution.Checkpointed(Integer.parseInt(number.group(1)));
  }

  private static Optional<MatchResult> before(Statement statement) {
    Span span = Sources.span(statement);
    return COMMENT
        .matcher(span.file().text())
        .region(Math.max(0, span.offset() - REACH), span.offset())
        .results()
        .findFirst();
  }
}
