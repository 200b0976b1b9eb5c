/** Keeps the digits of slopes that are summed over many terms. */
@NonNullByDefault
package org.polyad.core.precision;

import org.eclipse.jdt.annotation.NonNullByDefault;
