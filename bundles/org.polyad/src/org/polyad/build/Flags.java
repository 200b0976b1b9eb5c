package org.polyad.build;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.polyad.files.FileFailure;
import org.polyad.files.Locations;
import org.polyad.files.ShellWords;
import org.polyad.files.TextFiles;
import org.polyad.lang.c.preprocess.Quirk;

/**
 * Those of a compiler's flags that bear on how it reads C. None of them runs a program, loads one
 * or writes a file, so they may be given to a compiler whoever wrote them.
 */
public record Flags(List<Flag> all) {
  public static final Flags NONE = new Flags(List.of());

  /** Such as -I and its folder, or -O2 and nothing. */
  public record Flag(String option, String value) {
    boolean isMacro() {
      return "-D".equals(option) || "-U".equals(option);
    }

    boolean isFolder() {
      return FOLDERS.contains(option);
    }

    boolean isForced() {
      return "-include".equals(option) || "-imacros".equals(option);
    }

    /** Of -D or -U, without parameters. */
    String macro() {
      return value.split("[(=]", 2)[0];
    }
  }

  /** In the order of the search. */
  static final List<String> FOLDERS = List.of("-iquote", "-I", "-isystem", "-idirafter");

  private static final int MOST_RESPONSE_FILES = 1000;

  private static final Pattern WITH_VALUE =
      Pattern.compile(
          """
          (-[DUIx] | -isystem | -iquote | -idirafter | -include(?!-pch) | -imacros | -isysroot | -target
           | --(?:include-directory-after|include-directory|include|imacros|define-macro|undefine-macro
                 |sysroot|target|std)(?==|$)) (.*)
          """,
          Pattern.COMMENTS | Pattern.DOTALL);

  private static final Map<String, String> SYNONYMS =
      Map.of(
          "--include-directory-after", "-idirafter",
          "--include-directory", "-I",
          "--include", "-include",
          "--imacros", "-imacros",
          "--define-macro", "-D",
          "--undefine-macro", "-U",
          "--sysroot", "--sysroot=",
          "-target", "--target=",
          "--target", "--target=",
          "--std", "-std=");

  /** The next word is the value of these, and no flag. */
  private static final Pattern SKIPS_VALUE =
      Pattern.compile(
          "-(o|M[FTQJ]|X(linker|assembler)|mllvm|include-pch|wrapper|arch|[BLl]|-param)");

  private static final Pattern HARMLESS =
      Pattern.compile(
          """
          -std=[\\w:+]+ | --target=[\\w.-]+ | -xc(\\+\\+)? | -ansi | -undef | -pthread | -O[0-9sgz]? | -Ofast
          | -m(?!llvm|odule)[a-z0-9][\\w.=+,-]* | -fopenmp(=lib\\w+|-version=\\d+)? | -fexec-charset=[\\w-]+
          | -f(no-)?(openmp|openacc|(un)?signed-char|short-(enums|wchar)|single-precision-constant|wrapv
              |strict-overflow|pack-struct(=\\d+)?|fast-math|finite-math-only|math-errno|signed-zeros
              |unsafe-math-optimizations|(associative|reciprocal|trapping|rounding)-math|signaling-nans
              |pic|PIC|pie|PIE|freestanding|hosted|inline|gnu89-inline|ms-extensions|exceptions|common
              |strict-aliasing|stack-protector(-all|-strong)?|sanitize=[a-z,-]+)
          """,
          Pattern.COMMENTS);

