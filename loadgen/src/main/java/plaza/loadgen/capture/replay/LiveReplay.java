package plaza.loadgen.capture.replay;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Trust;
import plaza.loadgen.capture.RecordedRun;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.run.ServerFigures;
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
        Report replayed = live.withRun(asReplayed(live.run(), RecordedRun.of(scripts.capture), scripts.speed));
        return scripts.capture.incompleteness().map(replayed::withWarning).orElse(replayed);
    }

    /** The load is the recorded one, and the server and the way to it are today's. */
    private static Run asReplayed(Run live, RecordedRun recorded, double speed) {
        Map<String, String> workload = new LinkedHashMap<>(recorded.loadDescription());
        live.workload().forEach((name, value) -> {
            if (ServerFigures.KEYS_OF_ANY_SERVER.contains(name) && !value.equals(Run.UNKNOWN)) {
                workload.put(name, value);
            }
        });
        if (speed != 1) {
            workload.put("speed", Amounts.exact(speed));
        }
        return new Run(
                        live.version(),
                        live.seed(),
                        live.target(),
                        Run.Mode.REPLAYED,
                        live.startedAt(),
                        live.schedule(),
                        workload,
                        recorded.plan(),
                        live.options(),
                        live.machine(),
                        null)
                .withWire(live.wire());
    }
}
