/** Finds the ends of the loops that count, and writes those loops, for any front end. */
@NonNullByDefault
package org.polyad.core.lower.loops;

import org.eclipse.jdt.annotation.NonNullByDefault;
