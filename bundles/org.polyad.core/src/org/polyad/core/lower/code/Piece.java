package org.polyad.core.lower.code;

import java.util.List;
import org.polyad.core.ir.Stmt;

/** A value, and the statements that must run before it is used. */
public record Piece<T>(List<Stmt> statements, T value) {}
