/** Passes that free loops for threads and vector lanes. */
@NonNullByDefault
package org.polyad.core.schedule.parallel;

import org.eclipse.jdt.annotation.NonNullByDefault;
