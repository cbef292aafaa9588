package plaza.cli.command;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import plaza.cli.terminal.ReadProgress;
import plaza.engine.internal.capture.CaptureReader;
import plaza.loadgen.capture.JsonText;
import plaza.loadgen.capture.inspect.CaptureCheck;

@Command(
        name = "verify",
        description = "Check a capture's checksums, and that every frame or patch was applied correctly.",
        footer = "  plaza capture verify run.capture")
final class CaptureVerifyCommand extends CaptureReadingCommand {
    @Option(names = "--json", description = "Print one JSON document.")
    boolean json;

    @Override
    void describe(CaptureReader capture) {
        CaptureCheck checked = ReadProgress.during(err(), file, capture, CaptureCheck::of);
        out().println(json ? JsonText.of(checked.document()) : checked.text());
        checked.requireSound();
    }
}
