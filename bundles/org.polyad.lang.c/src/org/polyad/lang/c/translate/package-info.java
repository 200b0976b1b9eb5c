/**
 * Reads a C function and all that it calls as a whole program, with pointers and calls as they are.
 */
@NonNullByDefault
package org.polyad.lang.c.translate;

import org.eclipse.jdt.annotation.NonNullByDefault;
