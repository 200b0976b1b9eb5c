package org.polyad.table;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.polyad.core.ir.Type;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Span;
import org.polyad.files.FileFailure;
import org.polyad.files.TextFiles;
import org.polyad.run.Evaluator;
import org.polyad.run.Formula;
import org.polyad.run.Settings;
import org.polyad.run.Subject;
import org.polyad.table.TableReader.Entry;

/** Streams a table through a formula, a batch of rows at a time. */
public final class Tabulation {
  /** A batch ends when its cells have this many characters, which bounds the memory. */
  private static final int BATCH_CHARS = 1 << 16;

  private final Formula formula;
  private final TableReader table;
  private final Evaluator evaluator;
  private final Writer out;
  private final StringWriter pending = new StringWriter();
  private final CsvWriter csv;
  private final List<Diagnostic> warnings = new ArrayList<>();

  private Tabulation(Formula formula, TableReader table, Evaluator evaluator, Writer out) {
    this.formula = formula;
    this.table = table;
    this.evaluator = evaluator;
    this.out = out;
    this.csv =
        CsvWriter.builder()
            .fieldSeparator(table.header().separator())
            .lineDelimiter(LineDelimiter.LF)
            .bufferSize(0)
            .build(pending);
  }

  /**
   * Returns warnings.
   *
   * @throws FileFailure at the first bad row, when those above it have been written
   */
  public static List<Diagnostic> run(
      Subject subject, Settings settings, Path file, Optional<Character> decimalMark, Writer out) {
    Formula formula = Formula.of(subject.routine());
    try (Evaluator evaluator = new Evaluator(subject, formula)) {
      return TableFiles.read(
          file,
          stored -> {
            try (Reader text = TextFiles.open(stored)) {
              TableReader table = new TableReader(file, text, formula.inputs(), decimalMark);
              evaluator.start(settings);
              Tabulation tabulation = new Tabulation(formula, table, evaluator, out);
              tabulation.writeHeader(table.hasAccents() && TextFiles.hasByteOrderMark(stored));
              tabulation.writeRows();
              return tabulation.warnings;
            }
          });
    }
  }

  /** A spreadsheet that saves a byte-order mark would garble accents without one. */
  private void writeHeader(boolean byteOrderMark) {
    List<String> cells = new ArrayList<>(table.header().row().cells());
    cells.add(unused("value"));
    formula.independents().forEach(input -> cells.add(unused("d_" + input.name())));
    pending.write(byteOrderMark ? "\uFEFF" : "");
    csv.writeRecord(cells);
    flush();
  }

  /** A column that the table already has may hold measurements, so it is never replaced. */
  private String unused(String wanted) {
    String name = wanted;
    for (int number = 2; table.header().has(name); number++) {
      name = wanted + "_" + number;
    }
    if (!name.equals(wanted)) {
      warnings.add(
          Diagnostic.warning(
              Span.NONE,
              "the table already has a column " + wanted + ", so the new one is " + name));
    }
    return name;
  }

  private void writeRows() throws BadRow {
    List<Entry> batch = new ArrayList<>();
    boolean more = true;
    while (more) {
      batch.clear();
      try {
        more = fill(batch);
      } finally {
        write(batch);
      }
    }
  }

  /** Returns whether more rows may follow. */
  private boolean fill(List<Entry> batch) throws BadRow {
    for (long chars = 0; chars < BATCH_CHARS; ) {
      Optional<Entry> entry = table.next();
      if (entry.isEmpty()) {
        return false;
      }
      batch.add(entry.get());
      for (String cell : entry.get().cells()) {
        chars += 1 + cell.length();
      }
    }
    return true;
  }

  /** When a batch fails, its rows are run one by one to find which did. */
  private void write(List<Entry> batch) throws BadRow {
    if (batch.isEmpty()) {
      return;
    }
    try {
      List<double[]> results = evaluator.evaluate(batch.stream().map(Entry::inputs).toList());
      for (int at = 0; at < batch.size(); at++) {
        write(batch.get(at), results.get(at));
      }
      flush();
    } catch (Evaluator.Failure failure) {
      if (batch.size() == 1) {
        throw new BadRow(batch.getFirst().number(), String.valueOf(failure.getMessage()), failure);
      }
      for (Entry entry : batch) {
        write(List.of(entry));
      }
    }
  }

  private void write(Entry entry, double[] results) {
    List<String> cells = new ArrayList<>(entry.cells());
    boolean single = formula.output().type() == Type.FLOAT;
    cells.add(table.numerals().write(results[0], single));
    for (int at = 1; at < results.length; at++) {
      Type type = formula.independents().get(at - 1).type();
      cells.add(table.numerals().write(results[at], single || type == Type.FLOAT));
    }
    csv.writeRecord(cells);
  }

  private void flush() {
    try {
      out.write(pending.toString());
      out.flush();
    } catch (IOException failure) {
      throw new FileFailure(
          "cannot write the table: " + failure.getMessage() + "; send it somewhere else", failure);
    }
    pending.getBuffer().setLength(0);
  }
}
