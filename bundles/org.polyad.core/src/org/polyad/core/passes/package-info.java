/** Watches the program between passes: checks its invariants in tests, and prints it on request. */
@NonNullByDefault
package org.polyad.core.passes;

import org.eclipse.jdt.annotation.NonNullByDefault;
