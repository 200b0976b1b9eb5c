package org.polyad.lang.loop.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.polyad.core.ir.Procedure;
import org.polyad.core.lower.code.InlinedCalls;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.loop.syntax.Limits;
import org.polyad.lang.loop.syntax.ParsedFile;
import org.polyad.lang.loop.xtext.tree.Kernel;

/**
 * Lowers the kernels of a file without syntax errors, each once. Needs a {@link DeepStack}. Not
 * thread-safe.
 */
final class Lowering {
  private final ParsedFile file;
  private final Map<Kernel, Lowered> done = new HashMap<>();
  private final InlinedCalls<Kernel> expansion =
      new InlinedCalls<>(Limits.COPIED_NODES, Lowering::tooLarge);

  /**
   * One kernel in the IR.
   *
   * @param procedure which means nothing if the kernel or one that it reaches has errors
   * @param errors in the kernel's own text
   * @param callees the kernels that it calls directly
   */
  record Lowered(Procedure procedure, List<Diagnostic> errors, Set<Kernel> callees) {}

  Lowering(ParsedFile file) {
    this.file = file;
  }

  Lowered lower(Kernel kernel) {
    return lower(kernel, file.span(kernel.getName()));
  }

  private Lowered lower(Kernel kernel, Span call) {
    if (!done.containsKey(kernel)) {
      done.put(
          kernel,
          expansion.within(
              kernel,
              kernel.getName().getText(),
              call,
              () -> {
                Frame frame = new Frame(file, this);
                reportClashes(kernel, frame);
                return frame.finish(new Signature(frame, kernel).procedure());
              }));
    }
    return done.get(kernel);
  }

  /** The kernel, and then all that it calls, directly or not. */
  List<Kernel> reachedFrom(Kernel kernel) {
    List<Kernel> reached = new ArrayList<>(List.of(kernel));
    Set<Kernel> seen = new HashSet<>(reached);
    for (int at = 0; at < reached.size(); at++) {
      lower(reached.get(at)).callees().stream().filter(seen::add).forEach(reached::add);
    }
    return reached;
  }

  private void reportClashes(Kernel kernel, Frame frame) {
    file.names()
        .clashes()
        .forEach(
            (name, earlier) -> {
              if (EcoreUtil.isAncestor(kernel, name) || earlier.name().equals(kernel.getName())) {
                frame.report(
                    frame.error(
                        name,
                        name.getText()
                            + " is already declared on line "
                            + file.span(earlier.name()).line(),
                        "choose another name"));
              }
            });
  }

  /** The procedure to inline at a call. */
  Procedure callee(Kernel kernel, Span call) {
    if (expansion.depth() > Limits.NESTING) {
      throw Limits.tooDeep(call);
    }
    return lower(kernel, call).procedure();
  }

  /** Counts nodes that inlining copies. */
  void charge(int nodes, Span call) {
    expansion.charge(0, nodes, () -> call);
  }

  static Rejection tooLarge(Span span) {
    return InlinedCalls.tooLarge("kernel", span);
  }
}
