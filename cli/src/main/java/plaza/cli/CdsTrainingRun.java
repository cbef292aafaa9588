package plaza.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Help.Ansi;
import plaza.cli.command.Commands;
import plaza.cli.command.DiffShortcut;
import plaza.cli.flags.CommandRunner;
import plaza.cli.process.EnvironmentDefaults;

/** Runs the short commands once, so that the launcher can archive the classes they load and start them faster. */
final class CdsTrainingRun {
    private CdsTrainingRun() {}

    public static void main(String[] args) throws IOException {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        EnvironmentDefaults environment = new EnvironmentDefaults(Map.of());
        CommandRunner plaza = new CommandRunner(environment, nowhere, nowhere, Ansi.OFF);
        Commands.ALL.names().forEach(command -> plaza.run(Commands.ALL, command, "--help"));
        plaza.run(Commands.ALL, "options", "--json");
        Path folder = Files.createTempDirectory("plaza");
        String capture = folder.resolve("first.capture").toString();
        String other = folder.resolve("second.capture").toString();
        String report = folder.resolve("first.json").toString();
        try {
            plaza.run(
                    Commands.ALL,
                    "simulate",
                    "--clients=2",
                    "--entities=200",
                    "--duration=1s",
                    "--capture=" + capture,
                    "--out=" + report);
            plaza.run(Commands.ALL, "simulate", "--clients=2", "--entities=300", "--duration=1s", "--capture=" + other);
            DiffShortcut.run(List.of("diff", capture, other), environment, nowhere, nowhere);
            plaza.run(Commands.ALL, "diff", "--by=bytes", "--json", "--", capture, other);
            plaza.run(Commands.ALL, "capture", "info", capture);
            plaza.run(Commands.ALL, "capture", "dump", capture);
            plaza.run(Commands.ALL, "report", report);
            plaza.run(Commands.ALL, "compare", report, report);
        } finally {
            for (String file : List.of(capture, other, report)) {
                Files.deleteIfExists(Path.of(file));
            }
            Files.delete(folder);
        }
        Main.main(new String[] {"--help"});
    }
}
