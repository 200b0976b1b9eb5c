/**
 * Reads tables as spreadsheets save them, and arrays as NumPy does. Writes tables back with values
 * and gradients.
 */
@NonNullByDefault
package org.polyad.table;

import org.eclipse.jdt.annotation.NonNullByDefault;
