package plaza.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import picocli.CommandLine.Help.Ansi;
import plaza.cli.command.Commands;
import plaza.cli.flags.CommandRunner;
import plaza.cli.process.EnvironmentDefaults;

/** What a command line did when run in this JVM. */
public record Invocation(int exit, String out, String err) {
    public static Invocation of(String... args) {
        return in(Map.of(), args);
    }

    public static Invocation in(Map<String, String> environment, String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = new CommandRunner(
                        new EnvironmentDefaults(environment),
                        new PrintWriter(out, true),
                        new PrintWriter(err, true),
                        Ansi.OFF)
                .run(Commands.ALL, args);
        return new Invocation(exit, out.toString(), err.toString());
    }
}
