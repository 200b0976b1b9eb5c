/** The adjoint of each kind of statement, and the original values that it needs. */
@NonNullByDefault
package org.polyad.core.derive.reverse;

import org.eclipse.jdt.annotation.NonNullByDefault;
