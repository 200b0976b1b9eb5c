package org.polyad.cli;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.polyad.Polyad;
import org.polyad.PolyadException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Parses the arguments, runs a command, and turns every failure into a message and a status. */
@Command(
    name = "polyad",
    version = "polyad " + Main.VERSION,
    description = "Writes parallel derivatives of loops in C, Java and Polyad's loop language.",
    synopsisSubcommandLabel = "COMMAND",
    commandListHeading = "%nCommands:%n",
    footer = {
      "",
      "Run 'polyad COMMAND --help' for the options of a command.",
      "The status is 0 on success, 1 for a rejected source or a failed check,",
      "and 2 for wrong usage."
    })
public final class Main {
  static final String VERSION = "0.1.0";
  static final int SUCCESS = 0;
  static final int FAILURE = 1;
  static final int WRONG_USAGE = 2;

  private static final String TRACE_VARIABLE = "POLYAD_TRACE";

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      order = Integer.MAX_VALUE,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  public static void main(String[] arguments) {
    PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
    PrintWriter err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
    System.exit(
        run(
            Polyad.create(),
            new Console(out, err, ProgressLine.isStandardErrorATerminal()),
            arguments));
  }

  /** Runs one command line, and returns its status. */
  public static int run(Polyad polyad, PrintWriter out, PrintWriter err, String... arguments) {
    return run(polyad, new Console(out, err, false), arguments);
  }

  private static int run(Polyad polyad, Console console, String... arguments) {
    try {
      CommandLine line = new CommandLine(new Main());
      addCommands(line, polyad, console, arguments);
      line.setOut(console.out())
          .setErr(console.err())
          .setExpandAtFiles(false)
          .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF));
      return dispatch(line, line.parseArgs(arguments), console);
    } catch (ParameterException wrong) {
      return wrongUsage(wrong, console);
    } catch (PolyadException refusal) {
      console.report(refusal.problems());
      return FAILURE;
    } catch (RuntimeException | LinkageError | AssertionError | VirtualMachineError bug) {
      return internalError(bug, console);
    } finally {
      console.out().flush();
      console.err().flush();
    }
  }

  /** Reading a command's annotations takes time, so only the one that is named is added. */
  private static void addCommands(
      CommandLine line, Polyad polyad, Console console, String... arguments) {
    Map<String, Action> commands = new LinkedHashMap<>();
    commands.put("diff", new DiffCommand(polyad, console));
    commands.put("check", new TrialCommand.CheckCommand(polyad, console));
    commands.put("bench", new TrialCommand.BenchCommand(polyad, console));
    commands.put("explain", new ExplainCommand(polyad, console));
    commands.put("eval", new EvalCommand(polyad, console));
    commands.put("refresh", new RefreshCommand(polyad, console));
    commands.put("ide", new IdeCommand(console));
    commands.put("lsp", new LspCommand());
    if (arguments.length > 0 && commands.containsKey(arguments[0])) {
      commands.keySet().retainAll(Set.of(arguments[0]));
    }
    commands.forEach(line::addSubcommand);
  }

  private static int dispatch(CommandLine line, CommandLine.ParseResult parsed, Console console)
      throws PolyadException {
    // Set any earlier, this would stop --wrt=x from parsing.
    line.setSeparator(" ");
    if (CommandLine.printHelpIfRequested(parsed)) {
      return SUCCESS;
    }
    if (!parsed.hasSubcommand()) {
      line.usage(console.err());
      return WRONG_USAGE;
    }
    CommandSpec command = parsed.subcommand().commandSpec();
    try {
      return ((Action) command.userObject()).run();
    } catch (WrongUsage wrong) {
      throw new ParameterException(command.commandLine(), wrong.getMessage(), wrong);
    }
  }

  private static int wrongUsage(ParameterException wrong, Console console) {
    String message = String.valueOf(wrong.getMessage());
    if (wrong instanceof UnmatchedArgumentException unmatched) {
      if (!unmatched.isUnknownOption() && wrong.getCommandLine().getParent() == null) {
        message = "unknown command '" + unmatched.getUnmatched().getFirst() + "'";
      }
      message +=
          unmatched.getSuggestions().stream()
              .findFirst()
              .map(guess -> "; did you mean " + guess + "?")
              .orElse("");
    }
    console.error(Character.toLowerCase(message.charAt(0)) + message.substring(1));
    console
        .err()
        .println(
            "Run '"
                + wrong.getCommandLine().getCommandSpec().qualifiedName()
                + " --help' for the options.");
    return WRONG_USAGE;
  }

  @SuppressWarnings("PMD.AvoidPrintStackTrace") // Only on request.
  private static int internalError(Throwable bug, Console console) {
    String place =
        Arrays.stream(bug.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith("org.polyad"))
            .findFirst()
            .map(frame -> " in " + frame.getFileName() + ":" + frame.getLineNumber())
            .orElse("");
    console.error(
        "internal error"
            + place
            + "; please report it with the source and the output of "
            + TRACE_VARIABLE
            + "=1");
    if (!System.getenv().getOrDefault(TRACE_VARIABLE, "").isEmpty()) {
      bug.printStackTrace(console.err());
    }
    return FAILURE;
  }
}
