package plaza.cli;

import picocli.CommandLine.Command;

@Command(name = "diff", description = "Not available yet.", footer = "  plaza diff")
final class DiffCommand {}
