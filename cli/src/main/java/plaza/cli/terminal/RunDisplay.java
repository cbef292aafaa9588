package plaza.cli.terminal;

import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import plaza.cli.process.Interruption;
import plaza.loadgen.report.threshold.Threshold;
import plaza.loadgen.run.Supervisor;

/** Shows a run on standard error while it lasts. It is closed before the results are printed. */
public interface RunDisplay extends Supervisor, AutoCloseable {
    /** The live display on a terminal, and plain lines anywhere else. */
    static RunDisplay open(CommandSpec command, Interruption interruption, List<Threshold> thresholds) {
        PrintWriter err = command.commandLine().getErr();
        RunDisplay lines = new ProgressLines(err, interruption);
        return Panel.on(err)
                .<RunDisplay>map(panel -> new LiveDisplay(
                        panel,
                        new RunDashboard(
                                command.qualifiedName(), thresholds, Styles.ofPanel(command), System::nanoTime),
                        lines))
                .orElse(lines);
    }

    @Override
    default void close() {}
}
