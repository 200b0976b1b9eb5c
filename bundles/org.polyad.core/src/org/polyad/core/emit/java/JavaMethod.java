package org.polyad.core.emit.java;

import java.util.Set;
import org.polyad.core.emit.text.Code;
import org.polyad.core.ir.Variable;

/**
 * One method in the making.
 *
 * @param owner the class that holds it, and the methods that it calls
 * @param fields the names that stand for fields here
 * @param declared the locals whose declarations it may hold, though they have become fields
 * @param crowded whether its loops and branches become methods, and its large blocks objects
 */
record JavaMethod(
    Code code, JavaMethods owner, Set<String> fields, Set<Variable> declared, boolean crowded) {}
