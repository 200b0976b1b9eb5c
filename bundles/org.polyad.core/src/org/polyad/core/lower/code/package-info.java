/** Puts the statements of any front end together: blocks, exits and copies of callees. */
@NonNullByDefault
package org.polyad.core.lower.code;

import org.eclipse.jdt.annotation.NonNullByDefault;
