package org.polyad.core.derive.reverse;

import java.util.Optional;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.report.NeededValue;

/**
 * A value that the reverse sweep uses.
 *
 * @param storage what holds it, if anything does; the value counts only if that outlives the
 *     removal of dead code
 */
public record Need(NeededValue value, Optional<Declare> storage) {}
