package plaza.loadgen.replay;

import java.time.Instant;
import java.util.Map;
import plaza.engine.Version;
import plaza.loadgen.plan.Workload;
import plaza.loadgen.report.Machine;
import plaza.loadgen.report.Run;
import plaza.loadgen.run.RunLog;

/** Describes a replay for its report. */
final class ReplayedRun {
    private ReplayedRun() {}

    static Run of(Workload workload, String target, RunLog log, Map<String, String> load, Map<String, String> options) {
        return new Run(
                Version.current(),
                workload.seed(),
                target,
                Run.Mode.REPLAYED,
                Instant.now(),
                log.schedule(),
                load,
                options,
                Machine.current(),
                null);
    }
}
