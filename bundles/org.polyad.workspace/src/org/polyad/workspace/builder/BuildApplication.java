package org.polyad.workspace.builder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.eclipse.core.resources.IContainer;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IWorkspace;
import org.eclipse.core.resources.IncrementalProjectBuilder;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.core.runtime.Platform;
import org.eclipse.equinox.app.IApplication;
import org.eclipse.equinox.app.IApplicationContext;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.eclipse.osgi.service.datalocation.Location;
import org.polyad.workspace.GeneratedFiles;
import org.polyad.workspace.Projects;
import org.polyad.workspace.ToolSettings;

/**
 * Builds a workspace without a display. The arguments are folders to add to it first. The status is
 * 1 if an error remains, and 2 for wrong usage.
 */
public final class BuildApplication implements IApplication {
  private static final int FAILED = 1;
  private static final int WRONG_USAGE = 2;

  @Override
  @NonNullByDefault({})
  public Object start(IApplicationContext context) throws IOException {
    // Keeps the launcher from adding its own report to a status other than 0.
    System.setProperty(IApplicationContext.EXIT_DATA_PROPERTY, "");
    context.applicationRunning();
    String[] folders = (String[]) context.getArguments().get(IApplicationContext.APPLICATION_ARGS);
    for (String folder : folders) {
      if (!Files.isDirectory(Path.of(folder))) {
        return fail(WRONG_USAGE, folder + " is not a folder");
      }
    }
    Location data = Platform.getInstanceLocation();
    if (!data.isSet()) {
      return fail(WRONG_USAGE, "name a workspace with -data");
    }
    if (!data.lock()) {
      return fail(FAILED, "the workspace " + data.getURL().getPath() + " is in use");
    }
    try {
      return build(List.of(folders));
    } catch (CoreException e) {
      return fail(FAILED, e.getStatus().getMessage());
    } finally {
      data.release();
    }
  }

  private static int build(List<String> folders) throws CoreException {
    ToolSettings.chooseIslLibrary();
    IWorkspace workspace = ResourcesPlugin.getWorkspace();
    // One operation, so that no automatic build runs in between.
    workspace.run(
        monitor -> {
          workspace.getRoot().refreshLocal(IResource.DEPTH_INFINITE, null);
          for (String folder : folders) {
            open(Path.of(folder).toAbsolutePath().normalize());
          }
          workspace.build(IncrementalProjectBuilder.FULL_BUILD, null);
        },
        null);
    int errors =
        report(workspace.getRoot().findMarkers(IMarker.PROBLEM, true, IResource.DEPTH_INFINITE));
    workspace.save(true, null);
    System.out.println(
        "Projects built: " + workspace.getRoot().getProjects().length + "; errors: " + errors);
    return errors == 0 ? 0 : FAILED;
  }

  /** A folder that the user named is refreshed even if its project lacks the nature. */
  private static void open(Path path) throws CoreException {
    IContainer folder = Projects.open(path, new NullProgressMonitor());
    if (!Projects.hasNature(folder.getProject())) {
      for (IFile file : GeneratedFiles.candidatesIn(folder)) {
        Refresher.refresh(file, ToolSettings.polyad());
      }
    }
  }

  /** Prints errors and warnings as a compiler does, and counts the errors. */
  private static int report(IMarker[] markers) {
    Arrays.sort(
        markers, Comparator.comparing(marker -> marker.getResource().getFullPath().toString()));
    int errors = 0;
    for (IMarker marker : markers) {
      int severity = marker.getAttribute(IMarker.SEVERITY, IMarker.SEVERITY_INFO);
      if (severity == IMarker.SEVERITY_ERROR) {
        errors++;
      }
      if (severity != IMarker.SEVERITY_INFO && marker.getResource() instanceof IFile file) {
        System.err.printf(
            "%s:%d: %s: %s%n",
            file.getLocation(),
            marker.getAttribute(IMarker.LINE_NUMBER, 1),
            severity == IMarker.SEVERITY_ERROR ? "error" : "warning",
            marker.getAttribute(IMarker.MESSAGE, ""));
      } else if (severity == IMarker.SEVERITY_ERROR) {
        fail(
            FAILED,
            marker.getResource().getName() + ": " + marker.getAttribute(IMarker.MESSAGE, ""));
      }
    }
    return errors;
  }

  private static int fail(int status, String message) {
    System.err.println("polyad: error: " + message);
    return status;
  }

  @Override
  public void stop() {
    // Nothing runs in the background.
  }
}
