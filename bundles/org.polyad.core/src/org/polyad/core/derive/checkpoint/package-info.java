/** Reverses a time loop from snapshots, repeating its steps. */
@NonNullByDefault
package org.polyad.core.derive.checkpoint;

import org.eclipse.jdt.annotation.NonNullByDefault;
