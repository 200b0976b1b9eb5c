package org.polyad.table;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.files.FileFailure;
import org.polyad.run.Formula.Quantity;
import org.polyad.run.GivenArray;
import org.polyad.table.Rows.Row;

/**
 * Reads an array from a table: the column that has the array's name, or else all the numbers, row
 * by row, below any titles and headers.
 */
final class ArrayTable {
  /** Of equally good ones the first wins. Spaces are what numpy.savetxt writes. */
  private static final String SEPARATORS = "\t;|, ";

  /** A cell that is meant for a number, even if it is none. Its row is no title. */
  private static final Pattern DATUM =
      Pattern.compile("(?i)[-+\u2212]?[.,]?\\p{Nd}[^ ]*|n/?a|#n/a|#[a-z/0]+[!?]|null|none|\\?");

  private static final Pattern TOTAL = Pattern.compile("(?i)\\s*((grand )?totals?|sum):?\\s*");

  private final Path file;
  private final Quantity wanted;
  private final Optional<Character> decimalMark;

  /** The start of a table as one separator cuts it, from its first row of data on. */
  private record Cut(char separator, List<Row> rows) {
    static Cut of(String sample, char separator) {
      return new Cut(
          separator,
          Header.rows(sample, separator).stream()
              .map(row -> trimmed(row, separator))
              .filter(row -> !isComment(row))
              .dropWhile(row -> row.cells().stream().noneMatch(ArrayTable::isDatum))
              .toList());
    }

    List<Row> numeric() {
      return rows.stream()
          .filter(row -> row.cells().stream().allMatch(Numerals::isNumeral))
          .toList();
    }

    int width() {
      return Stream.concat(numeric().stream(), rows.stream())
          .findFirst()
          .map(row -> row.cells().size())
          .orElse(0);
    }

    long numbers() {
      return rows.stream().flatMap(row -> row.cells().stream()).filter(Numerals::isNumeral).count();
    }

    /** How many rows hold only numbers, and as many as the first such row. */
    long whole() {
      int width = width();
      return numeric().stream().filter(row -> row.cells().size() == width).count();
    }
  }

  private ArrayTable(Path file, Quantity wanted, Optional<Character> decimalMark) {
    this.file = file;
    this.wanted = wanted;
    this.decimalMark = decimalMark;
  }

  static GivenArray read(
      Path file, BufferedReader text, Quantity wanted, Optional<Character> decimalMark)
      throws IOException, BadRow {
    String sample = TableReader.peek(text);
    TableReader.requireText(file, sample);
    ArrayTable table = new ArrayTable(file, wanted, decimalMark);
    List<String> name = List.of(wanted.name());
    return Header.find(sample, name).filter(header -> header.missing(name).isEmpty()).isPresent()
        ? table.column(text)
        : table.grid(text, table.cut(sample));
  }

  private GivenArray column(Reader text) throws IOException, BadRow {
    TableReader table = new TableReader(file, text, List.of(wanted), decimalMark);
    DoubleStream.Builder values = DoubleStream.builder();
    for (Optional<TableReader.Entry> row = table.next(); row.isPresent(); row = table.next()) {
      if (row.get().cells().stream().anyMatch(TOTAL.asMatchPredicate())) {
        throw new BadRow(
            row.get().number(), "it seems to hold totals; delete it, or give it another label");
      }
      double value = row.get().inputs()[0];
      Optional<String> fault = ArrayFiles.fault(value, wanted);
      if (fault.isPresent()) {
        throw new BadRow(row.get().number(), wanted.name(), value + " " + fault.get(), null);
      }
      values.add(value);
    }
    double[] all = values.build().toArray();
    if (all.length == 0) {
      throw noNumbers();
    }
    return new GivenArray(
        "column " + wanted.name() + " of " + file, List.of((long) all.length), all);
  }

  private FileFailure noNumbers() {
    return new FileFailure(file + " holds no numbers; give a table of them, or a .npy file");
  }

