package org.polyad.ui.trial;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.resource.JFaceColors;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.console.ConsolePlugin;
import org.eclipse.ui.console.IConsole;
import org.eclipse.ui.console.IConsoleManager;
import org.eclipse.ui.console.MessageConsole;
import org.eclipse.ui.console.MessageConsoleStream;
import org.polyad.Derivative;
import org.polyad.Outcome;
import org.polyad.Polyad;
import org.polyad.PolyadException;
import org.polyad.Problem;
import org.polyad.workspace.Buffers;
import org.polyad.workspace.BuildPath;
import org.polyad.workspace.Invocation;
import org.polyad.workspace.Subject;

/**
 * One run, and what it prints. A new run ends the one before it, which would disturb its timing.
 * The kernel runs in a child process, so it can crash or hang without harm.
 */
public final class TrialConsole extends MessageConsole {
  private final TrialKind kind;
  private final Invocation invocation;
  private final MessageConsoleStream out = newMessageStream();
  private final MessageConsoleStream errors = newMessageStream();
  private final Display display = Display.getCurrent();
  private final Job job;

  /** Known once the source has been parsed. */
  private volatile Optional<String> function = Optional.empty();

  private TrialConsole(TrialKind kind, Invocation invocation) {
    super(kind.title() + ": " + invocation.snapshot().file().getName(), kind.icon());
    this.kind = kind;
    this.invocation = invocation;
    errors.setColor(JFaceColors.getErrorText(display));
    addPatternMatchListener(new PlaceLinks());
    job =
        Job.create(
            getName(),
            monitor -> {
              run(monitor);
            });
  }

  /** Shows a new console and starts its run. Call it on the UI thread. */
  public static void start(TrialKind kind, Invocation invocation) {
    IConsoleManager manager = ConsolePlugin.getDefault().getConsoleManager();
    manager.removeConsoles(
        Arrays.stream(manager.getConsoles())
            .filter(TrialConsole.class::isInstance)
            .toArray(IConsole[]::new));
    TrialConsole console = new TrialConsole(kind, invocation);
    manager.addConsoles(new IConsole[] {console});
    console.job.schedule();
    manager.showConsoleView(console);
  }

  Job job() {
    return job;
  }

  Optional<TrialData.Owner> dataOwner() {
    return function.map(name -> new TrialData.Owner(invocation.snapshot().file(), name, kind));
  }

  /** Runs the same function from its present text. */
  void runAgain() {
    start(kind, invocation.again(function));
  }

  private void run(IProgressMonitor monitor) {
    try {
      Subject subject = invocation.subject(monitor);
      function = subject.options().function();
      print(
          out,
          "polyad "
              + kind.command()
              + " "
              + invocation.snapshot().file().getName()
              + " "
              + subject.options());
      Polyad polyad = subject.snapshot().polyad(monitor);
      Derivative derivative = polyad.derive(subject.snapshot().source(), subject.options());
      report(derivative.problems());
      measure(polyad, derivative, Buffers.pathOf(subject.folder()));
    } catch (PolyadException refusal) {
      report(refusal.problems());
    } catch (CoreException | IllegalArgumentException wrongSetting) {
      print(errors, "polyad: error: " + wrongSetting.getMessage());
    } catch (CancellationException stopped) {
      print(errors, "Stopped.");
    }
  }

  private void measure(Polyad polyad, Derivative derivative, Path folder) throws CoreException {
    try {
      List<Path> libraries =
          BuildPath.of(invocation.snapshot().file()).map(BuildPath::libraries).orElse(List.of());
      Outcome outcome =
          kind.run(
              polyad,
              derivative,
              dataOwner().orElseThrow().trial().withClassPath(libraries).withOutputFolder(folder));
      print(outcome.passed() ? out : errors, outcome.text().stripTrailing());
      // The first line sums up, and may scroll out of sight.
      display.asyncExec(() -> outcome.text().lines().findFirst().ifPresent(this::setName));
      if (outcome.passed()) {
        return;
      }
    } catch (PolyadException failure) {
      report(failure.problems());
    }
    print(out, "Sizes and Data, on this console's toolbar, sets --size, --fill and --timeout.");
  }

  private void report(List<Problem> problems) {
    for (Problem problem : problems) {
      print(problem.severity() == Problem.Severity.ERROR ? errors : out, problem.toString());
    }
  }

  /** Removing a console closes its streams, while its job may still be ending. */
  private synchronized void print(MessageConsoleStream stream, String text) {
    if (!stream.isClosed()) {
      stream.println(text);
    }
  }

  @Override
  protected synchronized void dispose() {
    job.cancel();
    super.dispose();
  }
}
