package org.polyad.core.report;

import java.util.List;

/**
 * What the compiler found and decided.
 *
 * @param variables the user's real variables, in the order of their declarations
 * @param originalLoops the loops of the source, outermost first
 * @param generatedLoops the loops of the generated function, outermost first
 * @param values the original values that the reverse sweep needs
 * @param blocks the straight-line blocks whose Jacobians are used, or have a choice of orders
 * @param remarks sentences on the whole, such as where isl's budget ran out
 */
public record Report(
    List<VariableFacts> variables,
    List<LoopVerdict> originalLoops,
    List<LoopVerdict> generatedLoops,
    List<NeededValue> values,
    List<BlockGraph> blocks,
    List<String> remarks) {
  public Report withGeneratedLoops(List<LoopVerdict> others) {
    return new Report(variables, originalLoops, others, values, blocks, remarks);
  }

  public Report withRemarks(List<String> others) {
    return new Report(variables, originalLoops, generatedLoops, values, blocks, others);
  }
}
