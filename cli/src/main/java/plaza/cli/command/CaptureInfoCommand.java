package plaza.cli.command;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import plaza.cli.process.Exit;
import plaza.cli.terminal.ReadProgress;
import plaza.engine.internal.capture.CaptureReader;
import plaza.loadgen.capture.JsonText;
import plaza.loadgen.capture.inspect.CaptureInfo;

@Command(
        name = "info",
        description = "Say what a capture holds, and whether it is complete.",
        footer = {"  plaza capture info run.capture", "  plaza capture info --json run.capture | jq .options"})
final class CaptureInfoCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "A capture, or - for standard input.")
    Path file;

    @Option(names = "--json", description = "Print one JSON document.")
    boolean json;

    @Override
    public Integer call() {
        try (CaptureReader capture = CaptureReader.open(file)) {
            CaptureInfo info;
            try (ReadProgress progress = new ReadProgress(spec, true, file)) {
                info = new CaptureInfo(capture.reportingTo(progress));
            }
            spec.commandLine().getOut().print(json ? JsonText.of(info.document()) + "\n" : info.text());
            spec.commandLine().getOut().flush();
            capture.incompleteness()
                    .ifPresent(why -> spec.commandLine().getErr().println("warning: " + why));
        }
        return Exit.OK;
    }
}
