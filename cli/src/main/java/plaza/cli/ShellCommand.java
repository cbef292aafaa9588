package plaza.cli;

import picocli.CommandLine.Command;

@Command(name = "shell", description = "Not available yet.", footer = "  plaza shell")
final class ShellCommand {}
