package plaza.cli.command;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import plaza.engine.text.InputException;

@Command(
        name = "capture",
        description = "Describe, print or check a capture.",
        subcommands = {CaptureInfoCommand.class, CaptureDumpCommand.class, CaptureVerifyCommand.class},
        footer = {
            "  plaza capture info run.capture",
            "  plaza capture dump run.capture --client 3",
            "  plaza capture verify run.capture"
        })
final class CaptureCommand implements Callable<Integer> {
    @Override
    public Integer call() {
        throw new InputException("Say what to do with the capture: info, dump or verify. See 'plaza capture --help'.");
    }
}
