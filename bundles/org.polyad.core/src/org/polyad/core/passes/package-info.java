/**
 * Watches the program between passes: checks its invariants in tests, prints it on request, and
 * tells of progress.
 */
@NonNullByDefault
package org.polyad.core.passes;

import org.eclipse.jdt.annotation.NonNullByDefault;
