package org.polyad.table;

import java.io.StringReader;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.polyad.table.Rows.Row;

/**
 * The row that names the columns.
 *
 * @param body the rows below it, as far as they are in the sample that it was found in
 */
record Header(char separator, Row row, List<Row> body) {
  private static final String SEPARATORS = ",;\t|";
  private static final int MOST_ROWS_ABOVE = 100;

  /**
   * Tries each separator on the start of a table, and takes the first row that has most of the
   * names. What stands above it is a title.
   */
  static Optional<Header> find(String sample, List<String> names) {
    List<Header> candidates = new ArrayList<>();
    for (char separator : SEPARATORS.toCharArray()) {
      List<Row> rows = rows(sample, separator);
      for (int at = 0; at < Math.min(rows.size(), MOST_ROWS_ABOVE); at++) {
        candidates.add(new Header(separator, rows.get(at), rows.subList(at + 1, rows.size())));
      }
    }
    return candidates.stream()
        .min(
            Comparator.<Header>comparingInt(header -> header.missing(names).size())
                .thenComparingLong(header -> header.row.number())
                .thenComparingInt(header -> -header.width())
                // In a table of one column, only the rows tell a separator from a decimal comma.
                .thenComparing(Header::hasWiderRow));
  }

  static List<Row> rows(String sample, char separator) {
    List<Row> found = new ArrayList<>();
    Rows rows = new Rows(new StringReader(sample), separator);
    try {
      for (Optional<Row> row = rows.next(); row.isPresent(); row = rows.next()) {
        found.add(row.get());
      }
      return found;
    } catch (BadRow wrongSeparatorOrReportedLater) {
      return found;
    }
  }

  int width() {
    return row.cells().size();
  }

  private boolean hasWiderRow() {
    return body.stream().anyMatch(below -> !below.isBlankFrom(width()));
  }

  List<String> missing(List<String> names) {
    return names.stream().filter(name -> matches(name, names).isEmpty()).toList();
  }

  /** The column of each name, none of which is missing. */
  int[] columns(List<String> names) throws BadRow {
    int[] columns = new int[names.size()];
    for (int at = 0; at < columns.length; at++) {
      List<Integer> found = matches(names.get(at), names);
      if (found.size() > 1) {
        throw new BadRow(
            row.number(),
            "columns %d and %d are both called %s; rename one"
                .formatted(found.get(0) + 1, found.get(1) + 1, names.get(at)));
      }
      columns[at] = found.getFirst();
    }
    return columns;
  }

  /** Letter case counts only where it must, as when a function has both t and T. */
  private List<Integer> matches(String name, List<String> names) {
    List<String> wanted = names.stream().map(Header::plain).toList();
    String own = plain(name);
    List<Integer> exact = where(own::equals);
    return exact.isEmpty() && wanted.stream().filter(own::equalsIgnoreCase).count() == 1
        ? where(own::equalsIgnoreCase)
        : exact;
  }

  /** Whether a column has this name, in any letter case. */
  boolean has(String name) {
    return !where(name::equalsIgnoreCase).isEmpty();
  }

  private List<Integer> where(Predicate<String> test) {
    return IntStream.range(0, width())
        .filter(at -> test.test(plain(row.cell(at))))
        .boxed()
        .toList();
  }

  private static String plain(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFKC).strip();
  }
}
