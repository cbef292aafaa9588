package plaza.cli.command;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import plaza.cli.flags.CommandPart;
import plaza.cli.process.Exit;
import plaza.cli.terminal.ReadProgress;
import plaza.engine.internal.support.text.Names;
import plaza.engine.text.InputException;
import plaza.loadgen.capture.JsonText;
import plaza.loadgen.capture.diff.CaptureDiff;
import plaza.loadgen.capture.diff.DiffMode;
import plaza.loadgen.capture.diff.DiffResult;

@Command(
        name = "diff",
        description = "Find where the clients of two captures first saw something different.",
        footer = {
            "  plaza diff before.capture after.capture",
            "  plaza diff --by bytes -q before.capture - < after.capture",
            "  plaza diff --json before.capture after.capture | jq .first"
        })
final class DiffCommand extends CommandPart implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "A", description = "A capture, or - for standard input.")
    Path a;

    @Parameters(index = "1", paramLabel = "B", description = "The capture to compare it with.")
    Path b;

    @Option(
            names = "--by",
            paramLabel = "WHAT",
            completionCandidates = Modes.class,
            description =
                    "Compare each client's mirror and events at each tick (state, the default), the same but ignoring the entities' keys (content), or its frames (bytes).")
    String by = "state";

    @Option(
            names = {"-q", "--brief"},
            description = "Say only whether they differ.")
    boolean isBrief;

    @Option(names = "--json", description = "Print one JSON document, even when they are the same.")
    boolean json;

    @Override
    public Integer call() throws IOException {
        return run(out(), err());
    }

    int run(PrintWriter out, PrintWriter err) throws IOException {
        DiffMode mode = Names.parseEnum("value of --by", by, DiffMode.class);
        if (a.toString().equals("-") && a.equals(b)) {
            throw new InputException("Standard input can be only one of the two captures.");
        }
        DiffResult result;
        try (ReadProgress progress = new ReadProgress(err, true, a, b)) {
            result = CaptureDiff.of(a, b, mode, progress);
        }
        if (json) {
            out.println(JsonText.of(result.document()));
        } else if (result.differs()) {
            (isBrief ? List.of(result.brief()) : result.lines()).forEach(out::println);
        }
        if (!result.differs() && !result.doubts().isEmpty()) {
            throw new InputException(String.join(" ", result.doubts())
                    + " No difference was found, but they cannot be called the same.");
        }
        return result.differs() ? Exit.CAPTURES_DIFFER : Exit.OK;
    }

    static final class Modes implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Names.allOf(DiffMode.class).iterator();
        }
    }
}
