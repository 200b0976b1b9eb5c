package org.polyad.build;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.polyad.build.UsersCompiler.Listing;
import org.polyad.lang.c.preprocess.Answer;
import org.polyad.lang.c.preprocess.Answer.No;
import org.polyad.lang.c.preprocess.Answer.Unknown;
import org.polyad.lang.c.preprocess.Answer.Yes;
import org.polyad.lang.c.preprocess.Names;
import org.polyad.lang.c.preprocess.Prelude;
import org.polyad.lang.c.preprocess.Prelude.Kind;
import org.polyad.lang.c.preprocess.Quirk;

/**
 * Answers questions about macros that no flag defines: from the record of an earlier reading, else
 * from the user's compiler, and never by guessing.
 *
 * @param stated whether these are all the build's flags, so that one that is absent is not given
 * @param builder the name of the compiler in the database; empty if there is none
 * @param lost the database that the recorded flags came from, if it is gone
 */
record Oracle(
    UsersCompiler compiler,
    Flags flags,
    boolean stated,
    String builder,
    MacroAnswers recorded,
    Optional<Path> lost) {
  private static final String HOLDS = "__polyad_holds";
  private static final String OR_OPTIONS = ", or settle it with -D or -U";

  /** No library defines these, so a header that is missing leaves them known. */
  private static final Pattern PLATFORM =
      Pattern.compile(
          "__\\w+__|_WIN(32|64)|_MSC_VER|_M_\\w+|__INTEL\\w+|__PGI|__NVCOMPILER|_AIX|__sun|_OPENMP|_OPENACC");

  /** Those in which compilers for one machine differ. */
  private static final Pattern VENDOR =
      Pattern.compile(
          "(?i).*(clang|llvm|intel|__ic[cl]|nvcompiler|pgi|cray|ibm|tinyc|__gcc_|version|gnuc_[mp]).*");

  private static final Pattern FAMILY = Pattern.compile("(?:.*-)?(gcc|clang)(?:-(\\d+)[\\d.]*)?");

  private static final Pattern CROSS =
      Pattern.compile(
          "(x86_64|i[3-6]86|aarch64|arm\\w*|avr|msp430|riscv\\d*|mips\\w*|powerpc\\w*|s390x|xtensa)-.*");

  /** For each quirk, a macro that shows it, and the values that it has without the quirk. */
  private static final Map<Quirk, List<String>> SIGNS =
      Map.of(
          Quirk.UNSIGNED_CHAR, List.of("__CHAR_UNSIGNED__"),
          Quirk.NARROW_LONG, List.of("__SIZEOF_LONG__", "8"),
          Quirk.NARROW_INT, List.of("__SIZEOF_INT__", "4"),
          Quirk.OTHER_LONG_DOUBLE, List.of("__LDBL_MANT_DIG__", "64"),
          Quirk.SHORT_WCHAR, List.of("__SIZEOF_WCHAR_T__", "4"),
          Quirk.SHORT_ENUMS, List.of("__ARM_SIZEOF_MINIMAL_ENUM", "4"));

  Answer macro(String name, Prelude prelude) {
    String key = prelude.isEmpty() ? name : name + "@" + prelude.digest();
    Optional<Answer> earlier = recorded.macro(key).or(() -> recorded.macro(name));
    if (earlier.isEmpty()) {
      return lost.isPresent() && !recorded.mentions(name) ? gone() : ask(name, key, prelude);
    }
    if (earlier.get() instanceof Yes yes
        && lost.isEmpty()
        && ask(name, key, prelude) instanceof Answer.Definition now) {
      return new Answer.Definition(yes.key(), now.parameters(), now.replacement());
    }
    // The source may have gained a header since no flag defined the macro.
    boolean mayHaveChanged = earlier.get() instanceof No && !earlier.get().key().equals(key);
    return mayHaveChanged && !Names.isTuning(name) && !PLATFORM.matcher(name).matches()
        ? inHeaders(name, key, prelude)
        : earlier.get();
  }

  /** Nothing if neither the flags nor the record tell. */
  Optional<Answer> openMp() {
    return recorded
        .macro(Names.OPENMP)
        .or(
            () ->
                flags.hasOpenMp()
                    ? Optional.of(new Yes(Names.OPENMP))
                    : Optional.<Answer>of(new No(Names.OPENMP)).filter(no -> stated));
  }

  private Answer ask(String name, String key, Prelude prelude) {
    Listing own = predefined();
    boolean isSet =
        Names.OPENMP.equals(name) ? flags.hasOpenMp() : own.has(name) && !dialect().all().isEmpty();
    if (Names.isTuning(name) && !stated && !isSet) {
      return new Unknown(
          "that depends on the flags of your build, and nothing names them",
          "give them, as in --cflags='-O2 -fopenmp', or export a compile_commands.json"
              + OR_OPTIONS);
    }
    if (Names.OPENMP.equals(name) && !own.has(name)) {
      return isSet ? new Yes(name) : new No(name);
    }
    if (Names.isReserved(name) && own.failure().isPresent()) {
      return unasked(own.failure().get());
    }
    if (!Names.isFree(name) && (isCross() || isOtherVendor() && VENDOR.matcher(name).matches())) {
      return otherCompiler();
    }
    if (own.has(name)) {
      return "__GNUC__".equals(name) && isOtherVendor()
          ? new Yes(name)
          : definition(own, name, name);
    }
    return prelude.isEmpty() ? new No(name) : inHeaders(name, key, prelude);
  }

  private Answer inHeaders(String name, String key, Prelude prelude) {
    boolean exposed =
        Names.isOfLibrary(name) || prelude.hasForeignHeader() && !PLATFORM.matcher(name).matches();
    if (exposed && lost.isPresent()) {
      return gone();
    }
    Listing listing = after(prelude, flags);
    if (listing.failure().isPresent()) {
      return exposed
          ? unasked("a header may define it, and " + listing.failure().get())
          : new No(name);
    }
    if (listing.has(name) && !predefined().has(name)) {
      return definition(listing, name, key);
    }
    if (exposed && listing.has(UsersCompiler.MISSING)) {
      return new Unknown(
          "it may be in <"
              + listing.macros().get(UsersCompiler.MISSING).replacement().replace("\"", "")
              + ">, which was not found",
          "name the header's folder with -I" + OR_OPTIONS);
    }
    // Flags such as -std=c99 hide macros, which a later reading without them would see.
    return new No(
        exposed || after(prelude, Flags.NONE).has(name) && !predefined().has(name) ? key : name);
  }

  Answer query(String condition) {
    Optional<Boolean> earlier = recorded.condition(condition);
    if (earlier.isPresent()) {
      return earlier.get() ? new Yes(condition) : new No(condition);
    }
    if (lost.isPresent()) {
      return gone();
    }
    if (isCross() || isOtherVendor() && !condition.startsWith("__has_include")) {
      return otherCompiler();
    }
    Listing listing =
        compiler.list(dialect(), "#if " + condition + "\n#define " + HOLDS + "\n#endif\n");
    if (listing.failure().isPresent()) {
      return unasked(listing.failure().get());
    }
    return listing.has(HOLDS) ? new Yes(condition) : new No(condition);
  }

  boolean isForeign(String name, Prelude prelude) {
    if (!prelude.hasForeignHeader()) {
      return false;
    }
    // The C library's own macros for its functions lead to names of the compiler.
    UsersCompiler.Macro macro = after(prelude, flags).macros().get(name);
    return macro != null
        && !Names.isOfLibrary(name)
        && !macro.replacement().matches("__builtin_\\w+ ?\\(.*|_Bool|_Complex\\w*")
        && !macro.equals(after(prelude.without(Kind.FOREIGN_HEADER), flags).macros().get(name));
  }

  boolean changes(String name, String replacement, Prelude prelude) {
    Listing listing = after(prelude, flags);
    return listing.failure().isEmpty()
        && Names.isFree(name)
        && !(listing.has(name)
            && listing
                .macros()
                .get(name)
                .replacement()
                .replace(" ", "")
                .equals(replacement.replace(" ", "")));
  }

  boolean mayHaveQuirks() {
    return !flags.quirks().isEmpty() || mayTargetOther() || isCross();
  }

  private boolean mayTargetOther() {
    return compiler.mayDiffer()
        || flags.all().stream().anyMatch(one -> one.option().startsWith("--target"));
  }

  Optional<String> cause(Quirk quirk) {
    Optional<String> flag = flags.cause(quirk).map(Flags.Flag::option);
    List<String> sign = SIGNS.getOrDefault(quirk, List.of());
    if (flag.isPresent() || sign.isEmpty()) {
      return flag;
    }
    if (isCross() && (quirk != Quirk.NARROW_INT || builder.matches("(avr|msp430).*"))) {
      return Optional.of(builder + " for all that is known while CC does not name it");
    }
    boolean shows =
        mayTargetOther()
            && predefined().has(sign.getFirst())
            && !sign.contains(predefined().macros().get(sign.getFirst()).replacement());
    return shows ? Optional.of("your compiler") : Optional.empty();
  }

  private boolean isCross() {
    Matcher name = CROSS.matcher(builder);
    if (!name.matches()) {
      return builder.matches("(clang-)?cl(\\.exe)?|emcc");
    }
    String machine =
        name.group(1)
            .replaceFirst("^i.86", "i386")
            .replaceFirst("^(arm|riscv|mips|powerpc).*", "$1");
    return !predefined().failure().isPresent()
        && (predefined().macros().keySet().stream()
                .noneMatch(one -> one.matches("(?i)__" + machine + "(__)?"))
            || builder.contains("mingw") != predefined().has("_WIN32"));
  }

  /** Whether the database's compiler is of another maker or version, as far as its name tells. */
  private boolean isOtherVendor() {
    Matcher name = FAMILY.matcher(builder);
    if (name.matches()) {
      boolean isClang = "clang".equals(name.group(1));
      UsersCompiler.Macro major =
          predefined().macros().get(isClang ? "__clang_major__" : "__GNUC__");
      return isClang != predefined().has("__clang__")
          || name.start(2) >= 0 && major != null && !major.replacement().equals(name.group(2));
    }
    return builder.matches("ic[cx]")
            && predefined().macros().keySet().stream().noneMatch(one -> one.startsWith("__INTEL"))
        || builder.matches("nvc|pgcc") && !predefined().has("__PGI");
  }

  /** All but the macros and paths. */
  private Flags dialect() {
    return flags.only(flag -> !"-D".equals(flag.option()) && !flag.isFolder() && !flag.isForced());
  }

  private Listing predefined() {
    return compiler.list(dialect(), Prelude.EMPTY);
  }

  private Listing after(Prelude prelude, Flags under) {
    return compiler.list(under, prelude);
  }

  private static Answer definition(Listing listing, String name, String key) {
    UsersCompiler.Macro macro = listing.macros().get(name);
    return new Answer.Definition(key, macro.parameters(), macro.replacement());
  }

  private static Answer unasked(String reason) {
    return new Unknown(reason, "name your compiler in CC" + OR_OPTIONS);
  }

  private Answer otherCompiler() {
    return unasked(
        "the build uses " + builder + ", and Polyad runs no program that a project names");
  }

  private Answer gone() {
    return new Unknown(
        "the derivative was made with " + lost.orElseThrow() + ", which no longer tells",
        "configure the build again, or run polyad diff with your flags");
  }
}
