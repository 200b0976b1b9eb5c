package org.polyad.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyad.core.ir.Type;
import org.polyad.files.TextFiles;
import org.polyad.run.Formula.Quantity;
import org.polyad.table.TableReader.Entry;

class TableReaderTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x,y\n-1.5,1234\n",
        "\uFEFFx,y\r\n-1.5,1234\r\n",
        "x,y\r-1.5,1234",
        "x;y\n-1,5;1234\n",
        "x;y\n-1.5;1234.0\n",
        "x;y\n-1,5;1.234,0\n",
        "x;y\n-1,5;1\u00A0234\n",
        "x,y\n-1.5,\"1,234.0\"\n",
        "x,y\n\"-1,5\",1234\n",
        "x\ty\n\u22121.5\t1.234E+03\n",
        "\"x\",\"y\"\n\"-1.5\",\"1234\"\n",
        " Y , note, X\n 1234, \"a, b\", -1.5 \n",
        "\n\nx,y\n\n  \n,\n-1.5,1234\n\n,,\n",
        "Run 7, x only\n\nx,y\n-1.5,1234\n",
        "sep=;\n\"Run; 7\";;\nx;y;\n-1,5;1234;\n",
        "x,y,note\n-1.5,1234\n",
        "x,X,y\n-1.5,9,1234,\n"
      })
  void theseTablesSayTheSame(String text) throws Exception {
    List<Entry> entries = read(text.getBytes(UTF_8), "x", "y");
    assertEquals(1, entries.size());
    assertArrayEquals(new double[] {-1.5, 1234}, entries.getFirst().inputs());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          x,n/1,2//abc,2       | row 4, column x: 'abc' is not a number
          Title//X,n/,2        | row 4, column X: the cell is empty
          x,n/1                | row 2, column n: the cell is empty
          x,n/1f,2             | '1f' is not a number
          x,n/10²,2            | is not a number
          x,n/1e999,2          | too large
          x,n/1,2.5            | column n: '2.5' is not a whole number
          x,n/1,3000000000     | out of range
          x,n/"1,234",2        | may be a fraction or thousands
          x;n/1.234;2          | may be a fraction or thousands
          x;n/0,5;2/1.234;2    | row 3, column x: '1.234' may be a fraction
          x;n/0,5;2/1.5;2      | in a table with decimal commas
          x,n/1,5,2            | row 2: it has 3 cells and the header has 2
          x,n,note/1,2,"a/3,4, | row 2: a quote is never closed
          x,n,note/1,2,"a"b    | row 2: the quotes do not match
          x,n,x/1,2,3          | columns 1 and 3 are both called x
          Title/x;m/1;2        | has no column n (row 2 has 'x', 'm')
          /                    | has no header
          """)
  void aFaultIsNamedWithItsPlace(String lines, String expected) {
    byte[] bytes = lines.replace('/', '\n').getBytes(UTF_8);
    String message = assertThrows(Exception.class, () -> read(bytes, "x", "n")).getMessage();
    assertTrue(message.contains(expected), message);
  }

  @Test
  void otherCellsSettleAnAmbiguousOne() throws Exception {
    assertEquals(1.234, first("x;y\n1.234;0.5\n", "x", "y"));
    assertEquals(1234, first("x;y\n1.234;1.000.000\n", "x", "y"));
    assertEquals(1.234, first("x;y\n1,234;1\n", "x", "y"));
  }

  @Test
  void oneColumnMayHaveDecimalCommas() throws Exception {
    assertEquals(1.5, first("x\n1,5\n", "x"));
  }

  @Test
  void letterCaseTellsTwoParametersApart() throws Exception {
    assertEquals(2, first("T,t\n1,2\n", "t", "T"));
  }

  @Test
  void textSurvivesInAnyEncodingHoweverLateItComes() throws Exception {
    String text = "x,note\n" + "1,a\n".repeat(50_000) + "2,\"Käse\nµ\"";
    for (byte[] bytes :
        List.of(
            text.getBytes(UTF_8),
            text.getBytes(ISO_8859_1),
            text.getBytes(UTF_16),
            ("\uFEFF" + text).getBytes(UTF_16LE))) {
      assertEquals(List.of("2", "Käse\nµ"), read(bytes, "x").getLast().cells());
    }
  }

  private double first(String text, String... names) throws IOException, BadRow {
    return read(text.getBytes(UTF_8), names).getFirst().inputs()[0];
  }

  /** The input called n is an int. */
  private List<Entry> read(byte[] bytes, String... names) throws IOException, BadRow {
    Path file = Files.write(folder.resolve("data.csv"), bytes);
    try (Reader text = TextFiles.open(file)) {
      return entries(
          new TableReader(
              file,
              text,
              Stream.of(names)
                  .map(name -> new Quantity(name, name.equals("n") ? Type.INT : Type.DOUBLE, 0))
                  .toList(),
              Optional.empty()));
    }
  }

  private static List<Entry> entries(TableReader table) throws BadRow {
    List<Entry> entries = new ArrayList<>();
    for (Optional<Entry> entry = table.next(); entry.isPresent(); entry = table.next()) {
      entries.add(entry.get());
    }
    return entries;
  }
}
