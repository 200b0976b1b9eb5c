package org.polyad.core.ir;

import java.util.List;
import org.polyad.core.source.SourceFile;

/**
 * A source, and all that it keeps to itself but may have to lend to generated code. The lists are
 * the same for each of its derivatives, so that one further file serves them all.
 *
 * @param perThread the variables of which each thread has its own
 * @param procedures those whose address is taken
 */
public record Lender(
    SourceFile source, List<String> variables, List<String> perThread, List<String> procedures) {}
