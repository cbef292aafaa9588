package plaza.loadgen.capture.replay;

import java.util.ArrayList;
import java.util.List;
import plaza.engine.internal.capture.CaptureMetadata;
import plaza.loadgen.capture.RunMetadata;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.run.Progress;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.run.live.LivePlan;
import plaza.loadgen.run.live.LiveRun;
import plaza.loadgen.spec.endpoint.Target;
import plaza.loadgen.spec.endpoint.Trust;

/** Sends what a capture's clients did to a live server. The acks are the new clients' own. */
public final class LiveReplay {
    private LiveReplay() {}

    /** Takes as its witness the cast, or one that stands in front of it. */
    public static Report run(
            ReplayScripts cast, Target target, String token, Trust trust, ClientHooks witness, Supervisor supervisor) {
        LivePlan plan = new LivePlan(cast.workload(), List.of(target), token, trust, null);
        Report live = LiveRun.run(plan, witness, new CommandCheck(cast, supervisor));
        List<String> warnings = new ArrayList<>(live.warnings());
        cast.capture.incompleteness().ifPresent(warnings::add);
        return new Report(
                asReplayed(live.run(), cast),
                live.partial(),
                live.invalid(),
                warnings,
                live.notes(),
                live.total(),
                live.steady(),
                live.cohorts(),
                live.intervals(),
                live.servers(),
                live.generator(),
                live.shards(),
                live.thresholds());
    }

    private static Run asReplayed(Run live, ReplayScripts cast) {
        return new Run(
                live.version(),
                live.seed(),
                live.target(),
                Run.Mode.REPLAYED,
                live.startedAt(),
                live.schedule(),
                CaptureMetadata.under(RunMetadata.LOAD, cast.capture.facts()),
                RunMetadata.planOf(cast.capture.facts()),
                live.options(),
                live.machine(),
                null);
    }

    /** Ends the run as soon as the server turns out to lack one of the recorded commands. */
    private record CommandCheck(ReplayScripts cast, Supervisor supervisor) implements Supervisor {
        @Override
        public void onProgress(Progress progress) {
            supervisor.onProgress(progress);
            cast.requireCommandsKnown();
        }

        @Override
        public void onWarning(String warning) {
            supervisor.onWarning(warning);
        }

        @Override
        public boolean wantsStop() {
            return supervisor.wantsStop();
        }
    }
}
