/** Prints C99 with OpenMP. */
@NonNullByDefault
package org.polyad.core.emit.c;

import org.eclipse.jdt.annotation.NonNullByDefault;
