package org.polyad.table;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.polyad.files.FileFailure;
import org.polyad.run.Formula.Quantity;
import org.polyad.table.Rows.Row;

/** Learns a table's form from its start, and then gives the inputs of one row at a time. */
final class TableReader {
  private static final int SAMPLE_CHARS = 1 << 17;
  private static final int MOST_COLUMNS_SHOWN = 12;

  private final List<Quantity> inputs;
  private final Header header;
  private final int[] columns;
  private final Numerals numerals;
  private final Rows rows;
  private final boolean hasAccents;

  /** A row with as many cells as the header, and the numbers in those of the inputs. */
  record Entry(long number, List<String> cells, double[] inputs) {}

  TableReader(Path file, Reader source, List<Quantity> inputs, Optional<Character> decimalMark)
      throws IOException, BadRow {
    BufferedReader text = new BufferedReader(source);
    String sample = peek(text);
    List<String> names = inputs.stream().map(Quantity::name).toList();
    this.inputs = inputs;
    this.hasAccents = sample.chars().anyMatch(c -> c > Byte.MAX_VALUE);
    this.header = header(file, sample, names);
    this.columns = header.columns(names);
    this.numerals =
        Numerals.guess(
            header.body().stream()
                .flatMap(row -> Arrays.stream(columns).mapToObj(row::cell))
                .toList(),
            header.separator(),
            decimalMark);
    this.rows = new Rows(text, header.separator());
    Optional<Row> above = rows.next();
    while (above.orElseThrow().number() < header.row().number()) {
      above = rows.next();
    }
  }

  /** The first lines, whole. */
  static String peek(BufferedReader text) throws IOException {
    CharBuffer buffer = CharBuffer.allocate(SAMPLE_CHARS);
    text.mark(SAMPLE_CHARS + 1);
    boolean ended = false;
    while (!ended && buffer.hasRemaining()) {
      ended = text.read(buffer) < 0;
    }
    text.reset();
    String start = buffer.flip().toString();
    int lineEnd = Math.max(start.lastIndexOf('\n'), start.lastIndexOf('\r'));
    return ended || lineEnd < 0 ? start : start.substring(0, lineEnd);
  }

  private static Header header(Path file, String sample, List<String> names) {
    Optional<Header> best = Header.find(sample, names);
    List<String> missing = best.map(header -> header.missing(names)).orElse(names);
    if (missing.isEmpty()) {
      return best.orElseThrow();
    }
    requireText(file, sample);
    String found =
        best.map(
                header ->
                    " has no column "
                        + String.join(", ", missing)
                        + " (row "
                        + header.row().number()
                        + " has "
                        + header.row().cells().stream()
                            .limit(MOST_COLUMNS_SHOWN)
                            .map(BadRow::quote)
                            .collect(Collectors.joining(", "))
                        + ")")
            .orElse(" has no header");
    throw new FileFailure(
        file + found + "; it needs a row that names the columns " + String.join(", ", names));
  }

  static void requireText(Path file, String sample) {
    if (sample.indexOf('\0') >= 0) {
      throw new FileFailure(file + " is not a text file; save it as CSV");
    }
  }

  Header header() {
    return header;
  }

  Numerals numerals() {
    return numerals;
  }

  /** Whether the first lines hold more than ASCII. */
  boolean hasAccents() {
    return hasAccents;
  }

  Optional<Entry> next() throws BadRow {
    Optional<Row> next = rows.next();
    if (next.isEmpty()) {
      return Optional.empty();
    }
    Row row = next.get();
    if (!row.isBlankFrom(header.width())) {
      throw new BadRow(
          row.number(),
          "it has %d cells and the header has %d; put quotes around a cell that holds a '%c'"
              .formatted(row.cells().size(), header.width(), header.separator()));
    }
    double[] values = new double[columns.length];
    for (int at = 0; at < columns.length; at++) {
      try {
        values[at] = read(row.cell(columns[at]), inputs.get(at));
      } catch (NumberFormatException bad) {
        throw new BadRow(
            row.number(),
            header.row().cell(columns[at]).strip(),
            String.valueOf(bad.getMessage()),
            bad);
      }
    }
    String[] cells = new String[header.width()];
    Arrays.setAll(cells, row::cell);
    return Optional.of(new Entry(row.number(), Arrays.asList(cells), values));
  }

  private double read(String cell, Quantity input) {
    double value = numerals.read(cell);
    Optional<String> fault = fault(value, input);
    if (fault.isPresent()) {
      throw Numerals.failure(cell, fault.get());
    }
    return value;
  }

  /** The cause and the remedy, if an input's type lacks a value. */
  static Optional<String> fault(double value, Quantity input) {
    if (input.admits(value)) {
      return Optional.empty();
    }
    return Optional.of(
        input.type().isReal() || value == Math.rint(value)
            ? "is out of range for the type of " + input.name() + "; correct it"
            : "is not a whole number, as " + input.name() + " must be; correct it");
  }
}
