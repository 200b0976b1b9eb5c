/** The slopes of operations and the derivatives of calls, which tangents and adjoints share. */
@NonNullByDefault
package org.polyad.core.derive.rules;

import org.eclipse.jdt.annotation.NonNullByDefault;
