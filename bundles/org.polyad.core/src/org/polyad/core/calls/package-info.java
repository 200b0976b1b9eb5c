/** What the procedures of a whole program call, point to, read and write. */
@NonNullByDefault
package org.polyad.core.calls;

import org.eclipse.jdt.annotation.NonNullByDefault;
