package plaza.cli.command;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Parameters;
import plaza.cli.flags.CommandPart;
import plaza.cli.process.Exit;
import plaza.engine.internal.capture.CaptureReader;

/** A command whose argument is one capture. */
abstract class CaptureReadingCommand extends CommandPart implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "A capture, or - for standard input.")
    Path file;

    /** Says what the capture holds. A warning follows if it is incomplete. */
    abstract void describe(CaptureReader capture);

    @Override
    public Integer call() {
        try (CaptureReader capture = CaptureReader.open(file)) {
            describe(capture);
            capture.incompleteness().ifPresent(this::warn);
        }
        return Exit.OK;
    }
}
