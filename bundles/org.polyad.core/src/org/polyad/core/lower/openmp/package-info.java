/** What OpenMP's constructs mean, and what an author's word on a loop covers. */
@NonNullByDefault
package org.polyad.core.lower.openmp;

import org.eclipse.jdt.annotation.NonNullByDefault;
