/** Differentiates a loop that is marked as a solver at its solution. */
@NonNullByDefault
package org.polyad.core.derive.solver;

import org.eclipse.jdt.annotation.NonNullByDefault;
