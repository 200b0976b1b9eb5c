package org.polyad.table;

import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.polyad.files.FileFailure;
import org.polyad.run.Formula.Quantity;
import org.polyad.run.GivenArray;

/** Reads the {@code .npy} format, in versions 1 to 3, for real, whole and truth values. */
final class NumpyFile {
  private static final String MAGIC = "\u0093NUMPY";
  private static final String ZIP = "PK\3\4";
  private static final Pattern TYPE =
      Pattern.compile("'descr'\\s*:\\s*'([<>|=])(f[248]|[iu][1248]|b1)'");
  private static final Pattern ORDER = Pattern.compile("'fortran_order'\\s*:\\s*(True|False)");
  private static final Pattern SHAPE =
      Pattern.compile("'shape'\\s*:\\s*\\(((?:\\s*\\d{1,9}L?\\s*(?:,|(?=\\))))*)\\s*\\)");

  private NumpyFile() {}

  /**
   * Whether a file is NumPy's.
   *
   * @throws FileFailure if it is an archive
   */
  static boolean claims(Path file, Path stored) throws IOException {
    try (InputStream in = Files.newInputStream(stored)) {
      String start = new String(in.readNBytes(MAGIC.length()), StandardCharsets.ISO_8859_1);
      if (start.startsWith(ZIP)) {
        throw new FileFailure(
            file + " is an archive, such as .npz or .xlsx; save one array as .npy or as CSV");
      }
      return MAGIC.equals(start);
    }
  }

  static GivenArray read(Path file, Path stored, Quantity wanted) throws IOException {
    try (FileChannel channel = FileChannel.open(stored)) {
      if (channel.size() > Integer.MAX_VALUE) {
        throw new FileFailure(file + " has more than 2 GB; give a smaller array");
      }
      return read(
          file,
          channel
              .map(FileChannel.MapMode.READ_ONLY, 0, channel.size())
              .order(ByteOrder.LITTLE_ENDIAN),
          wanted);
    } catch (BufferUnderflowException cut) {
      throw new FileFailure(file + " ends within its header; save it again", cut);
    }
  }

  private static GivenArray read(Path file, ByteBuffer bytes, Quantity wanted) {
    String header = header(file, bytes);
    Matcher type = TYPE.matcher(header);
    Matcher order = ORDER.matcher(header);
    Matcher dimensions = SHAPE.matcher(header);
    if (!order.find() || !dimensions.find()) {
      throw new FileFailure(file + " has a damaged header; save it again with numpy.save");
    }
    if (!type.find()) {
      throw new FileFailure(
          file
              + " holds neither real nor whole numbers of up to 64 bits; save array.astype(float)");
    }
    List<Long> shape =
        Pattern.compile("\\d+")
            .matcher(dimensions.group(1))
            .results()
            .map(length -> Long.valueOf(length.group()))
            .toList();
    String code = type.group(2);
    double count =
        shape.stream().mapToDouble(Long::doubleValue).reduce(1, (left, right) -> left * right);
    double needed = count * (code.charAt(1) - '0');
    if (needed != bytes.remaining()) {
      throw new FileFailure(
          String.format(
              Locale.ROOT,
              "%s has %d bytes of data, and its shape needs %.0f; save it again, with one array",
              file,
              bytes.remaining(),
              needed));
    }
    bytes.order(">".equals(type.group(1)) ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    boolean byColumns = "True".equals(order.group(1));
    double[] values = new double[(int) count];
    for (int at = 0; at < values.length; at++) {
      int place = byColumns ? rowMajor(at, shape) : at;
      values[place] = next(bytes, code);
      Optional<String> fault = ArrayFiles.fault(values[place], wanted);
      if (fault.isPresent()) {
        throw new FileFailure(
            file
                + ", element "
                + subscripts(place, shape)
                + ": "
                + values[place]
                + " "
                + fault.get());
      }
    }
    return new GivenArray(file.toString(), shape, values);
  }

  private static String header(Path file, ByteBuffer bytes) {
    int version = bytes.position(MAGIC.length()).get();
    if (version < 1 || version > 3) {
      throw new FileFailure(
          file
              + " has version "
              + version
              + " of NumPy's format, which Polyad does not know; save it as CSV");
    }
    bytes.get();
    long length =
        version == 1
            ? Short.toUnsignedInt(bytes.getShort())
            : Integer.toUnsignedLong(bytes.getInt());
    if (length > bytes.remaining()) {
      throw new BufferUnderflowException();
    }
    byte[] text = new byte[(int) length];
    bytes.get(text);
    return new String(text, StandardCharsets.ISO_8859_1);
  }

  private static double next(ByteBuffer bytes, String code) {
    return switch (code) {
      case "f8" -> bytes.getDouble();
      case "f4" -> bytes.getFloat();
      case "f2" -> Float.float16ToFloat(bytes.getShort());
      case "i8" -> bytes.getLong();
      case "i4" -> bytes.getInt();
      case "i2" -> bytes.getShort();
      case "i1" -> bytes.get();
      case "u8" -> unsigned(bytes.getLong());
      case "u4" -> Integer.toUnsignedLong(bytes.getInt());
      case "u2" -> Short.toUnsignedInt(bytes.getShort());
      default -> Byte.toUnsignedInt(bytes.get());
    };
  }

  private static double unsigned(long bits) {
    return bits < 0 ? bits + 0x1p64 : bits;
  }

  /** The place of the element that Fortran's order has at another. */
  private static int rowMajor(int columnMajor, List<Long> shape) {
    long rest = columnMajor;
    long place = 0;
    for (long length : shape) {
      place = place * length + rest % length;
      rest /= length;
    }
    return (int) place;
  }

  private static String subscripts(int place, List<Long> shape) {
    List<Long> subscripts = new ArrayList<>();
    long rest = place;
    for (long length : shape.reversed()) {
      subscripts.addFirst(rest % length);
      rest /= length;
    }
    return subscripts.toString();
  }
}
