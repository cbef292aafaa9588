package plaza.cli;

import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import picocli.CommandLine.Help.Ansi;
import plaza.cli.display.Screen;

/** Joins {@link Plaza} to the process: its arguments, environment, streams and exit code. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        // Otherwise picocli searches every jar for Groovy and loads java.sql, at each start.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.sql.*");
        Map<String, String> environment = System.getenv();
        boolean allowsStyling = Terminals.allowsStyling(environment);
        Ansi ansi = allowsStyling && Terminals.isStandardOutput() ? Ansi.ON : Ansi.OFF;
        OutputStream results = new StandardOutput();
        PrintWriter err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
        if (allowsStyling && Terminals.isStandardError()) {
            // Everything that reaches the terminal goes above the live display, a library's log included.
            Screen screen = new Screen(System.err);
            System.setErr(new PrintStream(screen.above(System.err), true, StandardCharsets.UTF_8));
            results = ansi == Ansi.ON ? screen.above(results) : results;
            err = screen;
        }
        PrintWriter out = new PrintWriter(results, true, StandardCharsets.UTF_8);
        System.exit(new Plaza(environment, out, err, ansi).run(args));
    }
}
