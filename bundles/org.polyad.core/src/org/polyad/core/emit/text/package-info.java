/** Lines, names, comments and expressions, for any target. */
@NonNullByDefault
package org.polyad.core.emit.text;

import org.eclipse.jdt.annotation.NonNullByDefault;
