/**
 * The elements of an array that a function uses. A C parameter's declared extent binds nobody, so
 * that range is proven, measured at run time, or enforced.
 */
@NonNullByDefault
package org.polyad.core.ranges;

import org.eclipse.jdt.annotation.NonNullByDefault;
