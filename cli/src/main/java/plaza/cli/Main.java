package plaza.cli;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import picocli.CommandLine.Help.Ansi;

/** Joins {@link Plaza} to the process: its arguments, environment, streams and exit code. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        // Otherwise picocli searches every jar for Groovy and loads java.sql, at each start.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.sql.*");
        Map<String, String> environment = System.getenv();
        PrintWriter out = new PrintWriter(new StandardOutput(), true, StandardCharsets.UTF_8);
        PrintWriter err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
        Ansi ansi = Terminals.allowsStyling(environment) && Terminals.isStandardOutput() ? Ansi.ON : Ansi.OFF;
        System.exit(new Plaza(environment, out, err, ansi).run(args));
    }
}
