/**
 * Decides what a compiler decides before it parses: which branches and headers are read. CDT then
 * gets only those, and expands the macros in them.
 */
@NonNullByDefault
package org.polyad.lang.c.preprocess;

import org.eclipse.jdt.annotation.NonNullByDefault;
