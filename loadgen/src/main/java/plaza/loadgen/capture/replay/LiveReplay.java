package plaza.loadgen.capture.replay;

import java.util.ArrayList;
import java.util.List;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Trust;
import plaza.loadgen.capture.RecordedRun;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.run.live.LivePlan;
import plaza.loadgen.run.live.LiveRun;

/** Sends what a capture's clients did to a live server. The acks are the new clients' own. */
public final class LiveReplay {
    private LiveReplay() {}

    /** The hooks are the scripts, or a recorder that wraps them. */
    public static Report run(
            ReplayScripts scripts, Target target, String token, Trust trust, ClientHooks hooks, Supervisor supervisor) {
        LivePlan plan = new LivePlan(scripts.workload(), List.of(target), token, trust, null);
        Report live = LiveRun.run(plan, hooks, supervisor);
        List<String> warnings = new ArrayList<>(live.warnings());
        scripts.capture.incompleteness().ifPresent(warnings::add);
        return new Report(
                asReplayed(live.run(), RecordedRun.of(scripts.capture)),
                live.partial(),
                live.abortedBy(),
                live.invalid(),
                warnings,
                live.notes(),
                live.total(),
                live.steady(),
                live.cohorts(),
                live.intervals(),
                live.cohortTimelines(),
                live.servers(),
                live.generator(),
                live.shards(),
                live.thresholds());
    }

    private static Run asReplayed(Run live, RecordedRun recorded) {
        return new Run(
                        live.version(),
                        live.seed(),
                        live.target(),
                        Run.Mode.REPLAYED,
                        live.startedAt(),
                        live.schedule(),
                        recorded.loadDescription(),
                        recorded.plan(),
                        live.options(),
                        live.machine(),
                        null)
                .withWire(live.wire());
    }
}