  /** For each quirk, the flags that bring it in and those that take it back. */
  private static final Map<Quirk, List<String>> QUIRKS =
      Map.ofEntries(
          quirk(Quirk.UNSIGNED_CHAR, "-f(un|no-)signed-char", "-f(no-un)?signed-char"),
          quirk(Quirk.NARROW_LONG, "-m(16|x?32)", "-m64"),
          quirk(Quirk.OTHER_LONG_DOUBLE, "-mlong-double-(64|128)", "-mlong-double-80"),
          quirk(Quirk.EXCESS_PRECISION, "-mfpmath=.*387.*|-m32", "-mfpmath=sse|-m64"),
          quirk(Quirk.SHORT_ENUMS, "-fshort-enums", "-fno-short-enums"),
          quirk(Quirk.SHORT_WCHAR, "-fshort-wchar", "-fno-short-wchar"),
          quirk(Quirk.PACKED_STRUCTS, "-fpack-struct.*", "-fno-pack-struct"),
          quirk(
              Quirk.OTHER_CHARACTERS,
              "-fexec-charset=.*",
              "(?i)-fexec-charset=(utf-?8|(us-)?ascii|iso-?8859.*)"),
          quirk(
              Quirk.FLOAT_CONSTANTS,
              "-fsingle-precision-constant",
              "-fno-single-precision-constant"),
          quirk(Quirk.WRAPPING, "-fwrapv|-fno-strict-overflow", "-fno-wrapv|-fstrict-overflow"),
          quirk(Quirk.CPLUSPLUS, "-xc\\+\\+", "-xc"));

  private static Map.Entry<Quirk, List<String>> quirk(Quirk quirk, String on, String off) {
    return Map.entry(quirk, List.of(on, off));
  }

  /** Leaves out all other words. Paths are taken as relative to the folder. */
  public static Flags parse(List<String> words, Path folder) {
    List<Flag> flags = new ArrayList<>();
    Deque<String> rest = new ArrayDeque<>(unwrapped(words));
    while (!rest.isEmpty()) {
      String word = rest.remove();
      Matcher parts = WITH_VALUE.matcher(word);
      if (word.matches("-I-|-iwithprefix.*")) {
        throw new FileFailure("Polyad does not follow the flag " + word + "; use -iquote or -I");
      } else if (parts.matches()) {
        String value =
            word.startsWith("--") ? parts.group(2).replaceFirst("^=", "") : parts.group(2);
        flag(
                SYNONYMS.getOrDefault(parts.group(1), parts.group(1)),
                value.isEmpty() && !rest.isEmpty() ? rest.remove() : value,
                folder)
            .ifPresent(flags::add);
      } else if (SKIPS_VALUE.matcher(word).matches()) {
        rest.poll();
      } else {
        harmless(word.matches("-[qx]?openmp|-mp|-fiopenmp") ? "-fopenmp" : word)
            .ifPresent(flags::add);
      }
    }
    return new Flags(List.copyOf(flags));
  }

  /** Puts the words of each {@code @file} in its place. */
  public static List<String> withResponses(List<String> words, Path folder, Consumer<Path> inputs) {
    List<String> all = new ArrayList<>(words);
    int opened = 0;
    int at = 0;
    while (at < all.size()) {
      if (!all.get(at).startsWith("@")) {
        at++;
        continue;
      }
      Path file = folder.resolve(all.remove(at).substring(1));
      if (!Files.isRegularFile(file) || ++opened > MOST_RESPONSE_FILES) {
        throw new FileFailure(
            "the response file "
                + file
                + (opened > MOST_RESPONSE_FILES ? " names itself" : " is missing")
                + "; let your build system write it again");
      }
      inputs.accept(file);
      all.addAll(at, ShellWords.split(TextFiles.readSource(file)));
    }
    return all;
  }

  /** What is handed straight to the preprocessor comes after the driver's own flags. */
  private static List<String> unwrapped(List<String> words) {
    List<String> own = new ArrayList<>();
    List<String> handed = new ArrayList<>();
    Deque<String> rest = new ArrayDeque<>(words);
    while (!rest.isEmpty()) {
      String word = rest.remove();
      if (word.startsWith("-Wp,")) {
        handed.addAll(List.of(word.substring("-Wp,".length()).split(",")));
      } else if (word.matches("-Xpreprocessor|-Xclang") && !rest.isEmpty()) {
        handed.add(rest.remove());
      } else {
        own.add(word);
      }
    }
    own.addAll(handed);
    return own;
  }

