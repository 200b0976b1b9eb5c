package org.polyad.core.emit.c;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmts;
import org.polyad.core.usage.Usage;

/** The names that a variable cannot have in generated C. */
public final class CWords {
  private static final Set<String> KEYWORDS =
      words(
          """
      alignas alignof asm auto bool break case char const constexpr continue default do double else enum extern false
      float for goto if inline int long nullptr register restrict return short signed sizeof static static_assert
      struct switch thread_local true typedef typeof typeof_unqual union unsigned void volatile while
      """);

  /** What the function's body names, and the macros of its headers and of compilers. */
  private static final Set<String> LIBRARY =
      words(
          """
      abort fprintf free ptrdiff_t size_t stderr stdin stdout errno math_errhandling linux unix i386 sun
      NULL EOF BUFSIZ NAN INFINITY HUGE MAXFLOAT DOMAIN SING OVERFLOW UNDERFLOW TLOSS PLOSS X_TLOSS NDEBUG
      BIG_ENDIAN LITTLE_ENDIAN PDP_ENDIAN BYTE_ORDER NFDBITS FD_SETSIZE L_tmpnam L_ctermid L_cuserid P_tmpdir
      WNOHANG WUNTRACED WSTOPPED WEXITED WCONTINUED WNOWAIT EXIT_SUCCESS EXIT_FAILURE MB_CUR_MAX CHAR_BIT
      """);

  private static final Pattern MACRO_FAMILIES =
      Pattern.compile(
          "(POLYAD|FP|SEEK|MATH|RENAME|KMP)_[A-Z].*|HUGE_VAL\\w*|SNAN[FL]?\\w*"
              + "|M_(E|LOG2E|LOG10E|LN2|LN10|PI|PI_2|PI_4|1_PI|2_PI|2_SQRTPI|SQRT2|SQRT1_2)([fl]\\w*)?"
              + "|(U?INT\\w*|U?L?LONG|U?SHRT|[SU]?CHAR|S?SIZE|PTRDIFF|WCHAR|WINT|SIG_ATOMIC|RAND|TMP|FOPEN|FILENAME)_(MIN|MAX|WIDTH)");

  /**
   * Keywords of C++, and macros that a caller's file may have defined before it includes the
   * header.
   */
  private static final Set<String> CALLERS =
      words(
          """
      and and_eq bitand bitor catch char8_t char16_t char32_t class co_await co_return co_yield compl concept
      const_cast consteval constinit decltype delete dynamic_cast explicit export friend mutable namespace new
      noexcept not not_eq operator or or_eq private protected public reinterpret_cast requires static_cast
      template this throw try typeid typename using virtual wchar_t xor xor_eq complex imaginary noreturn I
      """);

  /** What CUDA's headers define, and what the code that Polyad writes for it names. */
  private static final Pattern CUDA =
      Pattern.compile(
          "threadIdx|blockIdx|blockDim|gridDim|warpSize|dim3|atomicAdd|(polyad_|cuda[A-Z]|CUDA|CU_).*|CLOCKS?_[A-Z_]+|[A-Z_]+_(MAX|MIN)|NZERO");

  private CWords() {}

  private static Set<String> words(String text) {
    return Set.of(text.strip().split("\\s+"));
  }

  /**
   * Tells the names that are not free in a procedure. Other names of libc may be hidden, as in the
   * original.
   */
  public static Predicate<String> reservedIn(Procedure procedure) {
    Set<String> needed = new HashSet<>(Set.of(procedure.name()));
    for (Parameter parameter : procedure.objects()) {
      if (parameter instanceof Parameter.Struct struct) {
        needed.add(struct.type());
      }
    }
    procedure.externs().forEach(extern -> needed.add(extern.symbol().name()));
    Stmts.walk(
        procedure.body(),
        stmt -> {
          if (stmt instanceof Invoke invoke) {
            needed.add(invoke.callee().name());
          }
          Usage.evaluated(stmt)
              .forEach(
                  operand ->
                      Exprs.walk(
                          operand,
                          part -> {
                            if (part instanceof Call call
                                && call.function().isInLibm()
                                && call.function() != MathFunction.LGAMMA) {
                              needed.add(
                                  CTypes.function(
                                      call.function(), call.arguments().getFirst().type()));
                            }
                          }));
        });
    return name -> needed.contains(name) || isTaken(name);
  }

  /** Whether C or the headers that generated code includes have a name. */
  static boolean isTaken(String name) {
    return KEYWORDS.contains(name)
        || LIBRARY.contains(name)
        || CHelper.owns(name)
        || MACRO_FAMILIES.matcher(name).matches();
  }

  /**
   * Whether the headers of generated code may clash with a program that has not included them, and
   * has its own use for a name.
   */
  static boolean isInHeaders(String name) {
    return name.matches(
            "NAN|INFINITY|HUGE|MAXFLOAT|gamma|index|div|random|is(nan|inf|finite|normal)|signbit|finite|[jy][01n]")
        || MACRO_FAMILIES.matcher(name).matches()
        || MathFunction.named(name).isPresent();
  }

  /** Follows a declaration of something under another name than the linker's. */
  static String label(String symbol) {
    return " __asm__(\"" + symbol + "\")";
  }

  /** Whether a name is free in C, but not in CUDA. */
  public static boolean breaksCuda(String name) {
    return CALLERS.contains(name) || CUDA.matcher(name).matches();
  }

  /** Whether a parameter cannot have a name, although a local can. */
  static boolean breaksCallers(String name) {
    return CALLERS.contains(name);
  }
}
