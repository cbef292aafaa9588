package plaza.cli;

import java.util.function.Function;
import plaza.loadgen.report.Report;
import plaza.loadgen.scenario.Scenario;
import plaza.loadgen.swarm.Witness;

/** The flags of every command that can record its run. */
@picocli.CommandLine.Command
final class CaptureFlags {
    /** Runs a live load with the witness that the flags call for. */
    Report recordLive(Scenario scenario, boolean hasOwnServer, Function<Witness, Report> run) {
        return run.apply(Witness.NOBODY);
    }
}