  private static Optional<Flag> flag(String option, String value, Path folder) {
    Flag flag = new Flag(option, value);
    if (flag.isMacro()) {
      String line = value.lines().findFirst().orElse("");
      return Optional.of(
              new Flag(option, "-D".equals(option) && !line.contains("=") ? line + "=1" : line))
          .filter(macro -> macro.macro().matches("[A-Za-z_$][\\w$]*"));
    }
    if (flag.isFolder() || flag.isForced() || option.contains("sysroot")) {
      Path path = resolve(folder.toAbsolutePath(), value);
      // A forced header that is not in the compiler's folder is searched for.
      boolean searched = flag.isForced() && !Files.exists(path) && !value.startsWith("@");
      return Optional.of(searched ? flag : new Flag(option, path.toString()));
    }
    return harmless(option + value);
  }

  /** As short as it can be without changing where a link and a following .. lead. */
  static Path resolve(Path folder, String way) {
    Path exact = folder.resolve(way);
    Path plain = exact.normalize();
    return plain.equals(exact) || Locations.real(plain).equals(Locations.real(exact))
        ? plain
        : exact;
  }

  private static Optional<Flag> harmless(String word) {
    return Optional.of(new Flag(word, "")).filter(any -> HARMLESS.matcher(word).matches());
  }

  public Flags plus(Flags later) {
    return new Flags(Stream.concat(all.stream(), later.all.stream()).toList());
  }

  Flags only(Predicate<Flag> wanted) {
    return new Flags(all.stream().filter(wanted).toList());
  }

  /** One word for each flag, which {@link #parse} reads. */
  public List<String> words(Function<Path, String> spelling) {
    return withPaths(path -> spelling.apply(path).replaceFirst("^-", "./-")).all.stream()
        .map(flag -> flag.option + flag.value)
        .toList();
  }

  Flags withRealPaths() {
    return withPaths(path -> Locations.real(path).toString());
  }

  private Flags withPaths(Function<Path, String> spelling) {
    return new Flags(
        all.stream()
            .map(
                flag ->
                    !flag.isMacro() && Path.of(flag.value).isAbsolute()
                        ? new Flag(flag.option, spelling.apply(Path.of(flag.value)))
                        : flag)
            .toList());
  }

  /** For a compiler. */
  public List<String> words() {
    return words(Path::toString);
  }

  /** For each macro, the last -D or -U. */
  Map<String, Flag> macros() {
    Map<String, Flag> last = new LinkedHashMap<>();
    only(Flag::isMacro).all.forEach(flag -> last.put(flag.macro(), flag));
    return last;
  }

  /** In the order of the search. A folder of the system's keeps that place if -I names it too. */
  List<Flag> folders() {
    Set<String> late = Set.of("-isystem", "-idirafter");
    return FOLDERS.stream()
        .flatMap(option -> all.stream().filter(flag -> flag.option.equals(option)))
        .filter(
            flag ->
                !"-I".equals(flag.option)
                    || late.stream()
                        .noneMatch(option -> all.contains(new Flag(option, flag.value))))
        .distinct()
        .toList();
  }

  /** The flag that brings a quirk in, unless a later one takes it back. */
  Optional<Flag> cause(Quirk quirk) {
    List<String> patterns = QUIRKS.getOrDefault(quirk, List.of());
    return patterns.isEmpty() ? Optional.empty() : inForce(patterns.getFirst(), patterns.getLast());
  }

  /** Those that bring in a quirk. */
  List<Flag> quirks() {
    return Stream.of(Quirk.values()).flatMap(quirk -> cause(quirk).stream()).distinct().toList();
  }

  boolean hasOpenMp() {
    return inForce("-fopenmp(=.*)?", "-fno-openmp").isPresent();
  }

  private Optional<Flag> inForce(String on, String off) {
    return all.reversed().stream()
        .filter(flag -> flag.option.matches(on) || flag.option.matches(off))
        .findFirst()
        .filter(flag -> !flag.option.matches(off));
  }
}
