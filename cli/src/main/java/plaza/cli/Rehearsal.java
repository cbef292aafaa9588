package plaza.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Help.Ansi;

/** Runs the short commands once, so that the launcher can archive the classes they load and start them faster. */
final class Rehearsal {
    private Rehearsal() {}

    public static void main(String[] args) throws IOException {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        Plaza plaza = new Plaza(Map.of(), nowhere, nowhere, Ansi.OFF);
        Commands.names().forEach(command -> plaza.run(command, "--help"));
        plaza.run("options", "--json");
        Path folder = Files.createTempDirectory("plaza");
        Path capture = folder.resolve("rehearsal.capture");
        Path report = folder.resolve("rehearsal.json");
        try {
            plaza.run(
                    "simulate",
                    "--clients=2",
                    "--entities=200",
                    "--duration=1s",
                    "--capture=" + capture,
                    "--out=" + report);
            plaza.run("diff", capture.toString(), capture.toString());
            plaza.run("capture", "info", capture.toString());
            plaza.run("capture", "dump", capture.toString());
            plaza.run("report", report.toString());
        } finally {
            Files.deleteIfExists(capture);
            Files.deleteIfExists(report);
            Files.delete(folder);
        }
        Main.main(new String[] {"--help"});
    }
}
