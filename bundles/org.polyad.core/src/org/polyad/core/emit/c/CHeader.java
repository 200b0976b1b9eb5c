package org.polyad.core.emit.c;

import java.util.Locale;
import org.polyad.core.Routine;
import org.polyad.core.emit.text.CallerGuide;
import org.polyad.core.emit.text.LineBreaker;
import org.polyad.core.emit.text.Names;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Parameter;

/** Prints the header, which serves C and C++. */
public final class CHeader {
  private CHeader() {}

  static String of(Routine routine) {
    return of(CUnit.of(routine), "_H", "");
  }

  /** A header whose guard has this ending, and in which more declarations follow the function's. */
  public static String of(CUnit unit, String ending, String more) {
    Routine routine = unit.routine();
    CSignature signature = new CSignature(unit);
    String inC = prototype(signature, CSignature.Form.PROTOTYPE);
    String inCplusplus = prototype(signature, CSignature.Form.CPLUSPLUS);
    for (Parameter parameter : routine.procedure().parameters()) {
      if (parameter instanceof Parameter.Struct struct) {
        struct.declarations().forEach(unit.preamble()::declare);
      }
    }
    StringBuilder externs = new StringBuilder();
    for (Global global : routine.procedure().globals()) {
      if (global instanceof Global.Extern extern && unit.dialect().isUsed(extern.variable())) {
        extern
            .member()
            .ifPresent(member -> member.owner().declarations().forEach(unit.preamble()::declare));
        externs.append(CGlobals.declaration(unit, extern)).append("\n\n");
      }
    }
    return frame(
        routine.procedure().name(),
        ending,
        unit.preamble().toString(),
        externs + new CallerGuide(routine, signature::name).comment(),
        inC,
        inCplusplus,
        more);
  }

  /** Puts the guard and C++'s linkage around a prototype and what comes before it. */
  static String frame(
      String name,
      String ending,
      String preamble,
      String before,
      String inC,
      String inCplusplus,
      String more) {
    String guard =
        "POLYAD_"
            + Names.ascii(
                name.equals(name.toLowerCase(Locale.ROOT)) ? name.toUpperCase(Locale.ROOT) : name)
            + ending;
    String prototypes =
        inC.equals(inCplusplus)
            ? inC
            : "#ifdef __cplusplus\n" + inCplusplus + "\n#else\n" + inC + "\n#endif";
    return """
        #ifndef %1$s
        #define %1$s

        %2$s#ifdef __cplusplus
        extern "C" {
        #endif

        %3$s
        %4$s
        %5$s
        #ifdef __cplusplus
        }
        #endif

        #endif
        """
        .formatted(guard, preamble, before, prototypes, more);
  }

  private static String prototype(CSignature signature, CSignature.Form form) {
    return String.join("\n", LineBreaker.wrap("", signature.print(form) + ";"));
  }
}
