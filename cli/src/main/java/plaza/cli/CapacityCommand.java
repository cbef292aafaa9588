package plaza.cli;

import picocli.CommandLine.Command;

@Command(name = "capacity", description = "Not available yet.", footer = "  plaza capacity")
final class CapacityCommand {}
