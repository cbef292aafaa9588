package plaza.cli;

import picocli.CommandLine.Command;

@Command(name = "capture", description = "Not available yet.", footer = "  plaza capture")
final class CaptureCommand {}
