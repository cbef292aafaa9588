package plaza.cli;

import picocli.CommandLine.Command;

@Command(name = "replay", description = "Not available yet.", footer = "  plaza replay")
final class ReplayCommand {}