  private Cut cut(String sample) throws BadRow {
    List<Cut> cuts =
        SEPARATORS.chars().mapToObj(separator -> Cut.of(sample, (char) separator)).toList();
    Cut best =
        Collections.max(cuts, Comparator.comparingLong(Cut::whole).thenComparingLong(Cut::numbers));
    if (best.rows().isEmpty()) {
      throw noNumbers();
    }
    // 1,5 and 100 200 may each be one number or two.
    Cut uncut = cuts.getFirst();
    Optional<Row> doubtful =
        uncut.numeric().stream()
            .filter(row -> row.cell(0).strip().indexOf(best.separator()) >= 0)
            .findFirst();
    if (best.width() <= 1 || uncut.whole() < best.whole() || doubtful.isEmpty()) {
      return best;
    }
    Row first = doubtful.get();
    String doubt = BadRow.quote(first.cell(0)) + " may be one number or several; ";
    if (best.separator() == ' ') {
      throw new BadRow(
          first.number(), doubt + "put commas between numbers, and no spaces within them");
    }
    if (decimalMark.isPresent()) {
      return decimalMark.get() == ',' ? uncut : best;
    }
    if (wanted.type().isReal() && best.width() == 2) {
      throw new BadRow(first.number(), doubt + "say which with --decimal comma or --decimal point");
    }
    return best;
  }

  private GivenArray grid(Reader text, Cut cut) throws BadRow {
    Numerals numerals =
        Numerals.guess(
            cut.rows().stream().flatMap(row -> row.cells().stream()).toList(),
            cut.separator(),
            decimalMark);
    Row first = cut.rows().getFirst();
    int width = first.cells().size();
    requireNoColumnNumbers(cut, numerals);
    DoubleStream.Builder values = DoubleStream.builder();
    long height = 0;
    Rows rows = new Rows(text, cut.separator());
    for (Optional<Row> next = rows.next(); next.isPresent(); next = rows.next()) {
      Row row = trimmed(next.get(), cut.separator());
      if (row.number() < first.number() || isComment(row)) {
        continue;
      }
      if (row.cells().size() != width) {
        throw new BadRow(
            row.number(),
            "its width is %d, and that of row %d is %d; give all rows one width"
                .formatted(row.cells().size(), first.number(), width));
      }
      for (int column = 0; column < width; column++) {
        values.add(number(row, column, numerals));
      }
      height++;
    }
    return new GivenArray(file.toString(), List.of(height, (long) width), values.build().toArray());
  }

  /** pandas calls the columns of an array 0, 1, 2 and so on. */
  private void requireNoColumnNumbers(Cut cut, Numerals numerals) throws BadRow {
    Row first = cut.rows().getFirst();
    if (IntStream.range(0, first.cells().size())
            .allMatch(column -> first.cell(column).strip().equals(String.valueOf(column)))
        && first.cells().size() > 1
        && cut.rows().size() > 1
        && cut.rows().get(1).cells().stream()
            .allMatch(cell -> cell.indexOf(numerals.mark()) >= 0)) {
      throw new BadRow(
          first.number(),
          "it may number the columns or hold data; delete it, or write 0 as 0"
              + numerals.mark()
              + "0");
    }
  }

  private double number(Row row, int column, Numerals numerals) throws BadRow {
    try {
      double value = numerals.read(row.cell(column));
      Optional<String> fault = ArrayFiles.fault(value, wanted);
      if (fault.isPresent()) {
        throw Numerals.failure(row.cell(column), fault.get());
      }
      return value;
    } catch (NumberFormatException bad) {
      throw new BadRow(
          row.number(), String.valueOf(column + 1), String.valueOf(bad.getMessage()), bad);
    }
  }

  /** Without the empty cells at its end, or those that padding with spaces makes. */
  private static Row trimmed(Row row, char separator) {
    List<String> cells = new ArrayList<>(row.cells());
    if (separator == ' ') {
      cells.removeIf(String::isBlank);
    }
    while (cells.getLast().isBlank()) {
      cells.removeLast();
    }
    return new Row(row.number(), cells);
  }

  private static boolean isComment(Row row) {
    return row.cell(0).strip().matches("#+( .*)?");
  }

  private static boolean isDatum(String cell) {
    return Numerals.isNumeral(cell) || DATUM.matcher(cell.strip()).matches();
  }
}
