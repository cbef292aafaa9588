package plaza.cli.command;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import plaza.cli.terminal.ReadProgress;
import plaza.engine.internal.capture.CaptureReader;
import plaza.loadgen.capture.JsonText;
import plaza.loadgen.capture.inspect.CaptureInfo;

@Command(
        name = "info",
        description = "Say what a capture holds, and whether it is complete.",
        footer = {"  plaza capture info run.capture", "  plaza capture info --json run.capture | jq .options"})
final class CaptureInfoCommand extends CaptureReadingCommand {
    @Option(names = "--json", description = "Print one JSON document.")
    boolean json;

    @Override
    void describe(CaptureReader capture) {
        CaptureInfo info = ReadProgress.during(err(), file, capture, CaptureInfo::new);
        out().print(json ? JsonText.of(info.document()) + "\n" : info.text());
        out().flush();
    }
}
