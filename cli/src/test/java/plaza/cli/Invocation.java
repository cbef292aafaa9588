package plaza.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import picocli.CommandLine.Help.Ansi;

/** What a command line did when run in this JVM. */
record Invocation(int exit, String out, String err) {
    static Invocation of(String... args) {
        return in(Map.of(), args);
    }

    static Invocation in(Map<String, String> environment, String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = new Plaza(environment, new PrintWriter(out, true), new PrintWriter(err, true), Ansi.OFF).run(args);
        return new Invocation(exit, out.toString(), err.toString());
    }
}
