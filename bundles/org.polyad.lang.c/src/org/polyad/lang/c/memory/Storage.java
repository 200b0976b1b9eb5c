package org.polyad.lang.c.memory;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/**
 * The variables of the IR that hold a C object. Arrays are pushed to the leaves: an array of
 * structs is a struct of arrays.
 */
public sealed interface Storage {
  /** The type of its leaves. */
  CType leaf();

  /**
   * A scalar or an array of numbers.
   *
   * @param external whether it belongs to the caller
   * @param frozen why it must not be written, if so
   */
  record Numbers(Variable variable, boolean external, Optional<Refusal> frozen) implements Storage {
    @Override
    public CType leaf() {
      return new CType.Scalar(variable.type());
    }
  }

  /** Pointers, with one variable for each of the {@link Address#parts} of an address. */
  record Cells(List<Variable> parts, CType leaf) implements Storage {}

  /**
   * Pointers that the caller has set.
   *
   * @param level which of the {@link Address#rows} this table's subscript is, or -1 for a single
   *     pointer
   */
  record Given(Storage target, int level, CType leaf) implements Storage {}

  /**
   * Structs.
   *
   * @param single the name of the caller's struct, if it is taken to be no array
   */
  record Members(CType.Struct leaf, Function<CType.Field, Storage> members, Optional<String> single)
      implements Storage {}

  /**
   * A string, or a standard stream, which can be passed on to the library.
   *
   * @param characters those of a string that can also be read
   */
  record Text(String spelling, Optional<String> characters) implements Storage {
    @Override
    public CType leaf() {
      return new CType.Scalar(Type.CHAR);
    }
  }

  /** A function, by a use of its name. */
  record Callable(IASTName name) implements Storage {
    @Override
    public CType leaf() {
      return new CType.Code();
    }
  }

  /** Something that may be declared and pointed to, but neither read nor written. */
  record Unusable(Refusal refusal, CType leaf) implements Storage {}

  /** Why something cannot be done, and what to do instead. */
  record Refusal(String message, String remedy) {
    public Rejection at(Span span) {
      return Rejection.at(span, message, remedy);
    }
  }
}
