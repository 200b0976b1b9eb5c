/** What OpenMP's constructs mean, and what an author's word on a loop covers. */
@NonNullByDefault
package org.polyad.lang.c.openmp;

import org.eclipse.jdt.annotation.NonNullByDefault;
