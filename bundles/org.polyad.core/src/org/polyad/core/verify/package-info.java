/**
 * The last word on every reordered or parallel loop, whoever made it. It reads the code before and
 * after a pass, and shares no legality test with any.
 */
@NonNullByDefault
package org.polyad.core.verify;

import org.eclipse.jdt.annotation.NonNullByDefault;
