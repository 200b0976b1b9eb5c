package org.polyad.table;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * How one table writes numbers. A cell such as 1,234 is read only if the table shows what it means.
 *
 * @param mark the decimal mark, a point or a comma
 * @param grouped whether the other of the two is known to separate thousands
 */
record Numerals(char mark, boolean grouped) {
  private static final Pattern AMBIGUOUS = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");

  /** With a point as the decimal mark. The first group is what separates thousands. */
  private static final Pattern THOUSANDS =
      Pattern.compile("[+-]?[1-9]\\d{0,2}([, '\u2019])\\d{3}(\\1\\d{3})*(\\.\\d*)?");

  /** The first cell that only one mark explains decides; without one, the separator does. */
  static Numerals guess(List<String> cells, char separator, Optional<Character> given) {
    if (given.isPresent()) {
      return new Numerals(given.get(), true);
    }
    Numerals points = new Numerals('.', true);
    Numerals commas = new Numerals(',', true);
    char mark =
        cells.stream()
            .filter(cell -> points.reads(cell) != commas.reads(cell))
            .findFirst()
            .map(cell -> points.reads(cell) ? '.' : ',')
            .orElse(separator == ';' ? ',' : '.');
    Numerals own = mark == '.' ? points : commas;
    return new Numerals(
        mark,
        cells.stream()
            .anyMatch(cell -> own.hasOtherMark(cell) && !isAmbiguous(cell) && own.reads(cell)));
  }

  /** Whether a cell holds a number with one decimal mark or the other. */
  static boolean isNumeral(String cell) {
    return new Numerals('.', true).reads(cell)
        || new Numerals(',', true).reads(cell)
        || word(cell).isPresent();
  }

  private static boolean isAmbiguous(String cell) {
    return AMBIGUOUS.matcher(plain(cell)).matches();
  }

  private boolean reads(String cell) {
    return usual(cell).isPresent();
  }

  private char otherMark() {
    return mark == '.' ? ',' : '.';
  }

  private boolean hasOtherMark(String cell) {
    return cell.indexOf(otherMark()) >= 0;
  }

  /**
   * The number in a cell.
   *
   * @throws NumberFormatException with the cause and the remedy
   */
  double read(String cell) {
    Optional<String> usual = usual(cell);
    if (usual.isEmpty()) {
      return word(cell).orElseThrow(() -> noNumber(cell));
    }
    if (!grouped && hasOtherMark(cell) && isAmbiguous(cell)) {
      throw failure(
          cell,
          "may be a fraction or thousands; say which with --decimal point or --decimal comma");
    }
    double value = Double.parseDouble(usual.get());
    if (Double.isInfinite(value)) {
      throw failure(cell, "is too large for a double; correct it");
    }
    return value;
  }

  private static Optional<Double> word(String cell) {
    return switch (plain(cell).toLowerCase(Locale.ROOT)) {
      case "nan", "-nan" -> Optional.of(Double.NaN);
      case "inf", "+inf", "infinity", "+infinity" -> Optional.of(Double.POSITIVE_INFINITY);
      case "-inf", "-infinity" -> Optional.of(Double.NEGATIVE_INFINITY);
      case "true" -> Optional.of(1.0);
      case "false" -> Optional.of(0.0);
      default -> Optional.empty();
    };
  }

  private NumberFormatException noNumber(String cell) {
    if (plain(cell).isEmpty()) {
      return new NumberFormatException("the cell is empty; give it a number");
    }
    return failure(
        cell,
        new Numerals(otherMark(), true).reads(cell)
            ? "is not a number in a table with decimal %ss; use one mark throughout, or name it with --decimal"
                .formatted(mark == '.' ? "point" : "comma")
            : "is not a number; write one such as -1%c5 or 2e-3".formatted(mark));
  }

  /** The cell as Java reads it, if it is a numeral. */
  private Optional<String> usual(String cell) {
    if (isDecimal(cell, mark)) {
      return Optional.of(cell.replace(mark, '.'));
    }
    String text = plain(cell);
    if (mark == ',') {
      text = text.replace('.', '\0').replace(',', '.').replace('\0', ',');
    }
    if (THOUSANDS.matcher(text).matches()) {
      text = text.replaceAll("[^-\\d.]", "");
    }
    return isDecimal(text, '.') ? Optional.of(text) : Optional.empty();
  }

  /** Without wide digits, no-break spaces and the typographic minus. */
  private static String plain(String cell) {
    // Normalising would turn the square of ten into 102.
    boolean hasPower = cell.chars().anyMatch(c -> Character.getType(c) == Character.OTHER_NUMBER);
    return (hasPower ? cell : Normalizer.normalize(cell, Normalizer.Form.NFKC))
        .replace('\u2212', '-')
        .strip();
  }

  /** Stricter than Java, which also takes 1f and 0x1p3. This runs for every cell, so no pattern. */
  private static boolean isDecimal(String text, char mark) {
    int start = afterSign(text, 0);
    int at = afterDigits(text, start);
    boolean hasMark = at < text.length() && text.charAt(at) == mark;
    at = hasMark ? afterDigits(text, at + 1) : at;
    if (at - start <= (hasMark ? 1 : 0)) {
      return false;
    }
    if (at < text.length() && (text.charAt(at) == 'e' || text.charAt(at) == 'E')) {
      int exponent = afterSign(text, at + 1);
      return exponent < text.length() && afterDigits(text, exponent) == text.length();
    }
    return at == text.length();
  }

  private static int afterSign(String text, int at) {
    return at < text.length() && (text.charAt(at) == '-' || text.charAt(at) == '+') ? at + 1 : at;
  }

  private static int afterDigits(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      at++;
    }
    return at;
  }

  static NumberFormatException failure(String cell, String complaint) {
    return new NumberFormatException(BadRow.quote(cell) + " " + complaint);
  }

  /** The shortest numeral that reads back as the same double, or as the same float. */
  String write(double value, boolean single) {
    if (value == (long) value && Math.abs(value) < (single ? 1e7 : 1e15)) {
      return Long.toString((long) value);
    }
    return (single ? Float.toString((float) value) : Double.toString(value)).replace('.', mark);
  }
}
