package plaza.bench;

import java.util.List;
import java.util.SplittableRandom;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.internal.Engine;
import plaza.engine.internal.EngineEnvironment;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.stats.Snapshot;
import plaza.engine.internal.stats.Stat;
import plaza.engine.options.EngineOptions;
import plaza.loadgen.experiment.measure.timing.TickHarness;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Workload;
import plaza.loadgen.spec.worlds.Town;

/** Makes engines that have no sockets, and checks their work. */
final class Engines {
    static final int SESSIONS = 1000;

    private Engines() {}

    /** A world in virtual time, with {@link #SESSIONS} ack-only clients that have all joined. */
    static TickHarness withSessions(World world, ServerSpec server, int workers) {
        ServerSpec withWorkers = server.withOptions(EngineOptions.defaults().with(EngineOptions.WORKERS, workers));
        return new TickHarness(
                world, new Scenario(withWorkers, Workload.defaults(), Transport.TCP, List.of()), SESSIONS);
    }

    static Engine forTown(EngineOptions options) {
        return new Engine(
                Town.standard(),
                WorldSettings.defaults(),
                options,
                new EngineEnvironment(System::nanoTime, new SplittableRandom(1), System.err::println, () -> {}, ""));
    }

    /** Throws unless each session has had a frame in each tick since the snapshot, with its view never rebuilt. */
    static void requireFullService(Engine engine, Snapshot since, int sessions) {
        Snapshot now = engine.snapshot(Long.MAX_VALUE);
        long frames = now.count(Stat.FRAMES_SENT) - since.count(Stat.FRAMES_SENT);
        long due = (now.ticks() - since.ticks()) * sessions;
        long faults = now.count(Stat.REBUILDS_DRIFT) + now.count(Stat.REBUILDS_STALE) + now.count(Stat.VIEWS_NARROWED);
        if (frames != due || faults > 0) {
            throw new IllegalStateException("The engine sent %s of %s frames, and rebuilt or narrowed views %s times."
                    .formatted(frames, due, faults));
        }
    }
}
