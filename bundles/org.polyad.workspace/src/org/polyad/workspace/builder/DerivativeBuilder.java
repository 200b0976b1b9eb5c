package org.polyad.workspace.builder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IResourceDelta;
import org.eclipse.core.resources.IncrementalProjectBuilder;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.OperationCanceledException;
import org.eclipse.core.runtime.SubMonitor;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.eclipse.jdt.annotation.Nullable;
import org.polyad.Polyad;
import org.polyad.workspace.Buffers;
import org.polyad.workspace.GeneratedFiles;
import org.polyad.workspace.ToolSettings;
import org.polyad.workspace.builder.Refresher.Outcome;

/**
 * Regenerates the derivatives of a project whose inputs have changed. It compares the times of the
 * inputs and does not rely on deltas, since a header may be outside the workspace.
 */
public final class DerivativeBuilder extends IncrementalProjectBuilder {
  static final String ID = "org.polyad.workspace.builder";

  /** The type of the markers on derivatives that cannot be regenerated. */
  public static final String MARKER = "org.polyad.workspace.staleDerivative";

  /** For each generated file that is up to date, the times of the files that decide so. */
  private final Map<IFile, Map<Path, Optional<FileTime>>> settled = new HashMap<>();

  /** Files that are not known to be up to date, and may be generated. */
  private final Set<IFile> pending = new LinkedHashSet<>();

  private boolean scanned;

  @Override
  @NonNullByDefault({})
  protected IProject[] build(int kind, Map<String, String> arguments, IProgressMonitor monitor)
      throws CoreException {
    findWork(kind == FULL_BUILD ? null : getDelta(getProject()));
    SubMonitor progress = SubMonitor.convert(monitor, "Refreshing derivatives", pending.size());
    // An automatic build holds the workspace, and must give way when the user saves.
    Polyad polyad =
        ToolSettings.polyad().withCancellation(() -> progress.isCanceled() || isInterrupted());
    try {
      for (IFile file : List.copyOf(pending)) {
        progress.subTask(file.getName());
        if (pending.contains(file)) {
          refresh(file, polyad);
        }
        progress.worked(1);
      }
    } catch (CancellationException e) {
      forgetLastBuiltState();
      throw (OperationCanceledException) new OperationCanceledException().initCause(e);
    }
    // An input may be in any project, and looking costs little.
    return getProject().getWorkspace().getRoot().getProjects();
  }

  private void findWork(@Nullable IResourceDelta delta) throws CoreException {
    if (delta == null || !scanned) {
      settled.clear();
      pending.addAll(GeneratedFiles.candidatesIn(getProject()));
      scanned = true;
    } else {
      delta.accept(
          change -> {
            if (change.getResource() instanceof IFile file
                && GeneratedFiles.isCandidate(file)
                && !(settled.containsKey(file) && change.getKind() == IResourceDelta.CHANGED)) {
              pending.add(file);
            }
            return true;
          });
    }
    settled.forEach(
        (file, times) -> {
          if (!times.equals(timesOf(times.keySet()))) {
            pending.add(file);
          }
        });
    settled.keySet().removeAll(pending);
    pending.removeIf(file -> !file.exists());
  }

  private void refresh(IFile file, Polyad polyad) throws CoreException {
    switch (Refresher.refresh(file, polyad)) {
      case Outcome.NotGenerated plain -> pending.remove(file);
      // Anything may mend it, such as a new header, so every build tries again.
      case Outcome.Failed failed -> pending.add(file);
      case Outcome.Postponed postponed -> Reminder.touchWhenSettled(file, postponed.input());
      case Outcome.Settled(List<IFile> files, List<Path> inputs) -> {
        Map<Path, Optional<FileTime>> times = timesOf(inputs);
        times.putAll(timesOf(files.stream().map(Buffers::pathOf).toList()));
        for (IFile each : files) {
          pending.remove(each);
          settled.put(each, times);
        }
      }
    }
  }

  private static Map<Path, Optional<FileTime>> timesOf(Collection<Path> files) {
    Map<Path, Optional<FileTime>> times = new HashMap<>();
    for (Path file : files) {
      try {
        times.put(file, Optional.of(Files.getLastModifiedTime(file)));
      } catch (IOException missing) {
        times.put(file, Optional.empty());
      }
    }
    return times;
  }

  /** Derivatives are sources to the rest of a build, so cleaning keeps them. */
  @Override
  @NonNullByDefault({})
  protected void clean(IProgressMonitor monitor) throws CoreException {
    getProject().deleteMarkers(MARKER, false, IResource.DEPTH_INFINITE);
  }
}
