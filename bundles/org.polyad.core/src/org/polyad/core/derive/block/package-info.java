/** Differentiates straight-line blocks through their Jacobians. */
@NonNullByDefault
package org.polyad.core.derive.block;

import org.eclipse.jdt.annotation.NonNullByDefault;
