/** Passes that remove work which other passes leave, and reorder no loop. */
@NonNullByDefault
package org.polyad.core.schedule.cleanup;

import org.eclipse.jdt.annotation.NonNullByDefault;
