/**
 * Brings a whole program, from any language, to the few forms that its derivative is written for.
 */
@NonNullByDefault
package org.polyad.core.lower;

import org.eclipse.jdt.annotation.NonNullByDefault;
