package org.polyad.core.emit.text;

import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/**
 * The source of fresh names. No name hides another, a name is free again when its scope ends, and
 * Polyad's own variables leave to users the names that they chose.
 */
public final class Names {
  private static final Pattern GREEK = Pattern.compile("GREEK (SMALL|CAPITAL) LETTER \\w+");

  private final Predicate<String> reserved;
  private final Set<String> visible = new HashSet<>();
  private final Deque<Scope> scopes = new ArrayDeque<>();

  /**
   * @param wanted the users' names in it, at any depth
   * @param numbers for each stem, the last number that was put after it
   */
  private record Scope(Set<String> wanted, List<String> taken, Map<String, Integer> numbers) {}

  public Names(Predicate<String> reserved) {
    this.reserved = reserved;
  }

  /** Opens a scope that will hold these statements. */
  public void open(List<Stmt> block) {
    Set<String> wanted = new HashSet<>();
    Stmts.declared(block).stream()
        .filter(variable -> variable.span().isKnown())
        .forEach(variable -> wanted.add(variable.name()));
    scopes.push(new Scope(wanted, new ArrayList<>(), new HashMap<>()));
  }

  public void close() {
    scopes.pop().taken().forEach(visible::remove);
  }

  /** Takes a name that the user chose, if it is free. */
  public boolean claim(String name) {
    if (visible.contains(name) || !name.equals(ascii(name)) || reserved.test(name)) {
      return false;
    }
    visible.add(name);
    scopes.element().taken().add(name);
    return true;
  }

  /** Names a variable until the current scope ends. */
  public String declare(Variable variable) {
    return variable.span().isKnown() && claim(variable.name())
        ? variable.name()
        : fresh(variable.name());
  }

  /** A name like the one wished for, which no user's variable in the current scope has. */
  public String fresh(String wish) {
    String stem = ascii(wish);
    Scope scope = scopes.element();
    String name = stem;
    while (scope.wanted().contains(name) || !claim(name)) {
      int number = scope.numbers().merge(stem, 1, Integer::sum) + 1;
      // A word in capitals stays in the families that headers reserve, whatever number follows it.
      String safe = reserved.test(stem + "_" + number) ? stem.toLowerCase(Locale.ROOT) : stem;
      // So does a word with a reserved prefix, in any case.
      safe = reserved.test(safe + "_" + number) ? "v" + safe : safe;
      name = safe + (Character.isDigit(stem.charAt(stem.length() - 1)) ? "_" : "") + number;
    }
    return name;
  }

  /**
   * An identifier that every compiler takes, and that is not of the form that compilers keep for
   * themselves.
   */
  public static String ascii(String name) {
    StringBuilder text = new StringBuilder();
    Normalizer.normalize(name, Normalizer.Form.NFKD)
        .codePoints()
        .forEach(point -> text.append(spell(point)));
    String plain =
        text.length() > 1 && text.charAt(0) == '_'
            ? text.toString().replaceFirst("^_+(?=[A-Z])|^__+", "")
            : text.toString();
    return plain.isEmpty() || Character.isDigit(plain.charAt(0)) ? "v" + plain : plain;
  }

  private static String spell(int point) {
    if (point < 128) {
      return Character.isLetterOrDigit(point) ? Character.toString(point) : "_";
    }
    if (Character.getType(point) == Character.NON_SPACING_MARK) {
      return "";
    }
    String title = Objects.requireNonNullElse(Character.getName(point), "");
    if (!GREEK.matcher(title).matches()) {
      return "u" + Integer.toHexString(point);
    }
    // Unicode spells lambda without its b.
    String letter = title.substring(title.lastIndexOf(' ') + 1).replace("LAMDA", "LAMBDA");
    return Character.isUpperCase(point)
        ? letter.charAt(0) + letter.substring(1).toLowerCase(Locale.ROOT)
        : letter.toLowerCase(Locale.ROOT);
  }
}
