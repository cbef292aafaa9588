package plaza.cli.command;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import plaza.cli.flags.CommandRunner;
import plaza.cli.process.EnvironmentDefaults;
import plaza.cli.process.Failures;
import plaza.cli.terminal.ReadProgress;

/**
 * Runs a plainly written {@code plaza diff} without picocli, which takes longer to start than a small diff takes to
 * finish, and scripts run diffs in loops. Any other line, and so every mistake in one, is left to {@link CommandRunner}.
 */
public final class DiffShortcut {
    /** The defaults of the flags, which only picocli reads. */
    static final List<String> VARIABLES = List.of("PLAZA_BY", "PLAZA_BRIEF", "PLAZA_JSON");

    private DiffShortcut() {}

    /** The exit code, unless the line is not for this shortcut. */
    public static OptionalInt run(
            List<String> args, Map<String, String> environment, PrintWriter out, PrintWriter err) {
        DiffCommand diff = parse(args, environment).orElse(null);
        if (diff == null) {
            return OptionalInt.empty();
        }
        try {
            int exit = diff.run(out, new ReadProgress(err, true, diff.a, diff.b));
            out.flush();
            return OptionalInt.of(exit);
        } catch (IOException | RuntimeException | Error failure) {
            return OptionalInt.of(new Failures(new EnvironmentDefaults(environment), err).report(failure));
        }
    }

    private static Optional<DiffCommand> parse(List<String> args, Map<String, String> environment) {
        Deque<String> words = new ArrayDeque<>(args);
        if (!"diff".equals(words.poll()) || !Collections.disjoint(environment.keySet(), VARIABLES)) {
            return Optional.empty();
        }
        DiffCommand diff = new DiffCommand();
        List<String> files = new ArrayList<>();
        boolean hasMode = false;
        while (!words.isEmpty()) {
            String word = words.remove();
            if ((word.equals("-q") || word.equals("--brief")) && !diff.isBrief) {
                diff.isBrief = true;
            } else if (word.equals("--json") && !diff.json) {
                diff.json = true;
            } else if (word.equals("--by") && !hasMode && !words.isEmpty() && !isFlag(words.element())) {
                diff.by = words.remove();
                hasMode = true;
            } else if (word.equals("--by=state") || word.equals("--by=bytes")) {
                words.push(word.substring("--by=".length()));
                words.push("--by");
            } else if (isFlag(word)) {
                return Optional.empty();
            } else {
                files.add(word);
            }
        }
        if (files.size() != 2) {
            return Optional.empty();
        }
        try {
            diff.a = Path.of(files.get(0));
            diff.b = Path.of(files.get(1));
            return Optional.of(diff);
        } catch (InvalidPathException notAName) {
            return Optional.empty();
        }
    }

    private static boolean isFlag(String word) {
        return word.startsWith("-") && !word.equals("-");
    }
}
