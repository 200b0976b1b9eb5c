package org.polyad.core.verify;

/**
 * A statement that a pass has left as it was, with all that it holds, in one of its new places.
 *
 * @param old where it stood
 * @param now where this copy stands
 */
record Copy(Situation old, Situation now) {}
