/** Prints CUDA, adding to the C printer what a device needs. */
@NonNullByDefault
package org.polyad.core.emit.cuda;

import org.eclipse.jdt.annotation.NonNullByDefault;
