package org.polyad.core.driver;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Diagnostic;

/**
 * A derivative that is ready to be scheduled, or to be differentiated again.
 *
 * @param procedure over the views, and without dead code
 * @param outputs the variables whose final values the caller may rely on
 * @param viewOfFlat for each flat parameter that has one, the table that takes its place
 */
record Stage(
    Procedure procedure,
    Set<Variable> outputs,
    Map<Variable, Variable> viewOfFlat,
    List<Diagnostic> diagnostics) {}
