package plaza.cli;

import picocli.CommandLine.Command;

@Command(name = "measure", description = "Not available yet.", footer = "  plaza measure")
final class MeasureCommand {}
