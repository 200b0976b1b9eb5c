/** Prints a Java class that needs only the JDK. */
@NonNullByDefault
package org.polyad.core.emit.java;

import org.eclipse.jdt.annotation.NonNullByDefault;
