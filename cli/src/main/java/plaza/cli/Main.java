package plaza.cli;

import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.OptionalInt;
import picocli.CommandLine.Help.Ansi;
import plaza.cli.command.Commands;
import plaza.cli.command.DiffShortcut;
import plaza.cli.flags.CommandRunner;
import plaza.cli.process.EnvironmentDefaults;
import plaza.cli.process.StandardOutput;
import plaza.cli.process.UncaughtFailureHandler;
import plaza.cli.process.WorldExitHook;
import plaza.cli.terminal.Screen;
import plaza.cli.terminal.Terminals;

/** Joins {@link CommandRunner} to the process: its arguments, environment, streams and exit code. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        // Otherwise picocli searches every jar for Groovy and loads java.sql, at each start.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.sql.*");
        // Netty would look for a network card to number its channels by, and warn on a machine that has none.
        System.setProperty("io.netty.machineId", "02:00:00:00:00:01");
        Thread.setDefaultUncaughtExceptionHandler(new UncaughtFailureHandler());
        EnvironmentDefaults environment = new EnvironmentDefaults(System.getenv());
        boolean allowsStyling = Terminals.allowsStyling(System.getenv());
        boolean hasColour = allowsStyling && Terminals.isStandardOutput();
        OutputStream results = new StandardOutput();
        PrintWriter err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
        if (allowsStyling && Terminals.isStandardError()) {
            // Everything that reaches the terminal goes above the live display, a library's log included.
            Screen screen = new Screen(System.err);
            System.setErr(new PrintStream(screen.above(System.err), true, StandardCharsets.UTF_8));
            results = hasColour ? screen.above(results) : results;
            err = screen;
        }
        System.setOut(toStandardError());
        Runtime.getRuntime().addShutdownHook(new Thread(new WorldExitHook(), "plaza-world-exit"));
        PrintWriter out = new PrintWriter(results, true, StandardCharsets.UTF_8);
        OptionalInt exit = DiffShortcut.run(List.of(args), environment, out, err);
        System.exit(
                exit.isPresent()
                        ? exit.getAsInt()
                        : new CommandRunner(environment, out, err, hasColour ? Ansi.ON : Ansi.OFF)
                                .run(Commands.ALL, args));
    }

    /** Standard output is for results alone, so this is what a world gets as {@code System.out}. It cannot close it. */
    private static PrintStream toStandardError() {
        return new PrintStream(System.err, true, StandardCharsets.UTF_8) {
            @Override
            public void close() {
                flush();
            }
        };
    }
}
