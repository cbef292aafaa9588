package plaza.cli.terminal;

import java.nio.charset.StandardCharsets;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import plaza.cli.process.EnvironmentDefaults;
import plaza.loadgen.report.render.terminal.Style;

/** Which colours and characters a command may use. */
public final class Styles {
    private Styles() {}

    public static Style ofOutput(CommandLine command) {
        boolean isUtf8 = StandardCharsets.UTF_8.name().equals(System.getProperty("native.encoding"));
        boolean wantsAscii = EnvironmentDefaults.of(command.getCommandSpec()).get("PLAZA_ASCII") != null;
        return new Style(command.getColorScheme().ansi().enabled(), isUtf8 && !wantsAscii);
    }

    /** A panel is on a terminal, and so has colour even when standard output goes to a file. */
    static Style ofPanel(CommandSpec command) {
        return new Style(true, ofOutput(command.commandLine()).unicode());
    }
}
