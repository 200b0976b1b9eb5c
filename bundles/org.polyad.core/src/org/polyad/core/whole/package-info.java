/**
 * Derivatives of programs that are not inlined: one for each procedure, with shadows for whatever
 * is reached through pointers.
 */
@NonNullByDefault
package org.polyad.core.whole;

import org.eclipse.jdt.annotation.NonNullByDefault;
