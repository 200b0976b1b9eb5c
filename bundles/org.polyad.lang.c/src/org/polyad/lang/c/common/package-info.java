/** The parts of C that mean the same in a kernel and in a whole program. */
@NonNullByDefault
package org.polyad.lang.c.common;

import org.eclipse.jdt.annotation.NonNullByDefault;
