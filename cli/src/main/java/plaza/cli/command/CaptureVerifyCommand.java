package plaza.cli.command;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import plaza.cli.terminal.ReadProgress;
import plaza.engine.internal.capture.CaptureReader;
import plaza.loadgen.capture.JsonText;
import plaza.loadgen.capture.inspect.Verification;

@Command(
        name = "verify",
        description = "Check a capture's checksums, and the digests of every frame that was applied.",
        footer = "  plaza capture verify run.capture")
final class CaptureVerifyCommand extends CaptureReadingCommand {
    @Option(names = "--json", description = "Print one JSON document.")
    boolean json;

    @Override
    void describe(CaptureReader capture) {
        Verification checked = ReadProgress.during(err(), file, capture, Verification::new);
        out().println(json ? JsonText.of(checked.document()) : checked.text());
        checked.requireSound();
    }
}
