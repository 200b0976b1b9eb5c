/** What is known of a loop that is marked as a solver, and the tests that end its rounds. */
@NonNullByDefault
package org.polyad.core.derive.solver;

import org.eclipse.jdt.annotation.NonNullByDefault;
