/** Finds the arrays that pointers and references lead to, and leaves only plain accesses. */
@NonNullByDefault
package org.polyad.core.lower.pointers;

import org.eclipse.jdt.annotation.NonNullByDefault;
