/** Passes that reorder loops for the cache and the registers. */
@NonNullByDefault
package org.polyad.core.schedule.locality;

import org.eclipse.jdt.annotation.NonNullByDefault;
