package org.polyad.workspace;

import java.util.List;
import java.util.Optional;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.IProgressMonitor;
import org.polyad.Polyad;
import org.polyad.PolyadException;
import org.polyad.Source;

/**
 * A source file as the editors showed it at one moment, so that work can go on while the user
 * types.
 *
 * @param text the file's text, if an editor had it open
 * @param unsaved every file with unsaved changes, since any may be one of its headers
 */
public record Snapshot(IFile file, Optional<String> text, List<Source> unsaved) {
  /** Takes one now. */
  public static Snapshot of(IFile file) {
    return new Snapshot(file, Buffers.textOf(file), Buffers.unsaved());
  }

  /** The editor's text, or else what is on disk. */
  public Source source() throws PolyadException {
    return text.isPresent()
        ? Source.of(Buffers.pathOf(file), text.get())
        : Source.read(Buffers.pathOf(file));
  }

  /**
   * A Polyad that sees the unsaved files, and throws CancellationException when a monitor says so.
   */
  public Polyad polyad(IProgressMonitor monitor) {
    return ToolSettings.polyad().withUnsaved(unsaved).withCancellation(monitor::isCanceled);
  }
}
