package org.polyad.lang.c.syntax;

import java.io.File;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.index.IIndexFileLocation;
import org.eclipse.cdt.core.parser.FileContent;
import org.eclipse.cdt.core.parser.IncludeFileContentProvider;
import org.eclipse.cdt.internal.core.parser.IMacroDictionary;
import org.eclipse.cdt.internal.core.parser.scanner.InternalFileContent;
import org.eclipse.cdt.internal.core.parser.scanner.InternalFileContentProvider;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.polyad.core.source.SourceFile;
import org.polyad.core.source.Span;
import org.polyad.lang.c.preprocess.Preprocessed.Piece;

/**
 * Hands files to CDT's preprocessor, and maps its locations back to them. CDT wants absolute paths,
 * so a relative one is put below a made-up folder.
 */
final class Sources {
  static final String STANDARD = "/%standard";

  private final Map<String, SourceFile> files = new HashMap<>();

  private static String absolute(String path) {
    String forward = path.replace(File.separatorChar, '/');
    return new File(path).isAbsolute() || forward.startsWith("/") ? forward : "/%here/" + forward;
  }

  /** Offsets in the content are those in the file. */
  FileContent open(Piece piece) {
    String name = piece.file().name();
    String path = name.startsWith("<") ? STANDARD + "/" + name : absolute(name);
    files.put(path, piece.file());
    return FileContent.create(path, piece.text());
  }

  /** For a macro's expansion, the place where it is used. */
  Optional<Span> span(IASTNode node) {
    return Optional.ofNullable(node.getFileLocation())
        .flatMap(
            location ->
                Optional.ofNullable(files.get(location.getFileName()))
                    .map(
                        file ->
                            new Span(
                                file,
                                Math.clamp(location.getNodeOffset(), 0, file.text().length()),
                                location.getNodeLength())));
  }

  /** Answers each include with the next of these pieces, whatever path CDT has made of its name. */
  IncludeFileContentProvider provider(Iterator<Piece> pieces) {
    return new Provider(pieces);
  }

  @NonNullByDefault({})
  private final class Provider extends InternalFileContentProvider {
    private final Iterator<Piece> pieces;

    Provider(Iterator<Piece> pieces) {
      this.pieces = pieces;
    }

    @Override
    public boolean getInclusionExists(String path) {
      return true;
    }

    @Override
    public InternalFileContent getContentForInclusion(String path, IMacroDictionary macros) {
      return pieces.hasNext() ? (InternalFileContent) open(pieces.next()) : null;
    }

    @Override
    public InternalFileContent getContentForInclusion(IIndexFileLocation location, String path) {
      return null;
    }
  }
}
