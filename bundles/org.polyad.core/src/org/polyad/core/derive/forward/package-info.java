/** The tangent of each kind of statement. */
@NonNullByDefault
package org.polyad.core.derive.forward;

import org.eclipse.jdt.annotation.NonNullByDefault;
