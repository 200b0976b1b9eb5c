/**
 * What a front end knows of its integers: their values, their ranges, and when they cannot wrap.
 */
@NonNullByDefault
package org.polyad.core.lower.integers;

import org.eclipse.jdt.annotation.NonNullByDefault;
