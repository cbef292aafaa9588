package plaza.cli;

import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import plaza.loadgen.report.threshold.Threshold;
import plaza.loadgen.run.Supervisor;

/** Shows a run on standard error while it lasts. It is closed before the results are printed. */
interface RunDisplay extends Supervisor, AutoCloseable {
    static RunDisplay open(CommandSpec command, Interruption interruption, List<Threshold> thresholds) {
        return new ProgressLines(command.commandLine().getErr(), interruption);
    }

    @Override
    default void close() {}
}
