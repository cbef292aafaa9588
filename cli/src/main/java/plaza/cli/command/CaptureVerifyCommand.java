package plaza.cli.command;

import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import plaza.cli.terminal.ReadProgress;
import plaza.engine.internal.capture.CaptureReader;
import plaza.engine.text.InputException;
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
        print(checked, capture);
        if (checked.mismatches() > 0) {
            throw new InputException(
                    "The frames in " + capture.name() + " do not all give their digests. The first is for "
                            + checked.firstMismatch() + ". See it with 'plaza capture dump --records'.");
        }
        if (!capture.isWhole()) {
            throw new InputException(capture.incompleteness().orElseThrow());
        }
    }

    private void print(Verification checked, CaptureReader capture) {
        Map<String, Object> document = new LinkedHashMap<>();
        document.put("ok", capture.isWhole() && checked.mismatches() == 0);
        document.put("complete", capture.incompleteness().isEmpty());
        document.put("key_digests", checked.keyDigests());
        document.put("value_digests", checked.valueDigests());
        document.put("mismatches", checked.mismatches());
        String text = capture.name() + ": the checksums hold; " + checked.keyDigests() + " key digests and "
                + checked.valueDigests() + " value digests checked, " + checked.mismatches() + " wrong";
        out().println(json ? JsonText.of(document) : text);
    }
}
