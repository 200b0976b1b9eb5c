/** What the scheduling passes share: estimates of work, verdicts, and ways to move code. */
@NonNullByDefault
package org.polyad.core.schedule.common;

import org.eclipse.jdt.annotation.NonNullByDefault;
