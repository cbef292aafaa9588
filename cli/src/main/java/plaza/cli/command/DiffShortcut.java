package plaza.cli.command;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import plaza.cli.process.EnvironmentDefaults;
import plaza.cli.process.Failures;

/**
 * Runs {@code plaza diff [-q] A B} without picocli, whose start would double the time of a small diff, and scripts run
 * diffs in loops. Any other line is left to the parser.
 */
public final class DiffShortcut {
    /** The defaults of the flags, which only picocli reads. */
    static final List<String> VARIABLES = List.of("PLAZA_BY", "PLAZA_BRIEF", "PLAZA_JSON");

    private DiffShortcut() {}

    /** The exit code, unless the line is not for this shortcut. */
    public static OptionalInt run(
            List<String> args, EnvironmentDefaults environment, PrintWriter out, PrintWriter err) {
        boolean isBrief = args.indexOf("-q") == 1;
        int first = isBrief ? 2 : 1;
        if (args.size() != first + 2
                || !args.get(0).equals("diff")
                || args.stream().skip(first).anyMatch(file -> file.startsWith("-"))
                || VARIABLES.stream().anyMatch(variable -> environment.get(variable) != null)) {
            return OptionalInt.empty();
        }
        try {
            DiffCommand diff = new DiffCommand();
            diff.isBrief = isBrief;
            diff.a = Path.of(args.get(first));
            diff.b = Path.of(args.get(first + 1));
            return OptionalInt.of(diff.run(out, err));
        } catch (InvalidPathException forTheParserToReport) {
            return OptionalInt.empty();
        } catch (IOException | RuntimeException | Error failure) {
            return OptionalInt.of(new Failures(environment, err).report(failure));
        }
    }
}
