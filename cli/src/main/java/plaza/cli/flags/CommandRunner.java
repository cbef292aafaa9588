package plaza.cli.flags;

import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;
import plaza.cli.process.EnvironmentDefaults;
import plaza.cli.process.Failures;

/** Runs command lines under the conventions that every command shares. */
public final class CommandRunner {
    private final EnvironmentDefaults environment;
    private final PrintWriter out;
    private final PrintWriter err;
    private final Ansi ansi;

    public CommandRunner(EnvironmentDefaults environment, PrintWriter out, PrintWriter err, Ansi ansi) {
        this.environment = environment;
        this.out = out;
        this.err = err;
        this.ansi = ansi;
    }

    /** Runs one command line and returns its exit code. Nothing is thrown: every failure is reported. */
    public int run(CommandSet commands, String... args) {
        try {
            List<String> words = List.of(args);
            // A bad variable must not keep a user from the help that explains it.
            boolean wantsHelp = words.contains("--help") || words.contains("-h");
            EnvironmentDefaults defaults = wantsHelp ? new EnvironmentDefaults(Map.of()) : environment;
            CommandLine commandLine = commands.commandLine(words::contains)
                    .setOut(out)
                    .setErr(err)
                    .setColorScheme(Help.defaultColorScheme(ansi))
                    .setDefaultValueProvider(defaults);
            ParseResult parsed = commandLine.parseArgs(args);
            defaults.applySwitches(parsed);
            int exit = new RunLast().execute(parsed);
            out.flush();
            return exit;
        } catch (RuntimeException | Error failure) {
            // Left to the JVM, an Error would exit with 1, which tells a script that two captures differ.
            return new Failures(environment, err).report(failure);
        }
    }
}
