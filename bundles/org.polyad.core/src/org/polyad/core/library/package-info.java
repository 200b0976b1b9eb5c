/** The routines of BLAS and LAPACK: what each touches, and its tangent and adjoint, in the IR. */
@NonNullByDefault
package org.polyad.core.library;

import org.eclipse.jdt.annotation.NonNullByDefault;
