/** Finds out how the user builds a C source, and records what of that decided a derivative. */
@NonNullByDefault
package org.polyad.build;

import org.eclipse.jdt.annotation.NonNullByDefault;
